"""--compare-schema."""

import json
import os
import random
import threading
import unittest

from avail import AvailTest

KINDS = ("schema", "rule", "retired", "group", "flag", "command")


def schema(short):
    """Expands "a: int; max = 9 / rule r: when = a; error = no" into a schema."""
    sections = {"schema": ""}
    for part in filter(None, short.split(" / ")):
        head, _, keys = part.partition(":")
        is_setting = head.split()[0] not in KINDS
        keys = ("type =" if is_setting else "") + keys
        keys += "" if head in ("schema", "retired") else "; help = H."
        sections[f"setting {head}" if is_setting else head] = keys
    if "; name =" not in sections["schema"]:
        sections["schema"] += "; name = app"
    return "".join(
        f"[{head}]\n" + keys.replace("; ", "\n") + "\n" for head, keys in sections.items()
    )


FAILS = "rule r: when = a > 5; error = no"
COMMANDS = "command x: / command y: / "
BARE = "group g: bare_sections = true / g.a: int"
OPENED = "x: int / group g: opened_by = G0 / g.a: int"
MAIN = "schema: main_sections = m"
IMPLICIT = "a: int; short = a; implicit = 1"

# The old schema, the new one, and a part of each finding.
BREAKING = [
    ("x: int; categories = c", "x: int; categories = c / c_x: int", "under [c], the key x is now"),
    ("x: int / c_x: int", "x: int; categories = c / c_x: int", "under [c], the key x is now"),
    ("x: int; categories = c", "x: int; categories = c / c: map", "an entry of a map"),
    ("c_x: int", "schema: main_sections = c / c_x: int", "under [c], the key x is now"),
    (BARE, BARE + " / c_x: int / m: map", "[c] no longer opens", "[m] no longer opens"),
    (OPENED, OPENED + " / g.x: int", "now sets a member of g"),
    ("", "schema: env_prefix = APP_; name = other", "the section [app]"),
    ("", "schema: validate = f", "validated by f"),
    ("a: string; secret = true", "a: string", "_FILE is no longer read"),
    ("schema: standard_files = a.conf", "", "standard_files"),
    ("schema: config_files = a", "schema: config_files = b", 'no longer has "a"'),
    (MAIN, MAIN + "; syntax = needs_main_section", "syntax"),
    ("", "schema: syntax = plain_values", "syntax"),
    ("schema: syntax = includes_from_cwd", "schema: syntax = pasted_includes", "syntax"),
    (IMPLICIT, IMPLICIT + "; short_needs_value = true", "short_needs_value"),
    ("a: int", "", "the setting is gone"),
    ("a: int; aliases = b; synonyms = c", "a: int", "alias b is gone", "synonym c is gone"),
    ("a: int; aliases = b", "a: int / b: int", "the alias b now sets b"),
    ("a: int; env = A", "a: int; env = B", "the variable A is gone"),
    ("a: int; short = a", "a: int; short = b", "the letter -a is gone"),
    ("a: int; categories = c", "a: int", "in the section [c]"),
    (
        "a: int; max = 9",
        "a: int; min = 0; max = 5",
        "minimum is now 0; it was none",
        "now 5; it was 9",
    ),
    ("a: int", "a: uint", "minimum"),
    ("a: double", "a: int", "its type is now int; it was double"),
    ("a: size; max = 1M", "a: size; max = 1M; unit = KiB", "another unit"),
    ("a: uint; max = 2000", "b: duration; max = 1; aliases = a:ms", "maximum is now 1s"),
    (
        "a: choice; choices = x, y|z",
        "a: choice; choices = x",
        "choice y is gone",
        "choice z is gone",
    ),
    ("a: list", "a: list; choices = x", "must now be one of"),
    ("a: list", "a: list; items = int", "the type of its items"),
    ("a: map; items = int", "a: map; items = int; max = 1", "maximum"),
    ("a: list; items = int", "a: list; items = int; separators = :", "separators"),
    (
        "a: int",
        "a: int; required = true / b: int; required = true",
        "now required",
        "new, and required",
    ),
    ("a: int", "a: int; readonly = true", "read-only"),
    ("a: int", "a: int; sources = env, argv", "in a file"),
    ("a: int", "a: int; check = f", "checked by f"),
    ("a: bool", "a: string", "takes the next word"),
    ("retired: a = Gone.", "", "now unknown"),
    ("retired: a = Gone.", "a: int", "now sets a"),
    ("schema: ignored = x*", "", "no longer ignored"),
    ("a: int", "schema: env_prefix = NEW_ / a: int", 'the prefix "APP_" is gone'),
    ("schema: unknown_keys = warn; json_roots = r", "", "stricter", "json_roots"),
    ("", "schema: syntax = spaced_keys", "syntax"),
    ("", "schema: sources = argv, env", "files are no longer read"),
    ("schema: unknown_options = keep; version = 1", "", "unknown option", "--version"),
    ("group g: / g.a: int", "", "the group is gone"),
    (
        "group g: / g.a: int / g.b: int",
        "group g: min = 1; max = 2 / g.a: int",
        "least 1",
        "most 2",
        "gone",
    ),
    ("group g: opened_by = G0 / g.a: int", "group g: / g.a: int", "no longer opens"),
    ("a: int / flag f: set = a=1", "a: int", "the flag is gone"),
    (COMMANDS + "a: int", "command x: / a: int", "the command y is gone"),
    (COMMANDS + "a: int", COMMANDS + "a: int; commands = x", "command y no longer has it"),
    ("a: int", COMMANDS + "a: int", "first operand"),
    (
        "a: int; positional = true",
        "b: int; positional = true / a: int; positional = true",
        "operands",
    ),
    ("a: int", "a: int / " + FAILS, "can fail the load"),
    ("a: int / " + FAILS, "a: int; default = 1 / " + FAILS, "default is now"),
    (
        "a: int / b: int / " + FAILS,
        "a: int / b: int / rule q: when = b; force = a=9 / " + FAILS,
        "can fail",
    ),
]
HARMLESS = [
    ("a: int", "a: int / b: int / group g: / g.a: int; required = true"),
    ("a: int; max = 5; aliases = b", "a: int; max = 9; aliases = b, c"),
    ("a: int; env = A0", "b: int; env = A0; aliases = a", "now called b"),
    ("a: int; aliases = b", "retired: a = Gone.; b = Gone.", "it is retired: Gone."),
    ("a: int", "schema: env_prefix = NEW_; old_env_prefixes = APP_ / a: int", "deprecated"),
    ("a: uint; default = 1", "a: double; default = 1", "its type is now double"),
    (
        "a: uint; default = 500; max = 2000",
        "b: duration; default = 0.5; max = 2; aliases = a:ms",
        "called",
        "type",
    ),
    ("a: choice; choices = x, y", "a: choice; choices = x, z|y", "y now means z"),
    ("a: int; default = 1", "a: int; default = 2", 'the default is now "2"; it was "1"'),
    (
        "a: string; default = x",
        "a: string; secret = true; default = hush",
        "a secret",
        "default has changed",
    ),
    ("a: duration", "a: duration; unit = ms", "another unit"),
    ("a: int / b: int", "a: int; fallback = b if == 0 / b: int", "falls back"),
    ("schema: config_files = a", "schema: config_files = a, b", 'now has "b"'),
    ("", "schema: standard_files = a.conf", "standard_files"),
    (MAIN + "; syntax = needs_main_section", MAIN),
    ("a: int", "schema: epilog = Bye. / a: int; hidden = true"),
    ("a: int", "schema: env_prefix = APP_; main_sections = app; name = other / a: int"),
    (BARE + " / c_x: int", BARE + " / c_x: int / c_y: int / z: int"),
    ("a: int / " + FAILS, "b: int; aliases = a / rule s: when = b > 5; error = never", "called"),
    ("a: int", "a: int / b: bool / rule r: when = b && a; error = no"),
    ("a: int / flag f: set = a=1", "a: int / flag f: set = a=2", "sets something else"),
]


