"""Config files in the forms that rocprofiler-systems and omnitrace read and write."""

import json
import unittest

from avail import AvailTest, variables

# Lowest to highest.
HOME_FILES = [
    f".{name}.{extension}"
    for name in ("omnitrace", "rocprofiler-systems", "rocprof-sys")
    for extension in ("cfg", "json")
]


def layout(root="rocprofiler-systems", **values):
    entries = {name: {"value": value} for name, value in variables(**values).items()}
    return json.dumps({root: {"version": "1.0", "settings": entries}}, indent=4)


class TextFiles(AvailTest):
    def test_every_form_of_line(self):
        text = """
            # A comment that holds = and "quotes".
            ROCPROFSYS_SAMPLING_FREQ        = 12.5   # and one after a value, of several words
            ROCPROFSYS_VERBOSE 2
            max_depth=9
            ROCPROFSYS_USE_SAMPLING
            ROCPROFSYS_OUTPUT_PREFIX        =
            ROCPROFSYS_OUTPUT_PATH          = runs of today, and more/%tag%-%env{JOB}%
        """
        wanted = {"sampling_freq": 12.5, "verbose": 2, "max_depth": 9, "use_sampling": True}
        wanted |= {"output_prefix": "", "output_path": "runs of today, and more/%tag%-%env{JOB}%"}
        self.assert_loads(wanted, file=text)
        self.assert_loads(wanted, file="\ufeff" + text.replace("\n", "\r\n"))

    def test_variables(self):
        text = """
            $ON = no
            $ON = yes
            $ONE = 1
            $env:SITE = lab
            $env:DEVICES = 7
            ROCPROFSYS_USE_SAMPLING = $ON
            ROCPROFSYS_VERBOSE = $ONE
            ROCPROFSYS_OUTPUT_PREFIX = ${ONE}_$env:SITE/
            ROCPROFSYS_SAMPLING_GPUS = $env:DEVICES
        """
        wanted = {"use_sampling": True, "verbose": 1, "output_prefix": "1_lab/"}
        self.assert_loads(wanted | {"sampling_gpus": "0,2"}, file=text, env={"DEVICES": "2,0"})

    def test_an_exported_variable_or_an_empty_bool_sets_nothing(self):
        text = "$env:ROCPROFSYS_VERBOSE = 4\nROCPROFSYS_DEBUG =\n"
        self.assert_loads({"verbose": 0, "debug": False}, file=text)

    def test_an_unset_variable_selects_every_gpu(self):
        text = "ROCPROFSYS_SAMPLING_GPUS = $env:HIP_VISIBLE_DEVICES\n"
        self.assert_loads({"sampling_gpus": "all"}, file=text, warning="HIP_VISIBLE_DEVICES")

    def test_a_line_far_longer_than_inihs_buffer(self):
        events = [f"net:::eth{number}:rx:byte" for number in range(200)]
        text = f"ROCPROFSYS_PAPI_EVENTS = {'  '.join(events)}\n"
        self.assert_loads({"papi_events": events}, file=text)

    def test_an_old_dump_loads_though_it_suppresses_files(self):
        text = """
            OMNITRACE_CONFIG_FILE       =
            OMNITRACE_SUPPRESS_CONFIG   = true
            OMNITRACE_SUPPRESS_PARSING  = true
            OMNITRACE_USE_TIMEMORY      = true
            OMNITRACE_CRITICAL_TRACE    = false
            OMNITRACE_TIMING_UNITS      =
            OMNITRACE_MAX_DEPTH         = 20
            OMNITRACE_VERBOSE           = 0
        """
        wanted = {"profile": True, "timing_units": "sec", "max_depth": 20, "verbose": 3}
        self.assert_loads(wanted, file=text, env=variables(verbose="3"), warning="CRITICAL_TRACE")

    def test_an_unknown_key_is_an_error_unless_the_file_says_otherwise(self):
        text = "\nROCPROFSYS_VERBOSE = 1\nROCPROFSYS_SAMPLING_FRQ = 10\n"
        self.assert_refused("run.cfg:3: error", "SAMPLING_FRQ", "did you mean", file=text)
        lenient = text + "ROCPROFSYS_STRICT_CONFIG = OFF\n"
        self.assert_loads({"verbose": 1}, file=lenient, warning="run.cfg:3: warning")

    def test_xml_is_refused_by_name(self):
        self.assert_refused("run.cfg", "XML", file='<?xml version="1.0"?>\n<timemory_xml/>\n')


