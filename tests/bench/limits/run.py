"""Measures the refusal of each limit, and the cost of ten times the input. Prints Markdown."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20
ROUNDS = 5
MOST_SECONDS = 1
MOST_MIB = 256
# "About ten times" is taken to mean this.
MOST_GROWTH = 15
# Instances and entries have a stricter target.
MOST_GROUP_GROWTH = 12

SCHEMA = "[schema]\nname = t\n" + "".join(
    f"[setting {kind}]\ntype = {kind}\nhelp = .\n" for kind in ["size", "string", "list", "ranges"]
)

GROUP_SCHEMA = """\
[schema]\nname = t
[setting labels]\ntype = map\nhelp = .
[setting wait]\ntype = int\nhelp = .
[group pool]\nhelp = .
[setting pool.size]\ntype = int\nhelp = .
[setting pool.wait]\ntype = int\ninherits = wait\nhelp = .
[setting pool.labels]\ntype = map\ninherits = labels\nhelp = .
[rule busy]\nwhen = pool.size > 1\nprefer = pool.wait=5
"""

# The files of one load, by name. It reads "config" with "schema"; "environment" has its variables.
Files = dict[str, str]


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(i=i, next=i + 1) + "\n" for i in range(count))


def config(text: str) -> Files:
    return {"config": text}


def many_settings(count: int) -> Files:
    return {"schema": SCHEMA + lines("[setting k{i}]\ntype = int\nhelp = .", count)}


def keys_in_json(count: int) -> Files:
    return config(json.dumps({f"k{i}": i for i in range(count)}, indent=1))


def group_config(text: str) -> Files:
    return {"schema": GROUP_SCHEMA} | config(text)


def object_in_json(name: str, value: object, count: int) -> Files:
    return group_config(json.dumps({name: {f"k{i}": value for i in range(count)}}, indent=1))


def scattered(count: int) -> str:
    return ",".join(str(i * 7919 % count * 2) for i in range(count))


# The input, the limit as its message states it, and the files.
REFUSALS: list[tuple[str, str, Callable[[], Files]]] = [
    ("A file of 64 MiB", "16 MiB", lambda: config("size = 1\n" * (8 * MIB))),
    ("A file without end", "16 MiB", lambda: config("config_file = /dev/zero")),
    ("A line of 15 MiB", "1 MiB", lambda: config("string = " + "x" * (15 * MIB))),
    ("A JSON string of 15 MiB", "1 MiB", lambda: config(json.dumps({"string": "x" * 15 * MIB}))),
    ("A variable doubled 60 times", "1 MiB", lambda: config("$V = x\n" + "$V = $V$V\n" * 60)),
    (
        "A variable of 512 KiB, used 100,000 times",
        "64 MiB",
        lambda: config(f"$V = {'x' * (MIB // 2)}\n" + lines("$W{i} = $V", 100_000)),
    ),
    ("600,000 variables", "500,000", lambda: config(lines("$V{i} = {i}", 600_000))),
    (
        "Includes 20 deep",
        "16",
        lambda: config("config_file = 0") | {str(i): f"config_file = {i + 1}" for i in range(20)},
    ),
    (
        "Ten includes in each of 10 levels",
        "1,000",
        lambda: config("config_file = 0")
        | {str(i): f"config_file = {i + 1}\n" * 10 for i in range(10)}
        | {"10": "size = 1"},
    ),
    ("JSON a million deep", "64", lambda: config('{"a":' * 1_000_000)),
    ("5 million JSON values", "500,000", lambda: config('{"a":[' + "{}," * 5_000_000 + "0]}")),
    ("2⁶³ intervals", "65,536", lambda: config(f"ranges = 0-{2**64 - 1}:2")),
    ("100,000 values of 1 MiB", "128 MiB", lambda: config("ranges = 0-131070:2\n" * 100_000)),
    ("300,000 settings", "100,000", lambda: many_settings(300_000)),
    ("A million instances", "250,000", lambda: group_config(lines("[pool {i}]", 10**6))),
    ("400,000 instances in JSON", "250,000", lambda: object_in_json("pool", {}, 400_000)),
    ("A million entries", "250,000", lambda: group_config("[labels]\n" + lines("k{i}=v", 10**6))),
    ("An instance's name of 500 kB", "4,096", lambda: group_config(f"[pool {'x' * 500_000}]")),
    (
        "50,000 members",
        "1,000",
        lambda: {"schema": GROUP_SCHEMA + lines("[setting pool.k{i}]\ntype=int\nhelp=.", 50_000)},
    ),
    (
        "100,000 instances that each add to 100,000 inherited entries",
        "128 MiB",
        lambda: group_config(lines("labels[k{i}] = v\npool.p{i}.labels[own] = v", 100_000)),
    ),
]

# The larger size, the exit status, and the files for a size.
GROWTH: list[tuple[str, int, int, Callable[[int], Files]]] = [
    ("Bytes in each of 15 lines", 10**6, 0, lambda n: config(f'string = "{"x" * n}"\n' * 15)),
    ("Items in each of 15 lists", 500_000, 0, lambda n: config(f"list = {'a ' * n}\n" * 15)),
    ("Lines that repeat a key", 10**6, 0, lambda n: config("size = 1\n" * n)),
    ("Settings, set in text", 99_990, 0, lambda n: many_settings(n) | config(lines("k{i} 1", n))),
    ("Settings, set in JSON", 99_990, 0, lambda n: many_settings(n) | keys_in_json(n)),
    (
        "Settings, set in the environment",
        50_000,
        0,
        lambda n: many_settings(n) | {"environment": lines("T_K{i}=1", n)},
    ),
    ("Bad values", 10**6, 1, lambda n: config(lines("size = x{i}", n))),
    ("Unknown keys in text", 10**6, 1, lambda n: config(lines("k{i} = 1", n))),
    ("Unknown keys in JSON", 400_000, 1, keys_in_json),
    ("Variables", 400_000, 0, lambda n: config("$V0 = x\n" + lines("$V{next} = $V{i}", n))),
    ("Exports", 400_000, 0, lambda n: config(lines("$env:V{i} = {i}", n))),
    (
        "Unsorted intervals in each of 30 ranges",
        65_000,
        0,
        lambda n: config(f"ranges = {scattered(n)}\n" * 30),
    ),
]

# The larger size, and the files for a size. Each instance inherits two members and runs a rule.
GROUP_GROWTH: list[tuple[str, int, Callable[[int], Files]]] = [
    ("Instances in text", 250_000, lambda n: group_config(lines("[pool p{i}]\nsize = 2", n))),
    ("Instances in JSON", 200_000, lambda n: object_in_json("pool", {"size": 2}, n)),
    (
        "Instances in the environment",
        50_000,
        lambda n: group_config("") | {"environment": lines("T_POOL__P{i}__SIZE=2", n)},
    ),
    ("Entries in text", 250_000, lambda n: group_config("[labels]\n" + lines("k{i} = v", n))),
    ("Entries in JSON", 250_000, lambda n: object_in_json("labels", "v", n)),
    (
        "Instances with an entry each",
        100_000,
        lambda n: group_config(lines("[pool p{i}]\nlabels[k] = v", n)),
    ),
]


def many_rules(count: int, rule: str, category: str = "c") -> Files:
    """Each rule tests a setting of its own. Every other rule fires."""
    setting = f"[setting k{{i}}]\ntype = int\nhelp = .\ncategories = {category}\n"
    fired = "".join(f"k{i} = 1\n" for i in range(0, count, 2))
    rules = lines(f"{setting}[rule r{{i}}]\nwhen = k{{i}}\n{rule}", count)
    return {"schema": SCHEMA + rules} | config(fired)


# The title, the flags of settings-avail, and the files for a number of settings and as many rules.
LISTINGS: list[tuple[str, str, Callable[[int], Files]]] = [
    ("Markdown", "--markdown", lambda n: many_rules(n, "inactive = c")),
    ("A man page", "--man", lambda n: many_rules(n, "inactive = c{i}", "c{i}")),
    ("Active settings, as JSON", "--json --available", lambda n: many_rules(n, "inactive = c")),
    ("Why a setting is inactive", "--explain k1", lambda n: many_rules(n, "inactive = c")),
    (
        "A value that all rules assign",
        "--explain size",
        lambda n: many_rules(n, "prefer = string=a\nforce = size=2, string=b"),
    ),
]
LISTED = 50_000

COMMAND_LINE = (
    "[setting rest]\ntype = list\npositional = true\nhelp = .\n"
    "[setting level]\ntype = uint\nshort = v\ncount = true\nhelp = .\n"
    "[setting keys]\ntype = list\nshort = k\nappend = true\nwhole_items = true\nhelp = .\n"
)
WORDS = 100_000


def command_line(word: str) -> Callable[[int], Files]:
    return lambda n: {"schema": SCHEMA + COMMAND_LINE, "words": lines(word, n)}


COMMAND_LINES = [
    ("Operands", command_line("f{i}")),
    ("Uses of a counted option", command_line("-v")),
    ("Options that add to a list", command_line("-k{i}")),
]


class Growth(NamedTuple):
    title: str
    larger: int
    files: Callable[[int], Files]
    status: int = 0
    flags: str = "--check"
    most: int = MOST_GROWTH


class Cost(NamedTuple):
    seconds: float
    mib: float


def run_once(command: list[Path], folder: Path, status: int, says: str, flags: str) -> Cost:
    words = (folder / "words").read_text().split()
    done = subprocess.run(
        [*command, "--schema", "schema", "--config", "config", *flags.split(), "--", *words],
        cwd=folder,
        env=dict(line.split("=") for line in (folder / "environment").read_text().split()),
        capture_output=True,
        text=True,
        check=True,
    )
    found, seconds, kib = done.stdout.splitlines()[-1].split()
    if int(found) != status or says not in done.stderr:
        sys.exit(f'expected status {status} and "{says}"; got {found}:\n{done.stderr}')
    return Cost(float(seconds), int(kib) / 1024)


def measure(
    command: list[Path], loads: list[Files], status: int, says: str = "", flags: str = "--check"
) -> list[Cost]:
    """The least of several runs of each load, as noise only ever adds. The loads take turns, so
    that a slow spell of the machine meets them all."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(i)) for i in range(len(loads))]
        for folder, files in zip(folders, loads):
            folder.mkdir()
            usual = {"schema": SCHEMA, "config": "", "environment": "", "words": ""}
            for name, text in (usual | files).items():
                (folder / name).write_text(text)
        rounds = [
            [run_once(command, folder, status, says, flags) for folder in folders]
            for _ in range(ROUNDS)
        ]
    return [
        Cost(min(cost.seconds for cost in costs), min(cost.mib for cost in costs))
        for costs in zip(*rounds)
    ]


