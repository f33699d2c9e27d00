"""Where the GPU trace goes: files, summary and timeline; and what the launcher says."""

import os
import subprocess
import time
import unittest

from commands import tool
from traced import POCL, SUBJECT, TracedTest, columns, printed, read_csv, rocprof

PATIENCE_S = 100


class Files(TracedTest):
    def traces(self):
        return [read_csv(path) for path in self.folder.rglob("*_kernel_trace.csv")]

    def start(self, *steps):
        """Starts a run, and returns once its first three dispatches are on disk."""
        env = {**POCL, **rocprof(kernel_trace=1, output_path="gpu", output_file_name="r")}
        run = subprocess.Popen(
            [tool("profcore-run"), "--", SUBJECT, *steps],
            cwd=self.folder,
            env=self.environment(env),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(run.wait)
        self.addCleanup(run.stdin.close)
        stats, deadline = self.folder / "gpu/r_kernel_stats.csv", time.monotonic() + PATIENCE_S
        while not (stats.exists() and columns(read_csv(stats), "Calls") == [3]):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        return run

    def test_the_usual_name_is_host_and_pid_in_the_starting_folder(self):
        self.write("elsewhere/file", "")
        script = 'echo pid $$; cd elsewhere; exec "$0" run'
        self.profile("sh", "-c", script, SUBJECT, env=rocprof(kernel_trace=1))
        [[pid]] = printed(self.output, "pid")
        self.assertEqual(
            len(read_csv(self.folder / f"{os.uname().nodename}/{pid}_kernel_trace.csv")), 1
        )

    def test_processes_of_a_run_never_share_a_file(self):
        self.trace(command=("sh", "-c", '"$0" run:scale:2; "$0" --fork run:scale:3', SUBJECT))
        self.assertCountEqual(
            [columns(rows, "Dispatch_Id") for rows in self.traces()], [[1, 2], [1, 2, 3], [1, 2, 3]]
        )

    def test_a_run_spares_the_files_of_another_that_is_going(self):
        self.start("run:scale:3", "killed")
        self.assertEqual(len(self.trace("run")), 3)
        self.assertCountEqual(map(len, self.traces()), [1, 3])

    def test_a_killed_program_keeps_its_trace(self):
        run = self.start("run:scale:3", "killed")
        run.stdin.close()
        self.assertEqual(run.wait(), 137)
        self.assertEqual(len(self.table("kernel_trace")), 3)

    def test_a_file_that_cannot_be_written_is_named_and_the_program_goes_on(self):
        (self.folder / "r_kernel_trace.csv").mkdir()
        env = rocprof(kernel_trace=1, output_path=".", output_file_name="r")
        self.profile(SUBJECT, "run:sgemm_f32:2", "result", env=env, status=1)
        self.assertEqual(printed(self.output, "result"), [[2]])
        self.assertEqual(self.messages.count("r_kernel_trace.csv: Is a"), 1, self.messages)

    def test_a_folder_that_cannot_be_made_stops_the_run(self):
        self.write("taken", "")
        env = rocprof(kernel_trace=1, output_path="taken", output_file_name="r")
        self.profile(SUBJECT, "run:sgemm_f32:2", "result", env=env, status=1)
        self.assertEqual(self.output, "")
        self.assertIn("taken: Not a directory", self.messages)

    def test_an_earlier_runs_files_are_backed_up(self):
        self.trace("run:spin")
        self.trace("run:sgemm_f32:2")
        self.assertIn("is now r_kernel_trace.csv.~1~", self.messages)
        for name in ("trace", "stats"):
            self.assertIn("spin", (self.folder / f"gpu/r_kernel_{name}.csv.~1~").read_text())
            self.assertNotIn("spin", (self.folder / f"gpu/r_kernel_{name}.csv").read_text())

    def test_a_selection_of_nothing_is_named(self):
        env = rocprof(kernel_trace=1, kernel_filter_include_regex="nosuch")
        self.profile(SUBJECT, "run:sgemm_f32:2", env=env)
        self.assertIn("no command was selected", self.messages)

    def test_the_summary(self):
        [row] = self.trace("run:spin", stats_summary=1)
        nanoseconds = row["End_Timestamp"] - row["Start_Timestamp"]
        self.assertRegex(self.messages, rf"in ns\n.*NAME\n100.0% +1( +{nanoseconds}){{4}}  spin\n")
        self.trace("run", stats_summary=1, stats_summary_output="stdout")
        self.assertIn("Time on the device", self.output)
        [row] = self.trace(
            "run:spin", stats_summary=1, stats_summary_output="sum", stats_summary_units="msec"
        )
        milliseconds = (row["End_Timestamp"] - row["Start_Timestamp"]) / 1e6
        self.assertIn(f" {milliseconds:.3f}  spin\n", (self.folder / "gpu/r_sum.txt").read_text())
        self.assertNotIn("Time on the device", self.output + self.messages)


class Timeline(TracedTest):
    def spans(self):
        """The spans of each of the GPU's tracks."""
        events = self.timeline()
        names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        return {
            name: [e for e in events if e["ph"] == "X" and e["tid"] == track]
            for track, name in names.items()
            if name.startswith("Agent")
        }

    def test_each_queue_has_tracks_with_the_devices_durations(self):
        rows = self.trace("run:spin:2", "result", "queue:plain", "shapes", memory_copy_trace=1)
        tracks = self.spans()
        kernels = tracks.pop("Agent 1 queue 1 kernels") + tracks.pop("Agent 1 queue 2 kernels")
        self.assertEqual(
            [(span["name"], round(span["dur"] * 1000)) for span in kernels],
            [(row["Kernel_Name"], row["End_Timestamp"] - row["Start_Timestamp"]) for row in rows],
        )
        self.assertEqual(kernels[2]["args"], {"dispatch": 3, "grid": [8, 6, 4]})
        self.assertEqual(columns(tracks.pop("Agent 1 queue 1 copies"), "args"), [{"bytes": 4}])

    def test_the_devices_clock_is_moved_onto_the_hosts(self):
        launched = time.monotonic_ns()
        self.trace("paced:scale:5", "clock", spy={"SPY_SHIFT": "1"})
        spans = self.spans()["Agent 1 queue 1 kernels"]
        # Each kernel ran between its call and the next. One origin of the timeline must fit all.
        calls = [line[0] for line in printed(self.output, "paced") + printed(self.output, "clock")]
        starts = [span["ts"] * 1000 for span in spans]
        earliest = max(launched, *(call - start for call, start in zip(calls, starts)))
        latest = min(call - start for call, start in zip(calls[1:], starts))
        self.assertEqual(len(spans), 5)
        self.assertLessEqual(earliest, min(latest, printed(self.output, "started")[0][0]))

    def test_spans_of_an_unordered_queue_never_overlap_on_a_track(self):
        self.trace("queue:unordered", "gated:spin:8")
        tracks = self.spans().values()
        self.assertEqual(sum(map(len, tracks)), 8)
        for spans in tracks:
            for span, following in zip(spans, spans[1:]):
                self.assertLessEqual(span["ts"] + span["dur"], following["ts"] + 1e-4)

    def test_kernels_stand_beside_the_samples(self):
        self.trace("run:spin:50", options=["--sampling-delay=0"])
        self.assertEqual(sum(map(len, self.spans().values())), 50)
        [folded] = (self.folder / "cpu").glob("*.folded")
        self.assertIn("spin", folded.read_text())

    def test_a_category_can_be_left_out(self):
        options = ["--disable-categories=rocm_kernel_dispatch"]
        self.assertEqual(len(self.trace("run", "result", memory_copy_trace=1, options=options)), 1)
        self.assertEqual(list(self.spans()), ["Agent 1 queue 1 copies"])


class Launcher(TracedTest):
    def test_the_layer_is_on_only_for_a_trace_and_joins_the_users_own(self):
        show, own = ("sh", "-c", "echo $OPENCL_LAYERS"), {"OPENCL_LAYERS": "own.so"}
        self.profile(*show, env=own)
        self.assertEqual(self.output, "own.so\n")
        self.assertNotIn("GPU", self.messages)
        self.profile(*show, env={**own, **rocprof(kernel_trace=1)})
        self.assertRegex(self.output, r"^/.*/libprofcore-preload.so:own.so\n$")
        self.assertIn("no OpenCL command was seen", self.messages)

    def test_what_needs_amds_runtime_is_said_not_to_be_collected(self):
        for settings, what in [
            ({"counter_collection": 1}, "hardware counters are"),
            ({"counters": "pmc: SQ_WAVES"}, "hardware counters are"),
            ({"counter_groups": "pmc: A\npmc: B"}, "hardware counters are"),
            ({"advanced_thread_trace": 1}, "(ATT) is"),
            ({"att_param_perfcounters": "A:3"}, "(ATT) is"),
            ({"pc_sampling_method": "host_trap", "pc_sampling_unit": "time"}, "PC samples are"),
        ]:
            self.profile("true", env=rocprof(**settings))
            self.assertIn(f"{what} not collected", self.messages)
            self.assertEqual(self.messages.count("not collected"), 1)

    def test_a_format_that_is_not_written_is_named(self):
        self.assertEqual(len(self.trace("run", output_format="otf2")), 1)
        self.assertIn("the GPU format otf2 is not written", self.messages)

    def test_a_malformed_value_is_a_load_error_with_its_origin(self):
        for name, text in [
            ("KERNEL_FILTER_INCLUDE_REGEX", "gemm("),
            ("KERNEL_FILTER_EXCLUDE_REGEX", "*a"),
            ("KERNEL_FILTER_RANGE", "5-2"),
            ("KERNEL_FILTER_RANGE", "0-3"),
            ("COLLECTION_PERIOD", "10:20"),
            ("COUNTERS", "SQ_WAVES"),
            ("COUNTER_GROUPS", "SQ_WAVES"),
            ("COUNTER_GROUPS_INTERVAL", "0"),
            ("ATT_PARAM_PERFCOUNTERS", "A:zz"),
            ("PC_SAMPLING_METHOD", "trap"),
        ]:
            self.write("gpu.cfg", f"# first\nROCPROF_{name} = {text}\n")
            done = self.run_command(
                tool("settings-avail"), "--check", "--config", "gpu.cfg", status=1
            )
            self.assertIn(f"gpu.cfg:2: error: ROCPROF_{name}", done.stderr)
            self.profile("echo", "ran", env={f"ROCPROF_{name}": text}, status=1)
            self.assertEqual(self.output, "")
            self.assertIn(f"environment: error: ROCPROF_{name}", self.messages)


if __name__ == "__main__":
    unittest.main()
