"""The command lines of GNU sort and of three git commands, and what is written about them."""

import shlex
import unittest

from avail import GIT, SORT, AvailTest

# Each line has all the values that differ from their defaults.
SORT_LINES = {
    "": {},
    "a.txt b.txt": dict(files=["a.txt", "b.txt"]),
    "a - b": dict(files=["a", "-", "b"]),
    "-- -r": dict(files=["-r"]),
    "'my file, old' -r": dict(files=["my file, old"], reverse=True),
    "-nr": dict(sort="numeric", reverse=True),
    "-bdfi": dict(
        ignore_leading_blanks=True, dictionary_order=True, ignore_case=True, ignore_nonprinting=True
    ),
    "-g": dict(sort="general-numeric"),
    "-h": dict(sort="human-numeric"),
    "-rh sizes": dict(sort="human-numeric", reverse=True, files=["sizes"]),
    "-M": dict(sort="month"),
    "-R --random-source=seed": dict(sort="random", random_source="seed"),
    "-V": dict(sort="version"),
    "--version-sort": dict(sort="version"),
    "--sort=month": dict(sort="month"),
    "--sort human-numeric": dict(sort="human-numeric"),
    "--numeric": dict(sort="numeric"),
    "--rev --uni": dict(reverse=True, unique=True),
    "-c": dict(check="diagnose-first"),
    "-C a": dict(check="quiet", files=["a"]),
    "-cu": dict(check="diagnose-first", unique=True),
    "--check": dict(check="diagnose-first"),
    "--check quiet": dict(check="diagnose-first", files=["quiet"]),
    "--check=silent": dict(check="quiet"),
    "--ch=diagnose-first": dict(check="diagnose-first"),
    "-k 2": dict(key=["2"]),
    "-k2,2": dict(key=["2,2"]),
    "-k 3b": dict(key=["3b"]),
    "-t : -k 2,2n -k 5.3,5.4": dict(field_separator=":", key=["2,2n", "5.3,5.4"]),
    "-t: -k5b,5 -k3,3n users": dict(field_separator=":", key=["5b,5", "3,3n"], files=["users"]),
    "-t ' ' -k 4.9n -k 4.5M": dict(field_separator=" ", key=["4.9n", "4.5M"]),
    "-s -t '.' -k 1,1n": dict(stable=True, field_separator=".", key=["1,1n"]),
    "-t, -nk2": dict(field_separator=",", sort="numeric", key=["2"]),
    "-t= -k2": dict(field_separator="=", key=["2"]),
    "-t -": dict(field_separator="-"),
    "-t '\"'": dict(field_separator='"'),
    "-t '\t'": dict(field_separator="\t"),
    "-t '\\0' -z": dict(field_separator="\\0", zero_terminated=True),
    "--field-separator=';' --key=1": dict(field_separator=";", key=["1"]),
    "-o F F": dict(output="F", files=["F"]),
    "in -oout": dict(output="out", files=["in"]),
    "-o -r": dict(output="-r"),
    "--output --": dict(output="--"),
    "-m a b -u": dict(merge=True, unique=True, files=["a", "b"]),
    "-S 50%": dict(buffer_size="50%"),
    "--buffer-size=2G --parallel 4": dict(buffer_size="2G", parallel=4),
    "-T /a -T '/b c'": dict(temporary_directory=["/a", "/b c"]),
    "--files0-from=-": dict(files0_from="-"),
    "--compress-program gzip --batch-size=4": dict(compress_program="gzip", batch_size=4),
    "--debug -k1.2": dict(debug=True, key=["1.2"]),
}

