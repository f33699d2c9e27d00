"""--help, markdown, the man page and the JSON Schema."""

import json
import re
import unittest

import jsonschema
from avail import AvailTest
from readers import render_man, render_markdown


class Help(AvailTest):
    def test_a_programs_help_is_grouped_by_category(self):
        text = self.output("--", "--help")
        self.assertTrue(text.startswith("Usage: kiln [OPTION...] SCHEDULE\nFire a load of pots.\n"))
        self.assertEqual(
            re.findall(r"(?m)^Category (\w+):$", text),
            ["firing", "heat", "hardware", "ventilation", "records"],
        )
        self.assertIn(
            "\nCategory ventilation:\n"
            "      --vent-buffer SIZE    Memory for the fan's readings. [default: 4KiB;\n"
            "                            KILN_VENT_BUFFER]\n",
            text,
        )
        self.assertIn("  -v, --vent, --no-vent  ", text)
        self.assertNotIn("--probes", text)
        self.assertIn("peak. [default: 10min; KILN_HOLD]", " ".join(text.split()))
        self.assertNotIn("--config-file", text)
        self.assertIn("KILN_CONFIG_FILE", text)
        self.assertIn("~/.kilnrc.cfg", text)

    def test_fits_the_terminal_and_loses_no_word(self):
        for words in (["--help"], ["--", "--help"]):
            whole = self.output(*words)
            self.assertLessEqual(max(map(len, whole.splitlines())), 80)
            for width in (40, 64, 100):
                with self.subTest(words=words, width=width):
                    shown = self.on_terminal(width, *words)
                    self.assertLessEqual(max(map(len, shown.splitlines())), width)
                    self.assertEqual(shown.split(), whole.split())
                    self.assertEqual(self.output(*words, env={"COLUMNS": str(width)}), shown)


class WithoutCategories(AvailTest):
    def setUp(self):
        super().setUp()
        self.schema = self.write(
            "s.ini",
            "[schema]\nname = s\n"
            "[setting port]\ntype = uint\nmax = 99\nhelp = Port.\n"
            "[setting room]\ntype = size\nmin = 1M\ndefault = 512M\nhelp = Room.\n"
            "[setting word]\ntype = string\nsecret = true\nhelp = Word.\n"
            "[rule a_rather_long_name]\nwhen = port && !word\nerror = no word\n",
        )

    def test_help_has_one_list_and_brief_limits(self):
        text = " ".join(self.output("--", "--help").split())
        self.assertNotIn("Category", text)
        self.assertIn("Port. [from 0 to 99; default: 0; S_PORT]", text)
        self.assertIn("Room. [at least 1MiB; default: 512MiB; S_ROOM]", text)
        self.assertIn("## Takes an integer, from 0 to 99.\n", self.output("-G", "-", "-v"))

    def test_markdown(self):
        page = render_markdown(self, self.output("-M"))
        self.assertEqual(page.headings[2:4], ["General settings", "port"])
        self.assertIn("#general-settings", page.links)
        self.assertIn("Default: (none)\nVariable: S_WORD", page.text)
        self.assertIn("When: port is not 0 and word is empty", page.text)

    def test_man(self):
        source = self.output("--man")
        self.assertEqual(
            re.findall(r"(?m)^\.S[HS] (.*)", source),
            ["NAME", "SYNOPSIS", "OPTIONS", "RULES", "ENVIRONMENT", "FILES"],
        )
        self.assertIn("a_rather_long_name\\fR\nWhen: ", source)
        self.assertIn("Default: 512MiB", render_man(self, source).text)


class Markdown(AvailTest):
    def test_has_each_setting_once_with_every_field(self):
        page = render_markdown(self, self.output("--markdown"))
        for name in self.settings():
            self.assertEqual(page.headings.count(name), 1, name)
        for part in (
            "Type: int, from 100 to 1320\nDefault: 1000\nVariable: KILN_PEAK\n"
            "Option: -p, --peak\nDeprecated names: top_temperature\nCategories: firing, heat\n"
            "Rules: glaze\n",
            "one of bisque, glaze (or glost), raku",
            "any of stoneware, porcelain, terracotta, split at , or ; or white space",
            "Falls back on: ramp, if this is <= 0",
            "Option: -v, --vent, --no-vent",
            "Fixed: ",
            "Read-only: ",
            "Rule glaze\nGlazes need more heat.\n\nWhen: firing == glaze\nPrefers: peak = 1220\n",
            "Fails with: damp clay",
            "Inactive categories: ventilation",
            "cone: give the peak in degrees",
            "~/.kilnrc.cfg",
        ):
            self.assertIn(part, page.text)

    def test_every_link_leads_to_one_heading(self):
        for schema in (self.schema, None):
            self.schema = schema
            page = render_markdown(self, self.output("-M"))
            anchors = ["#" + re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in page.headings]
            self.assertGreater(len(page.links), len(self.settings()))
            lowered = [anchor.lower() for anchor in anchors]
            self.assertEqual({lowered.count(link) for link in page.links}, {1})

    def test_does_not_depend_on_the_host(self):
        plain = self.output("-M")
        self.write(".kilnrc.cfg", "ramp = 1\n")
        self.assertEqual(self.output("-M", env={"KILN_PEAK": "hot", "HOME": "/"}), plain)
        self.assertEqual(self.on_terminal(40, "-M"), plain)

    def test_filters_keep_only_the_rules_that_concern_what_is_left(self):
        page = render_markdown(self, self.output("-M", "-c", "ventilation"))
        self.assertEqual(
            page.headings[2:],
            ["Category: ventilation", "vent_buffer", "The rules", "Rule still_air"],
        )


