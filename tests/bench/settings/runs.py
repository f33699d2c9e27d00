"""Runs the measuring programs, in turns and in one environment."""

import os
import random
import shutil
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
# A command that has run this long sits out the remaining rounds.
SECONDS_EACH = 2
LIBRARIES = ["libenv/libenv.so.1", "libsettings/libsettings.so.1"]
MEASURED_FILES = [*LIBRARIES, "tools/settings-avail/settings-avail", "tests/bench/settings/*"]


def copy_measured(build: Path, target: Path) -> None:
    """A file fresh from the linker starts measurably slower than an installed copy of it.
    The layout is kept, since the programs find our libraries by it."""
    for pattern in MEASURED_FILES:
        for source in filter(Path.is_file, build.glob(pattern)):
            copy = target / source.relative_to(build)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)


def drop_run_path(binary: Path, root: Path) -> None:
    """An installed library is found at the first try, as the peers' are. A build tree's run path
    makes the loader try dozens of folders."""
    subprocess.run(["patchelf", "--remove-rpath", binary], check=True)
    for library in LIBRARIES:
        replace = ["--replace-needed", Path(library).name, str(root / library)]
        subprocess.run(["patchelf", *replace, binary], check=True)


class Runner:
    def __init__(self, build: Path, scratch: Path) -> None:
        copy_measured(build, scratch)
        self.build = build
        self.root = scratch
        self.folder = scratch / "tests/bench/settings"
        for binary in [scratch / "libsettings/libsettings.so.1", self.folder / "start-profcore"]:
            drop_run_path(binary, scratch)
        self.environment = VARIABLES | {"HOME": str(scratch)}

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
        self, commands: Mapping[Key, Command], rounds: int, percent: int = 10
    ) -> dict[Key, Figures]:
        """A percentile of each figure: by default a low one, as noise only ever adds time."""
        seen: dict[Key, dict[str, list[float]]] = {key: defaultdict(list) for key in commands}
        spent = dict.fromkeys(commands, 0.0)
        rng = random.Random(1)
        for _ in range(rounds):
            # Shuffled, so that no contender always finds the caches as a large one left them.
            for key in rng.sample(list(commands), len(commands)):
                if spent[key] > SECONDS_EACH:
                    continue
                start = time.monotonic()
                # Debian links some of the peers so, and the others must not bind on the clock.
                for name, number in self.figures(commands[key], LD_BIND_NOW="1").items():
                    seen[key][name].append(number)
                spent[key] += time.monotonic() - start
        return {
            key: {name: sorted(runs)[len(runs) * percent // 100] for name, runs in figures.items()}
            for key, figures in seen.items()
        }

    def whole_processes(self, commands: Mapping[str, Command], rounds: int) -> Figures:
        """The tenth percentile of the nanoseconds from launch to exit."""
        words = [word for command in commands.values() for word in ["--", *command]]
        times = self.figures([self.folder / "launch", str(rounds), *words[1:]])
        return dict(zip(commands, times.values(), strict=True))


def keep_to_processors(count: int, allowed: set[int]) -> None:
    """A process that moves between processors, or wakes an idle one, adds time of its own."""
    os.sched_setaffinity(0, sorted(allowed)[-count:])
