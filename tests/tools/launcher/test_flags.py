"""The flags of rocprofiler-systems' launchers, and dry runs."""

import re
import unittest

from launches import CAUSAL, RUN, LaunchTest


class JoinedLetters(LaunchTest):
    def test_they_mean_what_they_mean_apart(self):
        for launcher, joined, apart in [
            (RUN, "-PTDH -f100", "-P -T -D -H -f 100"),
            (RUN, "-Pif 50", "-P -i -f 50"),
            (RUN, "-Pf=50 -v-1 -oout -t1-2", "-P -f 50 -v -1 -o out -t 1-2"),
            (RUN, "-SP", "-S -P"),
            (RUN, "-Srealtime", "-S realtime"),
            (RUN, "-PT false", "-P -T false"),
            (CAUSAL, "-rmline -s0,10 -Fmain", "-r -m line -s 0,10 -F main"),
        ]:
            with self.subTest(joined):
                expected = self.changed(f"{apart} -- true", launcher)
                self.assertEqual(self.changed(f"{joined} -- true", launcher), expected)
                self.assertNotEqual(self.changed("-- true", launcher), expected)

    def test_a_real_run_takes_them(self):
        shown = self.launch("-PTD -f100 -o out -- printenv ROCPROFSYS_SAMPLING_FREQ")
        self.assertEqual(shown, "100\n")

    def test_mistakes(self):
        self.assert_refused("-PxT", 'unknown option "-x"; --help lists them')
        self.assert_refused("-output here", 'did you mean "--output"?')
        self.assert_refused("-Pf", "-f needs HZ")
        self.assert_refused("-Pl touch", "-l can't follow other letters")
        self.assert_refused("-PG", "-G is not supported")
        self.assert_refused("-FEmain", "could mean -F or -FE", CAUSAL)


class Flags(LaunchTest):
    def test_each_sets_its_settings(self):
        for options, wanted in {
            "--cpu": {"use_sampling": "true", "sampling_freq": "100"},
            "--cpu=50": {"sampling_freq": "50"},
            "--cpu 1": {"sampling_freq": "1"},
            "--gpu=usage,temperature": {"amd_smi_metrics": "busy,temp"},
            "--no-use-amd-smi --gpu": {"use_amd_smi": None, "amd_smi_metrics": None},
            "-E amd-smi mpip": {"use_amd_smi": "false", "use_process_sampling": None},
            "-E all -I amd-smi": {"use_amd_smi": None},
            "--output-format text": {"trace": "false", "text_output": None},
            "--output-format=pftrace": {"trace": None, "text_output": "false"},
            "--profile-format console": {"cout_output": "true", "text_output": "false"},
            "--process-wait 2": {"process_sampling_delay": "2"},
            "--log-level warn": {"log_level": "warning"},
            "--rank-filter-output 0-3": {"rank_filter_output": "0-3"},
            "--rank-filter-logs 1": {"rank_filter_logs": "1"},
            "--rank-filter-id MY_RANK": {"rank_filter_id": "MY_RANK"},
            "--trace-file -T": {"perfetto_file": "-T"},
            "--output-prefix -d": {"output_prefix": "-d"},
            "--fork -L": {"trace_legacy": "true"},
        }.items():
            self.assert_changes(f"{options} -- true", wanted)

    def test_none_takes_the_program_for_its_word(self):
        for options in ("--cpu", "--gpu", "--fork", "-E all", "--output-format text", "-PT"):
            self.assertEqual(self.launch(f"-o out {options} echo hello"), "hello\n")

    def test_a_bare_config_flag_reads_no_file(self):
        self.write(".rocprof-sys.cfg", "sampling_freq = 7\n")
        self.assert_changes("-- true", {"sampling_freq": "7"})
        self.assert_changes("-c -- true", {"sampling_freq": None})
        self.assert_changes("-c -P true", {"sampling_freq": None, "profile": "true"})

    def test_the_program_gets_the_hsa_variable(self):
        shown = self.launch("--hsa-interrupt 0 -o out -- printenv HSA_ENABLE_INTERRUPT")
        self.assertEqual(shown, "0\n")
        self.assert_refused("--hsa-interrupt 2", "takes 0 or 1")

    def test_what_can_mean_nothing_is_refused_with_the_reason(self):
        for options, message in {
            "--rocm=hip": "--rocm is not supported: HIP and HSA calls are not traced",
            "--parallel": "--parallel is not supported: MPI",
            "-C PAPI_TOT_INS": "-C is not supported: PAPI events",
            "--gpu-events SQ_WAVES": "--gpu-events is not supported: the GPU's hardware counters",
            "--profile-diff old": "--profile-diff is not supported: a profile is not compared",
            "--ai-nics all": "--ai-nics is not supported: network cards",
            "-I mpip": "-I mpip is not supported: that backend does not exist",
            "--output-format rocpd": "--output-format rocpd is not supported",
            "--output-format xml": 'takes proto, pftrace, text, json, rocpd, not "xml"',
        }.items():
            self.assert_refused(options, message)

    def test_a_list_that_is_partly_honoured_warns_of_the_rest(self):
        self.assert_changes("--output-format proto rocpd -- true", {"text_output": "false"})
        self.assertIn("warning: --output-format rocpd has no effect", self.messages)

    def test_help_on_a_topic(self):
        tracing = self.launch("--help=tracing")
        self.assertIn("--trace-buffer-size", tracing)
        self.assertNotIn("--sampling-freq", tracing)
        self.assertIn("--sampling-freq", self.launch("-h sampling"))
        self.assertEqual(self.launch("--help=all"), self.launch("--help-all"))
        self.launch("--help=nothing", status=2)
        for topic in re.search("the topics are (.*)", self.messages)[1].split(", "):
            self.assertIn("profcore-run", self.launch(f"--help={topic}"))


