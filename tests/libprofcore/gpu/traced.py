"""Runs programs under profcore-run, and reads the GPU results that they leave."""

import csv
import json
import os

from commands import BUILD, CommandTest, tool

HERE = BUILD / "tests/libprofcore/gpu"
SUBJECT = HERE / "subject-opencl"
# One cache for all tests, and one binary a kernel whatever its sizes, so that PoCL compiles little.
POCL = {"POCL_CACHE_DIR": str(HERE / "pocl-cache"), "POCL_WORK_GROUP_SPECIALIZATION": "0"}
# These choose another platform, such as a real GPU's, and the loader that finds it.
PLATFORM = {
    name: os.environ[name]
    for name in ("SUBJECT_PLATFORM", "OCL_ICD_VENDORS", "LD_LIBRARY_PATH")
    if name in os.environ
}


def rocprof(**settings):
    return {f"ROCPROF_{name.upper()}": str(value) for name, value in settings.items()}


def printed(output, word):
    """The numbers on each line of the subject's output that starts with the word."""
    lines = (line.split() for line in output.splitlines())
    return [[int(number) for number in line[1:]] for line in lines if line[:1] == [word]]


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, strict=True))
    return [
        {key: int(text) if text.isdigit() else text for key, text in row.items()} for row in rows
    ]


class ProfiledTest(CommandTest):
    def profile(self, *command, env=None, options=(), status=0):
        """Leaves what the run printed in self.output and self.messages."""
        words = [tool("profcore-run"), "--output-path=cpu", "--no-time-output", *options]
        done = self.run_command(*words, "--", *command, env={**POCL, **(env or {})}, status=status)
        self.output, self.messages = done.stdout, done.stderr

    def timeline(self):
        """The events of the newest timeline."""
        paths = (self.folder / "cpu").rglob("*trace*.json")
        newest = max(paths, key=lambda path: path.stat().st_mtime_ns)
        return json.loads(newest.read_text())["traceEvents"]


class TracedTest(ProfiledTest):
    def environment(self, extra=None):
        return super().environment({**PLATFORM, **(extra or {})})

    def trace(self, *steps, command=(SUBJECT,), spy=None, options=(), **settings):
        """Gives the kernels' rows. With `spy`, its variables, the spy layer is next to PoCL."""
        env = rocprof(
            **{"kernel_trace": 1, "output_path": "gpu", "output_file_name": "r", **settings}
        )
        if spy is not None:
            env.update(spy)
            script = 'OPENCL_LAYERS=$0:$OPENCL_LAYERS exec "$@"'
            command = ("sh", "-c", script, HERE / "libspy-layer.so", *command)
        self.profile(*command, *steps, env=env, options=options)
        return self.table("kernel_trace") if env["ROCPROF_KERNEL_TRACE"] == "1" else None

    def table(self, name):
        return read_csv(self.folder / f"gpu/r_{name}.csv")

    def files(self):
        return sorted(path.name for path in (self.folder / "gpu").iterdir())


def columns(rows, *names):
    if len(names) == 1:
        return [row[names[0]] for row in rows]
    return [tuple(row[name] for name in names) for row in rows]
