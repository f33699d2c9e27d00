"""Real runs under the backend. They check what is tried and recorded, never how long it took."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from commands import CC, SOURCE, CommandTest, tool

SUBJECT = Path(__file__).with_name("subject.c")
INCLUDE = f"-I{SOURCE}/libprofcore/include"
MPIRUN = "mpirun --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --bind-to none"
PROGRAMS = tempfile.TemporaryDirectory(prefix="causal-subjects-")


def tearDownModule():
    PROGRAMS.cleanup()


def built(name="subject", *flags):
    path = Path(PROGRAMS.name) / name
    if not path.exists():
        flags = flags or ["-g"]
        command = [*CC, "-O1", "-pthread", INCLUDE, *flags, SUBJECT, "-o", path, "-ldl"]
        subprocess.run(command, check=True)
    return path


def line_of(marker):
    lines = SUBJECT.read_text().splitlines()
    return f"{SUBJECT}:{next(n for n, line in enumerate(lines, 1) if marker in line)}"


class ExperimentTest(CommandTest):
    def command(self, options, words, program=None):
        results = ["-o", self.folder / "results"]
        launcher = [tool("profcore-causal"), *results, *options.split()]
        return [*launcher, "--", program or built(), *words.split()]

    def profile(self, options, words="until=1", program=None, **keywords):
        return self.run_command(*self.command(options, words, program), **keywords)

    def records(self, name="results.json"):
        return json.loads((self.folder / name).read_text())["rocprofsys"]["causal"]["records"]

    def experiments(self):
        return [each for record in self.records() for each in record["experiments"]]

    def selected(self):
        return {each["selection"]["location"] for each in self.experiments()}

    def sampled(self):
        return {sample["location"] for sample in self.records()[-1]["samples"]}

    def speedups(self):
        return [each["virtual_speedup"] for each in self.experiments()]


class Locations(ExperimentTest):
    def test_functions_include_inlined_ones_but_not_main_or_internals(self):
        self.profile("")
        self.assertLessEqual({"alpha", "beta", "inlined"}, self.sampled())
        self.assertFalse({"main", "_internal", "_start"} & self.sampled())

    def test_internals_can_be_asked_for(self):
        self.profile("--no-causal-function-exclude-defaults -F internal")
        self.assertEqual(self.selected(), {"_internal"})

    def test_lines_in_each_dwarf(self):
        for version in (4, 5):
            with self.subTest(version):
                (self.folder / "results.coz").unlink(missing_ok=True)
                self.profile("-r -m line", program=built(f"dwarf{version}", f"-gdwarf-{version}"))
                markers = ("alpha line", "inlined line", "call line")
                self.assertLessEqual({line_of(marker) for marker in markers}, self.sampled())

    def test_a_source_scope_picks_one_line_and_speeds_it_up(self):
        line = line_of("alpha line")
        self.profile(f"-m line -s 40 -S {Path(line).name}")
        self.assertEqual(self.sampled(), {line})
        self.assertGreater(self.experiments()[0]["total_delay"], 0)

    def test_excludes(self):
        self.profile(f"-F alpha|beta|inlined -FE ^b -SE {Path(line_of('alpha line')).name}")
        self.assertEqual(self.sampled(), {"inlined"})

    def test_a_library_that_is_opened_later(self):
        library = built("libplugin.so", "-g", "-shared", "-fPIC")
        self.profile("-B subject;plugin -BE %MAIN%", f"until=1 plugin={library}")
        self.assertEqual(self.sampled(), {"plugin_work"})


class Experiments(ExperimentTest):
    def test_both_files_tell_the_same(self):
        done = self.profile("-F alpha -s 0,50", "until=2")
        self.assertEqual(done.stdout, "done\n")
        self.assertRegex(done.stderr, r"\s1  alpha\n")
        [record] = self.records()
        expected = [f"startup\ttime={record['startup_time']}"]
        for each in record["experiments"]:
            self.assertEqual(each["duration"], each["experiment_time"] - each["total_delay"])
            self.assertEqual(each["total_delay"] > 0, each["virtual_speedup"] > 0)
            request, unit = each["progress_points"]
            self.assertEqual(unit["name"], "unit\t<1>")
            expected += [
                f"experiment\tselected=alpha\tspeedup={each['virtual_speedup'] / 100:.2f}"
                f"\tduration={each['duration']}\tselected-samples={each['selected']}",
                f"latency-point\tname=request\tarrivals={request['arrival']}"
                f"\tdepartures={request['departure']}\tdifference=1",
                f"throughput-point\tname=unit\ufffd<1>\tdelta={unit['delta']}",
            ]
        expected += [
            f"runtime\ttime={record['runtime']}",
            f"samples\tlocation=alpha\tcount={record['samples'][0]['count']}",
        ]
        self.assertEqual((self.folder / "results.coz").read_text().splitlines(), expected)
        self.assertEqual(set(self.speedups()), {0, 50})

    def test_the_seed_fixes_the_speedups(self):
        series = []
        for seed in (7, 7, 8):
            (self.folder / "results.coz").unlink(missing_ok=True)
            self.profile(f"-r -s 1-100:1 --causal-random-seed {seed}", "until=2")
            series.append(self.speedups()[:2])
        self.assertEqual(series[0], series[1])
        self.assertNotEqual(series[0], series[2])

    def test_the_delay_comes_first_and_the_duration_ends_the_experiments(self):
        self.profile("-w 0.5 -d 0.001", "until=1 cpu=2")
        [record] = self.records()
        [experiment] = record["experiments"]
        self.assertGreater(experiment["start_time"] - record["startup_time"], 0.5e9)

    def test_the_timer_backend(self):
        done = self.profile("-b timer -v 1 -F alpha -s 50")
        self.assertIn("sampled by a timer", done.stderr)
        self.assertGreater(self.experiments()[0]["total_delay"], 0)

    def test_the_perf_backend_works_or_says_why_not(self):
        done = self.profile("-b perf -v 1", "cpu=0.01", status=None)
        self.assertRegex(done.stderr, "sampled by perf events|can't sample with perf events.*timer")

    def test_whole_runs_need_no_progress_point(self):
        self.profile("-e -s 0,25-30 -F alpha", "cpu=0.3 silent")
        self.assertEqual(self.speedups(), [0, 25, 30])
        for each in self.experiments():
            [point] = each["progress_points"]
            self.assertEqual((point["name"], point["delta"]), ("subject", 1))
            self.assertEqual(each["total_delay"] > 0, each["virtual_speedup"] > 0)

    def test_a_whole_run_that_fails_is_left_out(self):
        self.profile("-e -s 0", "cpu=0.2")
        self.assertIn("left out", self.profile("-e -s 0", "cpu=0.1 fail", status=3).stderr)
        self.assertEqual([record["format_version"] for record in self.records()], [1])

    def test_a_whole_run_may_exit_from_a_handler_inside_malloc(self):
        for _ in range(8):
            self.profile("-e -s 0", "churn")
        self.assertEqual(len(self.records()), 8)

    def test_code_that_never_stops_is_left_out_at_100_percent(self):
        command = self.command("-v 1 -s 0,100 -F spin", "restless")
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment(), stderr=subprocess.PIPE, text=True
        ) as run:
            # On a busy machine the spinner rests too, so it may take several tries.
            left_out = any("left out: spin" in line for line in run.stderr)
            went_on = any(re.search(r"experiment \d+: spin", line) for line in run.stderr)
            run.terminate()
            run.communicate()
        self.assertTrue(left_out)
        self.assertTrue(went_on)
        self.assertEqual(run.returncode, -signal.SIGTERM)

    def test_whole_runs_pick_only_from_their_own_scope(self):
        self.profile("-e -s 50 -F alpha inlined", "cpu=0.3 silent")
        names = [each["selection"]["location"] for each in self.experiments()]
        self.assertEqual(names, ["alpha", "inlined"])

    @unittest.skipUnless(Path("/usr/include/coz.h").exists(), "needs coz.h")
    def test_a_program_built_for_coz(self):
        self.profile("", program=built("for-coz", "-g", "-DUSE_COZ"))
        self.assertEqual(len(self.experiments()[0]["progress_points"]), 2)

    def test_forks_and_cancellation_are_unharmed(self):
        done = self.profile("-F inlined -s 100", "until=2 unruly")
        self.assertEqual(done.stdout, "done\n")
        self.assertEqual(len(self.records()), 1)


class Files(ExperimentTest):
    def test_runs_add_up_and_reset_acts_once(self):
        whole_run = ("-e -s 0", "cpu=0.2")
        self.profile(*whole_run)
        self.profile(*whole_run)
        self.assertEqual(len(self.records()), 2)
        twice = f"{built()} cpu=0.2; {built()} cpu=0.2"
        launcher = self.command("-r -n 2 -e -s 0 -F alpha", "")[:-1]
        self.run_command(*launcher, "sh", "-c", twice)
        self.assertEqual(len(self.records()), 4)
        self.assertEqual((self.folder / "results.coz").read_text().count("startup"), 4)

    def test_runs_of_an_earlier_build_are_left_out(self):
        for flag, runs in [("-O1", "1 run"), ("-O1", "2 runs"), ("-O2", "1 run")]:
            shutil.copy(built(f"with{flag}", "-g", flag, "-Wl,--build-id"), self.folder / "app")
            done = self.profile("-e -s 0", "cpu=0.1", "./app")
            self.assertIn(f"plot of {runs}:", done.stderr)
        self.assertIn("left out 2 runs of an earlier build", done.stderr)
        self.assertIn(
            self.records()[2]["build_id"], self.run_command("readelf", "-n", "app").stdout
        )

    def test_the_output_settings_name_the_files(self):
        launcher = [tool("profcore-causal"), "-e", "-s", "0"]
        self.run_command(*launcher, "--", built(), "cpu=0.2")
        names = {path.name for path in self.folder.glob("rocprofsys-subject-output/causal/*")}
        self.assertEqual(names, {f"experiments.{end}" for end in "coz json txt csv svg".split()})

        options = "-n 2 -o x.txt --output-path out --output-prefix a- --use-pid".split()
        done = self.run_command(*launcher, *options, "--", built(), "cpu=0.2")
        self.assertEqual(len(list(self.folder.glob("out/causal/a-x-[0-9]*.json"))), 2)
        self.assertIn("plot of 2 runs: out/causal/a-x.svg", done.stderr)

    def test_results_that_only_the_program_can_name_are_reported(self):
        done = self.profile("-e -s 0 -o %pid%/x", "cpu=0.2")
        self.assertRegex(done.stderr, r"plot of 1 run: \S+/\d+/x.svg")

    def test_a_killed_program_keeps_its_experiments(self):
        self.profile("", "until=2 die", status=128 + signal.SIGKILL)
        self.assertGreaterEqual(len(self.experiments()), 2)
        self.assertFalse(list(self.folder.glob("*.part")))

    def test_experiments_outlive_the_launcher_too(self):
        environment = self.environment({"TMPDIR": str(self.folder)})
        command = self.command("", "until=1000")
        with subprocess.Popen(
            command, cwd=self.folder, env=environment, start_new_session=True
        ) as launcher:
            results = self.folder / "results.coz"
            while not results.exists() or "throughput" not in results.read_text():
                self.assertIsNone(launcher.poll())
                time.sleep(0.02)
            os.killpg(launcher.pid, signal.SIGKILL)
        done = self.run_command(tool("profcore-causal"), "--report", ".")
        self.assertIn('Latency of "request"', done.stdout)

    def test_a_folder_that_cannot_be_made_fails_the_run(self):
        self.write("file", "")
        done = self.profile("-e -o x --output-path file/out", "cpu=0.2", status=1)
        self.assertEqual(done.stdout, "done\n")
        self.assertIn("file/out", done.stderr)

    @unittest.skipUnless(shutil.which("mpirun"), "needs Open MPI")
    def test_ranks_under_mpirun_share_one_profile(self):
        launcher = self.command("-r -e -s 0 50 -F alpha -l subject$", "")[:-1]
        done = self.run_command(*launcher, *MPIRUN.split(), "-np", 2, built(), "cpu=0.3")
        self.assertEqual(done.stdout, "done\n" * 4)
        self.assertEqual(self.speedups(), [0, 0, 50, 50])
        self.assertEqual(done.stderr.count("Throughput of"), 1)
        self.assertEqual(done.stderr.count("run 2 of 2"), 1)


class Advice(ExperimentTest):
    def test_each_reason_for_no_experiment_says_what_to_do(self):
        cases = [
            ("", "silent", built(), "passed no progress point; put PROFCORE_PROGRESS"),
            ("-w 500", "", built(), "lower -w"),
            ("-F nothing", "", built(), "function scope; widen -F"),
            ("-F ^main", "", built(), "try -m line"),
            ("-S nothing", "", built(), "source scope; widen -S"),
            ("-B nothing", "", built(), "binary scope; widen -B"),
            ("-m line", "", built("plain", "-g0"), "no debug information.*build it with -g"),
            ("", "", built("stripped", "-s"), "no symbols; build it with -g"),
        ]
        for options, words, program, advice in cases:
            with self.subTest(advice):
                done = self.profile(options, f"cpu=0.4 {words}", program, status=1)
                self.assertRegex(done.stderr, advice)
                self.assertTrue(done.stderr.endswith("no experiment was recorded\n"))
                self.assertEqual(done.stdout, "done\n")
                self.assertFalse(list(self.folder.glob("results*")))

    def test_time_in_main_itself_is_named(self):
        self.assertIn("much time in main", self.profile("-e -s 0", "cpu=0.1 in_main").stderr)
        self.assertNotIn("much time in main", self.profile("-e -s 0", "cpu=0.2").stderr)

    @unittest.skipIf(os.cpu_count() > 64, "it would take too many processes")
    def test_a_crowded_machine_is_named(self):
        for _ in range(os.cpu_count() + 2):
            spinner = subprocess.Popen(["nice", "-19", "sh", "-c", "while :; do :; done"])
            self.addCleanup(spinner.wait)
            self.addCleanup(spinner.kill)
        self.assertIn("than there are CPUs", self.profile("-e -s 0", "cpu=0.5").stderr)


class Header(CommandTest):
    def test_it_is_clean_in_old_c_and_in_cplusplus_and_idle_without_a_profiler(self):
        source = self.write(
            "points.c",
            """#include <libprofcore/progress.h>
            int main(void) {
                PROFCORE_LATENCY_BEGIN("a"); PROFCORE_LATENCY_END("a"); PROFCORE_PROGRESS();
                return dlerror() != NULL;
            }
            \n""",
        )
        strict = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror", INCLUDE]
        for compiler in ([*CC, "-std=c89"], ["c++", "-x", "c++", "-Wold-style-cast"]):
            if shutil.which(compiler[0]):
                self.run_command(*compiler, *strict, source, "-o", "points", "-ldl")
                self.run_command("./points")


if __name__ == "__main__":
    unittest.main()
