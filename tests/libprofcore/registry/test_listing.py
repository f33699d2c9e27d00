"""What settings-avail lists of the profiler's registry, and the reference made from it."""

import re
import unittest

from avail import NO_GPU, AvailTest, variables
from commands import SOURCE, tool

REFERENCE = SOURCE / "docs/profiler/settings.md"


class Listing(AvailTest):
    def test_the_causal_category_is_the_causal_settings(self):
        wanted = [each["env"] for name, each in self.settings().items() if "causal" in name]
        shown = re.findall(r"\bROCPROF\w+", self.avail("--categories", "causal"))
        self.assertIn("ROCPROFSYS_CAUSAL_FIXED_SPEEDUP", shown)
        self.assertEqual(shown, sorted(wanted))

    def test_every_setting_has_a_category_and_whole_sentences_of_help(self):
        for name, setting in self.settings().items():
            with self.subTest(name):
                self.assertTrue(set(setting["categories"]) - {"advanced", "passthrough"})
                self.assertRegex(setting["help"], r"\A\S.{15,}\.\Z")

    def test_both_lists_of_event_kinds_offer_the_same(self):
        settings = self.settings()
        kinds = settings["enable_categories"]["choices"]
        self.assertIn("timer_sampling", kinds)
        self.assertEqual(settings["disable_categories"]["choices"], kinds)

    def test_the_query_command_loads_no_library_that_it_can_do_without(self):
        # ldd knows only the system's C library, so the program's own loader is asked.
        headers = self.run_command("readelf", "--program-headers", tool("settings-avail")).stdout
        loader = re.search(r"interpreter: (.*)\]", headers)[1]
        loaded = self.run_command(loader, "--list", tool("settings-avail")).stdout
        self.assertRegex(loaded, r"\blibc\.")
        self.assertNotRegex(loaded, r"lib(dw|elf|env|settings|profcore)\.so")


class Reference(AvailTest):
    def test_it_is_current(self):
        advice = f"regenerate it: {tool('settings-avail')} --markdown > {REFERENCE}"
        self.assertTrue(self.avail("--markdown") == REFERENCE.read_text(), advice)

    def test_it_holds_every_setting(self):
        words = set(re.findall(r"\w+", REFERENCE.read_text()))
        self.assertEqual({each["env"] for each in self.settings().values()} - words, set())

    def test_it_is_the_same_on_every_host(self):
        env = {**NO_GPU, **variables(mode="causal", num_threads="9"), "TMPDIR": "/scratch"}
        self.assertTrue(self.avail("--markdown", env=env) == self.avail("--markdown"))


if __name__ == "__main__":
    unittest.main()
