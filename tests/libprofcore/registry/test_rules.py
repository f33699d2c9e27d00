"""The profiler's mode rules, fallbacks and inactive categories."""

import unittest

from avail import NO_GPU, AvailTest, variables

COLLECTORS = ["trace", "profile", "use_sampling", "use_process_sampling"]
GPU_SWITCHES = ["use_roctracer", "use_rocprofiler", "use_rocm", "use_rocm_smi", "use_amd_smi"]
ADD_ONS = ["use_kokkosp", "use_rcclp", "use_ompt"]
SWITCHES = COLLECTORS + GPU_SWITCHES + ADD_ONS


def on(*names):
    return dict.fromkeys(names, True)


def off(*names):
    return dict.fromkeys(names, False)


def config(**given):
    return "".join(f"{name} = {text}\n" for name, text in variables(**given).items())


class RuleTest(AvailTest):
    def assert_gives(self, given, wanted):
        """It makes no difference whether a file, the environment or argv gives the values."""
        texts = {name: str(value) for name, value in given.items()}
        options = [f"--{name.replace('_', '-')}={text}" for name, text in texts.items()]
        for source in ({"file": config(**texts)}, {"env": variables(**texts)}, {"argv": options}):
            with self.subTest(**source):
                self.assert_loads(wanted, **source)


class Modes(RuleTest):
    def test_the_default_is_a_trace(self):
        wanted = on("trace", "use_process_sampling", *GPU_SWITCHES)
        wanted |= off("profile", "use_sampling", "use_causal", "sampling_cputime")
        self.assert_loads({"mode": "trace", **wanted})

    def test_a_profile_replaces_the_trace(self):
        self.assert_gives(on("profile"), on("profile") | off("trace"))

    def test_no_trace_means_a_profile(self):
        self.assert_gives(off("trace"), on("profile") | off("trace"))

    def test_a_user_may_have_both_or_neither(self):
        self.assert_gives(on("trace", "profile"), on("trace", "profile"))
        self.assert_gives(off("trace", "profile"), off("trace", "profile"))

    def test_collapsing_processes_combines_traces_unless_told_not_to(self):
        self.assert_gives(on("collapse_processes"), on("perfetto_combine_traces"))
        refusal = off("perfetto_combine_traces")
        self.assert_gives(on("collapse_processes") | refusal, refusal)

    def test_the_causal_switch_beats_any_mode(self):
        wanted = {"mode": "causal", "use_causal": True, **off(*COLLECTORS, "use_code_coverage")}
        for mode in ("trace", "sampling", "coverage"):
            self.assert_gives({"mode": mode, "use_causal": True}, wanted)

    def test_causal_mode_turns_off_the_collectors_alone(self):
        given = {"mode": "causal", "use_causal": False, **on(*SWITCHES)}
        self.assert_gives(given, on("use_causal", *GPU_SWITCHES, *ADD_ONS) | off(*COLLECTORS))

    def test_coverage_mode_measures_nothing_else(self):
        given = {"mode": "coverage", **on(*SWITCHES)}
        self.assert_gives(given, on("use_code_coverage") | off(*SWITCHES, "use_causal"))
        self.assert_gives(given | off("use_code_coverage"), off("use_code_coverage"))

    def test_sampling_mode_prefers_both_samplers(self):
        samplers = ("use_sampling", "use_process_sampling")
        self.assert_gives({"mode": "sampling"}, on(*samplers, "sampling_cputime"))
        self.assert_gives({"mode": "sampling", **off(*samplers)}, off(*samplers))

    def test_without_a_gpu_its_switches_are_off(self):
        wanted = {"num_gpus": 0, **off(*GPU_SWITCHES), **on(*COLLECTORS, *ADD_ONS)}
        self.assert_loads(wanted, file=config(**on(*SWITCHES)), env=NO_GPU)

    def test_the_master_switch_turns_everything_off(self):
        others = ["use_code_coverage", "gpu_kernel_trace", "gpu_memory_copy_trace", "use_causal"]
        wanted = {"timemory_components": [], "papi_events": [], **off(*SWITCHES, *others)}
        for switches in (SWITCHES + others, SWITCHES):
            text = "".join(f"{name} = on\n" for name in switches) + "papi_events = PAPI_TOT_CYC\n"
            self.assert_loads(wanted, file=text, env=variables(enabled="off"))

    def test_sampling_takes_the_cpu_timer_only_if_it_has_none(self):
        self.assert_gives(on("use_sampling") | off("sampling_cputime"), on("sampling_cputime"))
        for timer in ("sampling_realtime", "sampling_overflow"):
            self.assert_gives(on("use_sampling", timer), off("sampling_cputime"))

    def test_an_overridden_user_can_find_out_why(self):
        env = variables(use_causal="on", use_sampling="on")
        self.avail("--check", env=env)
        self.assertRegex(self.messages, "(?i)note: .*use_sampling")
        self.assertIn("causal_mode", self.avail("--explain", "use_sampling", env=env))


