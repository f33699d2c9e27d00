"""--preset, --list-presets, --explain and --export-config."""

import json
import re
import unittest

from launches import CAUSAL, NO_GPU, RUN, LaunchTest

# Whether each preset writes a timeline and samples, and one more value that it gives.
PRESETS = {
    "balanced": (True, True, "sampling_freq", "50"),
    "detailed": (True, True, "profile", "true"),
    "profile-only": (False, False, "flat_profile", "true"),
    "profile-mpi": (False, True, "flat_profile", "true"),
    "trace-hpc": (True, False, "sampling_freq", "100"),
    "workload-trace": (True, False, "perfetto_buffer_size_kb", "2048000"),
    "trace-gpu": (True, True, "sampling_cpus", "none"),
    "trace-openmp": (True, True, "use_ompt", "true"),
    "sys-trace": (True, True, "profile", "true"),
    "runtime-trace": (True, True, "profile", "true"),
    "trace-hw-counters": (False, True, "rocm_events", "VALUUtilization,Occupancy"),
    "trace-unified-memory": (True, False, "use_unified_memory_profiling", "true"),
}


class BuiltIn(LaunchTest):
    def test_each_is_listed_and_sets_its_settings_under_both_spellings(self):
        listed = dict(re.findall(r"^(\S+) +(.*)", self.launch("--list-presets"), re.M))
        self.assertEqual(list(listed), list(PRESETS))
        for name, (traces, samples, setting, value) in PRESETS.items():
            with self.subTest(name):
                changed = self.changed(f"--preset {name} -- true")
                self.assertEqual("trace" not in changed, traces)
                self.assertEqual("use_sampling" in changed, samples)
                self.assertEqual(changed[setting], value)
                self.assertEqual(self.origins[setting], f"preset {name}")
                self.assertEqual(f"{name} records nothing" in self.messages, not samples)
                self.assertEqual("Records nothing" in listed[name], not samples)
                self.assertEqual(self.changed(f"--{name} -- true"), changed)

    def test_the_program_gets_its_values(self):
        shown = self.launch("--preset=balanced -o out -- printenv ROCPROFSYS_SAMPLING_FREQ")
        self.assertEqual(shown, "50\n")

    def test_it_beats_files_and_yields_to_variables_and_options(self):
        self.write(".rocprof-sys.cfg", "sampling_freq = 7\nmax_depth = 9\n")
        self.assert_changes("--balanced", {"sampling_freq": "50", "max_depth": "9"})
        variable = {"ROCPROFSYS_SAMPLING_FREQ": "8"}
        self.assert_changes("--balanced", {"sampling_freq": "8"}, env=variable)
        self.assert_changes("-f 6 --balanced", {"sampling_freq": "6"})

    def test_it_says_what_it_lacks(self):
        self.changed("--preset balanced", env=NO_GPU)
        self.assertEqual(self.messages, "")
        self.changed("--preset trace-gpu")
        self.assertIn("HIP calls and kernels are not traced", self.messages)
        self.assert_changes("--preset profile-only -S", {"use_sampling": "true"})
        self.assertNotIn("records nothing", self.messages)
        self.changed("--preset balanced", CAUSAL)
        self.assertIn("the preset balanced has no effect", self.messages)

    def test_a_warning_comes_once(self):
        env = {"ROCPROFSYS_USE_PERFETTO": "on"}
        self.launch("--trace-gpu --critical-trace=off -o out -l true -- env true", env=env)
        self.assertEqual(self.messages.count("deprecated"), 1)
        self.assertEqual(self.messages.count("are not traced"), 1)

    def test_explain(self):
        shown = self.launch("--explain=balanced -- touch ran")
        self.assertRegex(shown, r"(?s)\Abalanced +Call stacks.*sampling_freq = 50 +from preset")
        self.assertFalse((self.folder / "ran").exists())

    def test_mistakes(self):
        self.assert_refused(
            "--preset balnced", 'no preset "balnced"; the presets are balanced, ', status=1
        )
        self.assert_refused("--balanced --detailed", "one preset, not both balanced and detailed")
        self.assert_refused("--preset", "--preset needs NAME")


