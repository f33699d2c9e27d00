"""The table, its filters and CSV."""

import csv
import io
import unicodedata
import unittest

from avail import AvailTest

MARK, UNMARK = "\x1b[01;04;36;40m", "\x1b[0m"


def columns(line):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line)


class Table(AvailTest):
    def test_is_sorted_aligned_and_shows_the_effective_values(self):
        self.assertEqual(
            self.output("-c", "heat", "--", "--ramp=60", env={"KILN_FIRING": "glost"}),
            "ENVIRONMENT VARIABLE  VALUE\n"
            "KILN_ELEMENTS         all\n"
            "KILN_PEAK             1220\n"
            "KILN_RAMP             60\n"
            "KILN_RAMP_DOWN        60\n",
        )

    def test_flags_choose_the_columns(self):
        every = "VALUE|DATA TYPE|DESCRIPTION|CATEGORIES"
        for flags, titles in {
            "-S": "VALUE",
            "-b": "",
            "-v": "VALUE|DATA TYPE",
            "-bd": "DESCRIPTION",
            "-c": "VALUE|CATEGORIES",
            "-a": every,
            "--value --description --categories": every,
        }.items():
            with self.subTest(flags):
                header = self.output(*flags.split()).splitlines()[0]
                found = [title.strip() for title in header.split("  ") if title.strip()]
                self.assertEqual("|".join(found[1:]), titles)

    def test_is_never_cut_when_piped(self):
        label = "x" * 500
        self.assertIn(label, self.output("-a", env={"KILN_LABEL": label, "COLUMNS": "40"}))

    def test_fits_any_terminal_and_keeps_the_names_and_every_word_of_help(self):
        env = {"KILN_LABEL": "東京" * 100}
        help_words = self.settings()["peak"]["help"].split()
        for width in (40, 57, 80, 120, 200):
            for flags in ("-S", "-d", "-a", "-vc"):
                with self.subTest(width=width, flags=flags):
                    shown = self.on_terminal(width, flags, env=env)
                    self.assertLessEqual(max(map(columns, shown.splitlines())), width)
                    self.assertNotRegex(shown, r" \n")
                    self.assertRegex(shown, r"KILN_LABEL +[東京]+\.\.\.")
                    self.assertIn("KILN_VENT_BUFFER ", shown)
                    if flags in ("-d", "-a"):
                        self.assertLessEqual(set(help_words), set(shown.split()))

    def test_wide_characters_keep_the_columns_aligned(self):
        lines = self.output("-v", "-r", "LABEL", "LOG", env={"KILN_LABEL": "東京"}).splitlines()
        self.assertEqual([columns(line[: line.rindex("  ")]) for line in lines], [30] * 3)

    def test_a_description_goes_below_its_row_when_there_is_no_room_beside_it(self):
        self.assertEqual(
            self.output("-d", "-W", "50", "-r", "PEAK"),
            "ENVIRONMENT VARIABLE  VALUE\n"
            "    DESCRIPTION\n\n"
            "KILN_PEAK             1000\n"
            "    The highest temperature, in degrees Celsius.\n"
            "    The controller climbs to it at the set rate,\n"
            "    holds it, and then lets the kiln cool by\n"
            "    itself.\n",
        )

    def test_widths_can_be_given(self):
        env = {"KILN_LABEL": "x" * 100}
        self.assertIn("KILN_LABEL  xxxxxxx...\n", self.output("-w", "10", env=env))
        self.assertEqual(max(map(len, self.output("-W60", env=env).splitlines())), 60)
        self.assertEqual(max(map(len, self.output("-W", "1", env=env).splitlines())), 40)
        self.assertIn("x" * 100, self.on_terminal(50, "-W", "0", env=env))

    def test_matches_are_highlighted_without_moving_a_column(self):
        shown = self.output("-p", "-v", "-r", "RAMP", "5")
        self.assertIn(f"KILN_{MARK}RAMP{UNMARK}_DOWN", shown)
        self.assertIn(f"1{MARK}5{UNMARK}0", shown)
        plain = shown.replace(MARK, "").replace(UNMARK, "")
        self.assertEqual(plain, self.output("-v", "-r", "RAMP", "5"))


