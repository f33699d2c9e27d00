"""profcore-run's options, messages, signals and statuses."""

import json
import os
import pty
import shutil
import signal
import subprocess
import unittest

from commands import BUILD, CC
from profiles import PROGRAMS, RUN, ProfileTest, read_stacks, weight_in

MAPPINGS = {
    "-w 2 -d 3": {
        "sampling_delay": 2,
        "trace_delay": 2,
        "sampling_duration": 3,
        "trace_duration": 3,
    },
    "--trace-wait 4 --sampling-duration 5 -w 2 -d 3": {
        "sampling_delay": 2,
        "trace_delay": 4,
        "sampling_duration": 5,
    },
    "--sampling-wait=7 --freq=9 -t 1 3-4": {"sampling_delay": 7, "sampling_tids": "1,3-4"},
    "--cputime 1 2 3 4": {
        "sampling_cputime_freq": 1,
        "sampling_cputime_delay": 2,
        "sampling_cputime_tids": "3-4",
    },
    "-S realtime": {"sampling_realtime": True, "sampling_cputime": False},
    "-S cputime realtime": {"sampling_realtime": True, "sampling_cputime": True},
    "-P -T": {"profile": True, "trace": True},
    "-F": {"profile": True, "flat_profile": True, "trace": False},
    "-T false -H off --use-pid no": {
        "trace": False,
        "use_process_sampling": False,
        "use_pid": False,
    },
    "--periods 1:2 3:4:5:monotonic": {"trace_periods": ["1:2", "3:4:5:monotonic"]},
    "--gpus 0 1 --process-freq 5 -v -1": {"sampling_gpus": "0-1", "verbose": -1},
    "--mode sampling": {"use_sampling": True},
}


class Options(ProfileTest):
    def test_the_originals_options_set_their_settings(self):
        for options, expected in MAPPINGS.items():
            with self.subTest(options):
                self.profile(options, "")
                self.assertEqual({name: self.setting(name) for name in expected}, expected)

    def test_it_never_takes_a_word_of_the_programs(self):
        self.write("a.cfg", "")
        for own in ([], ["-o", "out"], ["-c", "a.cfg"], ["-t", "0"], ["--cputime"], ["-T"], ["-S"]):
            for words in (["-f", "--help", "--sampling-freq=x"], ["log", "--", "true"]):
                done = self.launch(*own, "printf", "%s ", *words)
                self.assertEqual(done.stdout.split(), words)
        self.launch("--trace", "false", status=1)
        self.launch("-F", "999", "--", "true", status=127)

    def test_bad_usage(self):
        for words, message in {
            (): "no program to run",
            ("-x", "true"): 'unknown option "-x"',
            ("--sampling-frq=5", "true"): "--sampling-freq",
            ("-f",): "-f needs HZ",
            ("--sampling-freq", "--", "true"): "--sampling-freq needs a value",
            ("--trace=maybe", "true"): "takes true or false",
            ("-l", "nothing", "true"): "no word of the command matches",
            ("-l", "(", "true"): "--launcher",
            ("--completion", "csh"): "bash, zsh or fish",
            ("--recover", "--", "true"): "takes no command",
        }.items():
            self.assertIn(message, self.launch(*words, status=2).stderr)

    def test_every_problem_is_reported_before_anything_runs(self):
        self.write("bad.cfg", "sampling_tids = 5-2\n")
        done = self.profile(
            "-c bad.cfg -f fast", "say=1", env={"ROCPROFSYS_TRACE": "flase"}, status=1
        )
        for part in ("bad.cfg:1", '"fast"', "ROCPROFSYS_TRACE"):
            self.assertIn(part, done.stderr)
        self.assertEqual((done.stdout, self.results()), ("", []))
        self.assertIn("profcore-causal", self.profile("--use-causal", "", status=1).stderr)

    def test_help(self):
        short = self.launch("--help").stdout
        for option in ("--cputime", "--sampling-freq", "--output-path", "--config"):
            self.assertIn(option, short)
        self.assertNotIn("--use-kokkosp", short)
        self.assertIn("use-kokkosp", self.launch("--help-all").stdout)
        self.assertRegex(self.launch("--version").stdout, r"^profcore-run \d+\.\d+\.\d+\n$")

    def test_files_reach_the_program_even_from_a_pipe(self):
        text = "$env:GREETING = hello\nsampling_freq = 77\n"
        script = "echo $GREETING $ROCPROFSYS_SAMPLING_FREQ"
        done = self.launch("-c", "/dev/stdin", "--", "sh", "-c", script, input=text)
        self.assertEqual(done.stdout, "hello 77\n")

    def test_the_users_preloads_stay(self):
        plugin = str(PROGRAMS / "libplugin.so")
        env = {"LD_PRELOAD": plugin, "ASAN_OPTIONS": "verify_asan_link_order=0"}
        done = self.launch("printenv", "LD_PRELOAD", env=env)
        self.assertTrue(done.stdout.endswith(f"libprofcore-preload.so:{plugin}\n"), done.stdout)

    def test_disabled_it_only_runs_the_program(self):
        done = self.launch("--no-enabled", "sh", "-c", "echo $LD_PRELOAD; exit 3", status=3)
        self.assertEqual((done.stdout, done.stderr, list(self.folder.iterdir())), ("\n", "", []))


