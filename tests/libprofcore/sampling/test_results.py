"""Which files a run writes, what they are called, and what they hold."""

import re
import time
import unittest
import xml.etree.ElementTree as xml

from profiles import RUN, SUBJECT, ProfileTest

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = "a<b>&c;d]]>'e"


class Names(ProfileTest):
    def written(self, *options, **rest):
        before = set(self.folder.rglob("*"))
        self.done = self.launch(*options, "--", SUBJECT, "say=1", **rest)
        new = [path for path in set(self.folder.rglob("*")) - before if path.is_file()]
        return sorted(str(path.relative_to(self.folder)) for path in new)

    def summary_name(self, *options, **rest):
        (name,) = [name for name in self.written(*options, **rest) if name.endswith(".txt")]
        return name

    def test_the_defaults(self):
        names = [re.sub(r"\d+", "N", name) for name in self.written()]
        files = ["metadata-N.json", "perfetto-trace-N.json", "sampling-cputime-N.folded"]
        files += ["sampling-cputime-N.svg", "summary-N.txt"]
        self.assertEqual(names, ["rocprofsys-subject-output/N-N-N_N.N/" + name for name in files])
        self.assertRegex(
            self.done.stderr, r"results are in rocprofsys-subject-output/.*/\n  summary-"
        )

    def test_path_prefix_time_and_pid(self):
        plain = ["--no-time-output", "--no-use-pid"]
        self.assertEqual(self.summary_name(*plain, "-o", "a/b", "run"), "a/b/run-summary.txt")
        self.assertEqual(self.summary_name(*plain, "-o", "c", "d/e_"), "c/d/e_summary.txt")
        self.assertEqual(self.summary_name(*plain, "-o", "é ö"), "é ö/summary.txt")
        timed = self.summary_name("--no-use-pid", "-o", "f", "--time-format=at%C")
        self.assertEqual(timed, f"f/at{time.strftime('%C')}/summary.txt")
        once = self.summary_name("--no-use-pid", "-o", "g%launch_time%", "--time-format=at%C")
        self.assertEqual(once, f"gat{time.strftime('%C')}/summary.txt")

    def test_placeholders(self):
        path = "%tag%_%arg1%_%env{SITE}%_%cfg{ROCPROFSYS_SAMPLING_TIDS}%_%pid%"
        name = self.summary_name("--no-time-output", "-t", "0", "2", "-o", path, env={"SITE": "x"})
        self.assertRegex(name, r"^subject_say=1_x_0-2_(\d+)/summary-\1\.txt$")

    def test_a_rank_stands_for_the_pid(self):
        name = self.summary_name("--no-time-output", "-o", "r", env={"SLURM_PROCID": "3"})
        self.assertEqual(name, "r/summary-3.txt")

    def test_a_rank_spares_an_earlier_run_with_the_same_time(self):
        for _ in range(2):
            self.launch("-o", "out", "--time-format=now", "true", env={"SLURM_PROCID": "0"})
        names = {path.name for path in self.folder.glob("out/now/summary*")}
        self.assertEqual(names, {"summary-0.txt", "summary-0.2.txt"})

    def test_the_metadata_has_the_size_of_the_job(self):
        for env, size in (
            ({}, None),
            ({"PMI_RANK": "2"}, None),
            ({"PMI_RANK": "2", "PMI_SIZE": "5"}, 5),
        ):
            self.profile("", "", env=env)
            self.assertEqual(self.metadata()["info"]["job_size"], size)

    def test_the_files_have_a_format_version(self):
        self.profile("", "")
        self.assertEqual(self.metadata()["info"]["format_version"], 1)
        self.assertIn('"otherData":{"format_version":1}', self.result("perfetto*").read_text())

    def test_the_timelines_name(self):
        plain = ["--no-time-output", "--no-use-pid", "-o", "o", "p"]
        self.assertIn("o/p-mine.json", self.written(*plain, "--trace-file", "mine.proto"))
        self.assertIn("else/where.json", self.written(*plain, "--trace-file", "else/where"))

    def test_the_switches_for_each_kind(self):
        self.assertFalse([name for name in self.written("--no-text-output") if ".txt" in name])
        self.assertEqual(self.done.stdout, "1\n")
        self.assertEqual(self.written("--no-file-output", "--cout-output"), [])
        self.assertRegex(self.done.stdout, r"^1\nCommand: .*subject say=1\n")
        for option in ("--profile", "--trace=false"):
            self.assertFalse([name for name in self.written(option) if "trace" in name])

    def test_tmpdir_holds_the_samples_meanwhile(self):
        done = self.launch("--tmpdir=spool", "--no-file-output", "ls", "spool")
        self.assertRegex(done.stdout, r"^profcore-\w{6}\n$")
        self.assertEqual(list((self.folder / "spool").iterdir()), [])

    def test_a_folder_that_cant_be_made_stops_the_run(self):
        self.write("file", "")
        done = self.launch("-o", "file/out", "--", SUBJECT, "say=1", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("Not a directory; choose another folder", done.stderr)
        self.assertIn("Not a directory", self.launch("--tmpdir=file", "true", status=1).stderr)

    def test_several_processes_are_ranked_and_the_busiest_is_listed(self):
        done = self.profile("", "first=0.02 fork=0.2")
        child, parent = re.findall(r"samples in (\d+), subject", done.stderr)
        self.assertIn(f"summary-{child}.txt", done.stderr)
        self.assertNotIn(f"summary-{parent}.txt", done.stderr)
        self.assertIn(f"in process {child}, subject", self.result(f"*-{child}.svg").read_text())

    def test_samples_that_cover_little_of_the_run_are_named(self):
        steps = "first=0.5 nap=2 second=0.1"
        self.assertRegex(self.profile("-w 2.4", steps).stderr, "cover only.*--wait")
        self.assertNotIn("cover only", self.profile("", "first=0.6").stderr)

    def test_a_scripts_idle_commands_get_no_files(self):
        script = self.write("job", f"env true; env true; {SUBJECT} first=0.1; exit 0")
        self.profile("-f 10", str(script), "sh")
        self.assert_between(len(self.results("summary*")), 1, 3)


class Contents(ProfileTest):
    def test_the_summary_ranks_the_functions(self):
        self.profile("", "second=0.05 recurse=5 first=0.1")
        rows = re.findall(r"([\d.]+)% +([\d.]+)% +(\d+)  (\w+)  \(subject\)", self.summary())
        self.assertEqual([row[3] for row in rows[:2]], ["first", "second"])
        stacks = self.stacks()
        own = sum(weight for stack, weight in stacks.items() if stack[-1] == "first")
        self.assertEqual(int(rows[0][2]), own)
        self.assertAlmostEqual(float(rows[0][0]), 100 * own / stacks.total(), delta=0.06)
        self.assertIn(f"{stacks.total()} samples of CPU time at 300 Hz", self.summary())

    def frames(self):
        root = xml.parse(self.result("*.svg")).getroot()
        return {
            group.findtext(SVG + "title").split("\n")[0]: group.find(SVG + "rect").attrib
            for group in root.find(SVG + "g")
        }

    def test_the_flame_graph_is_to_scale_and_self_contained(self):
        self.profile("", "first=0.15 second=0.05")
        frames = self.frames()
        share = float(frames["first"]["width"]) / float(frames["all"]["width"])
        self.assertAlmostEqual(share, self.weight("first") / self.stacks().total(), places=3)
        self.assertLess(float(frames["first"]["y"]), float(frames["main"]["y"]))
        first_end = float(frames["first"]["x"]) + float(frames["first"]["width"])
        self.assertGreaterEqual(float(frames["second"]["x"]), first_end - 0.02)
        links = re.findall(r"\w+://[^\"]*|href|src=", self.result("*.svg").read_text())
        self.assertEqual(links, ["http://www.w3.org/2000/svg"])

    def test_names_stay_text(self):
        words = self.command("", "awkward=0.1")
        self.run_command(*words, "say=1</text><script>\x1b[2J\udcff'")
        self.assertIn(AWKWARD, self.frames())
        self.assertEqual(len(xml.parse(self.result("*.svg")).findall(f".//{SVG}script")), 1)
        self.assertIn(AWKWARD, {event["name"] for event in self.events("B")})
        self.assertTrue(self.weight(AWKWARD.replace(";", ":")))
        self.assertIn("'say=1</text><script>\ufffd[2J\ufffd'\\'''\n", self.summary())
        self.assertTrue(self.metadata()["info"]["command"][-1].endswith("\x1b[2J\ufffd'"))

    def test_the_metadata_has_the_origins_and_repeats_the_run(self):
        self.write("run.cfg", "\nsampling_freq = 123.1\nsampling_tids = 0-3\n")
        self.profile("-c run.cfg --realtime", "say=1 exit=3", status=3)
        first = self.metadata()
        self.assertEqual(first["info"]["exit_status"], 3)
        sources = {name[11:]: entry["source"] for name, entry in first["settings"].items()}
        self.assertEqual(sources["SAMPLING_FREQ"]["line"], 2)
        self.assertEqual(sources["SAMPLING_REALTIME"]["layer"], "argv")
        self.assertEqual(sources["SAMPLING_DELAY"]["layer"], "env")
        record = self.result("metadata*").rename(self.folder / "record.json")
        (self.folder / "run.cfg").unlink()
        nothing = {"ROCPROFSYS_SAMPLING_DELAY": None}
        done = self.run_command(RUN, "--config", record, SUBJECT, "nap=0.05", env=nothing)
        self.assertNotIn("warning", done.stderr)
        differences = [
            name
            for name, entry in self.metadata()["settings"].items()
            if entry["value"] != first["settings"][name]["value"]
        ]
        self.assertEqual(differences, ["ROCPROFSYS_CONFIG_FILE"])

    def test_a_repeated_run_can_be_given_another_frequency(self):
        self.profile("", "say=1")
        self.profile(f"-c {self.result('metadata*')} -f 50", "say=1")
        self.assertEqual(self.metadata()["info"]["timers"][0]["period"], 20_000_000)


if __name__ == "__main__":
    unittest.main()