class JsonFiles(AvailTest):
    def test_each_root(self):
        for root in ("rocprofiler-systems", "rocprof-sys", "omnitrace", "timemory"):
            with self.subTest(root):
                text = layout(root, sampling_freq=50.0, use_pid=False, papi_events="A B")
                wanted = {"sampling_freq": 50, "use_pid": False, "papi_events": ["A", "B"]}
                self.assert_loads(wanted, file=text)

    def test_a_runs_metadata(self):
        text = """{"rocprofiler-systems": {"metadata": {"info": {"cpus": 8}, "settings": {
            "cereal_class_version": 2,
            "command_line": ["./sim", "-n", "4"],
            "environment": [{"key": "ROCPROFSYS_VERBOSE", "value": "9"}],
            "ROCPROFSYS_CONFIG_FILE": {"value": "/gone/run.cfg"},
            "ROCPROFSYS_FROM_THE_FUTURE": {"value": 1},
            "ROCPROFSYS_NUM_GPUS": {"value": 8},
            "ROCPROFSYS_VERBOSE": {"description": "a", "description": "b", "initial": 0, "value": 2}
        }}}}"""
        self.assert_loads({"verbose": 2, "num_gpus": 1}, file=text)

    def test_a_bad_value_names_its_line(self):
        self.assert_refused("run.cfg:5: error", '"fast"', file=layout(sampling_freq="fast"))


class WhichFiles(AvailTest):
    def test_each_file_in_home_overrides_those_before_it(self):
        for level, name in enumerate(HOME_FILES, 1):
            self.write(name, layout(verbose=level) if "json" in name else f"verbose {level}\n")
            self.assert_loads({"verbose": level})

    def test_named_files_replace_those_in_home(self):
        self.write(".rocprof-sys.cfg", "debug = on\n")
        self.write("a.cfg", "verbose = 1\nmax_depth = 1\n")
        self.write("b.json", layout(verbose=2, use_pid=False))
        self.write("c.cfg", "verbose = 3\n")
        wanted = {"debug": False, "verbose": 3, "max_depth": 1, "use_pid": False}
        self.assert_loads(wanted, env=variables(config_file="a.cfg:b.json;%env{HOME}%/c.cfg"))

    def test_a_named_file_must_exist(self):
        self.assert_refused("gone.cfg", env=variables(config_file="gone.cfg"))

    def test_a_file_includes_another_beside_it(self):
        self.write("site/base.cfg", "verbose = 1\nmax_depth = 5\n")
        self.write("site/job.cfg", "ROCPROFSYS_CONFIG_FILE = base.cfg\nmax_depth = 6\n")
        self.assert_loads({"verbose": 1, "max_depth": 6}, "--config", "site/job.cfg")

    def test_the_environment_can_suppress_files_or_yield_to_them(self):
        self.write(".rocprof-sys.cfg", "verbose = 1\n")
        self.assert_loads({"verbose": 2}, env=variables(verbose="2"))
        self.assert_loads({"verbose": 0}, env=variables(suppress_config="on"))
        env = variables(suppress_parsing="on", verbose="2", max_depth="4")
        self.assert_loads({"verbose": 1, "max_depth": 4}, env=env)


class GeneratedFiles(AvailTest):
    def test_they_load_back_to_the_same_values(self):
        env = variables(
            use_causal="on",
            use_sampling="on",
            causal_function_scope=r"f\(int, int\);^g$;a #b",
            causal_fixed_speedup="0,0,10-20",
            sampling_freq="50",
            sampling_cpus="none",
            timemory_components="",
            output_path="$HOME/%tag%",
        )
        env["ROCPROF_COUNTER_GROUPS"] = "pmc: A B\npmc: C # last"
        wanted = self.values(env=env)
        del wanted["config_file"]
        for name in ("saved.cfg", "saved.json"):
            with self.subTest(name):
                self.avail("--generate-config", name, env=env)
                self.assert_loads(wanted, "--config", name)


if __name__ == "__main__":
    unittest.main()