GIT_LINES = {
    "commit": {},
    "commit -a": dict(all=True),
    "commit -m 'Fix a, b; and c'": dict(message=["Fix a, b; and c"]),
    "commit -am wip": dict(all=True, message=["wip"]),
    "commit -m Title -m 'The body.'": dict(message=["Title", "The body."]),
    "commit -m '--amend'": dict(message=["--amend"]),
    "commit --allow-empty-message -m ''": dict(allow_empty_message=True, message=[""]),
    "commit --amend --no-edit": dict(amend=True),
    "commit --amen -e": dict(amend=True, edit=True),
    "commit -sn": dict(signoff=True, verify=False),
    "commit -n --verify": {},
    "commit --no-verify": dict(verify=False),
    "commit -vv": dict(verbose=2),
    "commit -v --no-verbose": {},
    "commit -C HEAD": dict(reuse_message="HEAD"),
    "commit -c ORIG_HEAD": dict(reedit_message="ORIG_HEAD"),
    "commit --fixup=amend:HEAD~2": dict(fixup="amend:HEAD~2"),
    "commit -F -": dict(file="-"),
    "commit --author='A <a@example.org>' --date now": dict(author="A <a@example.org>", date="now"),
    "commit --trailer 'Key: a' --trailer Key=b": dict(trailer=["Key: a", "Key=b"]),
    "commit --cleanup=scissors": dict(cleanup="scissors"),
    "commit -u": dict(untracked_files="all"),
    "commit -uno --dry-run": dict(untracked_files="no", dry_run=True),
    "commit -S a.c": dict(gpg_sign="default", pathspec=["a.c"]),
    "commit -S0A46826A": dict(gpg_sign="0A46826A"),
    "commit -S --no-gpg-sign": {},
    "commit -o Makefile -q": dict(only=True, quiet=True, pathspec=["Makefile"]),
    "commit -i -- -a '*.c'": dict(include=True, pathspec=["-a", "*.c"]),
    "--git-dir=x.git --work-tree . commit -p": dict(git_dir="x.git", work_tree=".", patch=True),
    "--no-pager tag": dict(pager=False),
    "tag v1.0": dict(names=["v1.0"]),
    "tag -a v1.0 -m 'Release 1.0' HEAD~1": dict(
        annotate=True, message=["Release 1.0"], names=["v1.0", "HEAD~1"]
    ),
    "tag -sf v2": dict(sign=True, force=True, names=["v2"]),
    "tag -u KEY v2": dict(local_user="KEY", names=["v2"]),
    "tag -d a b": dict(delete=True, names=["a", "b"]),
    "tag -l 'v1.*' -i": dict(list=True, ignore_case=True, names=["v1.*"]),
    "tag -n": dict(lines=1),
    "tag -ln5": dict(list=True, lines=5),
    "tag --sort -version:refname --sort=tag": dict(sort=["-version:refname", "tag"]),
    "tag --color --format='%(refname:strip=2)'": dict(color="always", format="%(refname:strip=2)"),
    "tag --color=never --points-at HEAD": dict(color="never", points_at="HEAD"),
    "clone host:a.git": dict(repository="host:a.git"),
    "clone -l -s -n . ../copy": dict(
        local=True, shared=True, checkout=False, repository=".", directory="../copy"
    ),
    "clone --bare a b.git": dict(bare=True, repository="a", directory="b.git"),
    "clone a --depth 1 --single-branch -b v2": dict(
        repository="a", depth=1, single_branch=True, branch="v2"
    ),
    "clone -o upstream --mirror a": dict(origin="upstream", mirror=True, repository="a"),
    "clone --recursive -j8 a": dict(recurse_submodules=["."], jobs=8, repository="a"),
    "clone --recurse-submodules=x --recurse-submodules=y a": dict(
        recurse_submodules=["x", "y"], repository="a"
    ),
    "clone -c core.eol=lf --config a.b=1,2 a": dict(
        config={"core.eol": "lf", "a.b": "1,2"}, repository="a"
    ),
    "clone -4q --filter=blob:none a": dict(
        family="ipv4", quiet=True, filter="blob:none", repository="a"
    ),
    "clone --no-checkout -- -a": dict(checkout=False, repository="-a"),
}


