"""Holds the profiler's schema to that of each release: a configuration that loaded still loads."""

import json
import unittest
from pathlib import Path

from commands import CommandTest, tool

# What is known to have been broken since. Add to this only on purpose.
KNOWN = {
    ("cpu_metrics", "an item that is close to one of its choices is now refused"),
    ("rocm_domains", "an item that is close to one of its choices is now refused"),
}


class ProfilerSchema(CommandTest):
    def test_nothing_that_a_release_accepted_is_refused(self):
        schemas = sorted(Path(__file__).resolve().parent.glob("*/profcore.ini"))
        self.assertTrue(schemas)
        for schema in schemas:
            words = [tool("settings-avail"), "--compare-schema", schema, "--json"]
            done = self.run_command(*words, status=None)
            self.assertIn(done.returncode, (0, 3), done.stderr)
            found = {(item["name"], item["change"]) for item in json.loads(done.stdout)["breaking"]}
            self.assertEqual(found - KNOWN, set(), schema)


if __name__ == "__main__":
    unittest.main()
