"""The timeline is well formed, and its settings choose what it holds."""

import unittest
from collections import defaultdict

from profiles import ProfileTest


class Timeline(ProfileTest):
    def calls(self):
        """Each call as (name, start, end) in seconds, once their nesting has been checked."""
        calls = []
        open_calls = defaultdict(list)
        latest = defaultdict(float)
        for event in self.events():
            row = (event["pid"], event["tid"])
            if event["ph"] in "BE":
                self.assertGreaterEqual(event["ts"], latest[row])
                latest[row] = event["ts"]
            if event["ph"] == "B":
                open_calls[row].append(event)
            elif event["ph"] == "E":
                begin = open_calls[row].pop()
                self.assertEqual(begin["name"], event["name"])
                calls.append((event["name"], begin["ts"] / 1e6, event["ts"] / 1e6))
        self.assertFalse(any(open_calls.values()))
        return calls

    def functions(self):
        return {name for name, _, _ in self.calls()}

    def counters(self):
        return {event["name"] for event in self.events("C")}

    def test_calls_nest_and_follow_the_program(self):
        self.profile("--cputime --realtime", "first=0.3 exec nap=0.2 threads=0.05")
        calls = self.calls()
        naps = [(start, end) for name, start, end in calls if name == "nap"]
        self.assertGreater(sum(end - start for start, end in naps), 0.18)
        self.assertGreater(min(start for name, start, _ in calls if name == "third"), naps[0][0])
        rows = {event["args"]["name"] for event in self.events("M")}
        self.assertLessEqual(
            {"worker, thread 1, CPU time", "subject, thread 0, wall-clock time"}, rows
        )

    def test_delay_and_duration(self):
        self.profile("--trace-delay=1000", "first=0.05")
        self.assertEqual((self.calls(), self.counters()), ([], set()))
        self.assertTrue(self.weight("first"))
        self.profile("--trace-duration=0.1", "nap=0.15 second=0.05")
        self.assertNotIn("second", self.functions())

    def test_periods(self):
        self.profile("--periods 0.05:0.05:0 --process-freq 500", "nap=0.5")
        times = [event["ts"] / 1e6 for event in self.events("C")]
        self.assertGreater(len({int(time * 10) for time in times}), 1)
        self.assertEqual([time for time in times if 0.0001 < time % 0.1 < 0.0499], [])

    def test_periods_of_cpu_time(self):
        steps = "nap=0.3 first=0.05 third=0.2 second=0.05"
        self.profile(
            "--no-use-process-sampling --trace-duration=0.15 --trace-clock-id cputime", steps
        )
        self.assertEqual(self.functions() & {"first", "second"}, {"first"})

    def test_categories(self):
        self.profile("--enable-categories=process_virtual_memory", "first=0.05")
        self.assertEqual((self.calls(), self.counters()), ([], {"Virtual memory"}))
        self.profile("--disable-categories=process_sampling", "first=0.05")
        self.assertEqual(self.counters(), set())
        self.assertIn("first", self.functions())
        self.profile("--disable-categories=timer_sampling", "first=0.05")
        self.assertEqual(self.calls(), [])
        self.assertIn("Virtual memory", self.counters())

    def test_a_full_buffer_keeps_the_start_or_the_end(self):
        options = "--realtime 2000 --host=false --trace-buffer-size 4 --trace-fill-policy "
        steps = "first=0.03 third=0.3 second=0.03"
        self.assertIn("lacks the end", self.profile(options + "discard", steps).stderr)
        self.assertEqual(self.functions() & {"first", "second"}, {"first"})
        self.assertIn("lacks the start", self.profile(options + "ring_buffer", steps).stderr)
        self.assertEqual(self.functions() & {"first", "second"}, {"second"})
        self.assertTrue(self.weight("first", "realtime"))


if __name__ == "__main__":
    unittest.main()
