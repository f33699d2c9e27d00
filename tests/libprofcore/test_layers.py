"""The profiler's folders depend on each other one way."""

import re
import unittest

from commands import SOURCE

ROOT = SOURCE / "libprofcore"
ORDER = """
    base registry presets session symbols causal_records results monitor
    program/unwind program/signals program/threads program/lifecycle
    program/sampling program/gpu program/causal program
""".split()


def layer_of(path):
    """The place in ORDER of the innermost folder that is named there."""
    folders = [str(folder) for folder in path.relative_to(ROOT).parents]
    return next(ORDER.index(folder) for folder in folders if folder in ORDER)


def headers_of(path):
    names = re.findall(r'#include "(.*)"', path.read_text())
    found = [folder / name for name in names for folder in (path.parent, ROOT)]
    return [header for header in found if header.exists() and header.is_relative_to(ROOT)]


class Layers(unittest.TestCase):
    def test_a_folder_uses_only_those_before_it(self):
        sources = [
            path for path in ROOT.glob("*/**/*.[ch]") if ROOT / "include" not in path.parents
        ]
        uses = [(path, header) for path in sources for header in headers_of(path)]
        self.assertGreater(len(uses), 100)
        self.assertEqual([use for use in uses if layer_of(use[1]) > layer_of(use[0])], [])

    def test_the_launchers_use_nothing_that_runs_in_the_program(self):
        sources = [*SOURCE.glob("tools/launcher/*.[ch]"), *SOURCE.glob("tools/profcore-*/*.[ch]")]
        headers = {header for path in sources for header in headers_of(path)}
        self.assertIn(ROOT / "session/log.h", headers)
        self.assertEqual([header for header in headers if ROOT / "program" in header.parents], [])


if __name__ == "__main__":
    unittest.main()
