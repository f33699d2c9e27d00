"""The answers of settings-avail about groups and maps."""

import unittest

from avail import FARM, AvailTest

CONFIG = """\
owner = me
timeout = 5
[quotas]
Ada = 1K
[www]
user = web
[pool "my site"]
user = me
max_children = 7
"""


class Groups(AvailTest):
    schema = FARM

    def setUp(self):
        super().setUp()
        (self.folder / "farm.conf").write_text(CONFIG)

    def command(self, *words):
        return super().command("--config", "farm.conf", *words)

    def test_a_member_is_named_by_its_path_or_its_variable(self):
        for name in ("pool.my site.max_children", "FARM_POOL__MY_SITE__MAX_CHILDREN"):
            self.assertEqual(self.output("--get", name), "7\n")

    def test_a_variable_that_fits_no_instance_is_an_error(self):
        said = self.avail("--get", "FARM_POOL__API__USER", status=1).stderr
        self.assertIn('there is no pool "API"', said)

    def test_an_inherited_value_is_traced_to_its_line(self):
        words = self.output("--explain", "pool.www.timeout").split()
        self.assertIn("timeout, which it inherits, from the file farm.conf:2", " ".join(words))

    def test_one_entry_is_explained(self):
        shown = self.output("--explain", "quotas[Ada]", env={"FARM_QUOTAS": "Ada=2,Bob=3"})
        self.assertRegex(shown, r"(?s)\Aquotas\[Ada\] = 2.*FARM_QUOTAS.*farm.conf:4\n\Z")
        said = self.avail("--explain", "quotas[Eve]", status=1).stderr
        self.assertIn('quotas has no entry "Eve"', said)

    def test_a_pattern_finds_a_member_in_every_instance(self):
        names = list(self.settings("-r", r"^pool\.user$"))
        self.assertEqual(names, ["pool.www.user", "pool.my site.user"])


if __name__ == "__main__":
    unittest.main()
