"""What the OpenCL layer records on PoCL, and that the program can't tell."""

import statistics
import time
import unittest

from traced import HERE, POCL, SUBJECT, TracedTest, columns, printed

MIXED = ("run:sgemm_f32:3", "run:scale:2", "run:sgemm_f16:2", "run:sgemm_f32:2")
HOUR_NS = 3600 * 10**9


class Rows(TracedTest):
    def test_the_columns_are_rocprofv3s(self):
        self.trace("run")
        header, row = (self.folder / "gpu/r_kernel_trace.csv").read_text().splitlines()
        self.assertEqual(
            header,
            '"Kind","Agent_Id","Queue_Id","Thread_Id","Dispatch_Id","Kernel_Id","Kernel_Name",'
            '"Correlation_Id","Start_Timestamp","End_Timestamp","Private_Segment_Size",'
            '"Group_Segment_Size","Workgroup_Size_X","Workgroup_Size_Y","Workgroup_Size_Z",'
            '"Grid_Size_X","Grid_Size_Y","Grid_Size_Z"',
        )
        self.assertRegex(row, r'^"KERNEL_DISPATCH",1,1,\d+,1,1,"scale",1(,\d+){4}(,1){6}$')
        self.assertIn("r_kernel_trace.csv", self.messages)
        self.assertNotRegex(self.messages, "warning.*GPU|error")

    def test_times_are_those_of_the_programs_own_events(self):
        rows = self.trace("queue:timed", "timed:spin:3")
        own = [(start, end) for _, start, end in printed(self.output, "timed")]
        self.assertEqual(len(own), 3)
        self.assertEqual(columns(rows, "Start_Timestamp", "End_Timestamp"), own)
        self.assertEqual(columns(rows, "Group_Segment_Size"), [64] * 3)

    def test_times_of_copies_are_those_of_the_programs_own_events(self):
        self.trace("queue:timed", "timed-copies:scale:2", memory_copy_trace=1)
        own = [(start, end) for _, start, end in printed(self.output, "timed")]
        self.assertEqual(len(own), 6)
        rows = self.table("memory_copy_trace")
        self.assertEqual(columns(rows, "Start_Timestamp", "End_Timestamp"), own)

    def test_sizes(self):
        names = [f"{size}_Size_{axis}" for size in ("Grid", "Workgroup") for axis in "XYZ"]
        wanted = [(8, 6, 4, 4, 3, 2), (8, 6, 1, 0, 0, 1), (1, 1, 1, 1, 1, 1)]
        self.assertEqual(columns(self.trace("shapes"), *names), wanted)

    def test_every_kind_of_queue_is_timed_and_numbered(self):
        kinds = ["plain", "timed", "unordered", "list", "null-list"]
        rows = self.trace(*(step for kind in kinds for step in (f"queue:{kind}", "run")))
        self.assertEqual(columns(rows, "Agent_Id", "Queue_Id"), [(1, n) for n in range(2, 7)])

    def test_threads_lose_no_dispatch(self):
        rows = self.trace("threads:scale:5000")
        self.assertEqual(sorted(columns(rows, "Dispatch_Id")), list(range(1, 20001)))
        self.assertEqual(len(set(columns(rows, "Thread_Id"))), 4)
        self.assertEqual(columns(self.table("kernel_stats"), "Calls"), [20000])

    def test_the_statistics_follow_from_the_rows(self):
        rows = self.trace("run:scale:5", "run:spin:3")
        stats = self.table("kernel_stats")
        self.assertCountEqual(columns(stats, "Name"), ["scale", "spin"])
        totals = columns(stats, "TotalDurationNs")
        self.assertEqual(totals, sorted(totals, reverse=True))
        for stat in stats:
            own = [row for row in rows if row["Kernel_Name"] == stat["Name"]]
            times = [row["End_Timestamp"] - row["Start_Timestamp"] for row in own]
            self.assertEqual(
                columns([stat], "Calls", "TotalDurationNs", "MinNs", "MaxNs"),
                [(len(times), sum(times), min(times), max(times))],
            )
            self.assertAlmostEqual(float(stat["AverageNs"]), statistics.mean(times), 3)
            self.assertAlmostEqual(float(stat["StdDev"]), statistics.stdev(times), 2)
            self.assertAlmostEqual(float(stat["Percentage"]), 100 * sum(times) / sum(totals), 3)

    def test_copies_are_recorded_when_asked(self):
        self.trace("copies")
        self.assertEqual(self.files(), ["r_kernel_stats.csv", "r_kernel_trace.csv"])
        kernels = self.trace("run", "refused", "copies", memory_copy_trace=1)
        into, within = ("HOST_TO_DEVICE", 0, 1), ("DEVICE_TO_DEVICE", 1, 1)
        out, shared = ("DEVICE_TO_HOST", 1, 0), ("SHARED", 1, 1)
        kinds = [into, within, out] * 2 + [into, within, within, within, out, shared]
        rows = self.table("memory_copy_trace")
        self.assertEqual(
            columns(rows, "Direction", "Source_Agent_Id", "Destination_Agent_Id"),
            [(f"MEMORY_COPY_{name}", source, target) for name, source, target in kinds],
        )
        self.assertEqual(columns(rows, "Bytes"), [1000, 900, 800] + [64] * 3 + [60] * 5 + [70])
        self.assertEqual(columns(kernels + rows, "Correlation_Id"), list(range(1, 14)))
        self.assertCountEqual(columns(self.table("memory_copy_stats"), "Calls"), [3, 5, 3, 1])

    def test_copies_alone(self):
        self.trace("run", "result", kernel_trace=0, memory_copy_trace=1)
        self.assertEqual(self.files(), ["r_memory_copy_stats.csv", "r_memory_copy_trace.csv"])
        self.assertEqual(columns(self.table("memory_copy_trace"), "Bytes"), [4])