class Combinations(RuleTest):
    def test_kinds_of_event_are_enabled_or_disabled_but_not_both(self):
        self.assert_gives({"enable_categories": "host:mpi"}, {"enable_categories": ["host", "mpi"]})
        self.assert_gives({"disable_categories": "numa"}, {"disable_categories": ["numa"]})
        env = variables(enable_categories="host", disable_categories="mpi")
        self.assert_refused("keep one of them", env=env)

    def test_pc_sampling_needs_its_three_settings(self):
        method = {"ROCPROF_PC_SAMPLING_METHOD": "host_trap"}
        unit = {"ROCPROF_PC_SAMPLING_UNIT": "time"}
        interval = "ROCPROF_PC_SAMPLING_INTERVAL"
        self.assert_loads(
            {"gpu_pc_sampling_interval": 1000}, env=method | unit | {interval: "1000"}
        )
        self.assert_refused("needs a unit", env=method)
        self.assert_refused("needs a method", env=unit)
        self.assert_refused("needs an interval", env=method | unit | {interval: "0"})

    def test_an_empty_name_or_format_is_the_usual_one(self):
        wanted = {"perfetto_file": "perfetto-trace.proto", "gpu_output_format": ["csv"]}
        self.assert_loads(wanted, env={"ROCPROFSYS_PERFETTO_FILE": "", "ROCPROF_OUTPUT_FORMAT": ""})


class Fallbacks(RuleTest):
    def assert_falls_back(self, name, general, shared, unset, own):
        self.assert_gives({general: shared}, {name: shared})
        self.assert_gives({general: shared, name: unset}, {name: shared})
        self.assert_gives({general: shared, name: own}, {name: own, general: shared})

    def test_each_timers_rate(self):
        for timer in ("cputime", "realtime", "overflow"):
            self.assert_falls_back(f"sampling_{timer}_freq", "sampling_freq", 50, 0, 7)

    def test_each_timers_delay(self):
        for timer in ("cputime", "realtime"):
            self.assert_falls_back(f"sampling_{timer}_delay", "sampling_delay", 2, 0, 0.25)

    def test_each_timers_threads(self):
        for timer in ("cputime", "realtime", "overflow"):
            self.assert_falls_back(f"sampling_{timer}_tids", "sampling_tids", "0,2-3", "", "all")

    def test_the_polling_rate_and_its_two_caps(self):
        self.assert_falls_back("process_sampling_freq", "sampling_freq", 50, -1, 500)
        self.assert_loads({"sampling_freq": 300, "process_sampling_freq": 100})
        self.assert_gives({"process_sampling_freq": 5000}, {"process_sampling_freq": 1000})

    def test_a_polling_duration_of_zero_is_its_own(self):
        self.assert_falls_back("process_sampling_duration", "sampling_duration", 4, -2, 0)


class InactiveCategories(AvailTest):
    GOVERNED = {
        "sampling": "use_sampling",
        "process_sampling": "use_process_sampling",
        "causal": "use_causal",
        "perfetto": "trace",
        "timemory": "profile",
        "rocm_smi": "use_rocm_smi",
        "amd_smi": "use_amd_smi",
        "roctracer": "use_roctracer",
        "rocprofiler": "use_rocprofiler",
        "ompt": "use_ompt",
        "kokkos": "use_kokkosp",
        "rccl": "use_rcclp",
    }

    def hidden(self, switches):
        """Checks what --available hides under these switches, and returns it."""
        settings = self.settings(file=config(**switches))
        wanted = set()
        for name, setting in settings.items():
            governors = [self.GOVERNED[c] for c in setting["categories"] if c in self.GOVERNED]
            if governors and not any(settings[switch]["value"] for switch in governors):
                wanted.add(name)
        hidden = set(settings) - set(self.settings("--available", file=config(**switches)))
        passthrough = {
            name for name, each in settings.items() if "passthrough" in each["categories"]
        }
        self.assertEqual(hidden, (wanted - set(self.GOVERNED.values())) | passthrough)
        return hidden

    def test_a_setting_is_active_while_any_of_its_switches_is_on(self):
        switches = self.GOVERNED.values()
        for switch in switches:
            with self.subTest(switch):
                self.hidden(off(*switches) | on(switch))

    def test_switches_stay_active_when_all_are_off(self):
        hidden = self.hidden(off(*self.GOVERNED.values()))
        self.assertLessEqual({"sampling_freq", "causal_mode", "kokkosp_prefix"}, hidden)
        self.assertNotIn("output_path", hidden)


if __name__ == "__main__":
    unittest.main()
