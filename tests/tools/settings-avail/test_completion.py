"""Completion, tried by typing into the real shells."""

import os
import select
import subprocess
import unittest

from avail import AVAIL, FARM, GIT, KILN, SORT, AvailTest, open_terminal, quoted

PATIENCE_SECONDS = 60
RECORD = '#!/bin/sh\nprintf \'%s\\0\' "$@" > "$HOME/words"\necho RECORDED\n'
HOSTILE = ["a$(touch hit)", "b`touch hit`", "c'd\"e", "f*; touch hit", "g\\h:[i]", "j(touch hit)"]
AWKWARD = ["two words", "it's", 'say "$x"', "key=value", "host:80"]
TYPED = {
    "tw": "two words",
    "two\\ w": "two words",
    "'two w": "two words",
    '"two w': "two words",
    "it": "it's",
    "\"it'": "it's",
    "sa": 'say "$x"',
    "'say ": 'say "$x"',
    '"say ': 'say "$x"',
    "key=": "key=value",
    "key=v": "key=value",
    "host:": "host:80",
}


class Shell:
    """Mixed into a test: one interactive shell, which has loaded the completions."""

    def start(self, *flag_sets):
        for name in "record kiln farm odd vcs order profcore-run only-one-such-command".split():
            self.write(f"bin/{name}", RECORD).chmod(0o755)
        (self.folder / "bin" / "settings-avail").symlink_to(AVAIL)
        scripts = [self.run_command(AVAIL, *f, "--completion", self.name).stdout for f in flag_sets]
        self.write("completions", "".join(scripts))
        self.terminal, theirs = open_terminal(200)
        env = {
            "TERM": "vt100",
            "PATH": f"{self.folder}/bin:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
        }
        shell = subprocess.Popen(
            ["setsid", "--ctty", *self.words],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            cwd=self.folder,
            env=self.environment(env),
        )
        os.close(theirs)
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        self.enter(f"{self.setup}; source ./completions; record")

    def enter(self, keys):
        """Types a line, and waits for the prompt after it. Returns what was shown."""
        os.write(self.terminal, keys.encode() + b"\r")
        shown = b""
        while b"ready>" not in shown.partition(b"RECORDED")[2]:
            ready = select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]
            self.assertTrue(ready, shown)
            shown += os.read(self.terminal, 65536)
        return shown.decode(errors="replace")

    def last_word(self, line):
        """The line's last word, as a program gets it after one press of Tab."""
        self.enter(f"{line}\t\x01record ")
        return (self.folder / "words").read_text().split("\0")[-2]

    def check(self, cases):
        for line, word in cases.items():
            with self.subTest(line):
                self.assertEqual(self.last_word(line).removesuffix("/"), word)

    def test_a_programs_options_and_choices(self):
        self.write("schedule.txt", "")
        self.start(["--schema", KILN])
        self.check(
            {
                "kiln --fir": "--firing",
                "kiln --no-v": "--no-vent",
                "kiln --prob": "--prob",
                "kiln --firing r": "raku",
                "kiln --firing=gl": "--firing=glaze",
                "kiln --firing raku --lab": "--label",
                "kiln --firing raku sch": "schedule.txt",
                "kiln --firing=raku sch": "schedule.txt",
                "kiln --clays por": "porcelain",
                "kiln --clays porcelain,te": "porcelain,terracotta",
                "kiln --clays=porcelain,te": "--clays=porcelain,terracotta",
                "kiln --log sch": "schedule.txt",
                "kiln --config=sch": "--config=schedule.txt",
                "kiln -p sch": "sch",
                "kiln --vent sch": "schedule.txt",
                "kiln --vent fa": "fa",
            }
        )

    def test_members_maps_and_typed_lists(self):
        self.write("schedule.txt", "")
        self.start(["--schema", FARM])
        self.check(
            {
                "farm --poo\twww.max-c": "--pool.www.max-children",
                "farm --no-poo\twww.": "--no-pool.www.chroot",
                "farm --listener.1883.pro": "--listener.1883.protocol",
                "farm --pool.example.org.mo": "--pool.example.org.mode",
                "farm --pool.my\\ site.mo": "--pool.my site.mode",
                "farm --pool.www.pro": "--pool.www.pro",
                "farm --pool.www.mode dy": "dynamic",
                "farm --pool.www.mode=dy": "--pool.www.mode=dynamic",
                "farm --pool.www.mode=static sch": "schedule.txt",
                "farm --pool.www.mode static --tim": "--timeout",
                "farm --pool.www.methods get,po": "get,post",
                "farm --pool.www.methods=get,po": "--pool.www.methods=get,post",
                "farm --pool.www.root sch": "schedule.txt",
                "farm --pool.www.root=sch": "--pool.www.root=schedule.txt",
                "farm --pool.www.user sch": "sch",
                "farm --pool.www.chroot sch": "schedule.txt",
                "farm --plugins sch": "schedule.txt",
                "farm --levels deb": "deb",
            }
        )

    def test_our_own_flags_and_the_categories_of_any_schema(self):
        self.write("k.ini", KILN.read_text())
        self.start(["--self"])
        self.check(
            {
                "settings-avail --list-c": "--list-categories",
                "settings-avail --completion z": "zsh",
                "settings-avail --categories caus": "causal",
                "settings-avail --schema k.ini -c vent": "ventilation",
                "settings-avail --schema=k.ini -c heat rec": "records",
                "settings-avail --schema ~/k.ini --explain ramp_": "ramp_down",
                "settings-avail -c causal --markd": "--markdown",
                "settings-avail -r x ./k.i": "./k.ini",
            }
        )

    def test_a_launcher_completes_the_command_after_two_dashes(self):
        self.start([])
        self.check(
            {
                "profcore-run --mode cov": "coverage",
                "profcore-run --trace -- only-one-su": "only-one-such-command",
                "profcore-run -- record --sampling-ti": "--sampling-ti",
            }
        )

    def test_commands_have_their_own_options_and_operands(self):
        self.write("schedule.txt", "")
        self.write("store/file", "")
        # The shells run git and sort themselves, and have their own completions for them.
        vcs = self.write("vcs.ini", GIT.read_text().replace("name = git", "name = vcs"))
        order = self.write("order.ini", SORT.read_text().replace("name = sort", "name = order"))
        self.start(["--schema", vcs], ["--schema", order])
        self.check(
            {
                "vcs com": "commit",
                "vcs sch": "sch",
                "vcs --git-dir commit cl": "clone",
                "vcs --am": "--am",
                "vcs commit --am": "--amend",
                "vcs ci --am": "--amend",
                "vcs tag --am": "--am",
                "vcs tag --wor": "--work-tree",
                "vcs commit ta": "ta",
                "vcs commit -m tag --am": "--amend",
                "vcs commit --cleanup=sc": "--cleanup=scissors",
                "vcs commit -aF sch": "schedule.txt",
                "vcs commit -am sch": "sch",
                "vcs commit -amx sch": "schedule.txt",
                "vcs commit -u sch": "schedule.txt",
                "vcs tag -u sch": "sch",
                "vcs tag --color=ne": "--color=never",
                "vcs tag --color ne": "ne",
                "vcs tag sch": "sch",
                "vcs clone --ipv4 --recursi": "--recursive",
                "vcs clone sto": "sto",
                "vcs clone -b main url sto": "store",
                "vcs clone url store sch": "sch",
                "vcs commit -- --am": "--am",
                "order -k1,2 -t : a sch": "schedule.txt",
                "order -ro sch": "schedule.txt",
                "order --check=q": "--check=quiet",
            }
        )

    def test_values_with_spaces_quotes_and_signs(self):
        self.write("my notes:a=b.txt", "")
        self.write("schedule.txt", "")
        choices = ", ".join(map(quoted, AWKWARD))
        schema = self.write(
            "odd.ini",
            "[schema]\nname = odd\n[command run]\nhelp = H.\n[command exec]\nhelp = H.\n"
            f"[setting pick]\ntype = choice\nshort = p\nchoices = {choices}\nhelp = H.\n"
            f"[setting first]\ntype = choice\nchoices = {choices}\nhelp = H.\n"
            "positional = true\ncommands = run\n"
            "[setting rest]\ntype = list\nitems = path\nhelp = H.\n"
            "positional = true\ncommands = run\n"
            "[setting line]\ntype = list\nvalue_name = COMMAND\nhelp = H.\n"
            "positional = true\ncommands = exec\n"
            f"[setting many]\ntype = list\nchoices = {choices}\nhelp = H.\ncommands = run\n"
            "[setting paths]\ntype = list\nitems = path\nhelp = H.\n",
        )
        self.start(["--schema", schema])
        for lead in ("--pick ", "--pick=", "run ", "run --pick="):
            kept = lead.rpartition(" ")[2]
            self.check({f"odd {lead}{typed}": kept + whole for typed, whole in TYPED.items()})
        self.check(
            {
                "odd -phost:": "-phost:80",
                "odd run --many key=value,host:8": "key=value,host:80",
                "odd run --many=host:80,key=": "--many=host:80,key=value",
                'odd run --many=host:80,\\"tw': '--many=host:80,"two words"',
                "odd --paths=a,sch": "--paths=a,schedule.txt",
                "odd --paths a,my": "a,my notes:a=b.txt",
                "odd run it my": "my notes:a=b.txt",
                "odd run it x my\\ notes:a=b.t": "my notes:a=b.txt",
                "odd run it ke": "ke",
                "odd -p it exec --paths=a only-one-su": "only-one-such-command",
                "odd -p it exec record sch": "schedule.txt",
                "odd exec only-one-su": "only-one-such-command",
            }
        )

    def test_hostile_choices_and_help_stay_text(self):
        choices = ", ".join(map(quoted, HOSTILE))
        help_line = f"help = {quoted(' '.join(HOSTILE))}\n"
        schema = self.write(
            "odd.ini",
            f"[schema]\nname = odd\n[setting pick]\ntype = choice\nchoices = {choices}\n"
            f"{help_line}[group lot]\n{help_line}"
            f"[setting lot.pick]\ntype = choice\nchoices = {choices}\n{help_line}",
        )
        self.start(["--schema", schema])
        self.check({f"odd --pick {choice[0]}": choice for choice in HOSTILE})
        self.check({f"odd --lot.x.pick {choice[0]}": choice for choice in HOSTILE})
        self.check({"odd --pi": "--pick", "odd --lo\tx.pi": "--lot.x.pick"})
        self.assertFalse((self.folder / "hit").exists())


class Bash(Shell, AvailTest):
    name = "bash"
    words = ["bash", "--norc", "--noprofile"]
    setup = "PS1='ready>'"


class Zsh(Shell, AvailTest):
    name = "zsh"
    words = ["zsh", "-f"]
    setup = "PS1='ready>'; bindkey -e; autoload -U compinit; compinit -uD"

    def test_is_autoloaded_from_fpath(self):
        self.write("functions/_kiln", self.output("--completion", "zsh"))
        self.setup = f"fpath=(~/functions $fpath); {self.setup}"
        self.start()
        self.check({"kiln --firing r": "raku", "kiln --fir": "--firing"})


class Fish(Shell, AvailTest):
    name = "fish"
    words = ["fish", "--no-config", "--private"]
    setup = "function fish_prompt; echo 'ready>'; end; set fish_autosuggestion_enabled 0"


if __name__ == "__main__":
    unittest.main()
