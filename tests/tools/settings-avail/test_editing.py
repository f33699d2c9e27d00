"""--edit, --upgrade and --dry-run. The library's own suites cover what an edit makes of a text."""

import collections
import json
import re
import shutil
import subprocess
import unittest

from avail import AvailTest

SCHEMA = """\
[schema]
name = app
old_env_prefixes = OLD_
json_roots = run

[retired]
turbo = it never worked

[group pool]
help = H.
""" + "".join(
    f"[setting {name}]\nhelp = H.\ntype = " + keys.replace("; ", "\n") + "\n"
    for name, keys in {
        "threads": "int; max = 64; aliases = nthreads, cpu_count",
        "cache_size": "size; aliases = cache_kb:KiB",
        "timeout": "duration; aliases = timeout_ms:ms",
        "tags": "list; append = true; aliases = tag",
        "labels": "map; aliases = marks",
        "token": "string; secret = true; aliases = password",
        "users": "map; secret = true",
        "pool.size": "int; aliases = children",
    }.items()
)

UPGRADES = [
    ("# Mine.\r\n  NTHREADS\t= 2 # enough\r\n", "# Mine.\r\n  THREADS\t= 2 # enough\r\n"),
    ("OLD_THREADS=2\nOLD_TAG=a\nAPP_CACHE_KB=1", "APP_THREADS=2\nAPP_TAGS=a\nAPP_CACHE_SIZE=1KiB"),
    ("timeout_ms = '500'\n[cache]\nkb = 2MiB\n", "timeout = '500ms'\n[cache]\nsize = 2MiB\n"),
    ("turbo = on # fast\n", "# turbo is retired: it never worked\n# turbo = on # fast\n"),
    (
        "threads = 1\nnthreads = 2\n",
        "threads = 1\n# This has no effect, since another line sets threads.\n# nthreads = 2\n",
    ),
    ("tag = a\ntag = b\n", "tags = a\ntags = b\n"),
    ("marks[a] = 1\n[marks]\nb = 2\n", "labels[a] = 1\n[labels]\nb = 2\n"),
    (
        "pool.a.children = 1\n[pool b]\nchildren = 2\n",
        "pool.a.size = 1\n[pool b]\nsize = 2\n",
    ),
    ("OLD_POOL__A__CHILDREN = 1\n", "APP_POOL__A__SIZE = 1\n"),
    ("[cpu]\ncount = 2\n", "[cpu]\n[app]\nthreads = 2\n"),
    ("$n = 2\nnthreads = $n\n", "$n = 2\nthreads = $n\n"),
    ('{"nthreads":2, "turbo": true, "timeout_ms": 5}', '{"threads":2, "timeout": "5ms"}'),
    ('{"cpu": {"count": 2}}', '{"cpu": {}, "threads": 2}'),
    ('{"marks": {"a": "1"}, "nthreads": 1, "threads": 2}', '{"labels": {"a": "1"}, "threads": 2}'),
    (
        '{"run": {"settings": {"OLD_NTHREADS": {"value": 2}}}}',
        '{"run": {"settings": {"APP_THREADS": {"value": 2}}}}',
    ),
]


