"""Runs the examples of one page of the manual: test_page.py PAGE.

A code block under `<!-- file: PATH -->` is written to PATH, or must equal it if it is a file of
examples/. In a `console` block, each `$ ` line is run by bash, and the lines after it must be its
output, where `...` stands for anything. Links within the project must lead somewhere.
"""

import os
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

from commands import BUILD, CC, SOURCE, CommandTest, tool

PAGE = Path(sys.argv.pop()).resolve()
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n\s*)?^```(\w*)\n(.*?)^```$", re.M | re.S)
TOOLS = ("settings-gen", "settings-avail", "profcore-run", "profcore-causal")


def commands_of(block):
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command = re.match(r"(?:.*\\\n)*.*\n", step).group()
        yield command, step[len(command) :]


def pattern_of(expected):
    lines = [
        r"(?:.*\n)?" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
        for line in expected.splitlines()
    ]
    return re.compile("".join(lines).replace(re.escape("..."), ".*?"), re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    named = re.findall(r'<a (?:id|name)="([^"]*)"', page.read_text())
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings} | {*named}


class Page(CommandTest):
    def run_step(self, command, expected):
        libraries = (BUILD / name for name in ("libenv", "libsettings", "libprofcore"))
        env = {
            "PATH": ":".join([*(str(tool(name).parent) for name in TOOLS), os.environ["PATH"]]),
            "PKG_CONFIG_PATH": str(BUILD / "meson-uninstalled"),
            "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
            "LANG": "C.UTF-8",
        }
        # Each step starts where the last one ended.
        script = f'exec 2>&1\ncd "$(cat ~/.folder)"\ntrap "pwd >~/.folder" EXIT\n{command}'
        # The pages say cc, but only the build's compiler is sure to suit the build's C library.
        script = f'cc() {{ command {shlex.join(CC)} "$@"; }}\n{script}'
        said = self.run_command("bash", "-c", script, env=env, timeout=300).stdout
        self.assertTrue(pattern_of(expected).fullmatch(said), f"$ {command}{said}")

    def test_examples(self):
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        here = self.write(".folder", str(self.folder))
        for name, language, block in BLOCK.findall(PAGE.read_text()):
            if name.startswith("examples/"):
                self.assertEqual(block, (SOURCE / name).read_text())
            elif name:
                self.write(Path(here.read_text().strip()) / name, block)
            elif language == "console":
                for command, expected in commands_of(block):
                    self.run_step(command, expected)

    def test_links(self):
        text = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", PAGE.read_text()))
        for path, anchor in re.findall(r"(?<!\\)\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
            target = PAGE.parent / path if path else PAGE
            self.assertTrue(target.exists(), f"no {path}")
            self.assertTrue(not anchor or anchor in anchors_of(target), f"no {path}#{anchor}")


if __name__ == "__main__":
    unittest.main()