class Selection(TracedTest):
    def dispatches(self, *steps, **settings):
        return columns(self.trace(*steps, **settings), "Dispatch_Id")

    def test_patterns(self):
        self.assertEqual(self.dispatches(*MIXED), list(range(1, 10)))
        gemm = {"kernel_filter_include_regex": "gemm"}
        self.assertEqual(self.dispatches(*MIXED, **gemm), [1, 2, 3, 6, 7, 8, 9])
        chosen = self.dispatches(*MIXED, **gemm, kernel_filter_exclude_regex="_f16$")
        self.assertEqual(chosen, [1, 2, 3, 8, 9])

    def test_a_range_counts_by_name_across_kernel_objects(self):
        self.assertEqual(self.dispatches(*MIXED, kernel_filter_range="[2,[4-5]]"), [2, 5, 7, 8, 9])

    def test_a_refused_call_is_no_dispatch(self):
        self.assertEqual(self.dispatches("refused", "run:scale:3", kernel_filter_range=1), [1])

    def test_selecting_nothing_replaces_an_older_trace(self):
        self.assertEqual(self.dispatches("run"), [1])
        late = {"collection_period": f"{HOUR_NS}:1:1", "memory_copy_trace": 1}
        self.assertEqual(self.dispatches("run", "result", **late), [])
        self.assertEqual(self.table("memory_copy_trace") + self.table("kernel_stats"), [])

    def test_periods_open_and_close(self):
        off, on = 70 * 10**6, 50 * 10**6
        launched = time.monotonic_ns()
        chosen = self.dispatches("paced:scale:40", collection_period=f"{off}:{on}:0")
        calls = printed(self.output, "paced")

        def explains(start, step):
            """Whether each verdict held at some moment of its call, with the clock started then."""
            for number, (before, after) in enumerate(calls, 1):
                moments = [*range(before - step, after + step, step), after + step]
                states = {(moment - start) % (off + on) >= off for moment in moments}
                if (number in chosen) not in states:
                    return False
            return True

        step = 10**6
        starts = range(launched, printed(self.output, "started")[0][0] + step, step)
        self.assertTrue(0 < len(chosen) < 40, chosen)
        self.assertTrue(any(explains(start, step) for start in starts), (chosen, calls))

    def test_names(self):
        def name(symbol, **settings):
            return self.trace("run", spy={"SPY_SYMBOL": symbol}, **settings)[0]["Kernel_Name"]

        symbol = "_ZN2ns3addIfEEvPT_i.kd"
        self.assertEqual(name(symbol), "void ns::add<float>(float*, int)")
        self.assertEqual(name(symbol, truncate_kernels=1), "add")
        self.assertEqual(name(symbol, demangle_kernels=0), symbol)
        awkward = 'a "b",\n\\ \x1b[2J é' + "x" * 3000
        self.assertEqual(name(awkward, stats_summary=1), awkward)
        self.assertEqual(columns(self.table("kernel_stats"), "Name"), [awkward])
        self.assertNotIn("\x1b", self.messages)
        self.assertTrue(any("[2J" in e.get("name", "") for e in self.timeline()))


class Harmlessness(TracedTest):
    def test_the_program_sees_what_it_would_alone(self):
        steps = ["refused", "run:sgemm_f32:5", "gated:scale:3", "result", "copies"]
        for kind in ("plain", "unordered", "list", "null-list"):
            steps += [f"queue:{kind}", "properties", "timed"]
        steps += ["queue:timed", "properties"]
        alone = self.run_command(SUBJECT, *steps, env=POCL).stdout
        self.assertEqual(len(self.trace(*steps, memory_copy_trace=1)), 12)
        self.assertEqual(self.output.splitlines()[1:], alone.splitlines()[1:])
        self.assertEqual(printed(alone, "result"), [[135]])

    def test_no_wait_is_added_and_no_event_leaks(self):
        steps = ["run:scale:50", "gated:sgemm_f32:5", "timed:scale:5", "refused", "result"]
        spied = {**POCL, "OPENCL_LAYERS": str(HERE / "libspy-layer.so")}
        [[waits, references, events]] = printed(
            self.run_command(SUBJECT, *steps, env=spied).stdout, "spy"
        )
        for settings, added in [
            ({"memory_copy_trace": 1}, 56),
            ({"kernel_filter_range": 2}, 55),
            ({"kernel_filter_include_regex": "gemm"}, 5),
        ]:
            self.trace(*steps, spy={}, **settings)
            self.assertEqual(printed(self.output, "spy"), [[waits, references, events + added]])

    def test_a_driver_that_reports_late_loses_nothing(self):
        self.assertEqual(len(self.trace("run:scale:3", spy={"SPY_LATE": "1"})), 3)

    def test_failed_commands_are_counted(self):
        self.assertEqual(self.trace("run:scale:3", spy={"SPY_FAIL": "1"}), [])
        self.assertIn("commands that failed or could not be timed: 3", self.messages)

    def test_a_program_may_exit_with_commands_that_never_run(self):
        self.assertEqual(len(self.trace("run", "abandoned:scale:2")), 1)
        self.assertIn("commands that had not finished at the end: 2", self.messages)


if __name__ == "__main__":
    unittest.main()
