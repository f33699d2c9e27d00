#!/usr/bin/env python3
"""Compares the predictions of profcore-causal and of Coz with what really happens.

Each subject's two functions are made faster for real, by each of SPEEDUPS, and the time saved is
measured. Both profilers get the unchanged program for the same time, with their default settings.
"""

import argparse
import csv
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

SPEEDUPS = (20, 40, 60, 80, 100)
MEAN_TARGET, WORST_TARGET = 3, 10

# Percent of the time saved, by function and speed-up.
Gains = dict[tuple[str, int], float]


def run(command: Sequence[object], folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(words)} failed:\n{done.stderr}")
    return done.stdout


def functions_of(subject: Path) -> dict[str, str]:
    """The subject's two functions, in the order of their arguments, by FILE:LINE."""
    source = Path(__file__).with_name(f"{subject.name}.c")
    lines = enumerate(source.read_text().splitlines(), 1)
    found = ((number, re.match(r"DEFINE_WORK\((\w+)", line)) for number, line in lines)
    return {f"{source.name}:{number}": match[1] for number, match in found if match}


def real_gains(subject: Path, grain: float, rounds: int) -> Gains:
    def period(first: int, second: int) -> float:
        return float(run([subject, 0.25, first, second, grain]))

    seen = defaultdict(list)
    for _ in range(rounds):
        for speedup in SPEEDUPS:
            first, unchanged, second = period(speedup, 0), period(0, 0), period(0, speedup)
            for function, faster in zip(functions_of(subject).values(), (first, second)):
                seen[function, speedup].append(100 * (1 - faster / unchanged))
    return {key: statistics.median(gains) for key, gains in seen.items()}


def read_off(subject: Path, curves: dict[str, dict[int, float]]) -> Gains:
    """Straight lines between a curve's points, from the origin, and level after the last."""
    gains = {}
    for place, function in functions_of(subject).items():
        curve = {0: 0.0, **curves.get(function, curves.get(place, {}))}
        for speedup in SPEEDUPS:
            low = max(tried for tried in curve if tried <= speedup)
            high = min((tried for tried in curve if tried > speedup), default=low)
            slope = (curve[high] - curve[low]) / (high - low) if high > low else 0
            gains[function, speedup] = curve[low] + slope * (speedup - low)
    return gains


def our_gains(launcher: list[object], command: list[object], subject: Path, folder: Path) -> Gains:
    run([*launcher, "-o", folder / "ours", "--", *command], folder)
    curves: dict[str, dict[int, float]] = defaultdict(dict)
    with open(folder / "ours.csv", newline="") as table:
        for row in csv.DictReader(table):
            curves[Path(row["location"]).name][int(row["speedup"])] = float(row["gain"])
    return read_off(subject, curves)


def coz_gains(command: list[object], subject: Path, folder: Path) -> Gains:
    """As Coz's viewer does: a line's experiments at one speed-up are pooled, and set against that
    line's baseline."""
    run(["coz", "run", "-o", folder / "coz.coz", "---", *command], folder)
    durations: dict[tuple[str, int], float] = defaultdict(float)
    visits: dict[tuple[str, int], float] = defaultdict(float)
    experiment: dict[str, str] = {}
    for line in (folder / "coz.coz").read_text().splitlines():
        kind, *rest = line.split("\t")
        fields = dict(field.split("=", 1) for field in rest)
        if kind == "experiment":
            experiment = fields
        elif kind == "throughput-point" and int(fields["delta"]) > 0:
            key = Path(experiment["selected"]).name, round(100 * float(experiment["speedup"]))
            durations[key] += int(experiment["duration"])
            visits[key] += int(fields["delta"])
    periods = {key: durations[key] / visits[key] for key in visits}
    curves: dict[str, dict[int, float]] = defaultdict(dict)
    for (place, speedup), period in periods.items():
        if (place, 0) in periods:
            curves[place][speedup] = 100 * (1 - period / periods[place, 0])
    return read_off(subject, curves)


def print_curves(subject: Path, real: Gains, predicted: dict[str, Gains]) -> None:
    for function in functions_of(subject).values():
        title = f"{subject.name}: {function}, faster by"
        print(f"{title:32}", *(f"{speedup:5}%" for speedup in SPEEDUPS))
        for name, gains in {"real": real, **predicted}.items():
            print(f"  {name:30}", *(f"{gains[function, speedup]:6.1f}" for speedup in SPEEDUPS))
    print(flush=True)


def print_errors(errors: dict[str, dict[str, list[float]]]) -> bool:
    """Returns whether the target is met for every subject."""
    tools = list(next(iter(errors.values())))
    print("| Error, in points |", *(f"{tool}: mean | worst |" for tool in tools))
    print("|---|" + "--:|--:|" * len(tools))
    met = True
    for subject, by_tool in errors.items():
        figures = [(statistics.mean(by_tool[tool]), max(by_tool[tool])) for tool in tools]
        print(f"| {subject} |", *(f"{mean:.1f} | {worst:.1f} |" for mean, worst in figures))
        (mean, worst), *peers = figures
        met &= mean <= MEAN_TARGET and worst <= WORST_TARGET
        met &= all(mean < peer_mean and worst < peer_worst for peer_mean, peer_worst in peers)
    against = ", both below Coz's" if len(tools) > 1 else ""
    target = f"mean at most {MEAN_TARGET}, worst at most {WORST_TARGET}{against}"
    print(f"\nTarget ({target}): {'met' if met else 'MISSED'}")
    return met


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher", type=Path, help="the path of profcore-causal")
    parser.add_argument("subjects", type=Path, nargs="+", help="the built programs to profile")
    parser.add_argument("--seconds", type=float, default=30, help="of profiling, for each tool")
    parser.add_argument("--rounds", type=int, default=9, help="measurements of each real gain")
    parser.add_argument("--grain", type=float, default=1, help="scales the work between locks")
    parser.add_argument("--options", default="", help="for profcore-causal, such as '-b timer'")
    parser.add_argument("--without-coz", action="store_true")
    arguments = parser.parse_args()
    if not arguments.without_coz and not shutil.which("coz"):
        parser.error("Coz is missing: install coz-profiler, or pass --without-coz")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    launcher: list[object] = [arguments.launcher.resolve(), *shlex.split(arguments.options)]
    errors = {}
    for subject in (path.resolve() for path in arguments.subjects):
        command: list[object] = [subject, arguments.seconds, 0, 0, arguments.grain]
        real = real_gains(subject, arguments.grain, arguments.rounds)
        with tempfile.TemporaryDirectory() as scratch:
            predicted = {"profcore-causal": our_gains(launcher, command, subject, Path(scratch))}
            if not arguments.without_coz:
                predicted["Coz"] = coz_gains(command, subject, Path(scratch))
        print_curves(subject, real, predicted)
        errors[subject.name] = {
            tool: [abs(gains[key] - real[key]) for key in real] for tool, gains in predicted.items()
        }
    return 0 if print_errors(errors) else 1


if __name__ == "__main__":
    sys.exit(main())
