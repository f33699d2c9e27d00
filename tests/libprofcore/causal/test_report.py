"""profcore-causal --report, on results whose right answers are known."""

import csv
import json
import shutil
import unittest
from xml.etree import ElementTree

from commands import SOURCE, CommandTest, tool


def experiment(location, speedup, period, **point):
    return {
        "virtual_speedup": speedup,
        "duration": round(period * 1e8),
        "selected": 50,
        "selection": {"location": location},
        "progress_points": [{"name": "unit", **(point or {"delta": 100})}],
    }


def series(curves, pace=lambda index: 1):
    """Each location's gain at every tenth speed-up, with a baseline before and after each."""
    steps = [("any", 0, 0)]
    for speedup in range(10, 101, 10):
        for location, gain in curves.items():
            steps += [(location, speedup, gain(speedup / 100)), ("any", 0, 0)]
    return [
        experiment(location, speedup, pace(index) * (1 - gain))
        for index, (location, speedup, gain) in enumerate(steps)
    ]


class ReportTest(CommandTest):
    def save(self, *runs, name="e", **members):
        records = [{"experiments": run, **members} for run in runs]
        for time, each in enumerate(each for run in runs for each in run):
            each.setdefault("start_time", time)
        self.write(f"out/{name}.coz", "")
        self.write(f"out/{name}.json", json.dumps({"rocprofsys": {"causal": {"records": records}}}))

    def report(self, status=0, path="out"):
        return self.run_command(tool("profcore-causal"), "--report", path, status=status)

    def gain(self, location, speedup):
        with open(self.folder / "out/e.csv", newline="") as table:
            rows = {(row["location"], row["speedup"]): row for row in csv.DictReader(table)}
        return float(rows[location, str(speedup)]["gain"])


class Predictions(ReportTest):
    def test_the_records_of_release_1_0_give_the_curves_that_it_gave(self):
        frozen = SOURCE / "tests/libprofcore/frozen/1.0.0/causal"
        shutil.copytree(frozen, self.folder / "out", ignore=shutil.ignore_patterns("*.csv"))
        self.report()
        curves = (self.folder / "out/experiments.csv").read_text()
        self.assertEqual(curves, (frozen / "experiments.csv").read_text())

    def test_the_table_is_ranked(self):
        curves = {"idle": lambda s: 0, "bent": lambda s: min(s, 0.4), "harmful": lambda s: -s / 10}
        self.save(series(curves))
        table = self.report().stdout
        self.assertEqual(
            table,
            'Throughput of "unit": experiments 30, baselines 31\n'
            "Time saved, with 95% confidence, if the code took less time by:\n\n"
            "     25%              50%             100%          Experiments  Code\n"
            "   25.0% +/- 0.0    40.0% +/- 0.0    40.0% +/- 0.0           10  bent\n"
            "    0.0% +/- 0.0     0.0% +/- 0.0     0.0% +/- 0.0           10  idle\n"
            "   -2.5% +/- 0.0    -5.0% +/- 0.0   -10.0% +/- 0.0           10  harmful\n",
        )
        self.assertEqual((self.folder / "out/e.txt").read_text(), table)

    def test_the_columns_are_round_speedups(self):
        self.save([experiment("f", speedup, 1) for speedup in (0, 5, 10, 60, 95)])
        self.assertRegex(self.report().stdout, r"\n +25% +50% +95% ")

    def test_drift_cancels(self):
        self.save(series({"f": lambda s: s / 2}, pace=lambda index: 1 + index / 10))
        self.report()
        self.assertAlmostEqual(self.gain("f", 60), 30, delta=0.3)

    def test_a_run_is_judged_by_its_own_baselines(self):
        runs = [[experiment("f", 0, pace), experiment("f", 50, 0.8 * pace)] for pace in (1, 9, 3)]
        self.save(*runs)
        self.report()
        self.assertEqual(self.gain("f", 50), 20)

    def test_a_run_without_baselines_borrows_them(self):
        self.save([experiment("g", 0, 2)], [experiment("f", 50, 1.5)])
        self.assertIn("Too little data to trust: run for longer", self.report().stdout)
        self.assertEqual(self.gain("f", 50), 25)

    def test_code_of_one_phase_gains_only_in_that_phase(self):
        after_its_phase = {**experiment("f", 50, 3), "selected": 0}
        run = [experiment("f", 0, 1), experiment("f", 50, 0.6), after_its_phase]
        self.save(run, runtime=400, samples=[{"location": "f", "active_time": 100}])
        self.report()
        self.assertEqual(self.gain("f", 50), 10)

    def test_latency_follows_the_requests_in_flight(self):
        unchanged = experiment("f", 0, 1, departure=100, in_flight=4.0)
        self.save([unchanged, experiment("f", 50, 1, departure=100, in_flight=3.0)])
        self.assertIn('Latency of "unit"', self.report().stdout)
        self.assertEqual(self.gain("f", 50), 25)

    def test_a_fluke_does_not_come_first(self):
        self.save([*series({"sure": lambda s: s / 5}), experiment("fluke", 50, 0.5)])
        self.assertRegex(self.report().stdout, r"sure\n.*50.0% \+/- \?.*fluke\n")

    def test_what_is_missing_is_named(self):
        self.save([experiment("f", 50, 1)])
        self.assertIn("with 0 among the speed-ups", self.report().stdout)
        self.save([experiment("f", 0, 1)])
        self.assertIn("only baselines so far", self.report().stdout)


