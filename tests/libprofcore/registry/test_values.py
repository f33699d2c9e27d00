"""Each setting with a grammar of its own splits and checks its values as the backends need."""

import json
import os
import signal
import unittest

from avail import AvailTest

CHECKS_PATTERNS = os.environ["CHECKS_PATTERNS"] == "true"
PATTERN_LISTS = [
    f"causal_{subject}_{kind}"
    for subject in ("binary", "source", "function")
    for kind in ("scope", "exclude")
]
PATTERNS = ["gpu_kernel_filter_include_regex", "gpu_kernel_filter_exclude_regex"]

GOOD = [
    ("causal_mode", "FUNC", "function"),
    ("causal_fixed_speedup", "0,0 10-20:5", ["0", "0", "10-20:5"]),
    ("trace_periods", "1:2:2,3:1:1:cputime;4", ["1:2:2", "3:1:1:cputime", "4"]),
    ("trace_period_clock_id", "cputime", "CLOCK_PROCESS_CPUTIME_ID"),
    ("perfetto_fill_policy", "fill", "ring_buffer"),
    ("sampling_tids", "0-8:4;1", "0-1,4,8"),
    ("sampling_gpus", "0-2", "0-2"),
    ("sampling_cpus", "OFF", "none"),
    ("sampling_cputime_signal", str(signal.SIGUSR1.value), signal.SIGUSR1.value),
    ("rocm_smi_metrics", "busy:temp, power", ["busy", "temp", "power"]),
    ("rocm_events", "SQ_WAVES:device=0   GPUBusy", ["SQ_WAVES:device=0", "GPUBusy"]),
    ("timemory_components", "wall_clock:peak_rss", ["wall_clock", "peak_rss"]),
    ("selected_regions", "main loop,set up", ["main loop", "set up"]),
    ("gpu_kernel_filter_range", "[1], [3-4]", "1,3-4"),
    ("gpu_kernel_filter_range", "[1,3,[5-6]]", "1,3,5-6"),
    ("gpu_collection_period", "10:20:2;5:5:1", ["10:20:2", "5:5:1"]),
    ("gpu_counters", "pmc: A,B # why", "pmc: A,B # why"),
    ("gpu_counter_groups", "pmc: A B\npmc: C", ["pmc: A B", "pmc: C"]),
    ("gpu_att_param_perfcounters", "B:3,A", "B:3,A"),
    ("gpu_output_format", "json:CSV", ["json", "csv"]),
    *((name, r"f\(int, int\);^g$" "\th", [r"f\(int, int\)", "^g$", "h"]) for name in PATTERN_LISTS),
    *((name, r"^(?:a;b)\d, c", r"^(?:a;b)\d, c") for name in PATTERNS),
]

BAD = [
    ("causal_fixed_speedup", "0,120", "goes past 100 percent"),
    ("trace_periods", "1:2 1:2:x", 'the repeat "x"'),
    ("sampling_tids", "5-2", "5-2"),
    ("sampling_tids", "0-8:0", "step"),
    ("sampling_freq", "0", "0.001"),
    ("max_depth", "65536", "65535"),
    ("enable_categories", "host,samplng", "samplng"),
    ("sampling_cputime_signal", "0", "can't use that signal"),
    ("sampling_cputime_signal", str(2**32 + signal.SIGPROF), "can't use that signal"),
    ("sampling_realtime_signal", str(signal.SIGRTMIN - 1), "can't use that signal"),
    ("sampling_overflow_signal", str(signal.SIGKILL.value), "stops the program"),
    ("gpu_kernel_filter_range", "0-3", "starts at 1"),
    ("gpu_kernel_filter_range", "1-2-3", "1-2-3"),
    ("gpu_collection_period", "10:20", "DELAY:DURATION:REPEAT"),
    ("gpu_counters", "SQ_WAVES", 'lacks "pmc:"'),
    ("gpu_counter_groups", "pmc: A\nB", '"B" lacks "pmc:"'),
    ("gpu_counter_groups_interval", "0", "1"),
    ("gpu_att_param_perfcounters", "A:zz", "NAME:MASK"),
    ("gpu_pc_sampling_method", "trap", "host_trap"),
    ("gpu_output_format", "xml", "pftrace"),
]


class Values(AvailTest):
    def setUp(self):
        super().setUp()
        self.variable = {name: setting["env"] for name, setting in self.settings().items()}

    def test_good_values(self):
        for name, text, value in GOOD:
            with self.subTest(name=name, text=text):
                self.assert_loads({name: value}, env={self.variable[name]: text})

    def test_bad_values(self):
        for name, text, reason in BAD:
            with self.subTest(name=name, text=text):
                self.assert_refused(self.variable[name], reason, env={self.variable[name]: text})

    def test_a_bad_pattern_is_refused_if_pcre2_is_built_in(self):
        for name in PATTERN_LISTS + PATTERNS:
            with self.subTest(name):
                text = f"\n{name} = f(int\n"
                if CHECKS_PATTERNS:
                    self.assert_refused("run.cfg:2: error", "not a regular expression", file=text)
                else:
                    self.assertEqual(self.avail("--get", name, file=text), "f(int\n")

    def test_patterns_in_quotes_as_the_causal_launcher_writes_them(self):
        text = r'ROCPROFSYS_CAUSAL_SOURCE_SCOPE = "solver\.cpp:(10|20)$"'
        self.assert_loads({"causal_source_scope": [r"solver\.cpp:(10|20)$"]}, file=text)

    def test_every_default_passes_its_own_check(self):
        """Checks run on what users give, so nothing else would notice a bad default."""
        defaults = {name: setting["default"] for name, setting in self.settings().items()}
        del defaults["num_gpus"]
        self.assert_loads({"causal_binary_scope": ["%MAIN%"]}, file=json.dumps(defaults))


if __name__ == "__main__":
    unittest.main()
