"""A profiled program prints and returns what it would have, and its samples survive its end."""

import os
import resource
import signal
import unittest

from commands import CC, SANITIZED
from profiles import LEAN_ASAN, PROGRAMS, SUBJECT, ProfileTest, read_stacks, weight_in

HARSH = "--cputime 5000 --realtime 5000 --sample-overflow PERF_COUNT_SW_TASK_CLOCK 5000 -v -1"


class Harmless(ProfileTest):
    def unchanged(self, steps, program=SUBJECT, options=HARSH):
        bare = self.run_command(program, *steps.split(), status=None)
        self.assertNotEqual(bare.returncode, 99, bare.stderr)
        status = bare.returncode if bare.returncode >= 0 else 128 - bare.returncode
        done = self.profile(options, steps, program, status=status)
        self.assertEqual((done.stdout, done.stderr), (bare.stdout, bare.stderr))
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_fork_gives_the_child_results_of_its_own(self):
        self.unchanged("first=0.05 fork=0.05")
        seen = [
            (weight_in(stacks, "first") > 0, weight_in(stacks, "second") > 0)
            for stacks in map(read_stacks, self.results("sampling-cputime*.folded"))
        ]
        self.assertCountEqual(seen, [(True, False), (False, True)])

    def test_many_forks_beside_a_thread(self):
        self.unchanged("idler forks=40", options="-v -1")

    def test_exec_continues_the_same_results(self):
        self.unchanged("first=0.05 exec second=0.05 exec exit=4")
        self.assertTrue(self.weight("first") and self.weight("second"))

    def test_dlopen_and_malloc_in_two_threads(self):
        self.unchanged("loader=0.2")

    @unittest.skipUnless((PROGRAMS / "exceptions").exists(), "there is no C++ compiler")
    def test_exceptions_and_pthread_exit_in_cpp(self):
        self.unchanged("", PROGRAMS / "exceptions")

    def test_a_thousand_short_threads(self):
        self.unchanged("short_threads=1000")
        self.assertTrue(self.weight("live_briefly", "realtime"))

    def test_main_leaves_by_pthread_exit(self):
        self.unchanged("end_main_thread")
        self.assertTrue(self.weight("outlive_main"))

    def test_cancellation(self):
        self.unchanged("cancel=20")

    def test_its_own_handlers_for_the_timers_signals(self):
        self.unchanged(f"handle={signal.SIGPROF} handle={signal.SIGRTMIN} own_timer")
        self.assertTrue(self.weight("second"))

    def test_a_vfork_child_leaves_its_parents_handler(self):
        self.unchanged(f"reset_in_vfork={signal.SIGPROF}")

    def test_a_signal_that_it_awaits_and_a_timer_uses_is_explained(self):
        process = self.start("", f"await={signal.SIGPROF}")
        self.assertIn("waits for a signal that the profiler uses", process.stderr.readline())
        process = self.start("--realtime --sampling-realtime-signal 50", f"await={signal.SIGRTMIN}")
        process.send_signal(signal.SIGRTMIN)
        self.assertEqual(process.communicate(timeout=60)[0], f"got {signal.SIGRTMIN}\n")

    def test_a_signal_that_it_blocked_and_a_timer_uses_is_explained(self):
        steps = f"block={signal.SIGPROF} die={signal.SIGPROF}"
        done = self.profile("", steps, status=128 + signal.SIGPROF)
        self.assertIn("choose another with sampling_cputime_signal", done.stderr)

    @unittest.skipIf(SANITIZED, "the sanitizer has an allocator of its own")
    def test_its_own_allocator_and_fork(self):
        self.unchanged("", PROGRAMS / "own-allocator")

    def test_it_resets_every_signal(self):
        self.unchanged("reset_all first=0.05")
        self.assertTrue(self.weight("first"))

    def test_a_signal_that_is_not_a_timers_still_kills(self):
        self.unchanged(f"say=1 die={signal.SIGPROF} say=2")

    def test_no_room_to_queue_signals(self):
        def leave_no_room():
            resource.setrlimit(resource.RLIMIT_SIGPENDING, (0, 0))

        done = self.profile(HARSH, "first=0.03 say=1", preexec_fn=leave_no_room)
        self.assertEqual(done.stdout, "1\n")
        self.unchanged(f"say=1 die={signal.SIGIO} say=2")

    def test_waits_are_not_cut_short(self):
        self.unchanged("waits nap=0.02")

    def test_its_own_libsettings(self):
        self.unchanged("", PROGRAMS / "own-settings")
        self.assertTrue(self.weight("main"))

    @unittest.skipIf(SANITIZED, "the program and the preloaded library each bring a sanitizer")
    def test_its_own_address_sanitizer(self):
        self.write("checked.c", "int main(void) { return 4; }")
        if self.run_command(*CC, "-fsanitize=address", "checked.c", status=None).returncode:
            self.skipTest("the compiler has no ASan")
        self.unchanged("", "./a.out")

    def test_a_child_that_may_not_write_its_samples_says_so_once(self):
        done = self.profile("", "become=65534 fork=0", status=None)
        if done.returncode == 77 or os.geteuid() == 65534:
            self.skipTest("only root can become another user")
        self.assertEqual((done.returncode, done.stdout), (0, "child ended with 768\n"))
        self.assertEqual(done.stderr.count("is not profiled"), 1)

    def test_it_closes_and_reuses_every_descriptor(self):
        self.unchanged("first=0.02 close_all=0.05")
        self.assertIn("second", {event["name"] for event in self.events("B")})

    def test_deep_stacks_at_the_highest_rates(self):
        fastest = HARSH.replace("5000", "10000")
        self.unchanged("recurse=10 recurse=100 recurse=20000 say=1", options=fastest + " -P")

    def test_a_small_stack(self):
        self.unchanged("small_stack=0.05")

    def test_a_call_that_needs_a_single_thread(self):
        self.unchanged("be_alone first=0.02")

    def test_a_limit_on_file_size(self):
        self.unchanged("limit_files=100 recurse=2000 say=1")

    def test_memory_does_not_grow_with_the_samples(self):
        steps = "first=0.3 nap=1.5 resident first=0.7 resident"
        done = self.profile("--realtime 10000", steps, env=LEAN_ASAN)
        before, after = map(int, done.stdout.split())
        self.assertGreater(self.weight("first", "realtime"), 5000)
        self.assertLess(after - before, 1_000_000)

    def test_tmpdir_does_not_grow_with_idle_processes(self):
        script = self.write(
            "script",
            """#!/bin/sh
            count() { set -- "$PROFCORE_SESSION"/journal-*; left=$#; }
            for i in $(seq 30); do /bin/true; done
            for i in $(seq 30); do count; [ $left -le 10 ] && exit; sleep 1; done
            exit 1""",
        )
        script.chmod(0o755)
        self.profile("-w 100", "", script)


class Survival(ProfileTest):
    def test_a_crash_loses_no_sample(self):
        for number in (signal.SIGSEGV, signal.SIGKILL):
            done = self.profile("", f"first=0.1 die={number}", status=128 + number)
            self.assertIn(f"killed by signal {number}", done.stderr)
            self.assertGreater(self.weight("first"), 20)
            self.assertEqual(self.metadata()["info"]["signal"], number)

    def test_the_timeline_survives_up_to_the_last_second(self):
        self.profile("", f"first=0.05 nap=1 die={signal.SIGKILL}", status=137)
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
        run.write_bytes(b"2" + fields[1:])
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


if __name__ == "__main__":
    unittest.main()
