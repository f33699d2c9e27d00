"""Programs that were written for the causal macros of rocprofiler-systems and of omnitrace."""

import json
import os
import shutil
import unittest
from pathlib import Path

from commands import CC, SOURCE, CommandTest, tool

PROGRAM = Path(__file__).with_name("ported.c").read_text()
FOLDERS = {"ROCPROFSYS": "rocprofiler-systems", "OMNITRACE": "omnitrace"}
INCLUDE = f"-I{SOURCE}/libprofcore/include/libprofcore/compat"
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror".split()
UNNAMED = f"main.c:{PROGRAM.splitlines().index('        ROCPROFSYS_CAUSAL_PROGRESS') + 1}"


class Ported(CommandTest):
    def build(self, prefix, *flags, compiler=CC):
        text = PROGRAM.replace("ROCPROFSYS", prefix)
        self.write("main.c", text.replace("rocprofiler-systems", FOLDERS[prefix]))
        self.run_command(*compiler, "-O2", INCLUDE, *WARNINGS, *flags, "main.c", "-o", "main")

    def points(self):
        """What the first experiment counted, by label."""
        output = self.folder / "out.json"
        options = ["-r", "-s", "0", "-o", output.with_suffix("")]
        self.run_command(tool("profcore-causal"), *options, "--", "./main")
        [record] = json.loads(output.read_text())["rocprofsys"]["causal"]["records"]
        return {point["name"]: point for point in record["experiments"][0]["progress_points"]}

    def assert_counted(self, unnamed=UNNAMED):
        points = self.points()
        self.assertEqual(set(points), {unnamed, "lane 0", "lane 1", "request"})
        rounds = points[unnamed]["delta"]
        self.assertGreater(rounds, 10)
        # The program runs on while the counters are read one after another.
        slack = 2 + rounds / 5
        self.assertAlmostEqual(points["lane 0"]["delta"], 2 * rounds, delta=2 * slack)
        self.assertAlmostEqual(points["lane 1"]["delta"], rounds, delta=slack)
        self.assertAlmostEqual(points["request"]["arrival"], rounds, delta=slack)
        self.assertAlmostEqual(points["request"]["departure"], rounds, delta=slack)

    def test_each_point_is_counted_in_both_spellings(self):
        for prefix in FOLDERS:
            with self.subTest(prefix):
                self.build(prefix, "-std=c99")
                self.assert_counted()

    def test_as_cxx_with_a_label_of_its_own(self):
        compiler = os.environ.get("CXX", "c++")
        if not shutil.which(compiler):
            self.skipTest("there is no C++ compiler")
        flags = ["-xc++", "-Wold-style-cast", '-DROCPROFSYS_CAUSAL_LABEL="mine"']
        self.build("ROCPROFSYS", *flags, compiler=[compiler])
        self.assert_counted("mine")

    def test_it_runs_without_the_profiler(self):
        self.build("ROCPROFSYS")
        self.assertEqual(self.run_command("./main").stderr, "")

    def test_the_points_can_be_compiled_away(self):
        for prefix in FOLDERS:
            for enabled in (0, 1):
                self.build(prefix, f"-D{prefix}_CAUSAL_ENABLED={enabled}")
                has_points = b"_coz_get_counter" in (self.folder / "main").read_bytes()
                self.assertEqual(has_points, enabled, prefix)


if __name__ == "__main__":
    unittest.main()
