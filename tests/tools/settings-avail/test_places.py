"""--list-files and --root, and the order of files beside systemd's."""

import random
import re
import shutil
import unittest

from avail import AvailTest

SCHEMA = """\
[schema]
name = app
standard_files = app/app.conf
value_folders = /run/secrets
policy_files = /etc/app/policy.conf

[setting seen]
type = list
help = The files that were read.

[setting token]
type = string
secret = true
required = true
help = A secret.
"""
TREES = ["usr/lib", "usr/local/lib", "run", "etc"]
NAMES = [
    *(f"{stem}.conf" for stem in ["10-a", "10-B", "9", "a", "Z", "a.b", "a-b", "a_b", "é", "a b"]),
    *[".hidden.conf", "a.conf~", "a.conf.dpkg-old", "a.conf.rpmnew", "a.ini", "a.json", "README"],
]


class Places(AvailTest):
    def setUp(self):
        super().setUp()
        self.schema = self.write("app.ini", SCHEMA)

    def test_files_are_listed_even_if_a_required_setting_is_missing(self):
        self.write("r/usr/lib/app/app.conf", "")
        self.write("r/etc/app/app.conf", "")
        self.write("r/etc/app/app.conf.d/\x1b.conf", "")
        self.write("mine.ini", "")
        expected = """\
masked   r/usr/lib/app/app.conf
missing  r/usr/local/lib/app/app.conf
missing  r/run/app/app.conf
read     r/etc/app/app.conf
missing  r/usr/lib/app/app.conf.d/
missing  r/usr/local/lib/app/app.conf.d/
missing  r/run/app/app.conf.d/
read     r/etc/app/app.conf.d/\\x1b.conf
read     mine.ini
missing  r/run/secrets/
missing  r/etc/app/policy.conf
"""
        self.assertEqual(
            self.output("--root", "r", "--config", "mine.ini", "--list-files"), expected
        )

    def test_a_root_is_a_folder(self):
        self.assertIn("no folder", self.avail("--root", "app.ini", status=2).stderr)

    def test_an_explanation_shows_additions_and_policy(self):
        self.write("r/run/secrets/seen", "a\n")
        self.write("r/etc/app/policy.conf", "seen += b\n")
        words = " ".join(self.output("--root", "r", "--explain", "seen").split())
        self.assertIn("From: an addition in the policy file r/etc/app/policy.conf:1", words)
        self.assertIn("Shadows: a, from the file r/run/secrets/seen", words)

    def test_a_generated_file_has_what_the_user_set_and_nothing_of_a_policy(self):
        declarations = {"low": "int", "high": "int", "env": "map", "own": "map", "pool.size": "int"}
        self.write(
            "app.ini",
            SCHEMA.replace("required = true\n", "")
            + "[group pool]\nhelp = H.\n"
            + "".join(f"[setting {n}]\ntype = {t}\nhelp = H.\n" for n, t in declarations.items()),
        )
        self.write(
            "r/etc/app/policy.conf",
            "seen += theirs\nlow = 2\nhigh = 3\nenv = a=theirs, c=theirs\nown = d=theirs\n"
            "[pool theirs]\nsize = 1\n[pool mine]\nsize = 1\n",
        )
        self.write("u.conf", "seen = mine\nlow = 7\nenv = a=1, b=2\n[pool mine]\nsize = 5\n")
        for name in ("out.conf", "out.json"):
            self.avail("--root", "r", "--config", "u.conf", "-G", name)
            for root in ("r", "empty"):
                self.assertEqual(
                    self.values("--root", root, "--config", name),
                    self.values("--root", root, "--config", "u.conf"),
                )

    def test_the_docs_name_every_place(self):
        for flags in (["--", "--help"], ["--man"], ["--markdown"]):
            text = re.sub(r"\\.|`", "", self.output(*flags).replace("\\_", "_"))
            for name in ("/etc/app/app.conf", "/run/secrets", "policy.conf", "APP_TOKEN_FILE"):
                self.assertIn(name, text, flags)

    def make_tree(self, root, rng):
        # This release of systemd looks for a main file in /etc alone.
        self.write(f"{root}/etc/app/app.conf", "seen += main\n")
        for number in range(rng.randrange(16)):
            name = f"{root}/{rng.choice(TREES)}/app/app.conf.d/{rng.choice(NAMES)}"
            (self.folder / name).unlink(missing_ok=True)
            path = self.write(name, rng.choice([f"seen += {number}\n"] * 4 + [""]))
            if rng.randrange(8) == 0:
                path.unlink()
                path.symlink_to("/dev/null")

    @unittest.skipUnless(shutil.which("systemd-analyze"), "systemd-analyze is not installed")
    def test_the_order_is_that_of_systemd(self):
        rng = random.Random(20270103)
        for number in range(60):
            root = self.folder / f"root{number}"
            self.make_tree(root.name, rng)
            command = ["systemd-analyze", "cat-config", f"--root={root}", "app/app.conf"]
            theirs = self.run_command(*command).stdout
            ours = self.output("--root", root, "--list-files")
            self.assertEqual(
                re.findall(r"^read +(.*)", ours, re.M), re.findall(r"^# (/.*)", theirs, re.M)
            )
            values = self.values("--root", root, env={"APP_TOKEN": "x"})
            self.assertEqual(values["seen"], re.findall(r"^seen \+= (.*)", theirs, re.M))


if __name__ == "__main__":
    unittest.main()
