"""profcore-run --merge, mostly on stored results whose right answers are known."""

import json
import re
import shutil
import unittest
import xml.etree.ElementTree as xml

from commands import SOURCE
from profiles import ProfileTest, read_stacks

EVEN = {"main;assemble": 100, "main;solve;dot": 200, "main;MPI_Barrier;poll": 200}
SLOW = {"main;assemble": 100, "main;solve;dot": 400}


class MergeTest(ProfileTest):
    def store(self, rank, stacks, stem="job/", suffix=None, hertz=100, settings=None, **more):
        suffix = f"-{rank}" if suffix is None else suffix
        timer = {"name": "cputime", "counts": "CPU time", "unit": "ns"}
        timer.update(period=10**9 // hertz, samples=sum(stacks.values()))
        info = {"format_version": 1, "profcore_version": "1.0.0", "command": ["./app", "a b"]}
        info.update({"rank": rank, "timers": [timer], **more})
        source = {"layer": "argv", "file": None, "line": None}
        record = {
            f"ROCPROFSYS_{name.upper()}": {"value": value, "source": source}
            for name, value in (settings or {}).items()
        }
        metadata = {"rocprofiler-systems": {"metadata": {"info": info, "settings": record}}}
        self.write(f"{stem}metadata{suffix}.json", json.dumps(metadata))
        lines = "".join(f"{stack} {count}\n" for stack, count in stacks.items())
        return self.write(f"{stem}sampling-cputime{suffix}.folded", lines)

    def merge(self, *words, **options):
        done = self.launch("--merge", *(words or ["job"]), **options)
        self.text, self.messages = done.stdout, done.stderr

    def row(self, name, table="function"):
        """The least, the mean, the most, and the rank that has the most."""
        rows = self.text.split(f"  {table}\n")[1].split("\n\n")[0]
        found = re.search(
            rf"% +([\d.]+) +([\d.]+) +([\d.]+)  (\d+) +{re.escape(name)}\n", rows + "\n"
        )
        return tuple(map(float, found.groups()))


class Answers(MergeTest):
    def test_the_spread_of_each_function_and_call(self):
        for rank in range(4):
            self.store(rank, SLOW if rank == 2 else EVEN)
        self.merge()
        self.assertIn("Command: ./app 'a b'\nMerged: 4 ranks, from 0 to 3\n", self.text)
        self.assertEqual(self.row("dot"), (2, 2.5, 4, 2))
        self.assertEqual(self.row("poll"), (0, 1.5, 2, 0))
        self.assertEqual(self.row("MPI_Barrier > poll", "calls"), (0, 1.5, 2, 0))
        self.assertEqual(self.row("main", "calls"), (5, 5, 5, 0))
        self.assertIn("stands out is 2, with 4.00 s in dot; the others have 2.00 on", self.text)
        self.assertEqual((self.folder / "job/merged-summary.txt").read_text(), self.text)
        stacks = read_stacks(self.folder / "job/merged-cputime.folded")
        self.assertEqual((stacks["main", "solve", "dot"], stacks.total()), (1000, 2000))

    def test_a_rank_that_waits_for_the_slow_one_does_not_stand_out(self):
        self.store(0, {**EVEN, "main;MPI_Barrier;poll": 300})
        self.store(1, SLOW)
        self.merge()
        self.assertIn("stands out is 1,", self.text)

    def test_work_that_is_spread_over_callees_is_named_by_its_caller(self):
        for rank in range(3):
            leaves = {f"main;solve;solve;leaf{n}": 20 * (1 + (rank == 1)) for n in range(30)}
            self.store(rank, {**leaves, "main;assemble": 100})
        self.merge()
        self.assertIn("stands out is 1, with 12.00 s in solve;", self.text)

    def test_noise_is_no_outlier(self):
        for rank, count in enumerate((10, 12, 20)):
            self.store(rank, {"main;solve": count})
        self.merge()
        self.assertIn("No rank stands out.", self.text)

    def test_ranks_at_different_rates_count_by_their_time(self):
        self.store(0, {"main;solve": 100})
        self.store(1, {"main;solve": 1000}, hertz=1000)
        self.merge()
        self.assertEqual(self.row("solve")[:3], (1, 1, 1))

    def test_a_coarse_first_rank_does_not_hide_the_others_detail(self):
        self.store(0, {"main;solve": 3}, hertz=10)
        self.store(1, {"main;solve": 300, "main;brief": 10}, hertz=1000)
        self.store(2, {"main;solve": 600}, hertz=1000)
        self.merge()
        self.assertIn("stands out is 2, with 0.60 s in solve;", self.text)
        self.assertEqual(self.row("brief"), (0, 0, 0.01, 1))

    def test_the_noise_of_a_coarse_rank_is_no_outlier(self):
        self.store(0, {"main;solve": 300}, hertz=1000)
        self.store(1, {"main;solve": 4}, hertz=10)
        self.merge()
        self.assertIn("No rank stands out.", self.text)

    def test_a_second_slow_rank_is_mentioned(self):
        for rank, stacks in enumerate((SLOW, EVEN, EVEN, EVEN)):
            self.store(rank, stacks)
        self.merge()
        self.assertNotIn("not the only one", self.text)
        self.store(1, SLOW)
        self.merge()
        self.assertIn("not the only one", self.text)

    def test_the_ranks_warnings_are_gathered(self):
        for rank in range(3):
            self.store(rank, EVEN, warnings=[f"only {rank + 5} s"], exit_status=int(rank == 1))
        self.merge()
        self.assertIn("Warning: rank 0 and 2 more: only 5 s\n", self.text)
        self.assertIn("Warning: rank 1: the program failed or was killed\n", self.text)

    def test_settings_that_differ(self):
        for rank in range(3):
            self.store(rank, EVEN, settings={"sampling_freq": 100, "max_depth": 9})
        self.merge()
        self.assertNotIn("settings", self.text)
        self.store(1, EVEN, settings={"sampling_freq": 100, "max_depth": 77})
        self.merge()
        self.assertRegex(self.text, r"(?is)The settings differ:.*max_depth.*77.*metadata-1\.json")
        self.assertNotIn("sampling_freq", self.text.lower())

    def test_names_stay_text(self):
        name = "a<b>&]]>\x1b[2J 5"
        self.store(0, {f"main;{name}_[i]": 5}, warnings=["\x1b[2J"], command=["</text>"])
        self.merge()
        self.assertNotIn("\x1b", self.text)
        self.assertEqual(self.row(name.replace("\x1b", "\ufffd") + " (inlined)")[2], 0.05)
        titles = [each.text for each in xml.parse(self.folder / "job/merged-cputime.svg").iter()]
        self.assertIn(name.replace("\x1b", "\ufffd") + "\n100.00%, 5 samples, inlined", titles)

    def test_it_stays_within_two_screens(self):
        for rank in range(20):
            stacks = {f"main;f{n};g{rank}": 100 for n in range(50)}
            self.store(rank, stacks, warnings=["x" * rank], settings={"max_depth": rank + 1})
        self.merge()
        self.assert_between(len(self.text.splitlines()), 60, 100)


class Inputs(MergeTest):
    def test_several_folders_prefixes_and_another_place_for_the_results(self):
        self.store(0, EVEN, stem="a/deep/metadata-")
        self.store(1, EVEN, stem="b%r/", suffix="")
        self.write("a/their-metadata.json", "{}")
        self.merge("b%r", "a")
        self.assertTrue((self.folder / "b%r/merged-cputime.svg").exists())
        self.merge("a", "--merge", "b%r", "-o", "else", "--output-prefix=mine")
        self.assertIn("2 ranks", (self.folder / "else/mine-merged-summary.txt").read_text())

    def test_two_jobs_in_one_folder_are_told_apart_by_their_files(self):
        for rank in range(2):
            self.store(rank, EVEN)
            self.store(rank, SLOW, suffix=f"-{rank}.2")
        self.merge(status=1)
        self.assertIn("rank 0 has results in both job/metadata-0.2.json and job/", self.messages)
        self.merge("job/metadata-0.2.json", "job/metadata-1.2.json")
        self.assertEqual(self.row("dot")[:3], (4, 4, 4))
        self.assertTrue((self.folder / "job/merged-summary.txt").exists())

    def test_jobs_of_two_sizes_are_refused(self):
        for rank, size in enumerate((2, 2, 4, 4)):
            self.store(rank, EVEN, job_size=size)
        self.merge(status=1)
        self.assertRegex(self.messages, "0.json is of a job of 2 ranks, and .*2.json of a job of 4")
        self.assertEqual(self.text, "")

    def test_ranks_with_another_command_are_doubted(self):
        for rank, program in enumerate("aabb"):
            self.store(rank, EVEN, command=[program])
        self.merge()
        self.assertIn("2 ran another command than rank 0 did; the first of them is 2\n", self.text)

    def test_missing_ranks_are_named(self):
        for rank in (0, 1):
            self.store(rank, EVEN)
        self.merge()
        self.assertNotIn("Warning", self.text)
        self.store(3, EVEN, job_size=7)
        self.merge()
        self.assertIn("Warning: ranks that have no results here: 2, 4-6\n", self.text)

    def test_ranks_that_did_not_run_together_are_doubted(self):
        for rank in range(2):
            self.store(rank, EVEN, launch_time=f"2026-01-0{rank + 1}T10:00:00Z", elapsed_seconds=5)
        self.merge()
        self.assertIn("may not be of one job", self.text)

    def test_a_folder_without_results_is_named(self):
        self.write("empty/notes.txt", "")
        for folder, message in (("empty", "empty holds no results"), ("absent", "absent: No such")):
            self.merge(folder, status=1)
            self.assertIn(message, self.messages)
            self.assertEqual(self.text, "")

    def test_a_damaged_rank_is_named_and_the_rest_are_merged(self):
        self.store(0, EVEN)
        metadata = self.folder / "job/metadata-1.json"
        for damage, message in (
            (lambda path: path.write_text("main 7\n"), "cputime-1.folded is damaged: it has 7"),
            (lambda path: path.write_text("main 500\nmain -\n"), "cputime-1.folded:2: "),
            (lambda path: path.write_text("main\0 500\n"), "cputime-1.folded:1: "),
            (lambda path: path.unlink(), "cputime-1.folded: No such file"),
            (lambda _: metadata.write_text(metadata.read_text()[:50]), "job/metadata-1.json:1: "),
            (lambda _: self.store(1, SLOW, format_version=2), "later release"),
            (lambda _: self.store(1, SLOW, timers=[{"name": 5}]), "metadata-1.json is damaged"),
        ):
            damage(self.store(1, SLOW))
            self.merge(status=1)
            self.assertIn(message, self.messages)
            self.assertIn("left out: 1\n", self.text)
            self.assertEqual(self.row("dot"), (2, 2, 2, 0))

    def test_stacks_that_went_through_windows(self):
        path = self.store(0, EVEN)
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").rstrip())
        self.merge()
        self.assertEqual(self.row("poll")[1], 2)

    def test_bad_usage(self):
        self.assertIn("--merge needs", self.launch("--merge", status=2).stderr)
        self.assertIn("no command", self.launch("--merge", "a", "--", "true", status=2).stderr)

    def test_the_results_of_release_1_0(self):
        shutil.copytree(SOURCE / "tests/libprofcore/frozen/1.0.0/results", self.folder / "job")
        stored = sum(read_stacks(path).total() for path in self.folder.glob("job/*-[01].folded"))
        self.merge()
        self.assertIn("2 ranks, from 0 to 1\n", self.text)
        self.assertIn("no rank, and are left out: 1\n", self.text)
        self.assertIn(f"\n{stored} samples of CPU time at 300 Hz", self.text)
        self.assertIn("stands out is 1,", self.text)

    def test_the_processes_of_a_run_without_ranks(self):
        self.profile("-f 1000", "first=0.05 fork=0.4")
        self.merge(self.output)
        self.assertIn("Merged: 2 processes\n", self.text)
        self.assertRegex(self.text, r"The process that stands out is \d+, with 0.\d+ s in second;")


if __name__ == "__main__":
    unittest.main()
