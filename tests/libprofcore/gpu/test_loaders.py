"""The layer under loaders that start it in another way than ocl-icd, or not at all."""

import re
import unittest
from pathlib import Path

from traced import HERE, SUBJECT, TracedTest, printed, rocprof

LAYERLESS = "does not support layers"


class NewLoader(TracedTest):
    def rows(self, **variables):
        layers = f"{HERE / 'libspy-layer.so'}:{HERE / 'libnew-loader.so'}"
        script = 'MOCK_LAYER=$OPENCL_LAYERS OPENCL_LAYERS=$0 exec env "$@"'
        words = [f"{name}={value}" for name, value in variables.items()]
        rows = self.trace("run:scale:3", command=("sh", "-c", script, layers, *words, SUBJECT))
        self.assertIn("unloaded\n", self.output)
        return rows

    def test_it_takes_the_layer(self):
        self.assertEqual(len(self.rows()), 3)
        self.assertNotRegex(self.messages, "warning.*GPU")

    def test_its_unloading_waits_for_late_reports(self):
        self.assertEqual(len(self.rows(SPY_LATE=1)), 3)

    def test_a_report_after_its_unloading_is_counted_as_lost(self):
        self.assertEqual(len(self.rows(MOCK_HOLD=1)), 2)
        self.assertIn("could not be timed: 1", self.messages)


class LayerlessLoader(TracedTest):
    def setUp(self):
        """Makes a copy of the subject's loader that never reads the list of layers."""
        super().setUp()
        libraries = self.run_command("ldd", SUBJECT).stdout
        usual = Path(re.search(r"libOpenCL.so.1 => (.*) \(", libraries)[1]).read_bytes()
        self.loader = self.write(
            "old/libOpenCL.so.1", usual.replace(b"OPENCL_LAYERS\0", b"NEVER_DEFINED\0")
        )

    def run_script(self, script, **settings):
        """In the script, `old` runs the subject with that loader."""
        old = 'folder=$1; old() { LD_LIBRARY_PATH=$folder:$LD_LIBRARY_PATH "$0" "$@"; }; '
        self.profile("sh", "-c", old + script, SUBJECT, self.loader.parent, env=rocprof(**settings))

    def test_it_is_named_and_the_program_goes_on(self):
        self.run_script("old run:sgemm_f32:2 result", kernel_trace=1)
        self.assertEqual(printed(self.output, "result"), [[2]])
        self.assertIn(f"of {SUBJECT.name}: its loader, {self.loader}, {LAYERLESS}", self.messages)
        self.assertIn("there is no GPU trace", self.messages)
        self.assertEqual(list(self.folder.rglob("*.csv")), [])

    def test_it_is_named_once_though_another_process_is_traced(self):
        self.run_script('old run; "$0" run; old run', kernel_trace=1)
        self.assertEqual(self.messages.count(LAYERLESS), 1, self.messages)
        self.assertEqual(len(list(self.folder.rglob("*_kernel_trace.csv"))), 1)

    def test_it_is_not_named_without_a_trace(self):
        self.run_script("old run")
        self.assertNotIn(LAYERLESS, self.messages)

    def test_a_loader_with_layers_is_not_named(self):
        self.run_script('"$0" run', kernel_trace=1)
        self.assertNotIn(LAYERLESS, self.messages)


if __name__ == "__main__":
    unittest.main()
