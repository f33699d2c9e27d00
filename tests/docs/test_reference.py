"""The reference is what its generator makes of the header, and has every exported call."""

import re
import sys
import unittest

from commands import SOURCE, CommandTest

PAGE = SOURCE / "docs/reference.md"


class Reference(CommandTest):
    def test_the_page_is_up_to_date(self):
        made = self.run_command(sys.executable, SOURCE / "tools/reference.py").stdout
        self.assertTrue(made == PAGE.read_text(), "run: tools/reference.py > docs/reference.md")

    def test_every_call_has_an_entry(self):
        exported = re.findall(
            r"(settings_\w+);", (SOURCE / "libsettings/libsettings.map").read_text()
        )
        entries = re.findall(r"^### `(\w+)`$", PAGE.read_text(), re.M)
        missing = {name for name in exported if name not in entries}
        for_generated_code = {"bind", "table_values", "table2_bind", "table2_values"}
        self.assertEqual(missing, {"settings_" + name for name in for_generated_code})


if __name__ == "__main__":
    unittest.main()
