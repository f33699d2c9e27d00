"""The category `passthrough` is exactly the settings that no backend or launcher reads."""

import re
import unittest

from avail import AvailTest
from commands import SOURCE

SCHEMA = (SOURCE / "libprofcore/profcore.ini").read_text()
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.S)
# libsettings acts on these itself.
STEER_LOADING = {"config_file", "strict_config", "suppress_config", "suppress_parsing"}


def getters_in(code):
    return set(re.findall(r"\bprofcore_get_(\w+)", COMMENT_OR_LITERAL.sub(" ", code)))


def settings_read_by_code():
    paths = [path for top in ("libprofcore", "tools") for path in (SOURCE / top).rglob("*.[ch]")]
    return set().union(*(getters_in(path.read_text()) for path in paths))


def settings_that_steer(read):
    """Those that reach a setting in `read` through a rule or a fallback."""
    steering = set()
    for section in re.split(r"^\[", SCHEMA, flags=re.M):
        tested = re.findall(r"(?:^when =|&&) !?(\w+)", section, re.M)
        assignments = " ".join(re.findall(r"^(?:prefer|force) = (.*)", section, re.M))
        if read & set(re.findall(r"(\w+)=", assignments)):
            steering.update(tested)
        fallback = re.match(r"setting (\w+)\].*^fallback = (\w+)", section, re.M | re.S)
        if fallback and fallback[1] in read:
            steering.add(fallback[2])
    return steering


class Readers(AvailTest):
    def setUp(self):
        super().setUp()
        self.names = set(self.settings())
        self.passthrough = set(self.settings("--categories", "passthrough"))
        read = settings_read_by_code()
        self.acted_on = read | settings_that_steer(read) | STEER_LOADING

    def test_each_setting_outside_passthrough_has_a_reader(self):
        unread = sorted(self.names - self.passthrough - self.acted_on)
        self.assertEqual(unread, [], "read each with profcore_get_NAME, or put it in passthrough")

    def test_no_setting_in_passthrough_has_one(self):
        self.assertIn("papi_events", self.passthrough)
        self.assertEqual(self.passthrough & self.acted_on, set(), "take each out of passthrough")

    def test_a_mention_is_no_reader(self):
        code = '/* profcore_get_a() */ f(\'"\', profcore_get_b(), "\\" profcore_get_c()");'
        self.assertEqual(getters_in(code), {"b"})


if __name__ == "__main__":
    unittest.main()