class Filters(AvailTest):
    def test_advanced_settings_show_when_asked_for_or_set(self):
        for flags in ([], ["-a"], ["-c"], ["-r", "SERIAL"]):
            self.assertNotIn("serial", self.rows(*flags))
        for flags in (["--advanced"], ["-c", "hardware"], ["-c", "advanced"], ["--", "--serial=0"]):
            self.assertIn("serial", self.rows(*flags))

    def test_categories_are_alternatives_in_any_spelling(self):
        found = self.rows("-c", "FIRING", "settings::Ventilation")
        self.assertEqual(found, ["firing", "hold", "peak", "vent_buffer"])

    def test_patterns(self):
        for flags, expected in {
            "-r RAMP": "ramp ramp_down",
            "-r ramp_ ^vent-b": "ramp_down vent_buffer",
            "-r RAMP ~down": "ramp",
            "-r Ramp": "",
            "-i -r Ramp": "ramp ramp_down",
            "-r ^KILN_(LOG|HOLD)$ PEAK": "hold log peak",
            "-r RAMP ~DOWN": "ramp",
            "-r ~KILN": "workshop_code",
            "-r RAMP PEAK ~^150$": "peak",
            "-r bisque": "firing",
            "-b -r bisque": "",
            "-d -r thermo --advanced": "probes",
            "-R ^firing,.heat$": "peak",
            "-R heat ~firing": "elements ramp ramp_down",
            "-R heat -r P$": "ramp",
            "-c firing -r O": "hold",
            "ventilation HOLD": "hold vent_buffer",
        }.items():
            with self.subTest(flags):
                self.assertEqual(self.rows(*flags.split()), expected.split())

    def test_says_why_the_table_is_empty(self):
        for flags, note in {
            "zinc": "nothing matches",
            "-c heat -r label": "nothing matches",
            "-r serial": "--advanced shows 1 more",
        }.items():
            with self.subTest(flags):
                self.assertEqual(self.rows(*flags.split()), [])
                said = self.avail(*flags.split()).stderr
                self.assertEqual(said, f"settings-avail: note: {note}\n")
        self.assertEqual(self.avail("--changed").stderr + self.avail("peak").stderr, "")

    def test_available_hides_inactive_settings(self):
        self.assertIn("vent_buffer", self.rows("-A"))
        self.assertIn("vent_buffer", self.rows("--", "--no-vent"))
        self.assertEqual(self.rows("-A", "VENT", "--", "--no-vent"), ["vent"])

    def test_changed_is_judged_before_fallbacks(self):
        env = {"KILN_FIRING": "glaze", "KILN_RAMP": "60", "KILN_HOLD": "600", "KILN_SERIAL": "7"}
        self.assertEqual(self.rows("--changed", env=env), ["firing", "peak", "ramp", "serial"])

    def test_filters_apply_to_the_other_answers(self):
        self.assertEqual(set(self.settings("-c", "firing")), {"firing", "peak", "hold"})
        self.assertEqual(self.output("--list-settings", "-r", "^ramp"), "ramp\nramp_down\n")
        self.assertEqual(self.output("--list-categories", "-r", "PEAK"), "firing\nheat\n")


class Csv(AvailTest):
    def test_a_separator_follows_every_cell(self):
        self.assertEqual(
            self.output("--csv", "-c", "-r", "PEAK"),
            'ENVIRONMENT VARIABLE,VALUE,CATEGORIES,\nKILN_PEAK,1000,"firing, heat",\n',
        )

    def test_a_reader_gets_each_value_back_uncut(self):
        label = 'a "b", c;\nd|e\t' + "x" * 200
        for separator in ",;|\t":
            with self.subTest(separator):
                flags = ["--csv-separator", separator, "-w", "10"]
                text = self.output(*flags, env={"KILN_LABEL": label})
                rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
                self.assertIn(["KILN_LABEL", label, ""], rows)
                self.assertEqual({len(row) for row in rows}, {3})

    def test_a_formula_is_disarmed_and_a_negative_number_is_not(self):
        for label in ("=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-5", "-1e3"):
            with self.subTest(label):
                text = self.output("--csv", "-r", "LABEL", env={"KILN_LABEL": label})
                cell = list(csv.reader(io.StringIO(text)))[1][1]
                self.assertEqual(cell, label if label in ("-5", "-1e3") else "'" + label)


if __name__ == "__main__":
    unittest.main()
