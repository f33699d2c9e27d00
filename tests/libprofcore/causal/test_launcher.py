"""profcore-causal's options and series of runs, seen by a shell that prints its settings."""

import json
import signal
import subprocess
import unittest

from commands import CommandTest, tool

CAUSAL = tool("profcore-causal")


def show(*settings):
    variables = " ".join(f"${{ROCPROFSYS_{name.upper()}--}}" for name in settings)
    return ["sh", "-c", f'echo "{variables}"']


class LauncherTest(CommandTest):
    def runs(self, options, *settings, **keywords):
        """A shell records no experiment, so the series ends in that error."""
        words = options.split() if isinstance(options, str) else options
        done = self.run_command(CAUSAL, *words, "--", *show(*settings), status=1, **keywords)
        self.assertIn("no experiment was recorded", done.stderr)
        self.messages = done.stderr
        return done.stdout.splitlines()

    def refusal(self, options, status):
        done = self.run_command(CAUSAL, *options.split(), "--", "touch", "ran", status=status)
        self.assertFalse((self.folder / "ran").exists())
        return done.stderr


class Sweeps(LauncherTest):
    def test_values_multiply_into_runs(self):
        runs = self.runs("-n 2 -s 0 10,20 -F a b", "causal_fixed_speedup", "causal_function_scope")
        self.assertEqual(runs, ["0 a", "0 b", "10,20 a", "10,20 b"] * 2)
        self.assertIn("run 3 of 8: -s 10,20 -F a\n", self.messages)

    def test_the_order_of_the_axes_is_fixed(self):
        kinds = ("function", "source", "binary")
        settings = [f"causal_{kind}_{role}" for role in ("scope", "exclude") for kind in kinds]
        runs = self.runs("-BE 0 1 -SE 0 1 -FE 0 1 -B 0 1 -S 0 1 --function-scope 0 1", *settings)
        self.assertEqual(runs, [" ".join(f"{number:06b}") for number in range(64)])

    def test_end_to_end_gives_each_speedup_a_run(self):
        self.assertEqual(self.runs("-e -s 0,10-20", "causal_fixed_speedup"), "0 10 15 20".split())
        variables = {"ROCPROFSYS_CAUSAL_FIXED_SPEEDUP": "0 50"}
        self.assertEqual(self.runs("-e", "causal_fixed_speedup", env=variables), ["0", "50"])

    def test_only_the_first_run_resets(self):
        self.assertEqual(self.runs("-r -n 3", "causal_file_reset"), ["true", "false", "false"])

    def test_there_is_at_least_one_iteration(self):
        self.assertEqual(self.runs("-n 0", "mode"), ["causal"])

    def test_every_value_is_checked_before_the_first_run(self):
        messages = self.refusal("-s 0 101 -FE a (", 1)
        self.assertRegex(messages, r"error: -s: .*101")
        self.assertRegex(messages, r"error: -FE: .*\(")

    def test_a_pattern_that_names_a_program_is_not_run(self):
        done = self.run_command(CAUSAL, "-F", "init", "echo", "--", "./typo", status=127)
        self.assertEqual(done.stdout, "")
        self.assertIn("./typo", done.stderr)

    def test_bad_usage(self):
        self.assertIn('not "many"', self.refusal("-n many", 2))
        self.assertIn("more than 100000 runs", self.refusal("-n 60000 -F a b", 2))
        self.assertIn("takes no command", self.refusal("--report .", 2))
        self.assertIn("nowhere", self.refusal("-l nowhere", 2))
        self.assertIn("no program", self.run_command(CAUSAL, "-n", 2, status=2).stderr)