class Messages(ProfileTest):
    def test_settings_without_effect_are_named(self):
        done = self.profile("--use-kokkosp --causal-delay=3 -f 50", "first=0.05")
        self.assertRegex(done.stderr, "no effect.*passthrough.*: use_kokkosp\n")
        self.assertRegex(done.stderr, "no effect.*is off: causal_delay\n")
        self.assertNotIn("no effect", self.profile("-f 50 -P -w 0.001", "").stderr)

    def test_a_warning_comes_once_from_all_processes(self):
        done = self.profile("-f 20000", "exec fork=0 exec", env={"ROCPROFSYS_USE_PERFETTO": "on"})
        self.assertEqual(done.stderr.count("deprecated"), 1)
        self.assertEqual(done.stderr.count("its limit"), 1)

    def test_verbose_and_debug(self):
        self.assertEqual(self.profile("-v -1", "").stderr, "")
        self.assertNotIn("profiling process", self.profile("", "").stderr)
        for option in ("-v 1", "-v -1 --debug"):
            self.assertIn("profiling process", self.profile(option, "").stderr)

    def test_monochrome(self):
        def on_terminal(options):
            reader, writer = pty.openpty()
            words = self.command("--use-kokkosp " + options, "")
            subprocess.run(
                words, env=self.environment({"TERM": "xterm"}), stderr=writer, check=True
            )
            text = os.read(reader, 4096)
            os.close(reader)
            os.close(writer)
            return text

        self.assertIn(b"\x1b[", on_terminal(""))
        self.assertIn(b": warning: ", on_terminal("--monochrome"))

    def test_programs_that_cant_be_run(self):
        self.assertIn("No such file", self.launch("no-such-program", status=127).stderr)
        self.write("data", "")
        self.assertIn("Permission denied", self.launch("./data", status=126).stderr)
        self.write("own-script", "#!/no/such/shell\n").chmod(0o755)
        self.assertIn("put ./ before", self.launch("own-script", status=127).stderr)
        self.assertIn('can\'t run "./own-script"', self.launch("./own-script", status=127).stderr)

    def test_a_static_program(self):
        self.write("static.c", "int main(void) { return 4; }")
        if self.run_command(*CC, "-static", "static.c", status=None).returncode:
            self.skipTest("there is no static C library")
        self.assertIn("statically linked", self.launch("./a.out", status=4).stderr)

    def test_it_finds_its_library_when_installed_anywhere(self):
        copy = self.folder / "prefix/bin/profcore-run"
        copy.parent.mkdir(parents=True)
        shutil.copy(RUN, copy)
        options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
        (libdir,) = [option["value"] for option in options if option["name"] == "libdir"]
        modules = self.folder / "prefix" / libdir / "profcore"
        modules.mkdir(parents=True)
        shutil.copy(BUILD / "libprofcore/libprofcore-preload.so", modules)
        self.assertIn(str(modules), self.run_command(copy, "printenv", "LD_PRELOAD").stdout)


class Signals(ProfileTest):
    def test_they_are_passed_on(self):
        for number in (signal.SIGUSR1, signal.SIGTERM, signal.SIGHUP):
            process = self.start("", f"await={number} exit=6")
            process.send_signal(number)
            self.assertEqual(process.communicate(timeout=60)[0], f"got {number}\n")
            self.assertEqual(process.returncode, 6)

    def test_it_writes_the_results_and_dies_of_the_same_signal(self):
        process = self.start("", "first=0.05 say=1 nap=100")
        process.terminate()
        self.assertEqual(process.wait(60), -signal.SIGTERM)
        self.assertTrue(self.weight("first"))

    def test_the_program_inherits_what_was_ignored(self):
        def ignore():
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        done = self.profile("", f"die={signal.SIGHUP} say=1 exit=5", status=5, preexec_fn=ignore)
        self.assertEqual(done.stdout, "1\n")


@unittest.skipUnless(
    (PROGRAMS / "ranks").exists() and shutil.which("mpirun"), "there is no Open MPI"
)
class Ranks(ProfileTest):
    MPIRUN = "mpirun --allow-run-as-root --oversubscribe --bind-to none -np 2".split()
    LOCAL = (
        "--mca oob_tcp_if_include lo --mca btl self,vader --mca pml ob1 --mca plm isolated".split()
    )
    WARNED = "--use-kokkosp --use-perfetto -f 20000"

    def check(self, done):
        self.assertEqual(done.stdout, "sum 1\n")
        for warning in ("use_kokkosp", "deprecated", "its limit"):
            self.assertEqual(done.stderr.count(warning), 1, done.stderr)
        self.assertEqual([path.name[-5] for path in self.results("summary*")], ["0", "1"])
        for rank, (own, other) in enumerate((("lead", "follow"), ("follow", "lead"))):
            stacks = read_stacks(self.output / f"sampling-cputime-{rank}.folded")
            self.assertTrue(weight_in(stacks, own) and not weight_in(stacks, other))
        self.assertIn("Merged: 2 ranks", self.launch("--merge", self.output).stdout)

    def test_a_launcher_for_each_rank(self):
        words = self.command(self.WARNED, "", PROGRAMS / "ranks")
        self.check(self.run_command(*self.MPIRUN, *self.LOCAL, *words))

    def test_one_launcher_that_inserts_the_others(self):
        *own, program = self.command(self.WARNED + " -l ranks$", "", PROGRAMS / "ranks")
        self.check(self.run_command(*own, *self.MPIRUN, *self.LOCAL, program))


if __name__ == "__main__":
    unittest.main()