class Lines(AvailTest):
    def changed(self, line):
        settings = self.settings("--", *shlex.split(line))
        return {name: s["value"] for name, s in settings.items() if s["value"] != s["default"]}

    def test_sort(self):
        self.schema = SORT
        for line, values in SORT_LINES.items():
            with self.subTest(line):
                self.assertEqual(self.changed(line), values)

    def test_git(self):
        self.schema = GIT
        for line, values in GIT_LINES.items():
            with self.subTest(line):
                command = next(word for word in line.split() if word in ("commit", "tag", "clone"))
                found = self.changed(line)
                self.assertEqual(found.pop("command", "commit"), command)
                self.assertEqual(found, values)


class Documents(AvailTest):
    schema = GIT

    def test_the_help_lists_the_commands_and_the_common_options(self):
        shown = self.output("--", "--help")
        self.assertIn("Usage: git [OPTION...] COMMAND [ARGUMENT...]\n", shown)
        self.assertRegex(shown, r"\n  commit, ci +Record the staged changes.\n")
        self.assertIn("--work-tree DIR", shown)
        for absent in ("--amend", "--config", "GIT_", "config file"):
            self.assertNotIn(absent, shown)

    def test_a_command_has_its_own_help(self):
        shown = self.output("--", "clone", "--help")
        self.assertIn("Usage: git clone [OPTION...] REPOSITORY [DIR]\nCopy a repository", shown)
        for part in ("REPOSITORY  ", "-4, --ipv4 ", "\n  -n  ", "--recursive[=PATH]", "--git-dir"):
            self.assertIn(part, shown)
        self.assertNotIn("--amend", shown)
        self.assertIn("-s, --shared", shown)
        self.assertIn("-s, --signoff", self.output("--", "ci", "-h"))
        self.assertEqual(self.output("--", "--help", "clone"), shown)

    def test_an_operand_is_explained_as_one(self):
        shown = self.output("--explain", "repository", "--", "clone", "a")
        self.assertIn("the operand REPOSITORY", shown)

    def test_the_man_page_has_each_command(self):
        page = self.output("--man")
        self.run_command("mandoc", "-Tlint", "-Wwarning", input=page)
        self.assertIn('.SS "commit, ci"', page)
        self.assertIn("tag [OPTION...] [NAME...]", page)
        self.assertEqual(page.count("\\-\\-message"), 2)
        self.assertNotIn(".SH FILES", page)

    def test_the_markdown_has_the_usage_and_the_flags(self):
        page = self.run_command("cmark-gfm", input=self.output("--markdown")).stdout
        self.assertIn("<code>git clone [OPTION...] REPOSITORY [DIR]</code>", page)
        self.assertRegex(page, "--ipv4</code>, for the command clone: .*<code>family = ipv4<")
        self.assertIn("Given with:</strong> the commands commit and tag", page)
        self.assertIn("Other names:</strong> <code>recursive</code>", page)

    def test_settings_with_few_sources(self):
        self.schema = self.write(
            "app.ini",
            "[schema]\nname = app\n"
            "[setting port]\ntype = uint\nsources = file, argv\nsynonyms = socket\nhelp = Port.\n"
            "[setting token]\ntype = string\nsources = env\nhelp = Token.\n",
        )
        shown = self.output("--", "--help")
        self.assertRegex(shown, r"--port, --socket UINT\s+Port. \[default: 0\]\n")
        self.assertRegex(shown, r"without an option:\n  token +Token. \[not in config files; APP_")
        self.assertNotIn("token", self.output("--completion", "bash"))
        self.assertIn("It can be set only as the variable APP_TOKEN.", self.output("--json-schema"))
        for name in ("out.ini", "out.json"):
            self.output("-G", name, "--", "--socket=2", env={"APP_TOKEN": "t"})
            self.assertEqual(self.values("--config", name), {"port": 2, "token": ""})


if __name__ == "__main__":
    unittest.main()
