"""The level of the log, its file, and the filters by MPI rank."""

import unittest

from profiles import ProfileTest

# One message of each kind; the first warning comes from the load of the settings.
SIGNS = {
    "detail": "profiling process",
    "info": "results are in",
    "old name": "is deprecated",
    "warning": "use_kokkosp",
}
WARNED = "--use-perfetto --use-kokkosp"
WARNINGS = {"old name", "warning"}


def kinds_in(text):
    return {kind for kind, sign in SIGNS.items() if sign in text}


def as_rank(rank):
    return {"OMPI_COMM_WORLD_RANK": str(rank), "OMPI_COMM_WORLD_SIZE": "4"}


class Levels(ProfileTest):
    def kinds(self, options):
        return kinds_in(self.profile(f"{WARNED} {options}", "first=0.02").stderr)

    def test_each_level(self):
        wanted = {
            "trace": set(SIGNS),
            "debug": set(SIGNS),
            "info": {"info", *WARNINGS},
            "warning": WARNINGS,
            "error": set(),
            "critical": set(),
            "off": set(),
        }
        self.assertEqual({level: self.kinds(f"--log-level={level}") for level in wanted}, wanted)

    def test_any_level_but_info_overrides_verbose(self):
        self.assertEqual(self.kinds("--log-level=info -v 1"), set(SIGNS))
        self.assertEqual(self.kinds("--log-level=info -v -1"), set())
        self.assertEqual(self.kinds("--log-level=warning -v 1"), WARNINGS)
        self.assertEqual(self.kinds("--log-level=debug -v -1"), set(SIGNS))

    def test_off_hides_errors_but_for_those_in_the_settings(self):
        self.assertIn("absent", self.launch("--log-level=error", "./absent", status=127).stderr)
        self.assertEqual(self.launch("--log-level=off", "./absent", status=127).stderr, "")
        done = self.launch("--log-level=off", "--sampling-freq=many", "true", status=1)
        self.assertIn('"many"', done.stderr)


class LogFile(ProfileTest):
    def test_it_gets_what_is_shown_and_each_run_adds_to_it(self):
        for runs in (1, 2):
            done = self.profile(f"{WARNED} -v 1 --log-file logs/run.txt", "first=0.02")
            text = (self.folder / "logs/run.txt").read_text()
            self.assertEqual((kinds_in(text), kinds_in(done.stderr)), (set(SIGNS), set(SIGNS)))
            self.assertEqual(text.count("results are in"), runs)
        self.assertRegex(text, r"(?m)^\d{10}\.\d{3} \d+ profcore-run: warning: no effect")

    def test_placeholders_stand_for_the_program(self):
        self.profile(f"{WARNED} --log-file %tag%-%rank%.log", "first=0.02", env=as_rank(2))
        self.assertEqual([path.name for path in self.folder.glob("*.log")], ["subject-2.log"])

    def test_one_that_cannot_be_written_is_named_and_the_run_goes_on(self):
        (self.folder / "taken").mkdir()
        done = self.profile("--log-file taken", "first=0.05")
        self.assertEqual(done.stderr.count("can't add to the log file"), 1, done.stderr)
        self.assertTrue(self.weight("first"))


class RankFilters(ProfileTest):
    def has_results(self, options, env):
        self.profile(options, "first=0.02", env=env)
        return bool(self.results("summary*"))

    def test_only_the_chosen_ranks_write_results(self):
        wrote = [self.has_results("--rank-filter-output=0,2-3", as_rank(n)) for n in range(4)]
        self.assertEqual(wrote, [True, False, True, True])

    def test_a_rank_that_is_left_out_runs_in_silence_and_leaves_nothing(self):
        done = self.launch("--rank-filter-output=0", "sh", "-c", "echo ran", env=as_rank(1))
        self.assertEqual((done.stdout, done.stderr), ("ran\n", ""))
        self.assertEqual(list(self.folder.glob("rocprofsys-*")), [])

    def test_only_none_leaves_out_a_process_with_no_rank(self):
        self.assertTrue(self.has_results("--rank-filter-output=3", {}))
        self.assertFalse(self.has_results("--rank-filter-output=none", {}))

    def test_only_the_chosen_ranks_speak_but_any_shows_errors(self):
        for rank, wanted in enumerate([set(), {"info", *WARNINGS}, {"info", *WARNINGS}]):
            done = self.profile(f"{WARNED} --rank-filter-logs=1-2", "first=0.02", env=as_rank(rank))
            self.assertEqual(kinds_in(done.stderr), wanted)
            self.assertTrue(self.results("summary*"))
        done = self.launch("--rank-filter-logs=1", "./absent", env=as_rank(0), status=127)
        self.assertIn("absent", done.stderr)

    def test_a_variable_of_the_users_gives_the_rank(self):
        options = "--rank-filter-id=TASK --rank-filter-output=7"
        self.assertFalse(self.has_results(options, {"TASK": "6"}))
        self.assertTrue(self.has_results(options, {"TASK": "7", **as_rank(1)}))
        self.assertEqual(self.result("summary*").name, "summary-7.txt")
        done = self.profile(options, "first=0.02", env={"TASK": "seven"})
        self.assertIn('names TASK, but its value "seven" is not a rank', done.stderr)


if __name__ == "__main__":
    unittest.main()