class Files(ReportTest):
    def test_names_stay_text(self):
        name = '=f<a&b>("x", \x1b[1m]]>' + "é" * 40
        self.save(series({name: lambda s: s / 2, "g": lambda s: 0}))
        self.assertNotIn("\x1b", self.report().stdout)
        plot = ElementTree.parse(self.folder / "out/e.svg")
        titles = [title.text for title in plot.iterfind(".//{*}g/{*}title")]
        self.assertEqual(titles, [name.replace("\x1b", "\ufffd"), "g"])
        self.assertEqual(len(plot.findall(".//{*}circle")), 20)
        self.assertEqual(self.gain("'" + name, 100), 50)

    def test_an_experiment_off_the_scale_is_drawn_as_such(self):
        self.save([*series({"f": lambda s: s / 2}), experiment("f", 50, 3)])
        self.report()
        dots = ElementTree.parse(self.folder / "out/e.svg").findall(".//{*}circle")
        self.assertCountEqual([dot.get("class") for dot in dots], [None] * 10 + ["beyond"])

    def test_the_files_of_ranks_are_one_profile_and_other_names_are_not(self):
        self.save([experiment("f", 0, 1)], name="e-0", profile="e")
        self.save([experiment("f", 50, 0.5)], name="e-1", profile="e")
        self.save([experiment("f", 50, 9)], name="e-2", profile="e-2")
        self.write("out/metadata.json", "{}")
        self.report()
        self.assertEqual(self.gain("f", 50), 50)
        plots = {path.name for path in self.folder.glob("out/*.svg")}
        self.assertEqual(plots, {"e.svg", "e-2.svg"})

    def test_no_results(self):
        self.assertIn("can't read out: No such file", self.report(status=1).stderr)
        self.assertIn("no causal results in .", self.report(status=1, path=".").stderr)

    def test_a_damaged_file_is_named_with_its_line(self):
        self.save([])
        self.write("out/e.json", '{"rocprofsys":\n\n{"causal" 1')
        self.assertIn("e.json:3: ", self.report(status=1).stderr)

    def test_a_later_format_is_refused(self):
        self.save([], format_version=2)
        self.assertIn("e.json: run 1 has format_version 2", self.report(status=1).stderr)

    def test_malformed_experiments_are_counted_and_left_out(self):
        good = [experiment("f", 0, 1), experiment("f", 50, 0.5)]
        self.save([*good, {}, experiment("f", 500, 1), experiment("f", 5, -1), experiment(3, 5, 1)])
        self.assertIn("left out 4 experiments", self.report().stderr)
        self.assertEqual(self.gain("f", 50), 50)


if __name__ == "__main__":
    unittest.main()
