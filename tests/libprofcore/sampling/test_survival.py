"""Samples outlast crashes, a loss is said, and no run replaces another's results."""

import os
import shutil
import signal
import subprocess
import sys
import time
import unittest

from commands import SOURCE
from profiles import RUN, SUBJECT, ProfileTest, read_stacks, weight_in

FROZEN = SOURCE / "tests/libprofcore/frozen/1.0.0"


class Survival(ProfileTest):
    def test_a_crash_loses_no_sample(self):
        for number in (signal.SIGSEGV, signal.SIGKILL):
            done = self.profile("", f"first=0.1 die={number}", status=128 + number)
            self.assertIn(f"killed by signal {number}", done.stderr)
            self.assertGreater(self.weight("first"), 20)
            self.assertEqual(self.metadata()["info"]["signal"], number)

    def test_the_timeline_survives_to_the_end(self):
        self.profile("", f"first=0.05 die={signal.SIGKILL}", status=137)
        self.assertIn("first", {event["name"] for event in self.events("B")})

    def test_the_launcher_is_killed(self):
        for kill in (os.kill, os.killpg):
            process = self.start("", "first=0.1 say=1 nap=100", start_new_session=True)
            kill(process.pid, signal.SIGKILL)
            self.assertIn("results are in", process.communicate(timeout=60)[1])
            self.assertGreater(self.weight("first"), 20)

    def test_results_that_could_not_be_written_are_recovered(self):
        process = self.start("--inlines", f"outer=0.1 await={signal.SIGUSR1}")
        self.output.write_text("in the way")
        process.send_signal(signal.SIGUSR1)
        self.assertIn("--recover", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 1)
        self.output.unlink()
        self.assertIn("make room", self.launch("--recover", "-o", "other", status=2).stderr)
        (run,) = self.folder.glob("tmp/*/run")
        fields = run.read_bytes()
        run.write_bytes(b"3" + fields[1:])
        self.assertIn("later release", self.launch("--recover", run.parent, status=1).stderr)
        run.write_bytes(fields)
        self.launch("--recover")
        self.assertTrue(self.weight("inner_[i]"))
        self.assertIn("no run of yours", self.launch("--recover").stderr)

    def test_a_run_that_goes_on_is_not_recovered(self):
        process = self.start("", f"await={signal.SIGUSR1}")
        (session,) = (self.folder / "tmp").iterdir()
        self.assertIn("no run of yours", self.launch("--recover").stderr)
        self.assertIn("still going on", self.launch("--recover", session, status=1).stderr)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.wait(60), 0)

    def test_a_wait_that_ends_in_a_crash_is_counted(self):
        self.profile("--realtime 1000", f"idler nap=0.3 die={signal.SIGKILL}", status=137)
        self.assertGreater(self.weight("idle_for_ever", "realtime"), 100)

    def test_samples_that_nothing_drained_are_recovered(self):
        process = self.start("", f"await={signal.SIGUSR1} first=0.1 say=1 nap=100")
        with open(f"/proc/{process.pid}/task/{process.pid}/children") as children:
            keeper, _ = children.read().split()
        os.kill(int(keeper), signal.SIGKILL)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual([process.stdout.readline() for _ in range(2)][1], "1\n")
        process.kill()
        process.communicate(timeout=60)
        self.launch("--recover")
        self.assertIn("first", {event["name"] for event in self.events("B")})

    @unittest.skipUnless(
        sys.byteorder == "little" and sys.maxsize > 2**32, "it has another layout"
    )
    def test_a_folder_of_release_1_0_is_recovered(self):
        session = shutil.copytree(FROZEN / "session", self.folder / "tmp/profcore-abcdef")
        self.output = self.folder / "out"
        self.launch("--recover")
        self.assertEqual(self.stacks().total(), 73)
        self.assertIn("Resident memory", self.summary())
        self.assertTrue(self.events("B") and self.events("C"))
        self.assertFalse(session.exists())


