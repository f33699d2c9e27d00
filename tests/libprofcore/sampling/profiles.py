"""Runs profcore-run and reads its results."""

import json
import subprocess
from collections import Counter

from commands import BUILD, CommandTest, tool

RUN = tool("profcore-run")
PROGRAMS = BUILD / "tests/libprofcore/sampling/programs"
SUBJECT = PROGRAMS / "subject"
# For tests that count pages: these two features of ASan keep touching new ones.
LEAN_ASAN = {"ASAN_OPTIONS": "quarantine_size_mb=0:detect_stack_use_after_return=0"}


def read_stacks(path):
    """The weight of each stack of a folded file, as a tuple of names from the root."""
    stacks = Counter()
    for line in path.read_text().splitlines():
        frames, weight = line.rsplit(" ", 1)
        stacks[tuple(frames.split(";"))] += int(weight)
    return stacks


def weight_in(stacks, function):
    return sum(weight for stack, weight in stacks.items() if function in stack)


class ProfileTest(CommandTest):
    def environment(self, extra=None):
        own = {"TMPDIR": str(self.folder / "tmp"), "ROCPROFSYS_SAMPLING_DELAY": "0"}
        merged = super().environment({**own, **(extra or {})})
        return {name: value for name, value in merged.items() if value is not None}

    def launch(self, *words, **options):
        return self.run_command(RUN, *words, **options)

    def command(self, options, steps, program=SUBJECT):
        """Each profile gets a folder of its own, which self.output names."""
        self.runs = getattr(self, "runs", 0) + 1
        self.output = self.folder / f"out{self.runs}"
        naming = ["-o", self.output, "--no-time-output"]
        return [RUN, *naming, *options.split(), "--", program, *steps.split()]

    def profile(self, options, steps, program=SUBJECT, **rest):
        return self.run_command(*self.command(options, steps, program), **rest)

    def start(self, options, steps, **rest):
        """Starts a profile, and returns once the program has printed a line."""
        process = subprocess.Popen(
            self.command(options, steps),
            env=self.environment(),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **rest,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        self.assertTrue(process.stdout.readline())
        return process

    def results(self, pattern="*"):
        return sorted(self.output.glob(pattern))

    def result(self, pattern):
        (path,) = self.results(pattern)
        return path

    def stacks(self, timer="cputime"):
        return read_stacks(self.result(f"sampling-{timer}*.folded"))

    def weight(self, function, timer="cputime"):
        return weight_in(self.stacks(timer), function)

    def summary(self):
        return self.result("summary*.txt").read_text()

    def metadata(self):
        return json.loads(self.result("metadata*.json").read_text())["rocprofiler-systems"][
            "metadata"
        ]

    def setting(self, name):
        return self.metadata()["settings"]["ROCPROFSYS_" + name.upper()]["value"]

    def events(self, phase=None):
        events = json.loads(self.result("perfetto-trace*.json").read_text())["traceEvents"]
        return [event for event in events if phase in (None, event["ph"])]

    def assert_between(self, value, least, most):
        self.assertTrue(least <= value <= most, f"{value} is not within {least} and {most}")

    def skip_without_perf_events(self, done):
        if "can't sample" in done.stderr:
            self.skipTest(done.stderr.splitlines()[0])