class DryRun(LaunchTest):
    def test_it_shows_each_origin(self):
        self.write("a.cfg", "# Slowly.\nsampling_freq = 7\n")
        self.changed("-c a.cfg -P -- true", env={"ROCPROFSYS_MAX_DEPTH": "9"})
        wanted = {
            "sampling_freq": "a.cfg:2",
            "max_depth": "variable ROCPROFSYS_MAX_DEPTH",
            "profile": "option --profile",
            "trace": "rule profile_replaces_trace",
            "use_sampling": "profcore-run",
            "output_path": None,
        }
        self.assertEqual({name: self.origins.get(name) for name in wanted}, wanted)

    def test_it_runs_and_writes_nothing(self):
        self.launch("--dry-run -o out -- touch ran")
        self.launch("--dry-run -g configs -- touch ran", CAUSAL)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["host"])

    def test_a_shell_reads_the_command_back(self):
        self.write("a.cfg", "$env:GREETING = 'good day'\n")
        words = ["it's", "a b", "$(touch ran)", "", "*", "\x1b[2J\n'\\", "é"]
        command = ["sh", "-c", 'printf "<%s>" "$GREETING" "$@"', "sh", *words]
        shown = self.run_command(RUN, "--dry-run", "-c", "a.cfg", "--", *command).stdout
        self.assertNotIn("\x1b", shown)
        said = self.run_command("bash", "-c", shown.split("Command:\n")[1]).stdout
        self.assertEqual(said, "".join(f"<{word}>" for word in ["good day", *words]))

    def test_the_inserted_copy_is_no_dry_run(self):
        shown = self.launch("--dry-run -l true -Pf9 -- env true")
        self.assertRegex(shown, r"\n  env \S*/profcore-run -Pf9 -- true\n\Z")
        shown = self.launch("--dry-run -l true -- env true", CAUSAL)
        self.assertRegex(shown, r"\n  env \S*/profcore-causal --inner .* -- true\n\Z")

    def test_a_series_is_listed(self):
        shown = self.launch("--dry-run -s 0 10 -F a -- true", CAUSAL)
        self.assertIn("  run 1 of 2: -s 0 -F a\n  run 2 of 2: -s 10 -F a\n", shown)
        self.assertIn("causal_fixed_speedup = 0 ", shown)

    def test_it_fails_as_the_run_would(self):
        self.launch("--dry-run -f fast -- true", status=1)
        self.launch("--dry-run -- ./missing", status=127)
        self.launch("--dry-run --recover", status=2)
        self.launch("--dry-run --report .", CAUSAL, status=2)
        with open("/dev/full", "w") as full:
            self.launch("--dry-run", stdout=full, status=1)


if __name__ == "__main__":
    unittest.main()
