"""Measures libsettings beside its peers, and prints a Markdown table."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import edits
import places
import pools
import records
from runs import Command, Figures, Runner, keep_to_processors

COUNTS = [200, 2000, 20000]
PEER_NAMES = {"gkeyfile": "GKeyFile", "abseil": "Abseil"}
PROCESSORS = os.sched_getaffinity(0)
KIB = 1024
# "Flat" is taken to mean this, for a hundred times the settings or more.
FLAT = 1.5


class Line(NamedTuple):
    work: str
    measured: str
    ratio: float | None
    peers: str
    target: str
    holds: bool | None


def at_most(limit: float, work: str, measured: str, ratio: float, peers: str = "") -> Line:
    return Line(work, measured, ratio, peers, f"at most {limit}", ratio <= limit)


def rounded(number: float) -> str:
    return f"{number:,.{2 if number < 10 else 1 if number < 100 else 0}f}"


def duration(ns: float) -> str:
    scale, unit = (1e6, "ms") if ns >= 1e6 else (1e3, "µs") if ns >= 1e3 else (1, "ns")
    return f"{rounded(ns / scale)} {unit}"


def size(count: float) -> str:
    return f"{rounded(count / KIB)} KiB"


def versus(ours: float, theirs: float, show: Callable[[float], str] = duration) -> str:
    return f"{show(ours)} / {show(theirs)}"


def listed(figures: Figures, show: Callable[[float], str] = rounded) -> str:
    return ", ".join(f"{PEER_NAMES.get(name, name)} {show(n)}" for name, n in figures.items())


def getter_line(work: str, times: Figures, peers: str = "") -> Line:
    types = [name for name in times if f"plain-{name}" in times and name != "burst"]
    worst = max(types, key=lambda name: times[name] / times[f"plain-{name}"])
    ours, plain = times[worst], times[f"plain-{worst}"]
    measured = f"{versus(ours, plain)} ({worst}, the worst of {len(types)} types)"
    return at_most(2, work, measured, ours / plain, peers)


def getter(runner: Runner) -> Iterator[Line]:
    names = ["getters", "gflags", "abseil", "gkeyfile", "libconfuse", "getenv"]
    times = runner.in_turns({name: runner.contender(name, 200, "get") for name in names}, 15)
    ours = times.pop("getters")
    peers = [
        listed({name: peer[kind] / ours[f"plain-{kind}"] for name, peer in times.items()})
        for kind in ["int", "string"]
    ]
    yield getter_line("A getter / a plain global", ours, "int: {}; string: {}".format(*peers))
    burst, plain = ours["burst"] / 8, ours["plain-burst"] / 8
    work = "The same for an int, eight reads back to back"
    yield Line(work, versus(burst, plain), burst / plain, "", "", None)


def getter_reloading(runner: Runner) -> Iterator[Line]:
    work = "A getter / a plain global, while another thread reloads"
    if len(PROCESSORS) < 2:
        yield Line(work, "not measured: needs two processors", None, "", "at most 2", None)
        return
    keep_to_processors(2, PROCESSORS)
    command = runner.contender("getters", 200, "get-reloading")
    times = runner.in_turns({"ours": command}, 15, percent=50)["ours"]
    yield getter_line(work, times)


def lookup(runner: Runner) -> Iterator[Line]:
    commands = {
        (name, count): runner.contender(name, count, "lookup")
        for count in COUNTS
        for name in ["libsettings", "gkeyfile", "libconfuse", "getenv", "gflags", "abseil"]
        if count == 200 or name not in ["gflags", "abseil"]
    }
    times = {key: f["ns"] for key, f in runner.in_turns(commands, 20).items()}
    for count in COUNTS:
        peers = {name: ns for (name, of), ns in times.items() if of == count}
        ours = peers.pop("libsettings")
        best = min(peers["gkeyfile"], peers["libconfuse"])
        work = f"Get by name among {count:,} / the faster of GKeyFile and libconfuse"
        yield Line(
            work, versus(ours, best), ours / best, listed(peers, duration), "under 1", ours < best
        )
    growth = {n: times[n, 20000] / times[n, 200] for n, count in times if count == 20000}
    measured = versus(times["libsettings", 20000], times["libsettings", 200])
    ratio = growth.pop("libsettings")
    yield at_most(FLAT, "Get by name among 20,000 / among 200", measured, ratio, listed(growth))


def first_loads(runner: Runner, ending: str, peers: list[str]) -> Figures:
    commands = {name: runner.contender(name, 200, "load") for name in peers}
    commands["ours"] = runner.contender("libsettings", 200, "load", ending)
    return {name: figures["ns"] for name, figures in runner.in_turns(commands, 400).items()}


def text(runner: Runner) -> Iterator[Line]:
    times = first_loads(runner, "ini", ["inih", "gkeyfile", "libconfuse", "gflags", "abseil"])
    ours, bare, keyfile = times.pop("ours"), times.pop("inih"), times["gkeyfile"]
    ratios = listed({name: ns / bare for name, ns in times.items()})
    work = "First load of 200 settings from text / "
    yield at_most(1.5, work + "inih", versus(ours, bare), ours / bare, ratios)
    yield Line(
        work + "GKeyFile", versus(ours, keyfile), ours / keyfile, "", "under 1", ours < keyfile
    )


def json(runner: Runner) -> Iterator[Line]:
    times = first_loads(runner, "json", ["jansson"])
    ours, bare = times["ours"], times["jansson"]
    work = "First load of 200 settings from JSON / jansson"
    yield at_most(1.5, work, versus(ours, bare), ours / bare)


def scaling(runner: Runner) -> Iterator[Line]:
    for form, ending, peers in [
        ("text", "ini", ["inih", "gkeyfile", "libconfuse"]),
        ("JSON", "json", ["jansson"]),
    ]:
        commands = {
            (name, count): runner.contender(name, count, "load", "" if name in peers else ending)
            for count in COUNTS
            for name in ["libsettings", *peers]
        }
        loads = runner.in_turns(commands, 40)
        for what, figure, show in [("Time", "ns", duration), ("Memory", "bytes", size)]:
            for few, many in pairwise(COUNTS):
                growth = {n: loads[n, many][figure] / loads[n, few][figure] for n in peers}
                large, small = (loads["libsettings", count][figure] for count in (many, few))
                others = ", ".join(
                    f"{listed({n: growth[n]})} ({show(loads[n, many][figure])})" for n in peers
                )
                work = f"{what} to load {many:,} / {few:,} from {form}"
                yield at_most(11, work, versus(large, small, show), large / small, others)


def pool_command(runner: Runner, name: str, count: int, work: str) -> Command:
    return [runner.folder / f"{name}-pools", work, pools.write_config(runner.root, name, count)]


def instances(runner: Runner) -> Iterator[Line]:
    names = ["libsettings", "gkeyfile", "libconfuse"]
    commands = {name: pool_command(runner, name, 1000, "load") for name in names}
    times = {name: figures["ns"] for name, figures in runner.in_turns(commands, 100).items()}
    ours = times.pop("libsettings")
    best = min(times.values())
    work = "First load of 1,000 instances of 10 members / the faster of GKeyFile and libconfuse"
    yield Line(
        work, versus(ours, best), ours / best, listed(times, duration), "under 1", ours < best
    )


def instance_scaling(runner: Runner) -> Iterator[Line]:
    counts = [1000, 10_000, 100_000]
    commands = {count: pool_command(runner, "libsettings", count, "load") for count in counts}
    loads = runner.in_turns(commands, 40)
    for what, figure, show in [("Time", "ns", duration), ("Memory", "bytes", size)]:
        for few, many in pairwise(counts):
            large, small = loads[many][figure], loads[few][figure]
            work = f"{what} to load {many:,} / {few:,} instances of 10 members"
            yield at_most(12, work, versus(large, small, show), large / small)


def instance_reads(runner: Runner) -> Iterator[Line]:
    commands = {count: pool_command(runner, "libsettings", count, "get") for count in [10, 100_000]}
    few, many = runner.in_turns(commands, 15).values()
    work = "`_find` among 100,000 instances / among 10, "
    large, small = many["find-some"], few["find-some"]
    yield at_most(FLAT, work + "of 128 names in turn", versus(large, small), large / small)
    large, small = many["find-all"], few["find-all"]
    yield at_most(FLAT, work + "of all names in turn", versus(large, small), large / small)
    member, plain = few["member"], few["plain"]
    yield at_most(2, "A member's getter / a plain global", versus(member, plain), member / plain)


def process(runner: Runner) -> Iterator[Line]:
    peers = ["libconfuse", "gkeyfile", "gflags", "abseil"]
    names = ["empty-static", "greet-static", "profcore-static", "empty", "profcore", *peers]
    times = runner.whole_processes({n: [runner.folder / f"start-{n}"] for n in names}, 400)
    ours, empty = times["greet-static"], times["empty-static"]
    yield at_most(
        1.2, "The README's example / an empty one, static", versus(ours, empty), ours / empty
    )
    work = "A process with the profiler's registry / an empty one, "
    ours, empty = times["profcore-static"], times["empty-static"]
    yield at_most(1.2, work + "static", versus(ours, empty), ours / empty)
    ours, empty = times["profcore"], times["empty"]
    ratios = listed({name: times[name] / empty for name in peers})
    yield Line(
        work + "shared", versus(ours, empty), ours / empty, ratios, "under 2", ours < 2 * empty
    )


def standard_places(runner: Runner) -> Iterator[Line]:
    names = ["empty-static", "places-static"]
    empty, ours = runner.whole_processes(
        {name: [runner.folder / f"start-{name}"] for name in names}, 800
    ).values()
    work = "A static process with `standard_files` and no file present / an empty one"
    yield at_most(1.3, work, versus(ours, empty), ours / empty)
    root = places.write_tree(runner.root / "system")
    commands: dict[str, Command] = {
        name: [runner.folder / f"{name}-places", "load", root]
        for name in ["libsettings", "libeconf"]
    }
    ours, theirs = (figures["ns"] for figures in runner.in_turns(commands, 200).values())
    work = "First load of 100 drop-ins / libeconf"
    yield Line(work, versus(ours, theirs), ours / theirs, "", "under 1", ours < theirs)


def avail(runner: Runner) -> Iterator[Line]:
    query: Command = [runner.root / "tools/settings-avail/settings-avail", "--categories", "causal"]
    if "ROCPROFSYS_CAUSAL_MODE" not in runner.output(query):
        sys.exit("settings-avail did not list the causal settings")
    times = runner.whole_processes({"ours": query, "empty": [runner.folder / "start-empty"]}, 800)
    ours, empty = times["ours"], times["empty"]
    work = "`settings-avail --categories causal` / an empty process"
    yield at_most(3, work, versus(ours, empty), ours / empty)


def diff(runner: Runner) -> Iterator[Line]:
    avail = runner.root / "tools/settings-avail/settings-avail"
    names = records.write_ranks(runner.root / "ranks", runner.output([avail, "--json"]), 1000)
    seconds = {}
    for count in [100, 1000]:
        runs = [records.time_diff(avail, names[:count], runner.environment) for _ in range(3)]
        seconds[count] = min(runs)
    work = "`settings-avail --diff` on the records of 1,000 ranks"
    many, few = seconds[1000] * 1e9, seconds[100] * 1e9
    yield Line(work, duration(many), None, "", "under 2 s", many < 2e9)
    yield at_most(11, work + " / of 100", versus(many, few), many / few)


def edit(runner: Runner) -> Iterator[Line]:
    avail = (runner.root / "tools/settings-avail/settings-avail").resolve()
    for words in [["--edit", "--set", "pool.p7.size=1"], ["--upgrade"]]:
        few, many = (
            1e9
            * min(
                edits.time_edit(avail, runner.root, count, words, runner.environment)
                for _ in range(3)
            )
            for count in [2000, 20000]
        )
        work = f"`settings-avail {words[0]}` on a file of 20,000 instances / of 2,000"
        yield at_most(15, work, versus(many, few), many / few)


def memory_held(runner: Runner) -> Iterator[Line]:
    load = runner.figures([runner.folder / "held-profcore"])
    work = f"Memory held by a load of the profiler's {load['settings']:.0f} settings"
    yield Line(work, size(load["bytes"]), None, "", "under 128 KiB", load["bytes"] < 128 * KIB)


ROWS: dict[str, Callable[[Runner], Iterator[Line]]] = {
    "getter": getter,
    "reloading": getter_reloading,
    "lookup": lookup,
    "text": text,
    "json": json,
    "scaling": scaling,
    "instances": instances,
    "instance-scaling": instance_scaling,
    "instance-reads": instance_reads,
    "process": process,
    "places": standard_places,
    "avail": avail,
    "diff": diff,
    "edit": edit,
    "size": memory_held,
}


def print_line(line: Line) -> None:
    ratio = "" if line.ratio is None else rounded(line.ratio)
    holds = {True: "yes", False: "**no**", None: ""}[line.holds]
    cells = [line.work, line.measured, ratio, line.target, holds]
    print("|", " | ".join([*cells, line.peers]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder set up with -Dbenchmarks=true")
    parser.add_argument("rows", nargs="*", metavar="row", help=f"any of: {', '.join(ROWS)}")
    arguments = parser.parse_args()
    for row in set(arguments.rows) - set(ROWS):
        parser.error(f'unknown row "{row}"; the rows are {", ".join(ROWS)}')
    if not (arguments.build / "tests/bench/settings/launch").exists():
        parser.error(f"{arguments.build} lacks the programs; build its target bench-settings")

    print("| Work | Measured | Ratio | Target | Holds | Peers |")
    print("| --- | --- | ---: | --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory(dir=arguments.build) as scratch:
        runner = Runner(arguments.build, Path(scratch).resolve())
        for row in arguments.rows or ROWS:
            keep_to_processors(1, PROCESSORS)
            for line in ROWS[row](runner):
                print_line(line)


if __name__ == "__main__":
    main()