class Files(LaunchTest):
    def test_a_file_is_a_preset_or_a_config_file(self):
        text = '{"sampling": {\n"frequency_hz": {"value": 25}},\n"causal": {"mode": "line"}}'
        self.write("mine.json", text)
        for options in ("--preset mine.json", "-c mine.json"):
            self.assert_changes(options, {"sampling_freq": "25"})
            self.assertEqual(self.origins["sampling_freq"], "mine.json:2")
        self.assert_changes("--preset /dev/stdin", {"causal_mode": "line"}, CAUSAL, input=text)

    def test_a_name_that_is_not_built_in_is_looked_for_in_preset_dir(self):
        for name in ("mine", "balanced"):
            self.write(f"ours/{name}.json", '{"sampling": {"frequency_hz": {"value": 25}}}')
        env = {"ROCPROFSYS_PRESET_DIR": "ours"}
        self.assert_changes("--preset mine", {"sampling_freq": "25"}, env=env)
        self.assertEqual(self.origins["sampling_freq"], "ours/mine.json:1")
        self.assert_changes("--preset balanced", {"sampling_freq": "50"}, env=env)
        self.assert_refused("--preset other --preset-dir ours", "ours/other.json", status=1)

    def test_a_file_that_cannot_be_used_stops_the_run(self):
        self.write("bad.json", '{"sampling": {\n"frequency_hz": {"value": "fast"}}}')
        for path, message in {
            "bad.json": "bad.json:2: error",
            "missing.json": "can't read the preset missing.json: No such file",
            "host/": "Is a directory",
            "/dev/zero": "larger than the limit",
        }.items():
            self.assert_refused(f"--preset {path}", message, status=1)


class Export(LaunchTest):
    def test_it_writes_the_layout_and_runs_nothing(self):
        shown = self.launch("-f 0.1 -P --gpu=temp --realtime --export-config -- touch ran")
        gpu = {
            "enabled": True,
            "metrics": {"temp": {"enabled": True}},
            "process_sampling": {"enabled": True},
        }
        wanted = {
            "profiling": {"enabled": True},
            "sampling": {"enabled": True, "frequency_hz": {"value": 0.1}},
            "domains": {"gpu": gpu},
            "ROCPROFSYS_SAMPLING_REALTIME": True,
            "ROCPROFSYS_USE_ROCM_SMI": True,
            "ROCPROFSYS_SYSFS_ROOT": str(self.folder / "host/sys"),
        }
        self.assertEqual(json.loads(shown), wanted)
        self.assertFalse((self.folder / "ran").exists())

    def test_what_is_written_loads_to_the_same_settings(self):
        for launcher, options in [
            *((RUN, f"--{name}") for name in PRESETS),
            (RUN, "--no-use-amd-smi --amd-smi-metrics=temp --process-freq 5 --no-use-mpip"),
            (RUN, "--host=false --cpu-metrics=load --cpu-freq --amd-smi-freq=3 --rocm-domains="),
            (RUN, "-o 'a \"b\" $HOME' --periods 1:2 3:4 -f 0.12345678901234568 -v -1 -t 1-3"),
            (RUN, "--causal-random-seed=18446744073709551615 --gpu-kernel-trace"),
            (CAUSAL, "-m line -s 0,10 -F 'a{1,2};b'"),
        ]:
            with self.subTest(options):
                self.launch(f"{options} --export-config saved.json", launcher)
                loaded = self.changed("--preset saved.json", launcher)
                self.assertNotIn("saved.json", self.messages)
                self.assertEqual(loaded, self.changed(options, launcher))

    def test_a_host_with_no_gpu_leaves_no_mark(self):
        self.launch("--balanced --export-config=on.json", env=NO_GPU)
        self.assert_changes("--preset on.json", {"use_amd_smi": None})
        self.launch("-E amd-smi --export-config=off.json", env=NO_GPU)
        self.assert_changes("--preset off.json", {"use_amd_smi": "false"})

    def test_a_link_is_written_through(self):
        (self.folder / "link").symlink_to(self.write("target", ""))
        self.launch("-f 9 --export-config=link")
        self.assertIn('"value": 9', (self.folder / "target").read_text())

    def test_it_names_what_is_left_out(self):
        self.write("a.cfg", "$env:GREETING = hello\n")
        self.assertNotIn("a.cfg", self.launch("-c a.cfg --export-config"))
        self.assertIn("GREETING is left out", self.messages)

    def test_failures(self):
        self.write("file", "")
        self.assert_refused("--export-config=file/a.json", "file", status=1)
        self.assert_refused("-f fast --export-config=a.json", '"fast"', status=1)
        self.assert_refused("-s 0 10 --export-config=a.json", "-g writes a file for each", CAUSAL)
        self.assertFalse((self.folder / "a.json").exists())
        with open("/dev/full", "w") as full:
            self.launch("--export-config", stdout=full, status=1)


if __name__ == "__main__":
    unittest.main()
