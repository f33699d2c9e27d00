"""Invents COUNT settings, and writes them in the forms that the contenders take."""

import json
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

# Settings in a hundred, in the order of sample_type_t.
SHARES = {
    "bool": 34,
    "int": 14,
    "uint": 7,
    "double": 8,
    "string": 12,
    "path": 5,
    "choice": 7,
    "list": 6,
    "ranges": 2,
    "size": 3,
    "duration": 2,
}
WORDS = """
    backend batch buffer cache causal client clock collapse counter cpu debug delay depth device
    disk event file fill flush format frequency gpu host index kernel limit lock log memory merge
    metrics mode network output policy pool port precision prefix process queue region retry runtime
    sampling server signal socket stack thread timeline timeout trace units width worker
""".split()
# Not one of WORDS, so no invented name is a probe's or a reserved one.
PROBE = "probe"
CHOICES = ["off", "normal", "fast", "thorough"]


class Sample(NamedTuple):
    name: str
    type: str
    text: str  # as a file gives it; never the default
    number: float = 0

    @property
    def native(self) -> bool | int | float | str:
        """The value for a library that has only these four types."""
        kinds: dict[str, Callable[[float], float]] = {
            "bool": bool,
            "int": int,
            "uint": int,
            "double": float,
        }
        return kinds[self.type](self.number) if self.type in kinds else self.text


def invent_value(kind: str, rng: random.Random) -> tuple[str, float]:
    whole = rng.randint(2, 10 ** rng.randint(1, 5))
    words = rng.sample(WORDS, 3)
    truth = rng.random() < 0.5
    values = {
        "bool": (str(truth).lower(), float(truth)),
        "int": (str(whole), whole),
        "uint": (str(whole), whole),
        "double": (f"{whole}.35", float(f"{whole}.35")),
        "string": ("-".join(words[: rng.randint(1, 3)]), 0),
        "path": ("/var/lib/" + "/".join(words), 0),
        "choice": (rng.choice(CHOICES[1:]), 0),
        "list": (",".join(words), 0),
        "ranges": (f"0-3,8,16-{16 + whole}", 0),
        "size": (f"{whole}KiB", whole * 1024),
        "duration": (f"{whole}s", whole),
    }
    return values[kind]


def invent(count: int) -> list[Sample]:
    """One probe of each type stands in the middle, where a linear search takes its mean time."""
    rng = random.Random(1)
    names: dict[str, None] = {}
    while len(names) < count - len(SHARES):
        names["_".join(rng.sample(WORDS, rng.choice([2, 2, 3, 3, 4])))] = None
    cycle = [kind for kind, share in SHARES.items() for _ in range(share)]
    rng.shuffle(cycle)
    typed = [(name, cycle[i % len(cycle)]) for i, name in enumerate(names)]
    typed[count // 2 : count // 2] = [(f"{PROBE}_{kind}_setting", kind) for kind in SHARES]
    return [Sample(name, kind, *invent_value(kind, rng)) for name, kind in typed]


def default(sample: Sample) -> str:
    """As the peers' languages spell it."""
    value = sample.native
    return json.dumps(not value if isinstance(value, bool) else type(value)())


def declaration(sample: Sample) -> str:
    more = {
        "bool": f"default = {default(sample)}\n",
        "int": "min = 0\nmax = 1000000\n",
        "double": "min = 0\n",
        "choice": f"choices = {', '.join(CHOICES)}\n",
    }.get(sample.type, "")
    return f"[setting {sample.name}]\ntype = {sample.type}\n{more}help = {help_text(sample)}\n"


def help_text(sample: Sample) -> str:
    return f"Sets the {sample.name.replace('_', ' ')} for the whole run."


def table_row(sample: Sample) -> str:
    return (
        f'    {{"{sample.name}", "BENCH_{sample.name.upper()}", "{sample.text}", '
        f"SAMPLE_{sample.type.upper()}, {sample.number}}},"
    )


def samples_source(samples: list[Sample]) -> list[str]:
    return [
        '#include "sample.h"\nconst sample_t samples[] = {',
        *map(table_row, samples),
        f"}};\nconst size_t sample_count = {len(samples)};",
    ]


def flag(sample: Sample, macros: dict[type, str]) -> str:
    return f'{macros[type(sample.native)]}{sample.name}, {default(sample)}, "{help_text(sample)}");'


def forms(samples: list[Sample]) -> dict[str, Iterable[str]]:
    """The lines of each file, by the end of its name."""
    gflags = {bool: "bool", int: "int64", float: "double", str: "string"}
    abseil = {bool: "bool", int: "int64_t", float: "double", str: "std::string"}
    document = {s.name: s.text.split(",") if s.type == "list" else s.native for s in samples}
    return {
        "_schema.ini": [
            f"[schema]\nname = bench{len(samples)}\nenv_prefix = BENCH_\n",
            *map(declaration, samples),
        ],
        "_samples.c": samples_source(samples),
        "_gflags.inc": (flag(s, {k: f"DEFINE_{v}(" for k, v in gflags.items()}) for s in samples),
        "_abseil.inc": (
            flag(s, {k: f"ABSL_FLAG({v}, " for k, v in abseil.items()}) for s in samples
        ),
        ".ini": (f"{s.name} = {s.text}" for s in samples),
        ".json": [json.dumps(document, indent=2)],
        ".keyfile": ["[bench]", *(f"{s.name} = {s.text}" for s in samples)],
        ".conf": (f"{s.name} = {json.dumps(s.native)}" for s in samples),
        ".flags": (f"--{s.name}={s.text}" for s in samples),
    }


def main(count: str, folder: str) -> None:
    for ending, lines in forms(invent(int(count))).items():
        Path(folder, f"bench{count}{ending}").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
