"""Completion, tried by typing into the real shells."""

import os
import select
import subprocess
import unittest

from avail import AVAIL, FARM, KILN, AvailTest, open_terminal, quoted

PATIENCE_SECONDS = 60
RECORD = '#!/bin/sh\nprintf \'%s\\0\' "$@" > "$HOME/words"\necho RECORDED\n'
HOSTILE = ["a$(touch hit)", "b`touch hit`", "c'd\"e", "f*; touch hit", "g\\h:[i]", "j(touch hit)"]


class Shell:
    """Mixed into a test: one interactive shell, which has loaded the completions."""

    def start(self, *flag_sets):
        for name in ("record", "kiln", "farm", "odd", "profcore-run", "only-one-such-command"):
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
                self.assertEqual(self.last_word(line), word)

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
