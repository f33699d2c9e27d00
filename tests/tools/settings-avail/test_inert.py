"""Hostile help and values stay text in every format, and secrets stay out of them."""

import csv
import io
import json
import unittest

from avail import AvailTest, quoted
from readers import render_man, render_markdown

HOSTILE = [
    "a \"b\" 'c' */ | <script>alert(1)</script> $(touch hit) `touch hit` ${HOME} %s %n",
    "=cmd|' /C calc'!A0",
    "# [link](http://example.com) ![i](x) www.example.com <!-- &amp; \\ \\\\ \\n",
    "- **b** _i_ __b__ ~~s~~ `` $x$ [^1] :smile:",
    "1. one",
    "> quote",
    "---",
    "```",
    ".SH X \\fBbold\\fR \\\" 'br " + ". " * 60 + "Zoë 東京",
    "'br",
]
CONTROLS = "a\x1b[2J\x07\x08\x7f\x9b\u202eb"
ESCAPED = "a\\x1b[2J\\x07\\x08\\x7f\\u009b\\u202eb"
SHELLS = [f"--completion {shell}" for shell in ("bash", "zsh", "fish")]
DOCUMENTS = ["-M", "--man", "--json-schema", "-- --help", *SHELLS]
REPORTS = ["-a", "-a --csv", "--json", "-G - -a", "-G - -a -F json", "-G - -F json"]


def schema_of(texts):
    """Each text is some setting's help and default, a rule's help and why a key is retired."""
    parts = ["[schema]\nname = h\njson_roots = h\n", f"description = {quoted(texts[0])}\n"]
    for i, text in enumerate(map(quoted, texts)):
        parts += [
            f"[setting s{i}]\ntype = string\nhelp = {text}\ndefault = {text}\n",
            f"categories = {text}\n",
            f"[rule r{i}]\nwhen = !s{i}\nerror = {text}\nhelp = {text}\n",
            f"[retired]\nold{i} = {text}\n",
        ]
    return "".join(parts)


class Hostile(AvailTest):
    def setUp(self):
        super().setUp()
        self.schema = self.write("h.ini", schema_of(HOSTILE))

    def test_markdown(self):
        page = render_markdown(self, self.output("-M"))
        self.assertEqual(page.tags, {"h1", "h2", "h3", "p", "ul", "li", "a", "code", "strong"})
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        for i, text in enumerate(HOSTILE):
            self.assertIn(f"\ns{i}\n{text}\n", page.text)
            self.assertIn(f"\nDefault: {text}\n", page.text)
            self.assertIn(f"\nFails with: {text}\n", page.text)
            self.assertIn(f"\nold{i}: {text}\n", page.text)
            self.assertIn(f"Category: {text}", page.headings)

    def test_man(self):
        page = render_man(self, self.output("--man"))
        for i, text in enumerate(HOSTILE):
            self.assertIn(f"--s{i} STRING {text} Type: string Default: {text} ", page.text)

    def test_json(self):
        settings = self.settings()
        properties = json.loads(self.output("--json-schema"))["properties"]
        for i, text in enumerate(HOSTILE):
            setting, described = settings[f"s{i}"], properties[f"s{i}"]
            found = {setting["help"], setting["value"], described["description"]}
            self.assertEqual(found | {described["default"]}, {text})

    def test_csv(self):
        rows = list(csv.reader(io.StringIO(self.output("--csv", "-d")), strict=True))
        for i, text in enumerate(HOSTILE):
            cell = "'" + text if text[0] in "=-" else text
            self.assertIn([f"H_S{i}", cell, cell, ""], rows)

    def test_config_files(self):
        texts = [*HOSTILE[1:], CONTROLS + "\r\nH_S1 = injected"]
        env = {f"H_S{i}": text for i, text in enumerate(texts)}
        for name in ("a.cfg", "a.json"):
            self.avail("-G", name, "-a", env=env)
            self.assertEqual(self.avail("--check", "--config", name).stderr, "")
            self.assertEqual(self.values("--config", name), self.values(env=env))

    def test_a_line_end_in_help_or_a_default_starts_no_line_of_a_config(self):
        self.schema = self.write("h.ini", schema_of(["a\nH_S0 = injected"]))
        self.avail("-G", "a.cfg", "-a")
        self.assertEqual(self.settings("--config", "a.cfg")["s0"]["source"]["layer"], "default")

    def test_no_control_character_reaches_a_terminal(self):
        self.schema = self.write("h.ini", schema_of([CONTROLS]))
        others = ["--explain s0", "--get s0", "--list-categories", "-G /dev/stdout"]
        for flags in DOCUMENTS + REPORTS + others:
            with self.subTest(flags):
                shown = self.on_terminal(200, *flags.split(), env={"H_S0": CONTROLS + "\r"})
                self.assertNotRegex(shown, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
        self.assertIn(ESCAPED, self.output())
        self.assertEqual(self.values()["s0"], CONTROLS)
        self.assertIn(ESCAPED, self.avail("-c", "x" + CONTROLS, status=2).stderr)


class Secrets(AvailTest):
    ENV = {"WORKSHOP_CODE": "hush-env", "KILN_LABEL": "%cfg{WORKSHOP_CODE}%", "KILN_FIRING": "raku"}

    def test_only_get_prints_one(self):
        self.write(".kilnrc.cfg", "door_code = hush-file\n")
        others = ["--explain door_code", "--check", "--changed", "--expand-keys", "-G - -a -F json"]
        for flags in DOCUMENTS + REPORTS + others:
            with self.subTest(flags):
                done = self.avail(*flags.split(), env=self.ENV)
                self.assertNotIn("hush", done.stdout + done.stderr)
        self.assertEqual(self.output("--get", "door_code"), "hush-file\n")

    def test_a_filter_cannot_guess_one(self):
        self.assertEqual(self.rows("-r", "hush", env=self.ENV), [])

    def test_a_generated_config_says_that_one_was_left_out(self):
        for name in ("a.cfg", "a.json"):
            said = self.avail("-G", name, env=self.ENV).stderr
            self.assertIn("WORKSHOP_CODE is a secret, and was left out", said)
        self.assertIn("WORKSHOP_CODE is a secret", (self.folder / "a.cfg").read_text())


if __name__ == "__main__":
    unittest.main()
