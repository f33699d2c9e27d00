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


if __name__ == "__main__":
    unittest.main()
