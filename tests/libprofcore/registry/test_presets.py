"""JSON files in the nested layout of rocprofiler-systems' presets."""

import json
import unittest

import jsonschema
from avail import AvailTest

# A key, the setting behind it, and a value that is not the default.
KEYS = [
    ("tracing.buffer_size_kb", "perfetto_buffer_size_kb", 64),
    ("tracing.fill_policy", "perfetto_fill_policy", "ring_buffer"),
    ("tracing.backend", "perfetto_backend", "system"),
    ("tracing.flush_period_ms", "perfetto_flush_period_ms", 7),
    ("tracing.region", "selected_regions", ["solve", "write"]),
    ("tracing.legacy", "trace_legacy", True),
    ("profiling.flat_profile", "flat_profile", True),
    ("sampling.timer", "sampling_timer", "realtime"),
    ("sampling.frequency_hz", "sampling_freq", 25),
    ("sampling.delay_sec", "sampling_delay", 0.1),
    ("sampling.duration_sec", "sampling_duration", 3),
    ("sampling.cpus", "sampling_cpus", "0-3"),
    ("sampling.gpus", "sampling_gpus", "1"),
    ("sampling.ainics", "sampling_ainics", ["nic0"]),
    ("sampling.overflow_event", "sampling_overflow_event", "PERF_COUNT_SW_PAGE_FAULTS"),
    ("domains.gpu.sampling_rate_hz", "amd_smi_freq", 11),
    ("domains.gpu.process_sampling_freq", "process_sampling_freq", 12),
    ("domains.gpu.process_sampling_duration", "process_sampling_duration", 13),
    ("domains.gpu.process_sampling", "use_process_sampling", False),
    ("domains.gpu.ainic", "use_ainic", True),
    ("domains.gpu.unified_memory_profiling", "use_unified_memory_profiling", True),
    ("domains.rocm.group_by_queue", "rocm_group_by_queue", True),
    ("domains.cpu.cpu_freq_enabled", "cpu_freq_enabled", True),
    ("domains.cpu.metrics.freq", "cpu_freq", True),
    ("domains.parallel.runtimes.openmp", "use_ompt", True),
    ("domains.parallel.runtimes.kokkos", "use_kokkosp", True),
    ("domains.parallel.runtimes.rccl", "use_rcclp", True),
    ("domains.parallel.runtimes.shmem", "use_shmem", True),
    ("domains.parallel.runtimes.ucx", "use_ucx", True),
    ("output.path", "output_path", "results"),
    ("output.time_output", "time_output", False),
    ("output.file_output", "file_output", False),
    ("output.use_pid", "use_pid", False),
    ("output.rocpd_output", "use_rocpd", True),
    ("output.unified_memory_output_path", "unified_memory_output_path", "pages"),
    ("causal.mode", "causal_mode", "line"),
    ("causal.backend", "causal_backend", "timer"),
    ("causal.end_to_end", "causal_end_to_end", True),
    ("causal.random_seed", "causal_random_seed", 5),
    ("causal.delay_sec", "causal_delay", 6),
    ("causal.duration_sec", "causal_duration", 8),
    *(
        (f"causal.{kind}_{role}", f"causal_{kind}_{role}", [kind + role])
        for kind in ("binary", "function", "source")
        for role in ("scope", "exclude")
    ),
    ("hardware_counters.rocm_events", "rocm_events", ["SQ_WAVES", "GRBM_COUNT"]),
    ("hardware_counters.papi_events", "papi_events", ["PAPI_TOT_INS"]),
    ("hardware_counters.papi_multiplexing", "papi_multiplexing", True),
    ("hardware_counters.spm.events", "rocm_spm_events", ["SQ_CYCLES"]),
    ("hardware_counters.spm.sample_interval", "rocm_spm_sample_interval", 32),
    ("advanced.cpu_affinity", "cpu_affinity", True),
    ("advanced.collapse_threads", "collapse_threads", True),
    ("advanced.max_depth", "max_depth", 9),
    ("advanced.verbose", "verbose", 2),
    ("advanced.debug", "debug", True),
    ("advanced.timemory_components", "timemory_components", ["cpu_clock"]),
    ("advanced.network_interface", "network_interface", "ib0"),
    ("advanced.trace_periods", "trace_periods", ["1:2", "3:4"]),
    ("advanced.trace_period_clock_id", "trace_period_clock_id", "CLOCK_MONOTONIC"),
    ("advanced.trace_delay_sec", "trace_delay", 14),
    ("advanced.trace_duration_sec", "trace_duration", 15),
]
GATES = {f"{name}.enabled": True for name in ("domains.gpu", "domains.cpu", "hardware_counters")}


def nested(leaves):
    root = {}
    for path, value in leaves.items():
        *sections, last = path.split(".")
        section = root
        for name in sections:
            section = section.setdefault(name, {})
        section[last] = value
    return json.dumps(root, indent=1)


