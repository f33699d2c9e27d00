"""Runs the measuring programs, in turns and in one environment."""

import os
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Command = Sequence[str | Path]
Figures = dict[str, float]

FILE_ENDINGS = {
    "jansson": "json",
    "gkeyfile": "keyfile",
    "libconfuse": "conf",
    "gflags": "flags",
    "abseil": "flags",
}
# About what a login shell has. None is a setting, so the caller's own can't change a result.
VARIABLES = {f"UNRELATED_VARIABLE_{i}": "/usr/local/share/example" for i in range(40)}
MIN_ROUNDS = 3


class Runner:
    def __init__(self, build: Path, home: Path) -> None:
        self.build = build
        self.folder = build / "tests/bench/settings"
        self.home = home
        self.environment = VARIABLES | {"HOME": str(home)}

    def contender(self, name: str, count: int, work: str, ending: str = "") -> Command:
        ending = ending or FILE_ENDINGS.get(name, "ini")
        return [self.folder / f"{name}-{count}", work, self.folder / f"bench{count}.{ending}"]

    def output(self, command: Command, **variables: str) -> str:
        return subprocess.run(
            command, env=self.environment | variables, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    def figures(self, command: Command, **variables: str) -> Figures:
        lines = self.output(command, **variables).splitlines()
        return {name: float(number) for name, number in map(str.split, lines)}

    def in_turns(
        self, commands: Mapping[Key, Command], rounds: int, seconds_each: float = 2
    ) -> dict[Key, Figures]:
        """The median of each figure. A command that has had its seconds sits the rest out."""
        seen: dict[Key, dict[str, list[float]]] = {key: defaultdict(list) for key in commands}
        spent = dict.fromkeys(commands, 0.0)
        for turn in range(rounds):
            for key, command in commands.items():
                if turn >= MIN_ROUNDS and spent[key] > seconds_each:
                    continue
                start = time.monotonic()
                # Debian links some of the peers so, and the others must not bind on the clock.
                for name, number in self.figures(command, LD_BIND_NOW="1").items():
                    seen[key][name].append(number)
                spent[key] += time.monotonic() - start
        return {
            key: {name: statistics.median(numbers) for name, numbers in figures.items()}
            for key, figures in seen.items()
        }

    def whole_processes(self, commands: Mapping[str, Command], rounds: int) -> Figures:
        """The median nanoseconds from launch to exit."""
        words = [word for command in commands.values() for word in ["--", *command]]
        medians = self.figures([self.folder / "launch", str(rounds), *words[1:]])
        return dict(zip(commands, medians.values(), strict=True))


def keep_to_processors(count: int, allowed: set[int]) -> None:
    """A process that moves between processors, or wakes an idle one, adds time of its own."""
    os.sched_setaffinity(0, sorted(allowed)[-count:])
