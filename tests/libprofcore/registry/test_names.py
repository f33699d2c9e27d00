"""The names of earlier releases: aliases, the old prefix and retired keys."""

import json
import re
import unittest

from avail import AvailTest, variables
from commands import SOURCE

# Each old name, its successor, a value that is not the default, and another one.
ALIASES = [
    ("use_perfetto", "trace", False, True),
    ("use_timemory", "profile", True, False),
    ("use_thread_sampling", "use_process_sampling", False, True),
    ("rocm_smi_devices", "sampling_gpus", "1-2", "3"),
    ("amd_smi_devices", "sampling_gpus", "1-2", "3"),
    ("sampling_process_duration", "process_sampling_duration", 5, 6),
    ("rocm_smi_freq", "process_sampling_freq", 5, 6),
    ("output_file", "perfetto_file", "old.proto", "new.proto"),
    ("backend", "perfetto_backend", "system", "all"),
    ("buffer_size_kb", "perfetto_buffer_size_kb", 64, 128),
    ("shmem_size_hint_kb", "perfetto_shmem_size_hint_kb", 64, 128),
    ("shmem_size_hint", "perfetto_shmem_size_hint_kb", 64, 128),
    ("combine_perfetto_traces", "perfetto_combine_traces", True, False),
    ("perfetto_categories", "enable_categories", ["host"], ["mpi"]),
    ("kokkos_kernel_logger", "kokkosp_kernel_logger", True, False),
    ("critical_trace_num_threads", "thread_pool_size", 7, 9),
]
SCHEMA = (SOURCE / "libprofcore/profcore.ini").read_text()


def text_of(value):
    return ",".join(value) if isinstance(value, list) else str(value)


class Aliases(AvailTest):
    def test_every_alias_is_tried_here(self):
        declared = re.findall(r"\w+", " ".join(re.findall(r"^aliases = (.*)", SCHEMA, re.M)))
        self.assertCountEqual(declared, [alias[0] for alias in ALIASES])

    def test_an_alias_works_in_every_source_with_one_warning(self):
        for old, new, value, _ in ALIASES:
            layout = {"omnitrace": {"settings": {f"ROCPROFSYS_{old.upper()}": {"value": value}}}}
            sources = [
                {"file": f"ROCPROFSYS_{old.upper()} = {text_of(value)}\n"},
                {"file": json.dumps(layout)},
                {"env": variables(**{old: text_of(value)})},
                {"argv": [f"--{old.replace('_', '-')}={text_of(value)}"]},
            ]
            both_names = rf"(?i)\A.*warning: .*{old}.*deprecated.*{new}.*\n\Z".replace("_", "[-_]")
            for source in sources:
                with self.subTest(**source):
                    self.assert_loads({new: value}, warning=both_names, **source)

    def test_the_current_name_wins_in_either_order(self):
        for old, new, value, other in ALIASES:
            lines = [f"{old} = {text_of(value)}\n", f"{new} = {text_of(other)}\n"]
            for text in ("".join(lines), "".join(reversed(lines))):
                with self.subTest(text):
                    self.assert_loads({new: other}, file=text, warning=old)

    def test_an_alias_counts_at_the_layer_of_its_source(self):
        sources = {"file": "sampling_gpus = 0\n", "env": variables(rocm_smi_devices="1")}
        self.assert_loads({"sampling_gpus": "1"}, warning="deprecated", **sources)

    def test_an_alias_takes_part_in_the_rules(self):
        env = variables(use_perfetto="off")
        self.assert_loads({"trace": False, "profile": True}, env=env, warning="ROCPROFSYS_TRACE")

    def test_an_empty_output_file_leaves_the_usual_name(self):
        wanted = {"perfetto_file": "perfetto-trace.proto"}
        self.assert_loads(wanted, file="ROCPROFSYS_OUTPUT_FILE =\n", warning="deprecated")


class OldPrefix(AvailTest):
    def test_it_gets_one_warning_a_load(self):
        self.assert_loads(
            {"verbose": 2, "sampling_freq": 25, "use_pid": False},
            file="OMNITRACE_VERBOSE = 2\nOMNITRACE_SAMPLING_FREQ = 25\n",
            env={"OMNITRACE_USE_PID": "no"},
            warning=r"\A.*OMNITRACE_.*ROCPROFSYS_.*\n\Z",
        )

    def test_the_current_prefix_wins(self):
        env = {"ROCPROFSYS_VERBOSE": "3", "OMNITRACE_VERBOSE": "1"}
        self.assert_loads({"verbose": 3}, env=env, warning="OMNITRACE_")


class OtherNames(AvailTest):
    def test_every_retired_key_loads_with_its_reason_and_changes_nothing(self):
        retired = re.findall(r"^(\w+) = (.*)", SCHEMA.split("[retired]")[1], re.M)
        self.assertIn("critical_trace", dict(retired))
        usual = self.values(file="")
        text = "".join(f"ROCPROFSYS_{name.upper()} = 1\n" for name, _ in retired)
        self.assert_loads(usual, file=text, warning="warning")
        self.assertEqual(len(self.messages.splitlines()), len(retired))
        for message, (name, reason) in zip(self.messages.splitlines(), retired):
            self.assertIn(name.upper(), message)
            self.assertIn(reason, message)

    def test_the_variables_of_launchers_and_debugging_aids_draw_no_warning(self):
        env = variables(launcher="x", root="/opt", preload="1", debug_sampling="1", verbose="1")
        self.assert_loads({"verbose": 1, "debug": False}, env=env)

    def test_a_misspelt_variable_does(self):
        env = variables(sampling_frq="10")
        self.assert_loads({"sampling_freq": 300}, env=env, warning="ROCPROFSYS_SAMPLING_FREQ")

    def test_the_gpu_tools_variables_have_their_own_prefix(self):
        settings = self.settings()
        self.assertEqual(settings.pop("gpu_perf_counters")["env"], "ROCPROFSYS_GPU_PERF_COUNTERS")
        for name, setting in settings.items():
            stem = name.removeprefix("gpu_").upper()
            prefix = "ROCPROF_" if name.startswith("gpu_") else "ROCPROFSYS_"
            self.assertEqual(setting["env"], prefix + stem)
        wanted = {"gpu_output_path": "kernels", "output_path": "samples"}
        both = {"ROCPROF_OUTPUT_PATH": "kernels", "ROCPROFSYS_OUTPUT_PATH": "samples"}
        self.assert_loads(wanted, env=both)
        self.assert_loads(wanted, file="".join(f"{key} = {text}\n" for key, text in both.items()))


if __name__ == "__main__":
    unittest.main()