def print_row(*cells: str, holds: bool) -> bool:
    print("|", " | ".join(cells), "|", "yes" if holds else "**no**", "|", flush=True)
    return holds


def refusals(command: list[Path]) -> bool:
    print("| Input | Limit | Time | Peak memory | Holds |\n| --- | --- | ---: | ---: | --- |")
    holds = True
    for title, limit, files in REFUSALS:
        [(seconds, mib)] = measure(command, [files()], 1, f"limit of {limit}")
        cells = [title, limit, f"{seconds * 1000:.0f} ms", f"{mib:.0f} MiB"]
        holds &= print_row(*cells, holds=seconds < MOST_SECONDS and mib < MOST_MIB)
    return holds


def growth(command: list[Path], rows: list[Growth]) -> bool:
    print("| Input | Count | Time | Against a tenth | Peak memory | Against a tenth | Holds |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | --- |")
    [idle] = measure(command, [{}], 0)
    holds = True
    for title, count, files, status, flags, most in rows:
        small, large = measure(command, [files(count // 10), files(count)], status, flags=flags)
        time, memory = ((b - base) / (a - base) for a, b, base in zip(small, large, idle))
        cells = [title, f"{count:,}", f"{large.seconds * 1000:.0f} ms", f"{time:.1f}×"]
        cells += [f"{large.mib:.0f} MiB", f"{memory:.1f}×"]
        holds &= print_row(*cells, holds=max(time, memory) <= most)
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cost", type=Path, help="the program built from cost.c")
    parser.add_argument("avail", type=Path, help="settings-avail")
    arguments = parser.parse_args()
    command = [arguments.cost.resolve(), arguments.avail.resolve()]
    refused_in_time = refusals(command)
    print()
    rows = [Growth(title, count, files, status) for title, count, status, files in GROWTH]
    rows += [Growth(*row, most=MOST_GROUP_GROWTH) for row in GROUP_GROWTH]
    rows += [Growth(title, LISTED, files, flags=flags) for title, flags, files in LISTINGS]
    rows += [Growth(title, WORDS, files) for title, files in COMMAND_LINES]
    return 0 if growth(command, rows) and refused_in_time else 1


if __name__ == "__main__":
    sys.exit(main())
