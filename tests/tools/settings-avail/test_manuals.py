"""The man pages and completions that the build makes for our own tools."""

import re
import unittest

from commands import BUILD, CommandTest, tool
from readers import render_man

MANUALS = BUILD / "tools" / "manuals"
TOOLS = ["settings-avail", "settings-gen", "profcore-run", "profcore-causal"]


class Manuals(CommandTest):
    def test_each_names_every_long_option_in_the_tools_help(self):
        built = [name for name in TOOLS if tool(name).is_file()]
        self.assertGreaterEqual(len(built), 2)
        for name in built:
            with self.subTest(name):
                shown = self.run_command(tool(name), "--help").stdout
                options = re.findall(r"(?m)^  (?:-\w+, |    )--([\w-]+)", shown)
                self.assertIn("version", options)
                texts = [render_man(self, (MANUALS / f"{name}.1").read_text()).text]
                scripts = {"bash": f"{name}.bash", "zsh": f"_{name}", "fish": f"{name}.fish"}
                for shell, script in scripts.items():
                    self.run_command(shell, "-n", MANUALS / script)
                    texts.append((MANUALS / script).read_text().replace(" -l ", " --"))
                for text in texts:
                    self.assertEqual(set(options) - set(re.findall(r"--([\w-]+)", text)), set())


if __name__ == "__main__":
    unittest.main()