class Settings(LauncherTest):
    def test_each_flag_sets_its_setting(self):
        names = "mode backend file delay duration end_to_end".split()
        settings = [f"causal_{name}" for name in names] + ["verbose", "debug", "monochrome"]
        runs = self.runs("-m line -b timer -o x -w 2 -d 3 -e -v 1 --debug --monochrome", *settings)
        self.assertEqual(runs, ["line timer x 2 3 true 1 true true"])

    def test_defaults_yield_to_the_user_and_can_be_dropped(self):
        settings = ("use_causal", "thread_pool_size", "time_output", "use_pid", "use_kokkosp")
        self.assertEqual(self.runs("", *settings), ["true 0 false false true"])
        self.assertNotIn("kokkos", self.messages.lower())
        self.write("base.cfg", "use_pid = on\n")
        self.assertEqual(self.runs("-c base.cfg", *settings), ["true 0 false true true"])
        self.assertEqual(self.runs("--no-defaults", *settings), ["true 0 - - -"])

    def test_an_inner_copy_needs_no_inherited_environment(self):
        self.write("base.cfg", "causal_delay = 4\n")
        options = ["--no-defaults", "-c", "base.cfg", "-F", "f(int, int)", "-B", "", "-l", "^sh$"]
        command = show("causal_delay", "causal_function_scope", "use_pid", "causal_binary_scope")
        kept = [f"{name}={value}" for name, value in self.environment().items()]
        done = self.run_command(CAUSAL, *options, "--", "env", "-i", *kept, *command, status=1)
        self.assertEqual(done.stdout, "4 f(int, int) - \n")

    def test_generated_configs_load_back(self):
        self.write("base.cfg", "causal_delay = 4\n")
        options = ["-c", "base.cfg", "-g", "-n", "5", "-F", r"f\(int, int\) #1", "^g$"]
        self.assertEqual(len(self.runs(options, "mode", env={"ROCPROFSYS_VERBOSE": "1"})), 10)
        paths = sorted((self.folder / "rocprof-sys-causal-config").iterdir())
        self.assertEqual([path.name for path in paths], [f"causal-0{n}.cfg" for n in range(10)])
        for path, pattern in zip(paths, options[-2:]):
            avail = [tool("settings-avail"), "--config", path]
            self.assertNotRegex(self.run_command(*avail, "--check").stderr, "warning|error")
            listed = json.loads(self.run_command(*avail, "--json").stdout)["settings"]
            values = {setting["name"]: setting["value"] for setting in listed}
            wanted = ("mode", "verbose", "causal_delay", "causal_function_scope")
            self.assertEqual([values[name] for name in wanted], ["causal", 1, 4, [pattern]])

    def test_configs_can_be_written_without_a_run(self):
        self.run_command(CAUSAL, "-s", 0, 50, "-g", "here", "--")
        self.assertEqual(len(list(self.folder.glob("here/causal-[01].cfg"))), 2)

    def test_a_disabled_profiler_only_runs_the_program(self):
        done = self.run_command(CAUSAL, "--no-enabled", "--", "echo", "ran")
        self.assertEqual(done.stdout, "ran\n")


class Endings(LauncherTest):
    def test_the_series_stops_at_a_failure_with_its_status(self):
        script = "echo ran; [ $ROCPROFSYS_CAUSAL_FIXED_SPEEDUP = 0 ] || exit 7"
        done = self.run_command(CAUSAL, "-s", 0, 5, 10, "--", "sh", "-c", script, status=7)
        self.assertEqual(done.stdout, "ran\nran\n")
        self.assertIn("run 2 of 3 failed with status 7", done.stderr)

    def test_a_killed_or_missing_program(self):
        self.run_command(CAUSAL, "-n", 2, "--", "sh", "-c", "kill -USR1 $$", status=138)
        self.run_command(CAUSAL, "-n", 2, "--", "no-such-program", status=127)

    def test_a_signal_reaches_the_program_and_ends_the_series(self):
        command = [CAUSAL, "-n", "3", "--", "sh", "-c", "echo ready; exec sleep 100"]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment(), stdout=subprocess.PIPE, text=True
        ) as launcher:
            self.assertEqual(launcher.stdout.readline(), "ready\n")
            launcher.terminate()
            self.assertEqual(launcher.stdout.read(), "")
        self.assertEqual(launcher.returncode, -signal.SIGTERM)


if __name__ == "__main__":
    unittest.main()
