"""The settings of rocprofiler-systems after its release 1.6, and of releases yet to come."""

import unittest

from avail import AvailTest, variables


class Known(AvailTest):
    def test_a_file_with_newer_keys_and_items(self):
        file = """ROCPROFSYS_LOG_LEVEL = warn
            ROCPROFSYS_RANK_FILTER_OUTPUT = 0-3,8
            ROCPROFSYS_KILL_DELAY = 5
            ROCPROFSYS_AMD_SMI_METRICS = busy,xgmi,pcie,sdma_usage,gfx_clock,mem_clock
            ROCPROFSYS_DISABLE_CATEGORIES = ucx, device_pcie_link_width
            ROCPROFSYS_ROCM_MARKER_API_OPERATIONS_EXCLUDE = roctxMarkA roctxRange.*
            ROCPROFSYS_ROCM_KFD_QUEUE_OPERATIONS =
            ROCPROF_HIP_GRAPH_TRACE = 1
            """
        wanted = {
            "log_level": "warning",
            "rank_filter_output": "0-3,8",
            "kill_delay": 5,
            "amd_smi_metrics": ["busy", "xgmi", "pcie", "sdma_usage", "gfx_clock", "mem_clock"],
            "disable_categories": ["ucx", "device_pcie_link_width"],
            "rocm_marker_api_operations_exclude": ["roctxMarkA", "roctxRange.*"],
            "gpu_hip_graph_trace": True,
        }
        self.assert_loads(wanted, file=file)

    def test_either_name_turns_openshmem_on(self):
        for name in ("use_shmem", "use_openshmem"):
            wanted = {"use_shmem": True, "use_openshmem": True}
            self.assert_loads(wanted, env=variables(**{name: "on"}))

    def test_naming_a_timer_turns_it_on(self):
        for timer, other in (("cputime", "realtime"), ("realtime", "cputime")):
            wanted = {f"sampling_{timer}": True, f"sampling_{other}": False}
            self.assert_loads(wanted, env=variables(use_sampling="on", sampling_timer=timer))

    def test_the_gpus_are_polled_at_the_common_rate_unless_they_have_their_own(self):
        self.assert_loads({"amd_smi_freq": 7}, env=variables(process_sampling_freq="7"))
        env = variables(process_sampling_freq="7", amd_smi_freq="2")
        self.assert_loads({"amd_smi_freq": 2, "process_sampling_freq": 7}, env=env)

    def test_a_setting_that_came_and_went(self):
        self.assert_loads({}, file="ROCPROFSYS_TRACE_CACHED = on", warning="retired")


class Unknown(AvailTest):
    LISTS = {
        "cpu_metrics": "page_faults",
        "amd_smi_metrics": "mem_usage",
        "rocm_smi_metrics": "mem_usage",
        "hipfile_metrics": "bandwidth",
        "rocm_domains": "kernel_dispatch",
        "enable_categories": "sampling",
        "disable_categories": "sampling",
    }

    def test_a_key_with_one_of_the_prefixes_is_a_warning(self):
        for prefix in ("ROCPROFSYS_", "OMNITRACE_", "ROCPROF_"):
            file = f"{prefix}TIDAL_LOCKING = 3\nROCPROFSYS_SAMPLING_FREQ = 50\n"
            warning = f"run.cfg:1: warning: .*{prefix}TIDAL_LOCKING"
            self.assert_loads({"sampling_freq": 50}, file=file, warning=warning)

    def test_a_key_without_one_is_an_error(self):
        self.assert_refused("run.cfg:1: error", "TIDAL_LOCKING", file="TIDAL_LOCKING = 3")

    def test_a_mistyped_key_is_an_error(self):
        file = "ROCPROFSYS_SAMPLNG_FREQ = 50"
        self.assert_refused("run.cfg:1: error", "did you mean", "SAMPLING_FREQ", file=file)

    def test_a_mistyped_variable_of_the_gpu_tool_is_a_warning(self):
        env = {"ROCPROF_KERNEL_TRCE": "1"}
        warning = "warning: .*ROCPROF_KERNEL_TRACE"
        self.assert_loads({"gpu_kernel_trace": False}, env=env, warning=warning)

    def test_an_item_is_kept_with_a_warning(self):
        for name, item in self.LISTS.items():
            with self.subTest(name):
                env = variables(**{name: f"{item},tidal_drag"})
                wanted = {name: [item, "tidal_drag"]}
                self.assert_loads(wanted, env=env, warning="warning: .*tidal_drag")

    def test_a_mistyped_item_is_an_error(self):
        for name, item in self.LISTS.items():
            with self.subTest(name):
                env = variables(**{name: item[:3] + item[4:]})
                self.assert_refused("did you mean", item, env=env)


class Passthrough(AvailTest):
    def test_available_leaves_it_out(self):
        available = set(self.settings("--available"))
        self.assertIn("log_level", available)
        self.assertEqual(available & set(self.settings("--categories", "passthrough")), set())

    def test_explain_and_the_table_say_that_it_has_no_effect(self):
        for flag in ("--explain", "-r"):
            self.assertIn("no effect", self.avail(flag, "papi_events"))
            self.assertNotIn("no effect", self.avail(flag, "log_level"))


if __name__ == "__main__":
    unittest.main()
