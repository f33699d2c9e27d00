"""Each setting of the timers changes what is sampled."""

import signal
import unittest

from profiles import LEAN_ASAN, SUBJECT, ProfileTest

TASK_CLOCK = "--sample-overflow PERF_COUNT_SW_TASK_CLOCK"
TIMERS = {"cputime": "--cputime", "realtime": "--realtime", "overflow": TASK_CLOCK}
NO_DELAY_GIVEN = {"ROCPROFSYS_SAMPLING_DELAY": None}


class Timers(ProfileTest):
    def for_each_timer(self, check, names=TIMERS):
        for name in names:
            with self.subTest(name):
                check(name)

    def sample(self, timer, options, steps, **rest):
        done = self.profile(f"{TIMERS[timer]} {options}", steps, **rest)
        self.skip_without_perf_events(done)
        return done

    def period(self):
        return self.metadata()["info"]["timers"][0]["period"]

    def test_weights_follow_the_time_even_above_the_kernels_tick(self):
        self.profile("--sampling-freq=2000", "first=0.3 second=0.1")
        self.assert_between(self.weight("first"), 480, 680)
        self.assert_between(self.weight("second"), 120, 300)

    def test_the_shared_frequency_and_each_timers_own(self):
        def check(timer):
            self.sample(timer, "-f 50", "first=0.1")
            self.assertEqual(self.period(), 20_000_000)
            self.assertLessEqual(self.weight("first", timer), self.elapsed() * 50 + 2)
            self.sample(timer, f"-f 50 --sampling-{timer}-freq=2000", "first=0.1")
            self.assertEqual(self.period(), 500_000)
            self.assertGreater(self.weight("first", timer), 80)

        self.for_each_timer(check)

    def elapsed(self):
        return self.metadata()["info"]["elapsed_seconds"]

    def test_a_frequency_that_would_stall_the_program_is_lowered(self):
        done = self.profile("--realtime 1000000", "first=0.02")
        self.assertIn("limit of 10000 Hz", done.stderr)
        self.assertEqual(self.period(), 100_000)

    def test_the_default_delay_is_explained_when_it_leaves_nothing(self):
        done = self.profile("", "say=1", env=NO_DELAY_GIVEN)
        self.assertIn("(none in the run's first 0.5 s)", self.summary())
        if self.elapsed() < 0.2:
            self.assertIn("--wait 0", done.stderr)

    def test_delays(self):
        def check(timer):
            self.sample(timer, "--sampling-delay=1000", "first=0.03")
            self.assertFalse(self.stacks(timer))
            if timer != "overflow":
                own = f"--sampling-delay=1000 --sampling-{timer}-delay=0.01"
                self.sample(timer, own, "nap=0.05 first=0.1")
                self.assertTrue(self.weight("first", timer))

        self.for_each_timer(check)

    def test_duration(self):
        self.profile("--realtime 1000 --sampling-duration=0.4", "nap=0.5 second=0.05")
        self.assert_between(self.weight("nap", "realtime"), 1, 401)
        self.assertEqual(self.weight("second", "realtime"), 0)

    def test_thread_selection_and_its_fallback(self):
        def sampled(timer):
            return [name for name in ("first", "second", "third") if self.weight(name, timer)]

        def check(timer):
            self.sample(timer, "--sampling-tids=0,2", "threads=0.06")
            self.assertEqual(sampled(timer), ["first", "third"])
            self.sample(timer, f"--sampling-tids=0 --sampling-{timer}-tids=1", "threads=0.06")
            self.assertEqual(sampled(timer), ["second"])

        self.for_each_timer(check)

    def test_each_timers_signal(self):
        number = signal.SIGRTMIN + 7

        def check(timer):
            self.assertEqual(self.sample(timer, "", f"caught={number}").stdout, "0\n")
            options = f"--sampling-{timer}-signal={number}"
            self.assertEqual(
                self.sample(timer, options, f"caught={number} first=0.05").stdout, "1\n"
            )
            self.assertTrue(self.weight("first", timer))

        self.for_each_timer(check)

    def test_only_the_wall_clock_sees_waiting(self):
        self.profile("--cputime --realtime 1000", "idler nap=0.3 first=0.05")
        self.assertLess(self.weight("nap"), 4)
        waiting = self.stacks("realtime")
        naps = [
            weight for stack, weight in waiting.items() if stack[-3:] == ("main", "nap", "usleep")
        ]
        self.assert_between(sum(naps), 290, self.elapsed() * 1000)
        self.assertGreater(self.weight("idle_for_ever", "realtime"), 20)

    def test_no_timer_runs_unless_chosen(self):
        self.profile("--realtime", "first=0.02")
        self.assertEqual(len(self.results("*.folded")), 1)
        done = self.profile("--no-use-sampling", "first=0.02")
        self.assertEqual(self.results("*.folded"), [])
        self.assertIn("use_sampling is off", done.stderr)

    def test_a_counted_event(self):
        done = self.profile(
            "--sample-overflow perf::PERF_COUNT_SW_PAGE_FAULTS 10",
            "touch=20 first=0.05",
            env=LEAN_ASAN,
        )
        self.skip_without_perf_events(done)
        self.assertIn("PERF_COUNT_SW_PAGE_FAULTS, one in 10", self.summary())
        self.assert_between(self.weight("touch", "overflow"), 25, 500)
        self.assertLess(self.weight("first", "overflow"), 3)

    def test_an_unknown_event_stops_the_run(self):
        done = self.profile("--sample-overflow PERF_COUNT_SW_TYPO", "say=1", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn('"PERF_COUNT_SW_TYPO"', done.stderr)
        self.assertIn("PERF_COUNT_SW_TASK_CLOCK", done.stderr)

    def test_a_kernel_that_refuses_perf_events(self):
        words = self.command(TASK_CLOCK, "first=0.05 exec first=0.05")
        done = self.run_command(SUBJECT, "deny_perf", *words, status=None)
        if done.returncode == 77:
            self.skipTest("the kernel takes no seccomp filter")
        self.assertEqual(done.returncode, 0)
        self.assertEqual(done.stderr.count("perf_event_paranoid"), 1)
        self.assertTrue(self.weight("first"))


if __name__ == "__main__":
    unittest.main()
