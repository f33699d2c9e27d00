"""Traces a program that we did not write."""

import re
import shutil
import unittest
from pathlib import Path

from traced import PLATFORM, TracedTest, columns

CLPEAK = ("clpeak", "--kernel-latency")
KERNEL = "global_bandwidth_v1_local_offset"
# It warms up twice, and then times 20,000 launches.
LAUNCHES = 20002


@unittest.skipUnless(shutil.which("clpeak"), "clpeak is not installed")
class Clpeak(TracedTest):
    def environment(self, extra=None):
        """Keeps it from the host's other OpenCL drivers."""
        pocl = (
            {"OCL_ICD_VENDORS": "pocl.icd"} if Path("/etc/OpenCL/vendors/pocl.icd").exists() else {}
        )
        return super().environment({**pocl, **PLATFORM, **(extra or {})})

    def test_every_launch_is_recorded(self):
        rows = self.trace(command=CLPEAK, kernel_filter_include_regex="bandwidth")
        self.assertTrue(re.search(r"Kernel launch latency : [\d.]+ us", self.output), self.output)
        self.assertEqual(sorted(columns(rows, "Dispatch_Id")), list(range(1, LAUNCHES + 1)))
        self.assertEqual(columns(self.table("kernel_stats"), "Name", "Calls"), [(KERNEL, LAUNCHES)])

    def test_a_range_picks_launches(self):
        rows = self.trace(command=CLPEAK, kernel_filter_range="3,100-102")
        self.assertEqual(columns(rows, "Dispatch_Id"), [3, 100, 101, 102])

    def test_a_pattern_leaves_launches_out(self):
        self.assertEqual(self.trace(command=CLPEAK, kernel_filter_exclude_regex="_offset$"), [])

    def test_periods_leave_launches_out(self):
        rows = self.trace(command=CLPEAK, collection_period="1000000:1000000:0")
        self.assertTrue(0 < len(rows) < LAUNCHES, len(rows))


if __name__ == "__main__":
    unittest.main()
