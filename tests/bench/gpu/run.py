"""Runs the other benchmarks, then times the OpenCL layer: run.py LAUNCHER SUBJECT BENCHMARK..."""

import csv
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 9
TARGET_US = 5
TARGET_PERCENT = 5
# Each lasts several ticks, so the writing of results falls within the timed part.
LOADS = {
    "queued ahead": ("run", 400_000),
    "each one waited for": ("lockstep", 40_000),
}
TIMED_KERNELS = 100
# All but the first choose another platform, such as a real GPU's, and the loader that finds it.
KEPT_VARIABLES = ("PATH", "SUBJECT_PLATFORM", "OCL_ICD_VENDORS", "LD_LIBRARY_PATH")


@dataclass
class Run:
    lines: list[list[str]]
    durations_ns: list[int]
    cpu_s: float

    def printed(self, word: str) -> list[list[int]]:
        return [[int(text) for text in line[1:]] for line in self.lines if line[0] == word]

    def seconds(self) -> float:
        [[start], [end]] = self.printed("clock")
        return (end - start) / 1e9

    def own_durations_ns(self) -> list[int]:
        return [end - start for _, start, end in self.printed("timed")]


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(steps: list[str], traced: bool) -> Run:
    launcher, subject = (os.path.realpath(word) for word in sys.argv[1:3])
    options = ["--gpu-kernel-trace", "--gpu-output-file-name=r", "--verbose=-1"]
    with tempfile.TemporaryDirectory() as folder:
        env = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        env.update(HOME=folder, POCL_CACHE_DIR=f"{subject}-cache")
        command = [launcher, *options, "--", subject] if traced else [subject]
        cpu_before = children_cpu_s()
        output = subprocess.check_output([*command, *steps], cwd=folder, env=env, text=True)
        result = Run(
            [line.split() for line in output.splitlines()], [], children_cpu_s() - cpu_before
        )
        if traced:
            with open(Path(folder, "r_kernel_trace.csv"), newline="") as file:
                for row in csv.DictReader(file):
                    result.durations_ns.append(
                        int(row["End_Timestamp"]) - int(row["Start_Timestamp"])
                    )
    return result


def alternate(steps: list[str]) -> list[tuple[Run, Run]]:
    run(steps, traced=False)  # fills PoCL's cache
    return [(run(steps, traced=False), run(steps, traced=True)) for _ in range(ROUNDS)]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def print_costs() -> None:
    print(
        f"| Tracing, µs a dispatch | Bare | Traced | Added (range) | Under {TARGET_US} "
        "| CPU added, launcher included | Rows of dispatches |\n"
        "| --- | ---: | ---: | ---: | --- | ---: | --- |"
    )
    for label, (step, count) in LOADS.items():
        pairs = alternate(["run", "clock", f"{step}:scale:{count}", "clock"])
        bare, traced = ([pair[side].seconds() / count * 1e6 for pair in pairs] for side in (0, 1))
        added = sorted(after - before for before, after in zip(bare, traced))
        cpu = statistics.median(after.cpu_s - before.cpu_s for before, after in pairs) / count * 1e6
        rows = sum(len(after.durations_ns) for _, after in pairs)
        wanted = ROUNDS * (count + 1)
        print(
            f"| {label} | {statistics.median(bare):.2f} | {statistics.median(traced):.2f} "
            f"| {statistics.median(added):.2f} ({added[0]:.1f} to {added[-1]:.1f}) "
            f"| {verdict(statistics.median(added) < TARGET_US)} | {cpu:.1f} "
            f"| {rows} of {wanted}: {verdict(rows == wanted)} |"
        )


def print_accuracy() -> None:
    pairs = alternate(["queue:timed", f"timed:spin:{TIMED_KERNELS}"])
    same_run = max(
        abs(recorded / own - 1)
        for _, traced in pairs
        for recorded, own in zip(traced.durations_ns, traced.own_durations_ns(), strict=True)
    )
    bare = statistics.median(time for run, _ in pairs for time in run.own_durations_ns())
    recorded = statistics.median(time for _, run in pairs for time in run.durations_ns)
    print(
        f"\n| Recorded time of a {bare / 1e6:.1f} ms kernel, against | Difference "
        f"| Within {TARGET_PERCENT}% |\n| --- | ---: | --- |"
    )
    for label, share in [
        ("the program's events in the same run, worst dispatch", same_run),
        ("the program's events in a bare run, medians", abs(recorded / bare - 1)),
    ]:
        print(f"| {label} | {100 * share:.2f}% | {verdict(100 * share <= TARGET_PERCENT)} |")


if __name__ == "__main__":
    for benchmark in sys.argv[3:]:
        print(subprocess.check_output([benchmark], text=True))
    print_costs()
    print_accuracy()
