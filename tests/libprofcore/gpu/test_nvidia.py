"""The sensors of a real NVIDIA GPU, against what nvidia-smi reads at the same time."""

import statistics
import subprocess
import sys
import unittest

from traced import PLATFORM, SUBJECT, TracedTest

# Each counter has a field of nvidia-smi, and a margin, since the two read at different moments.
SENSORS = {
    "busy": ("utilization.gpu", 2),
    "temperature": ("temperature.gpu", 1),
    "power": ("power.draw", 3),
    "memory": ("memory.used", 1),
    "video busy": ("utilization.decoder", 0),
    "JPEG busy": ("utilization.jpeg", 0),
}
POLLS_A_SECOND = 20
MESON_SKIPPED = 77


class Sensors(TracedTest):
    def compare(self, *command):
        """Checks the median of each of GPU 0's sensors while the command runs, and gives them."""
        fields = ",".join(field for field, _ in SENSORS.values())
        query = [f"--query-gpu={fields}", "--format=csv,noheader,nounits", "--id=0"]
        options = [
            "--use-process-sampling",
            f"--process-sampling-freq={POLLS_A_SECOND}",
            "--amd-smi-metrics=all",
            "--memory-units=MiB",
        ]
        with subprocess.Popen(
            ["nvidia-smi", *query, f"--loop-ms={1000 // POLLS_A_SECOND}"],
            stdout=subprocess.PIPE,
            text=True,
        ) as smi:
            try:
                smi.stdout.readline()
                self.profile(*command, options=options)
            finally:
                smi.terminate()
            rows = [line.split(",") for line in smi.stdout if line.endswith("\n")]

        events = self.timeline()
        medians = {}
        for column, (name, (_, margin)) in enumerate(SENSORS.items()):
            polls = (event["args"] for event in events if event["name"] == f"GPU 0 {name}")
            ours = statistics.median(value for poll in polls for value in poll.values())
            theirs = statistics.median(float(row[column]) for row in rows)
            print(f"{self.id()}: {name} {ours:g}, by nvidia-smi {theirs:g}")
            self.assertAlmostEqual(ours, theirs, delta=margin, msg=name)
            medians[name] = ours
        return medians

    def test_idle(self):
        self.assertLess(self.compare("sleep", 4)["busy"], 10)

    def test_under_load(self):
        self.assertGreater(self.compare(SUBJECT, "run:spin:150")["busy"], 90)


if __name__ == "__main__":
    if PLATFORM.get("SUBJECT_PLATFORM") != "NVIDIA CUDA":
        sys.exit(MESON_SKIPPED)
    unittest.main()