class Layout(AvailTest):
    def assert_sets(self, leaves, wanted, *flags, **rest):
        self.assert_loads(wanted, *flags, file=nested(leaves), **rest)

    def test_each_key_sets_its_setting_bare_or_annotated(self):
        def annotated(value):
            member = "enabled" if isinstance(value, bool) else "value"
            return {"description": "Words.", member: value, "typical_range": [1, 2]}

        wanted = {setting: value for _, setting, value in KEYS}
        defaults = self.values()
        self.assertEqual([name for name in wanted if defaults[name] == wanted[name]], [])
        self.assert_sets({**GATES, **{key: value for key, _, value in KEYS}}, wanted)
        self.assert_sets({**GATES, **{key: annotated(value) for key, _, value in KEYS}}, wanted)

    def test_the_json_schema_accepts_the_layout(self):
        validator = jsonschema.Draft7Validator(json.loads(self.avail("--json-schema")))
        for wrap in (lambda value: value, lambda value: {"description": "Words.", "value": value}):
            leaves = {**GATES, **{key: wrap(value) for key, _, value in KEYS}}
            validator.validate(json.loads(nested(leaves)))

    def test_the_sections_switches(self):
        leaves = {"tracing.enabled": False, "profiling.enabled": False, "sampling.enabled": True}
        wanted = {"trace": False, "profile": False, "use_sampling": True, "enabled": True}
        self.assert_sets(leaves, wanted)
        self.assert_sets({"causal.enabled": True}, {"mode": "causal"})

    def test_a_domain_only_turns_things_on(self):
        switches = ("trace", "use_amd_smi", "use_process_sampling", "use_mpip")
        off = self.write("off.cfg", "".join(f"{name} = no\n" for name in switches))
        for key, names in {
            "domains.gpu.enabled": ["use_amd_smi", "use_process_sampling"],
            "domains.cpu.enabled": ["use_process_sampling"],
            "domains.rocm.enabled": ["trace"],
            "domains.parallel.runtimes.mpi.enabled": ["use_mpip"],
        }.items():
            self.assert_sets({key: True}, dict.fromkeys(names, True), "--config", off.name)
            self.assert_sets({key: False}, dict.fromkeys(names, True))

    def test_tracing_beats_the_rocm_domain_in_either_order(self):
        leaves = [("tracing.enabled", False), ("domains.rocm.enabled", True)]
        for order in (leaves, leaves[::-1]):
            self.assert_sets(dict(order), {"trace": False})

    def test_the_enabled_members_make_a_list(self):
        on, off = {"enabled": True, "unit": "W"}, {"enabled": False}
        leaves = {
            **GATES,
            "domains.gpu.metrics": {"busy": off, "temp": on, "power": on},
            "domains.cpu.metrics": {"freq": on, "load": on},
            "domains.rocm.api_domains": {"hsa_api": off},
        }
        wanted = {"amd_smi_metrics": ["temp", "power"], "cpu_metrics": ["load"], "cpu_freq": True}
        self.assert_sets(leaves, {**wanted, "rocm_domains": self.values()["rocm_domains"]})

    def test_a_section_that_is_not_enabled_is_not_read(self):
        leaves = {"hardware_counters.papi_events.value": "PAPI_TOT_INS"}
        self.assert_sets({**leaves, "hardware_counters.enabled": False}, {"papi_events": []})
        warning = "papi_events has no effect without hardware_counters.enabled"
        self.assert_sets(leaves, {"papi_events": []}, warning=warning)

    def test_what_describes_the_preset_sets_nothing(self):
        leaves = {"metadata.name": "mine", "metadata.mode": "x", "tracing.description": "Words."}
        self.assertEqual(
            self.values("--changed", file=nested(leaves)), self.values("--changed", file="{}")
        )
        self.assertEqual(self.messages, "")

    def test_the_empty_sections_of_an_exported_file(self):
        sections = [f"domains.{name}" for name in ("cpu", "gpu", "rocm", "parallel.runtimes")]
        leaves = dict.fromkeys([*sections, "hardware_counters"])
        self.assert_sets({**leaves, "output": {}, "tracing.enabled": False}, {"trace": False})

    def test_the_other_nested_layout_reads_as_before(self):
        leaves = {
            "sampling.freq": 9,
            "causal.function_scope": ["a{1,2}", "b"],
            "hardware_counters.rocm_events": ["SQ_WAVES"],
            "core.enabled": True,
            "max_depth": 4,
        }
        wanted = {"sampling_freq": 9, "causal_function_scope": ["a{1,2}", "b"], "max_depth": 4}
        self.assert_sets(leaves, {**wanted, "rocm_events": ["SQ_WAVES"]})

    def test_a_key_of_a_later_release_is_one_warning(self):
        leaves = {"sampling.warp": {"unit": "c", "value": 3, "note": ""}, "sampling.enabled": True}
        warning = r'\Arun.cfg:5: warning: [^\n]*"sampling.warp" is ignored\n\Z'
        self.assert_sets(leaves, {"use_sampling": True}, warning=warning)

    def test_a_section_of_a_later_release_does_not_turn_the_profiler_off(self):
        section = {"description": "Words.", "enabled": False, "rate": {"value": 3, "unit": "Hz"}}
        leaves = {"network": section, "sampling.enabled": True}
        warning = r'(?s)"network" is ignored.*"network.rate" is ignored'
        self.assert_sets(leaves, {"enabled": True, "use_sampling": True}, warning=warning)

    def test_a_key_with_no_value_is_a_warning(self):
        leaves = {"sampling.frequency_hz.valeu": 9}
        self.assert_sets(leaves, {"sampling_freq": 300}, warning='has neither "value" nor')

    def test_mistakes_are_errors_at_their_line(self):
        for key, value, parts in [
            ("sampling.frequncy_hz.value", 9, ["run.cfg:4", 'mean "sampling.frequency_hz"?']),
            ("tracng.enabled", True, ["run.cfg:3", 'mean "tracing.enabled"?']),
            ("sampling.frequency_hz.value", "fast", ["run.cfg:4", '"fast"']),
            ("domains.gpu.enabled", "maybe", ["run.cfg:4", "true or false"]),
            ("hardware_counters.enabled", "maybe", ["run.cfg:3", "true or false"]),
        ]:
            self.assert_refused(*parts, file=nested({key: value}))


if __name__ == "__main__":
    unittest.main()