class Losses(ProfileTest):
    def script(self, text, options="", **rest):
        return self.profile(options, str(self.write("job", text)), "sh", **rest)

    def test_files_that_are_removed_from_tmpdir(self):
        for removed in ("$TMPDIR/*", "$PROFCORE_SESSION/run", "$PROFCORE_SESSION/journal-*"):
            done = self.script(f"{SUBJECT} first=0.05; rm -r {removed}", status=1)
            self.assertIn("error: samples were lost", done.stderr)

    def test_files_that_are_emptied_in_tmpdir(self):
        for emptied in ("run", "journal-*/facts"):
            script = f"exec env -u LD_PRELOAD truncate -s 0 $PROFCORE_SESSION/{emptied}"
            done = self.script(script, "--host=false", status=1)
            self.assertIn("error: samples were lost", done.stderr)

    def test_the_programs_own_failure_keeps_its_status(self):
        done = self.script("rm -r $TMPDIR/*; exit 5", status=5)
        self.assertIn("error: samples were lost", done.stderr)

    def test_a_child_that_cant_write_a_journal(self):
        for limit in ("limit_descriptors=3", "limit_files=10"):
            done = self.profile("", f"first=0.05 {limit} fork=0.05", status=1)
            self.assertIn("error: the results lack a process", done.stderr)
            self.assertTrue(self.weight("first"))

    def test_no_room_for_stacks_is_said_by_any_rank(self):
        script = f"ulimit -f 16; exec {SUBJECT} recurse=1000"
        done = self.script(script, env={"PMI_RANK": "3"}, status=1)
        self.assertIn("error: there was no room for more call stacks", done.stderr)
        self.assertGreater(self.weight("recurse"), 20)


class OtherRuns(ProfileTest):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out"

    def commands(self, pattern="summary*"):
        """The last word of the command, by the name of the summary that shows it."""
        return {path.name: path.read_text().split("\n")[0][-1] for path in self.results(pattern)}

    def together(self, options, *environments):
        """Each run has begun before the first ends, and they end in turn."""
        runs = []
        for number, env in enumerate(environments):
            words = ["-o", "out", *options.split(), "--", "sh", "-c", "echo; read x", str(number)]
            pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            runs.append(
                subprocess.Popen([RUN, *words], env=self.environment(env), cwd=self.folder, **pipes)
            )
            runs[-1].stdout.readline()
        for run in runs:
            run.communicate(b"\n", timeout=60)
            self.assertEqual(run.returncode, 0)

    def test_batch_jobs_that_are_both_rank_0(self):
        self.together("--time-format=now", *[{"SLURM_PROCID": "0"}] * 3)
        self.assertEqual(
            self.commands("now/summary*"),
            {"summary-0.txt": "0", "summary-0.2.txt": "1", "summary-0.3.txt": "2"},
        )
        self.assertEqual(len(self.results("now/*")), 15)

    def test_ranks_without_use_pid(self):
        self.together("--no-time-output --no-use-pid", *[{"PMI_RANK": rank} for rank in "120"])
        self.assertEqual(
            self.commands(), {"summary.txt": "0", "summary-2.txt": "1", "summary-0.txt": "2"}
        )

    def test_a_later_run_takes_fixed_names_and_the_earlier_is_backed_up(self):
        for number in range(3):
            done = self.launch("-o", "out", "--no-time-output", "--no-use-pid", "true", number)
            self.assertEqual(f"now end in .~{number}~" in done.stderr, number > 0)
        self.assertEqual(
            self.commands(), {"summary.txt": "2", "summary.txt.~1~": "0", "summary.txt.~2~": "1"}
        )

    def test_all_of_an_earlier_run_is_backed_up_under_one_number(self):
        for timer in ("--cputime", "--realtime", "--cputime"):
            self.launch("-o", "out", "--no-time-output", "--no-use-pid", timer, "--", "true")
        self.assertEqual({path.suffix for path in self.results("*realtime*")}, {".~2~"})

    def test_a_run_takes_fixed_names_from_files_that_are_dated_ahead(self):
        for number in range(2):
            self.launch("-o", "out", "--no-time-output", "--no-use-pid", "true", number)
            os.utime(self.output / "metadata.json", (time.time() + 100,) * 2)
        self.assertEqual(self.commands(), {"summary.txt": "1", "summary.txt.~1~": "0"})

    def test_a_timeline_that_two_runs_name_alike(self):
        for folder in ("a", "b"):
            self.launch("-o", folder, "--no-use-pid", "--trace-file", "out/trace", "true")
        self.assertEqual([path.name for path in self.results()], ["trace.json", "trace.json.~1~"])

    def test_a_forked_child_has_its_own_pid_in_its_folders_name(self):
        naming = ["-o", "out/%ppid%/%pid%", "--no-time-output", "--no-use-pid"]
        self.launch(*naming, SUBJECT, "first=0.05", "fork=0.05")
        parent, child = sorted(
            self.results("*/*/*.folded"), key=lambda path: weight_in(read_stacks(path), "second")
        )
        self.assertEqual(child.parent.parent.name, parent.parent.name)
        self.assertTrue(child.parent.name.isdigit())


if __name__ == "__main__":
    unittest.main()
