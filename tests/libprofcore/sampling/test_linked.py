"""profcore.h, and the preloaded library without a launcher."""

import unittest

from commands import BUILD, SANITIZED
from profiles import PROGRAMS, SUBJECT, ProfileTest, read_stacks, weight_in

LINKED = PROGRAMS / "linked"
WORK = ("unprofiled", "in_older_thread", "in_newer_thread", "until_exit")
NAMING = {
    "ROCPROFSYS_OUTPUT_PATH": "out",
    "ROCPROFSYS_TIME_OUTPUT": "off",
    "ROCPROFSYS_USE_PID": "off",
}


def work_in(path):
    stacks = read_stacks(path)
    return [name for name in WORK if weight_in(stacks, name)]


class Linked(ProfileTest):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out"

    def test_start_and_stop_give_a_set_of_results_each(self):
        done = self.run_command(LINKED, env=NAMING)
        self.assertEqual(done.stdout, "running 0\nstart 0\nagain 0\nrunning 1\nstop 0\nrunning 0\n")
        both = ["in_older_thread", "in_newer_thread"]
        self.assertEqual(work_in(self.output / "sampling-cputime.folded"), both)
        self.assertEqual(work_in(self.output / "sampling-cputime.2.folded"), ["until_exit"])
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_the_threads_of_a_forked_child(self):
        self.run_command(LINKED, "fork", env=NAMING)
        self.assertEqual(work_in(self.output / "sampling-cputime.folded"), ["in_newer_thread"])
        self.assertIn("in_newer_thread", {event["name"] for event in self.events("B")})

    def test_failures_have_their_statuses(self):
        self.write("file", "")
        for name, value, expected, cause in (
            ("SAMPLING_FREQ", "fast", "start -1\nagain -1\nrunning 0", '"fast"'),
            ("TMPDIR", "file", "start -2\nagain -2\nrunning 0", "Not a directory"),
            ("OUTPUT_PATH", "file", "stop -3", "--recover"),
        ):
            done = self.run_command(LINKED, env={"ROCPROFSYS_" + name: value})
            self.assertIn(expected, done.stdout)
            self.assertIn(cause, done.stderr)

    @unittest.skipIf(SANITIZED, "the program and the preloaded library each bring a sanitizer")
    def test_under_the_launcher_it_pauses_the_one_profile(self):
        done = self.profile("", "", LINKED)
        self.assertEqual(done.stdout, "running 1\nstart 0\nagain 0\nrunning 1\nstop 0\nrunning 0\n")
        self.assertEqual(work_in(self.result("*.folded")), list(WORK[1:]))

    @unittest.skipIf(SANITIZED, "only the launcher knows where the sanitizer's runtime is")
    def test_preloading_by_hand(self):
        preload = {"LD_PRELOAD": str(BUILD / "libprofcore/libprofcore-preload.so")}
        self.run_command(SUBJECT, "first=0.05", env={**NAMING, **preload})
        self.assertTrue(self.weight("first"))


if __name__ == "__main__":
    unittest.main()
