"""--json, --get, --explain, --check, the lists, and bad usage."""

import os
import re
import unittest

from avail import AVAIL, AvailTest
from commands import SOURCE


class Json(AvailTest):
    def test_an_entry_has_every_field(self):
        self.write("a.cfg", "\nfiring = glost\n")
        self.assertEqual(
            self.settings("--config", "a.cfg")["firing"],
            {
                "name": "firing",
                "env": "KILN_FIRING",
                "type": "choice",
                "value": "glaze",
                "default": "bisque",
                "source": {"layer": "file", "file": "a.cfg", "line": 2},
                "categories": ["firing"],
                "choices": ["bisque", "glaze", "raku"],
                "help": "The kind of firing. It picks the curve.",
            },
        )

    def test_values_are_native(self):
        env = {"KILN_RAMP": "0.1", "KILN_ELEMENTS": "4,1-2", "KILN_NOTES": "a 'b c'"}
        text = self.output("--json", env=env)
        for part in ("0.1,", '"1-2,4"', '["a", "b c"]', "true", "4096", "600"):
            self.assertIn(f'"value": {part}', text)
        for serial, value in ((2**63 - 1, 2**63 - 1), (2**63, str(2**63))):
            self.assertEqual(self.values("--", f"--serial={serial}")["serial"], value)

    def test_layers(self):
        found = self.settings("--", "--firing=glaze", env={"KILN_HOLD": "1"})
        layers = [
            found[name]["source"]["layer"] for name in ("firing", "hold", "peak", "ramp_down")
        ]
        self.assertEqual(layers, ["argv", "env", "rule", "fallback"])
        self.assertEqual(found["log"]["source"], {"layer": "default", "file": None, "line": None})

    def test_a_file_name_that_is_not_utf8_still_gives_json(self):
        name = os.fsdecode(b"caf\xe9")
        self.write(f"{name}/.kilnrc.cfg", "peak = 200\n")
        source = self.settings(env={"HOME": str(self.folder / name)})["peak"]["source"]
        self.assertEqual(source["file"], f"{self.folder}/caf\ufffd/.kilnrc.cfg")

    def test_nothing_selected(self):
        self.assertEqual(self.settings("-r", "nothing"), {})


class Get(AvailTest):
    def test_prints_the_value_alone_under_any_of_its_names(self):
        for name in ("peak", "KILN_PEAK", "Top-Temperature"):
            self.assertEqual(self.output("--get", name, "--", "-p", "900"), "900\n")
        self.assertEqual(self.output("--get=notes"), "\n")

    def test_a_pipe_gets_the_bytes_and_a_terminal_gets_escapes(self):
        env = {"KILN_LABEL": "a\x1b[2J\nb"}
        self.assertEqual(self.output("--get", "label", env=env), "a\x1b[2J\nb\n")
        self.assertEqual(self.on_terminal(80, "--get", "label", env=env), "a\\x1b[2J\\nb\n")

    def test_later_files_win(self):
        self.write("1.cfg", "peak = 201\nramp = 1\n")
        self.write("2.json", '{"peak": 202}')
        values = self.values("--config", "1.cfg", "--config=2.json")
        self.assertEqual((values["peak"], values["ramp"]), (202, 1))

    def test_placeholders_expand_on_request(self):
        self.assertEqual(self.output("--get", "label"), "batch-%tag%\n")
        self.assertEqual(self.output("--get", "label", "--expand-keys"), "batch-kiln\n")
        env = {"KILN_NOTES": "%tag% %cfg{KILN_CLAYS}%", "KILN_CLAYS": "porcelain stoneware"}
        values = self.values("--expand-keys", "-t", "mugs", env=env)
        self.assertEqual(values["notes"], ["mugs", "porcelain-stoneware"])


class Explain(AvailTest):
    def test_lists_all_that_was_shadowed(self):
        self.write("a.cfg", "firing = glaze\npeak = 700\n")
        flags = ["--explain", "peak", "--config", "a.cfg", "--", "-p", "900"]
        self.assertEqual(
            self.output(*flags, env={"KILN_PEAK": "800"}),
            "peak = 900\n"
            "  The highest temperature, in degrees Celsius. The controller climbs to it at\n"
            "  the set rate, holds it, and then lets the kiln cool by itself.\n"
            "  From:     the option -p\n"
            "  Shadows:  800, from the environment variable KILN_PEAK\n"
            "            700, from the file a.cfg:2\n"
            "            1220, from a preference of the rule glaze, since firing == glaze.\n"
            "              Glazes need more heat.\n"
            "            1000, from the default\n",
        )

    def test_names_the_rule_that_forced_and_shows_its_note(self):
        words = ["--", "--firing=raku", "--hold=5"]
        done = self.avail("--explain", "hold", *words)
        self.assertIn(
            "an override by the rule raku, since firing == raku and vent is on\n", done.stdout
        )
        self.assertIn("Shadows:  5s, from the option --hold\n", done.stdout)
        self.assertIn("note:", done.stderr)
        self.assertIn("note:", self.avail("--check", *words).stderr)
        self.assertEqual(self.avail(*words).stderr, "")

    def test_a_fallback_and_an_inactive_setting(self):
        self.assertIn(
            "From:     the fallback on ramp, if this is <= 0\n  Shadows:  -1, from the default\n",
            self.output("--explain", "ramp_down"),
        )
        self.assertNotIn("Inactive", self.output("--explain", "vent_buffer"))
        self.assertIn(
            "Inactive: by the rule still_air, since vent is off\n",
            self.output("--explain", "vent_buffer", "--", "--no-vent"),
        )