class Man(AvailTest):
    def test_describes_the_program(self):
        source = self.output("--man", env={"SOURCE_DATE_EPOCH": "86400"})
        self.assertTrue(source.startswith('.TH "KILN" 1 1970-01-02 "kiln 2.1"\n'))
        text = render_man(self, source).text
        for part in ("kiln - Fire a load of pots.", "-p, --peak INT The highest", "still_air"):
            self.assertIn(part, text)
        self.assertEqual(re.findall(r"Categories: (\w+,?)", text), ["firing,", "advanced,"])
        for setting in self.settings().values():
            self.assertEqual(setting["env"] in text, setting["name"] != "probes")

    def test_the_profilers_and_our_own_are_clean(self):
        self.schema = None
        self.assertIn("ROCPROFSYS_SAMPLING_FREQ", render_man(self, self.output("--man")).text)
        own = render_man(self, self.output("--man", "--self"))
        self.assertIn("-c, --categories [CATEGORY...] Keep", own.text)
        self.assertIn("EXIT STATUS", own.text)


GOOD = [
    {"heat": {"peak": 200}, "firing": {"hold": 1, "firing": "raku"}},
    {"clays": "porcelain; Stoneware"},
    {},
    {"$schema": "kiln.schema.json", "peak": 1320, "firing": "raku", "vent": False, "ramp": 0.5},
    {"peak": "0x100", "firing": "GLOST", "vent": "off", "hold": "250 ms", "vent_buffer": "4KiB"},
    {"peak": None, "firing": None, "ramp": "", "label": None, "clays": None},
    {"peak": 200.0, "vent": 1, "label": 5, "serial": str(2**64 - 1)},
    {"KILN_PEAK": 200, "Ramp-Down": 1, "oven.ramp": 2, "WORKSHOP_CODE": "x"},
    {"top_temperature": 200, "cone": 6, "KILN_PRIVATE_THING": 1},
    {"ramp": {"down": 5}, "vent": {"buffer": 1}, "door": {"code": "x"}},
    {"kiln": {"peak": 200, "ramp": {"down": 5}}},
    {"kiln": {"version": "1", "settings": {"KILN_PEAK": {"value": 200, "other": 1}}}},
    {"clays": ["porcelain", "Stoneware"], "notes": "a b", "elements": "[1,[3-4]] 8-20:2"},
    {"clays": "porcelain", "notes": ["a", 1], "elements": 3},
    {"elements": [1, "3-4"]},
]
BAD = [
    {"heat": {"label": "x"}},
    {"firing": {"peak": 1}},
    {"KILN_RAMP": {"x": 1}},
    {"paek": 200},
    {"peak": "hot"},
    {"peak": "12abc"},
    {"peak": 99},
    {"KILN_PEAK": 1321},
    {"top_temperature": 1321},
    {"peak": 200.5},
    {"peak": True},
    {"peak": [200]},
    {"peak": {"x": 1}},
    {"serial": -1},
    {"serial": "-1"},
    {"ramp": "1,5"},
    {"ramp": {"up": 1}},
    {"ramp": {"down": "fast"}},
    {"vent": "flase"},
    {"firing": "wood"},
    {"firing": 1},
    {"hold": "5 parsecs"},
    {"vent_buffer": "4 bananas"},
    {"elements": "1-2-3"},
    {"elements": [1, "x"]},
    {"clays": ["mud"]},
    {"clays": "porcelain,mud"},
    {"notes": [["a"]]},
    {"label": ["a"]},
    {"probes": 4},
    {"kiln": {"settings": {"KILN_PEAK": {"value": "hot"}}}},
]


class JsonSchema(AvailTest):
    def validator(self):
        schema = json.loads(self.output("--json-schema"))
        kind = jsonschema.validators.validator_for(schema, default=None)
        kind.check_schema(schema)
        return kind(schema)

    def test_a_validator_and_the_loader_agree(self):
        validator = self.validator()
        for good, files in ((True, GOOD), (False, BAD)):
            for contents in files:
                with self.subTest(contents):
                    self.write("a.json", json.dumps(contents))
                    self.avail("--check", "--config", "a.json", status=0 if good else 1)
                    self.assertEqual(validator.is_valid(contents), good)

    def test_an_editor_finds_help_defaults_and_choices(self):
        firing = self.validator().schema["properties"]["firing"]
        self.assertEqual(firing["description"], "The kind of firing. It picks the curve.")
        self.assertEqual(firing["default"], "bisque")
        self.assertEqual(firing["anyOf"][0]["anyOf"][0]["enum"], ["bisque", "glaze", "raku"])

    def test_all_of_the_profilers_values_are_valid(self):
        self.schema = None
        validator = self.validator()
        values = self.values()
        for name, described in validator.schema["properties"].items():
            if described.get("readOnly"):
                del values[name]
        validator.validate(values)
        self.assertFalse(validator.is_valid({**values, "sampling": {"freq": "often"}}))


if __name__ == "__main__":
    unittest.main()