class CompareSchema(AvailTest):
    def compare(self, old, new, *words, **options):
        self.write("old.ini", schema(old))
        self.schema = self.write("new.ini", schema(new))
        return self.avail("--compare-schema", "old.ini", *words, **options)

    def expect(self, findings, parts):
        self.assertEqual(len(findings), len(parts), findings)
        for finding, part in zip(findings, parts):
            self.assertIn(part, finding["change"])

    def test_what_breaks(self):
        for old, new, *parts in BREAKING:
            with self.subTest(old=old, new=new):
                answer = json.loads(self.compare(old, new, "--json", status=3).stdout)
                self.expect(answer["breaking"], parts)
                self.assertEqual(self.compare(new, new).stdout, "")

    def test_what_does_not(self):
        for old, new, *parts in HARMLESS:
            with self.subTest(old=old, new=new):
                shown = self.compare(old, new, "--json").stdout
                self.expect(json.loads(shown)["other"], parts)
                self.assertNotIn("hush", shown)

    def test_the_values_of_a_configuration(self):
        rest = " / group g: / s: string; secret = true; default = "
        old = "a: size / b: int / c: int / d: int / g.e: int" + rest + "hush"
        new = "a: size; unit = KiB / x: int; aliases = b / d: int; max = 5 / retired: c = Gone."
        new += " / g.e: int; default = 1" + rest + "hush2"
        self.write("f", "a = 2\nb = 1\nc = 1\n[g i]\n")
        shown = self.compare(old, new, "--config", "f", status=3).stdout
        self.assertEqual(
            shown.partition("Values of this configuration:\n")[2],
            '  a: it is now "2KiB"; it was "2B"\n  c: it has no value any more\n'
            '  s: its value has changed\n  g.i.e: it is now "1"; it was "0"\n',
        )
        done = self.compare(old, new, "--", "--d", "6", status=3)
        self.assertIn("this configuration: it no longer loads", done.stdout)
        self.assertIn("out of range", done.stderr)
        self.assertIn("old schema", self.compare(old, new, "--", "--d", "x", status=1).stderr)

    def test_a_bad_old_schema_is_a_failure(self):
        self.assertIn("old.ini:", self.compare("a: nothing", "", status=1).stderr)

    def test_what_loaded_still_loads_unless_it_says_otherwise(self):
        types = ["int", "uint", "double", "bool", "string", "size", "duration", "octal", "ranges"]
        types += [f"{kind}; max = {n}" for kind in ("int", "size", "duration") for n in (5, 2000)]
        types += ["int; min = 0", "duration; unit = ms; max = 5", "choice; choices = on, x"]
        types += ["list", "list; items = int", "list; items = double", "list; choices = x", "map"]
        texts = ["0", "5", "-1", "1999", "1.5", "on", "x", "1k", "2ms", "1,2", "a=1", "9", "1-3"]
        loads = {}
        for kind in types:
            self.schema = self.write("new.ini", schema(f"a: {kind}"))
            loads[kind] = {
                text
                for text in texts
                if not self.avail("--check", env={"APP_A": text}, status=None).returncode
            }
        pairs = [(old, new) for old in types for new in types if not loads[old] <= loads[new]]
        for old, new in random.Random(1).sample(pairs, 150):
            with self.subTest(old=old, new=new):
                self.compare(f"a: {old}; sources = env", f"a: {new}; sources = env", status=3)

    def test_a_secret_of_either_schema_is_not_shown(self):
        self.write("f", "a = hush\n")
        for old, new, status in [
            ("a: string; secret = true", "a: int", 3),
            ("a: int", "a: string; secret = true", 1),
        ]:
            done = self.compare(old, new, "--config", "f", status=status)
            self.assertIn("f:1: error", done.stderr)
            self.assertNotIn("hush", done.stdout + done.stderr)

    def test_a_map_that_is_a_secret_in_one_schema_is_compared(self):
        self.write("f", "a = hush=01,hush2=02\n")
        for old, new, changes in [
            ("a: map; secret = true", "a: map", []),
            ("a: map", "a: map; secret = true", []),
            ("a: map; secret = true", "a: map; items = int", ["its value has changed"]),
        ]:
            shown = self.compare(old, new, "--config", "f", "--json", status=None).stdout
            self.expect(json.loads(shown)["values"], changes)
            self.assertNotIn("hush", shown)

    def test_both_schemas_get_what_a_pipe_gave(self):
        os.mkfifo(self.folder / "pipe")
        threading.Thread(target=self.write, args=("pipe", "a = 1\n"), daemon=True).start()
        self.assertEqual(self.compare("a: int", "a: int", "--config", "pipe").stdout, "")


if __name__ == "__main__":
    unittest.main()
