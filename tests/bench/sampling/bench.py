"""What sampling costs and how true its shares are, beside perf record -g.

Usage: bench.py PROFCORE_RUN SHARES LOCKING [ROUNDS]
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERTZ = "300"
SHARES = {"sixty": 60, "thirty": 30, "ten": 10}
LONG_RUN = "20"
# The loop's time swings by a tenth between runs, and sqlite3's third to seventh functions are within
# a point of each other, so both need more runs than the other rows.
LOCKING_ROUNDS = 101
SQLITE_ROUNDS = 15
# Shares near 2% that are this close lie within the sampling error, and so tie for a place.
TIE_POINTS = 0.5
KERNEL_START = 1 << 63
QUERIES = """
    create table t as with recursive n(i) as (select 1 union all select i + 1 from n limit 1200000)
        select i, i * 7919 % 1000 as k, printf('row %d', i * 104729 % 1200007) as name from n;
    create index by_name on t(name);
    select count(*) from (select k, max(name) from t group by k);
    select count(*) from t a join t b on a.name = b.name;
"""


@dataclass
class Contender:
    name: str
    prefix: list[str]
    work_seconds: list[float] = field(default_factory=list)
    short_seconds: list[float] = field(default_factory=list)
    locking_seconds: list[float] = field(default_factory=list)
    share_errors: list[float] = field(default_factory=list)
    sqlite_leaves: Counter[str] = field(default_factory=Counter)


def run(words: list[str], folder: Path) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True)
    return done.stdout, time.perf_counter() - start


def sampled_functions(folder: Path) -> Counter[str]:
    leaves: Counter[str] = Counter()
    for folded in folder.rglob("*.folded"):
        for line in folded.read_text().splitlines():
            stack, weight = line.rsplit(" ", 1)
            leaves[stack.split(";")[-1]] += int(weight)
    if (folder / "perf.data").exists():
        # Time in the kernel counts for the function that entered it, as in our profiles.
        samples = run(["perf", "script", "-i", "perf.data", "-F", "ip,sym"], folder)[0]
        for stack in samples.strip().split("\n\n"):
            frames = [line.split(maxsplit=1) for line in stack.strip().splitlines()]
            leaves.update([name for at, name in frames if int(at, 16) < KERNEL_START][:1])
    return leaves


def in_turns(contenders: list[Contender], rounds: int) -> Iterator[Contender]:
    for turn in range(rounds):
        first = turn % len(contenders)
        yield from contenders[first:] + contenders[:first]


def measure(contender: Contender, program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output, _ = run([*contender.prefix, program, LONG_RUN], folder)
        contender.work_seconds.append(sum(map(float, output.split())))
        if contender.prefix:
            leaves = sampled_functions(folder)
            if leaves.total() < 100:
                sys.exit(f"{contender.name} took only {leaves.total()} samples")
            errors = [
                abs(100 * leaves[name] / leaves.total() - true) for name, true in SHARES.items()
            ]
            contender.share_errors.append(max(errors))
        contender.short_seconds.append(run([*contender.prefix, program, "1"], folder)[1])


def measure_locking(contender: Contender, locking: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        contender.locking_seconds.append(float(run([*contender.prefix, locking], Path(folder))[0]))


def sample_sqlite(contender: Contender) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run([*contender.prefix, "sqlite3", ":memory:", QUERIES], Path(folder))
        for name, count in sampled_functions(Path(folder)).items():
            # Of two names for one function of glibc, the profilers choose differently.
            usual_name = name.removeprefix("__libc_").replace("memmove", "memcpy")
            contender.sqlite_leaves[usual_name] += count


def shares_in_sqlite(contender: Contender) -> dict[str, float]:
    """The shares of the functions that have symbols, in percent, with the hottest first."""
    leaves = contender.sqlite_leaves
    named = [(name, count) for name, count in leaves.most_common() if name.isidentifier()]
    return {name: 100 * count / leaves.total() for name, count in named}


def compare_on_sqlite(profilers: list[Contender]) -> None:
    for contender in in_turns(profilers, SQLITE_ROUNDS):
        sample_sqlite(contender)
    ours, theirs = map(shares_in_sqlite, profilers)
    fifth = list(theirs.values())[4]
    agree = all(theirs.get(name, 0) >= fifth - TIE_POINTS for name in list(ours)[:5])
    cells = " | ".join(
        ", ".join(f"{name} {share:.1f}%" for name, share in list(shares.items())[:5])
        for shares in (ours, theirs)
    )
    print(f"| Top five of sqlite3 | {cells} | The same: {'met' if agree else 'MISSED'} |")


def perf_works() -> bool:
    if not shutil.which("perf"):
        return False
    with tempfile.TemporaryDirectory() as folder:
        return (
            subprocess.run(["perf", "record", "true"], cwd=folder, capture_output=True).returncode
            == 0
        )


def slowdown(profiled: list[float], bare: list[float]) -> float:
    return 100 * (statistics.median(ours / theirs for ours, theirs in zip(profiled, bare)) - 1)


def figures(contender: Contender, bare: Contender) -> list[float]:
    """Each round is compared with the bare run of that round, so that drift cancels."""
    added = [ours - theirs for ours, theirs in zip(contender.short_seconds, bare.short_seconds)]
    return [
        slowdown(contender.work_seconds, bare.work_seconds),
        statistics.median(added),
        max(contender.share_errors),
        slowdown(contender.locking_seconds, bare.locking_seconds),
    ]


def main() -> None:
    launcher, program, locking = (str(Path(path).resolve()) for path in sys.argv[1:4])
    rounds = int(sys.argv[4]) if len(sys.argv) > 4 else 11
    bare = Contender("bare", [])
    profilers = [
        Contender("profcore-run", [launcher, "-c", "/dev/null", "-f", HERTZ, "-w", "0", "--"])
    ]
    if perf_works():
        perf = ["perf", "record", "-g", "-F", HERTZ, "--no-buildid-cache", "-o", "perf.data", "--"]
        profilers.append(Contender("perf record -g", perf))
    else:
        print("perf is missing or refused, so it is left out")
    everyone = [bare, *profilers]
    for contender in in_turns(everyone, rounds):
        measure(contender, program)
    for contender in in_turns(everyone, LOCKING_ROUNDS):
        measure_locking(contender, locking)

    long, short = statistics.median(bare.work_seconds), statistics.median(bare.short_seconds)
    rows = [
        (f"Slowdown of {long:.1f} s of work (median)", "{:.1f}%", 2),
        (f"Added to a run of {short:.2f} s (median)", "{:.3f} s", 0.2),
        ("Error in a share of 60, 30 or 10% (worst)", "{:.1f} points", 2),
        (f"Slowdown of a loop of getc, malloc and free (median of {LOCKING_ROUNDS})", "{:.1f}%", 2),
    ]
    columns = [figures(contender, bare) for contender in profilers]
    names = " | ".join(contender.name for contender in profilers)
    print(f"| At {HERTZ} Hz, over {rounds} rounds | {names} | Target |")
    print("| --- " * (len(profilers) + 2) + "|")
    for (title, form, target), values in zip(rows, zip(*columns)):
        verdict = "met" if values[0] <= target else "MISSED"
        cells = " | ".join(form.format(value) for value in values)
        print(f"| {title} | {cells} | {form.format(target)}: {verdict} |")
    if len(profilers) == 2 and shutil.which("sqlite3"):
        compare_on_sqlite(profilers)


if __name__ == "__main__":
    main()