class Status(AvailTest):
    def test_check_gives_only_the_verdict(self):
        good = self.avail("--check")
        self.assertEqual(good.stdout + good.stderr, "")
        bad = self.avail("--check", env={"KILN_RAMP": "400"}, status=1)
        self.assertIn("damp clay", bad.stderr)

    def test_a_bad_configuration_leaves_the_output_empty(self):
        for flags in ("-S", "--csv", "--json", "--check", "--get ramp", "--explain ramp", "-G -"):
            with self.subTest(flags):
                done = self.avail(*flags.split(), env={"KILN_PEAK": "hot"}, status=1)
                self.assertEqual(done.stdout, "")
                self.assertIn("KILN_PEAK", done.stderr)

    def test_a_bad_schema(self):
        self.write("bad.ini", "[schema]\nname = s\n[setting a]\ntype = integer\nhelp = A.\n")
        for path, place in (("bad.ini", "bad.ini:4"), ("gone.ini", "gone.ini")):
            done = self.run_command(AVAIL, "--schema", path, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(place, done.stderr)

    def test_bad_usage_says_what_is_wrong(self):
        for flags, message in {
            "--catgories": 'unknown option "--catgories"; did you mean "--categories"?',
            "-bZ": 'unknown option "-Z"; --help lists them',
            "-c haet": 'unknown category "haet"; did you mean "heat"?',
            "-c zzzzzz": 'unknown category "zzzzzz"; --list-categories lists them',
            "--get paek": 'unknown setting "paek"; did you mean "peak"?',
            "--explain cone": '"cone" is retired: give the peak in degrees',
            "--get": "--get needs NAME",
            "--get peak --get ramp": "--get can't follow --get",
            "--json=yes": "--json takes no value",
            "--csv -M": "-M can't follow --csv",
            "-r (": 'bad pattern "("',
            "-w wide": '"wide" is not a width',
            "--csv-separator=": "a CSV separator can't be empty",
            "--completion tcsh": 'the shell is bash, zsh or fish, not "tcsh"',
            "--check run.cfg": 'stray word "run.cfg"; a file to load follows --config',
            "-G a.xml": "XML is not supported",
            "-G a -F xml": 'the config format is txt or json, not "xml"',
            "-F json": "--config-format goes with --generate-config",
            "--self": "--self goes with --man or --completion",
        }.items():
            with self.subTest(flags):
                done = self.avail(*flags.split(), status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(f"settings-avail: error: {message}", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_file_that_lost_its_flag_is_no_pattern(self):
        self.write("pots.ini", "")
        for flags in ("-S", "--man", "-G a.cfg"):
            with self.subTest(flags):
                done = self.avail(*flags.split(), "pots.ini", status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(
                    '"pots.ini"; a file to load follows --config or --schema', done.stderr
                )
        self.write("peak", "")
        self.assertEqual(self.rows("peak"), ["peak"])


class Lists(AvailTest):
    def test_categories_need_no_valid_configuration(self):
        self.assertEqual(
            self.output("--list-categories", env={"KILN_PEAK": "hot"}).split(),
            ["advanced", "config", "firing", "hardware", "heat", "records", "ventilation"],
        )

    def test_placeholders(self):
        self.assertRegex(self.output("--list-keys"), r"(?m)^%pid% +The process ID$")
        self.assertRegex(self.output("--list-keys", "--expand-keys", "-t", "x"), r"%tag% += x\n")

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^settings-avail \(libsettings\) [\d.]+\n$")

    def test_the_manual_page_names_every_flag(self):
        manual = (SOURCE / "docs" / "settings-avail.md").read_text()
        flags = set(re.findall(r"(?<![\w-])--?[a-zA-Z][a-z-]*", self.output("--help")))
        self.assertGreater(len(flags), 50)
        self.assertLessEqual(flags, set(re.findall(r"(?<![\w-])--?[a-zA-Z][a-z-]*", manual)))


if __name__ == "__main__":
    unittest.main()
