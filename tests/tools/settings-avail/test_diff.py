"""--diff, over config files and the records of runs."""

import json
import random
import unittest

from avail import AvailTest

SCHEMA = """\
[schema]
name = app
old_env_prefixes = OLD_
json_roots = app
unknown_keys = warn

[rule tls]
when = threads == 13
error = unlucky

[group pool]
help = H.
""" + "".join(
    f"[setting {name}]\nhelp = H.\ntype = " + keys.replace("; ", "\n") + "\n"
    for name, keys in {
        "threads": "int; default = 4; categories = speed",
        "spare": "int; fallback = threads if == 0",
        "size": "size",
        "title": "string",
        "owner": "string; required = true",
        "token": "string; secret = true",
        "users": "map; secret = true",
        "labels": "map",
        "cores": "int; readonly = true",
        "force": "bool; sources = argv",
        "pool.size": "int",
        "pool.env": "map",
    }.items()
)


class Diff(AvailTest):
    def setUp(self):
        super().setUp()
        self.schema = self.write("app.ini", SCHEMA)

    def diff(self, *texts, flags=(), status=3, **options):
        names = [self.write(str(number), text).name for number, text in enumerate(texts)]
        return self.avail("--diff", *names, *flags, status=status, **options)

    def test_only_values_count(self):
        self.write("more", "size = 1k\n")
        texts = ["size = 1024\nthreads = 4", '{"OLD_SIZE": "1Ki"}', "config_file = more"]
        done = self.diff(*texts, status=0, env={"APP_THREADS": "bad"})
        self.assertEqual(done.stdout + done.stderr, "")

    def test_the_odd_one_stands_out(self):
        texts = [
            f"title = {'' if n == 17 else 'x'}\nsize = {2 if n < 2 else 1}M" for n in range(50)
        ]
        expected = """\
size
  1MiB  48 files, such as 2:2
  2MiB  0:2
        1:2
title
  x        49 files, such as 0:1
  (empty)  17:1
"""
        self.assertEqual(self.diff(*texts).stdout, expected)

    def test_a_record_keeps_its_origins_and_its_facts(self):
        def record(threads, source, cores):
            entries = {
                "APP_THREADS": {"value": threads, "source": source},
                "APP_SPARE": {"value": threads, "before_fallback": 0},
                "APP_CORES": {"value": cores, "source": {"layer": "computed"}},
                "APP_FORCE": {"value": cores > 8, "source": {"layer": "later"}},
                "APP_CONFIG_FILE": {"value": [f"gone{cores}"]},
            }
            return json.dumps({"app": {"metadata": {"settings": entries}}})

        one = record(2, {"layer": "file", "file": "/etc/a", "line": 7}, 8)
        other = record(13, {"layer": "env", "file": None, "line": None}, 64)
        expected = """\
threads
  2   0, from /etc/a:7
  13  1, from the environment
spare
  2   0, from another setting (threads)
  13  1, from another setting (threads)
cores
  8   0, from the computed default
  64  1, from the computed default
force
  false  0:1
  true   1:1
"""
        self.assertEqual(self.diff(one, other).stdout, expected)

    def test_instances_and_entries(self):
        texts = ["labels = a=1,b=2\n[pool x]\nenv = k=v", "labels = b=2\n[pool x]", "labels = b=2"]
        expected = """\
labels[a]
  (absent)  1
            2
  1         0:1
pool[x]
  (present)  0:2
             1:2
  (absent)   2
pool.x.env[k]
  v         0:3
  (absent)  1
"""
        self.assertEqual(self.diff(*texts).stdout, expected)

    def test_secrets_are_compared_and_not_shown(self):
        for flags in ([], ["--json"]):
            done = self.diff("token = canary\nusers = canary=1", "token = other", flags=flags)
            self.assertRegex(done.stdout, "(?s)token.*users")
            self.assertNotIn("canary", done.stdout + done.stderr)

    def test_filters(self):
        texts = ["threads = 1\nspare = 1\n[pool x]", "size = 1\nspare = 1"]
        for flags, names in {
            ("-c", "speed"): ["threads"],
            ("-r", "~threads"): ["pool[x]", "size"],
        }.items():
            report = json.loads(self.diff(*texts, flags=[*flags, "--json"]).stdout)
            self.assertEqual(sorted(row["name"] for row in report["differences"]), names)

    def test_much_is_cut_short(self):
        done = self.diff(*(f"title = \x1b{n}\nzzz = 1" for n in range(40)))
        self.assertEqual(done.stdout.splitlines()[-1], "  and 30 more; --json lists all")
        self.assertNotIn("\x1b", done.stdout)
        self.assertEqual(len(done.stderr.splitlines()), 11)

    def test_a_bad_file_or_usage_gives_no_answer(self):
        done = self.diff("threads = x", "", flags=["gone"], status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, '0:1: error: threads.*\n.*can\'t read "gone"')
        self.assertIn("two files", self.diff("", status=2).stderr)
        self.assertIn("by itself", self.diff("", "", flags=["--config", "0"], status=2).stderr)

    def test_json_agrees_with_a_load_of_each_file(self):
        rng = random.Random(20270104)
        lines = [
            "threads = 1",
            "size = 1k",
            "size = 2k",
            "title = a",
            "title = 'b \"'",
            "spare = 1",
        ]
        for _ in range(15):
            texts = ["owner = me\n" + "\n".join(rng.sample(lines, 3)) for _ in range(4)]
            report = json.loads(self.diff(*texts, flags=["--json"], status=None).stdout)
            found = {
                row["name"]: {f["name"]: v["value"] for v in row["values"] for f in v["files"]}
                for row in report["differences"]
            }
            loads = {name: self.values("--config", name) for name in "0123"}
            expected = {key: {name: loads[name][key] for name in loads} for key in loads["0"]}
            differing = {k: v for k, v in expected.items() if len(set(map(str, v.values()))) > 1}
            self.assertEqual(found, differing)

    def test_each_operand_must_give_a_file(self):
        (self.folder / "empty").mkdir()
        self.write("a.conf", "")
        for name in ("none*.conf", "*.conf", "empty", ""):
            said = self.avail("--diff", "a.conf", name, status=1).stderr
            self.assertIn(f'can\'t read "{name}"', said)


if __name__ == "__main__":
    unittest.main()