class Editing(AvailTest):
    def setUp(self):
        super().setUp()
        self.schema = self.write("app.ini", SCHEMA)
        self.file = self.folder / "f"

    def put(self, text):
        self.file.write_bytes(text.encode())

    def text(self):
        return self.file.read_bytes().decode()

    def test_an_upgrade_leaves_the_same_values_and_no_old_name(self):
        for before, after in UPGRADES:
            with self.subTest(before):
                self.put(before)
                values = self.values("--config", "f")
                self.avail("--upgrade", "f")
                self.assertEqual(self.text(), after)
                self.assertEqual(self.values("--config", "f"), values)
                self.assertEqual(self.avail("--config", "f", "--get", "threads").stderr, "")

    def refused(self, text, *words, **options):
        """The messages of a command that must leave the file alone."""
        self.put(text)
        said = self.avail(*words, status=1, **options).stderr
        self.assertEqual(self.text(), text)
        return said

    def test_no_upgrade_depends_on_what_a_variable_holds(self):
        for text, line in [
            ("timeout_ms = $env:T\n", 1),
            ("timeout_ms = ${env:T:-2s}\n", 1),
            ("$t = $env:T\ntimeout_ms = $t\n", 2),
            ("threads = 2\nnthreads = $env:T\n", 2),
            ("nthreads = 3\nthreads = $env:T\n", 2),
        ]:
            for env in ({}, {"T": "5"}):
                with self.subTest(text=text, env=env):
                    said = self.refused(text, "--upgrade", "f", env=env)
                    self.assertIn(f"$variable in line {line}", said)
        self.put("nthreads = $env:T\ntimeout = $env:T\n")
        self.avail("--upgrade", "f")
        self.assertEqual(self.text(), "threads = $env:T\ntimeout = $env:T\n")

    def test_a_refused_upgrade_tells_of_no_removal(self):
        said = self.refused('{"turbo": 1, "timeout": {"ms": 5}}', "--upgrade", "f")
        self.assertIn("by hand", said)
        self.assertNotIn("removed", said)

    def test_a_file_that_does_not_load_is_not_upgraded(self):
        self.put("timeout_ms = 5\nthreads = 99\n")
        self.assertIn("out of range", self.avail("--upgrade", "f", status=1).stderr)
        self.assertIn("No such file", self.avail("--upgrade", "none", status=1).stderr)

    def test_an_alias_has_its_unit_in_every_source(self):
        self.put('{"timeout_ms": 250}')
        for words, env in [
            (["--config", "f"], {}),
            (["--", "--timeout-ms", "250"], {}),
            (["--", "--timeout-ms", "0.25s"], {}),
            ([], {"APP_TIMEOUT_MS": "250"}),
        ]:
            self.assertEqual(self.output("--get", "timeout", *words, env=env), "0.25\n")

    def test_the_warning_tells_of_the_upgrade_once(self):
        self.put("nthreads = 1\nturbo = 1\n")
        said = self.avail("--config", "f", "--check").stderr
        self.assertEqual(said.count('settings-avail --schema SCHEMA --upgrade FILE" mends'), 1)
        self.assertNotIn("--upgrade", self.avail("--check", env={"APP_NTHREADS": "1"}).stderr)
        self.write(
            "app.ini", SCHEMA.replace("name = app", "name = app\nquery_command = app config")
        )
        said = self.avail("--config", "f", "--check").stderr
        self.assertEqual(re.findall('"([^"]*) --upgrade', said), ["app config"])

    def test_a_secret_that_is_appended_below_a_map_is_never_listed(self):
        for line in ("token = hush", "password = hush #1", "users[a] = hush"):
            self.put(f"[labels]\nteam = x\n{line}\n")
            for words in (["--changed"], ["--json"], ["-G", "-"]):
                done = self.avail("--config", "f", *words, status=1)
                self.assertIn("f:3: error", done.stderr)
                self.assertNotIn("hush", done.stdout + done.stderr)
        self.put('[labels]\n"token" = meant\n')
        self.assertEqual(self.values("--config", "f")["labels"], {"token": "meant"})

    def test_a_dry_run_is_a_patch(self):
        before = "# Mine.\nthreads = 2\ntags = a\n\n[pool a]\nsize = 1\n"
        words = ["--edit", "f", "--set", "threads=8", "--unset", "tags", "--set", "pool.b.size=2"]
        self.put(before)
        patch = self.output(*words, "--dry-run")
        self.assertEqual(self.text(), before)
        self.assertEqual(
            patch,
            "--- f\n+++ f\n@@ -2,2 +2,1 @@\n-threads = 2\n-tags = a\n+threads = 8\n"
            "@@ -6,0 +6,3 @@\n+\n+[pool b]\n+size = 2\n",
        )
        self.avail(*words)
        self.assertEqual(self.output(*words, "--dry-run"), "")
        self.avail("--edit", "new/f", "--set", "threads=1", "--dry-run")
        self.assertFalse((self.folder / "new").exists())

    def test_no_secret_is_shown(self):
        files = [
            "token = hush\npassword = hush # hush\nusers = hush=hush\n",
            "[users]\nhush = hush\n",
            '{"threads": 1, "password": "hush", "users": {"hush": "hush"}}',
        ]
        commands = [
            ["--edit", "f", "--set", "token=hush2", "--set", "threads=2"],
            ["--edit", "f", "--set", "users[hush]=hush2", "--set", "users[hush2]=x"],
            ["--edit", "f", "--unset", "users", "--unset", "token"],
            ["--edit", "f", "--set", "users=hush"],
            ["--edit", "f", "--set", "tokn=hush"],
            ["--edit", "f", "--set", "token", "hush"],
            ["--edit", "f", "--set", "hush"],
            ["--edit", "f", "--unset", "token=hush"],
            ["--upgrade", "f"],
        ]
        for text in files:
            for words in commands:
                with self.subTest(text=text, words=words):
                    self.put(text)
                    done = self.avail(*words, "--dry-run", env={"APP_TOKEN": "hush3"}, status=None)
                    self.assertNotIn("hush", done.stdout + done.stderr)

    def test_a_name_may_hold_an_equals_sign(self):
        self.avail("--edit", "f", "--set", "labels[a=b]=c=d")
        self.assertEqual(self.values("--config", "f")["labels"], {"a=b": "c=d"})

    def test_mistakes_in_the_command_change_nothing(self):
        self.put("threads = 1\n")
        for words, status, part in [
            (["--edit", "f"], 2, "--set or --unset"),
            (["--set", "threads=2"], 2, "go with --edit"),
            (["--dry-run"], 2, "goes with"),
            (["--edit", "f", "--set", "treads=2"], 2, "did you mean"),
            (["--edit", "f", "--set", "threads=99"], 1, "out of range"),
            (["--edit", "", "--set", "threads=2"], 2, "empty"),
            (["--edit", "f", "--upgrade", "f"], 2, "--upgrade"),
        ]:
            self.assertIn(part, self.avail(*words, status=status).stderr)
        self.assertEqual(self.text(), "threads = 1\n")

    def traced(self, *flags):
        command = self.command("--edit", "f", "--set", "threads=22")
        return subprocess.run(
            ["strace", "-o", "trace", *flags, *command],
            cwd=self.folder,
            env=self.environment({"ASAN_OPTIONS": "detect_leaks=0"}),
            capture_output=True,
            check=False,
        )

    def calls_of_the_edit(self):
        """Each system call from the first look at the file on, as its name and its number."""
        self.put("threads = 1\n")
        if not shutil.which("strace") or self.traced().returncode:
            self.skipTest("strace is missing, or may not trace")
        counts, calls = collections.Counter(), []
        for line in (self.folder / "trace").read_text().splitlines()[1:]:
            name = line.partition("(")[0]
            counts[name] += 1
            if (calls or '"f"' in line) and name.isidentifier():
                calls.append((name, counts[name]))
        self.assertIn("fsync", dict(calls))
        return [call for call in calls if call[0] not in ("exit_group", "brk", "mmap", "munmap")]

    def test_a_failure_or_a_crash_at_any_call_leaves_the_old_file_or_the_new(self):
        for name, number in self.calls_of_the_edit():
            for fault in ("error=ENOSPC", "signal=KILL"):
                with self.subTest(call=name, number=number, fault=fault):
                    self.put("threads = 1\n")
                    self.file.chmod(0o640)
                    done = self.traced("-e", f"inject={name}:{fault}:when={number}")
                    is_new = self.text() != "threads = 1\n"
                    self.assertEqual(self.text(), "threads = 22\n" if is_new else "threads = 1\n")
                    self.assertEqual(self.file.stat().st_mode & 0o777, 0o640)
                    litter = list(self.folder.glob(".settings-*"))
                    if fault.startswith("error"):
                        self.assertEqual((done.returncode, litter), (0 if is_new else 1, []))
                    for path in litter:
                        path.unlink()

    def use_standard_files(self):
        keys = "name = app\nstandard_files = app.conf\ninclude_keys = include"
        self.write("app.ini", SCHEMA.replace("name = app", keys))
        for tree in ("etc/app.conf.d", "usr/lib"):
            (self.folder / "r" / tree).mkdir(parents=True)

    def test_links_and_includes_stay_under_the_root(self):
        self.use_standard_files()
        self.put("threads = 1\n")
        inside = self.folder / "r" / self.file.relative_to("/")
        inside.parent.mkdir(parents=True)
        self.write("r/etc/only-in-the-image", "tags = a\n")
        link = self.folder / "r/etc/app.conf.d/20.conf"
        link.symlink_to(self.file)
        for root, name in [("r", link), (self.folder / "r", "r/etc/app.conf.d/20.conf")]:
            inside.write_text("include = /etc/only-in-the-image\n")
            said = self.avail("--root", root, "--edit", name, "--set", "threads=2").stderr
            self.assertEqual((said, self.text()), ("", "threads = 1\n"))
            self.assertEqual(self.output("--root", root, "--get", "threads"), "2\n")
        self.avail("--root", "r", "--edit", "r/../f", "--set", "threads=3")
        self.assertEqual(self.text(), "threads = 3\n")

    def test_a_new_file_neither_masks_another_nor_goes_unread_in_silence(self):
        self.use_standard_files()
        self.write("r/usr/lib/app.conf", "threads = 1\n")
        words = ["--root", "r", "--set", "cache_size=1k", "--edit"]
        said = self.avail(*words, "r/etc/app.conf", status=1).stderr
        self.assertIn("would mask r/usr/lib/app.conf", said)
        self.assertFalse((self.folder / "r/etc/app.conf").exists())
        self.assertEqual(self.avail(*words, "r/etc/app.conf.d/30.conf").stderr, "")
        self.assertIn("not read", self.avail(*words, "r/etc/app.conf.d/30.json").stderr)
        self.write("r/etc/app.conf", "")
        self.assertEqual(self.avail(*words, "r/etc/app.conf").stderr, "")

    def test_a_name_that_means_no_one_file_makes_nothing(self):
        before = set(self.folder.iterdir())
        for name in ("~/x.conf", "d/*.conf", "-", "%env{HOME}%/x", "new/"):
            self.avail(f"--edit={name}", "--set", "threads=1", status=1)
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_what_may_be_a_secret_is_not_shown(self):
        edit = ["--edit", "f", "--set"]
        for text, words, status in [
            ("token = abc\nhush\n", ["--edit", "f", "--unset", "token"], 1),
            ("token = abc\n  threads hush\n", ["--edit", "f", "--unset", "token"], 1),
            ("token = abc\n  threads hush\n", [*edit, "threads=2"], 0),
            ("# token = hush", [*edit, "threads=2"], 0),
            ("$PW = hush", [*edit, "threads=2"], 0),
            ("threads = 4token = hush\n", [*edit, "threads=2"], 0),
            ("threads = 4 # token = hush\n", [*edit, "threads=2"], 0),
            ("[labels]\ntoken = hush\n", [*edit, "labels[token]=2"], 1),
            ("[labels]\ntoken = hush\n", ["--edit", "f", "--unset", "labels[token]"], 0),
            ("turbo = hush\n", ["--upgrade", "f"], 0),
            ('{"turbo": "hush"}', ["--upgrade", "f"], 0),
        ]:
            with self.subTest(text=text, words=words):
                self.put(text)
                done = self.avail(*words, "--dry-run", status=status)
                self.assertNotIn("hush", done.stdout + done.stderr)

    def test_errors_name_the_lines_that_the_file_has(self):
        said = self.refused("tags = a\nthreads = x\n", "--edit", "f", "--unset", "tags")
        self.assertIn("f:2: error", said)

    def test_a_secret_in_a_file_that_all_can_read_draws_a_warning(self):
        for mode in (0o644, 0o640):
            self.put("")
            self.file.chmod(mode)
            said = self.avail("--edit", "f", "--set", "token=x").stderr
            self.assertEqual("every user may read" in said, mode == 0o644)

    def test_a_large_map_is_replaced(self):
        keys = [f"k{n}" for n in range(20000)]
        for before, after in [
            ("[labels]\n" + "".join(f"{key} = 0\n" for key in keys), "[labels]\nk7 = 1\n"),
            ("labels = " + ",".join(f"{key}=0" for key in keys), "labels = k7=1"),
            (json.dumps({"labels": dict.fromkeys(keys, "0")}), '{"labels": {"k7": "1"}}'),
        ]:
            self.put(before)
            self.avail("--edit", "f", "--set", "labels=k7=1")
            self.assertEqual(self.text(), after)


if __name__ == "__main__":
    unittest.main()
