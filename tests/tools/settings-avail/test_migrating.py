"""The flags of rocprof-sys-avail that settings-avail adds to the query command."""

import os
import re
import subprocess
import unittest

from avail import AvailTest, open_terminal

REFUSED = {
    "-C --components --print-components -s --string -f --filename": "components are not measured",
    "-H --hw-counters --print-hw-counters": "counters are not read",
    "--list-operations": "only ROCm knows",
    "--debug --verbose": "--check shows",
}


class Flags(AvailTest):
    schema = None

    def test_one_that_can_mean_nothing_is_refused_with_the_reason(self):
        for flags, reason in REFUSED.items():
            for flag in flags.split():
                done = self.avail("-b", flag, status=2)
                self.assertRegex(done.stderr, f"error: {flag} is not supported: .*{reason}")
                self.assertEqual(done.stdout, "")
        self.assertIn("--verbose is not", self.avail("--verbose=2", status=2).stderr)

    def test_it_is_found_after_any_letter_that_takes_no_value(self):
        options = re.findall(r"^ +-(\w),((?: --\S+)+)( \S)?", self.output("--help"), re.M)
        letters = [letter for letter, _, value in options if not value]
        self.assertIn("b", letters)
        for letter in letters:
            self.assertIn("-H is not supported", self.avail(f"-{letter}H", status=2).stderr)

    def test_values_and_the_programs_options_are_left_alone(self):
        self.assertIn("SAMPLING_FREQ", self.output("-brsampling_freq"))
        self.assertEqual(self.output("--get", "verbose", "--", "--verbose", "2"), "2\n")

    def test_print_settings_is_the_table(self):
        self.assertEqual(self.output("--print-settings", "-d"), self.output("-d"))

    def test_list_domains(self):
        domains = self.output("--list-domains").splitlines()
        self.assertEqual(domains, self.settings()["rocm_domains"]["choices"])
        self.assertIn("kernel_dispatch", domains)
        self.assertIn("alone", self.avail("--list-domains", "-O", "list", status=2).stderr)
        with open("/dev/full", "w") as full:
            self.assertIn("can't write", self.avail("--list-domains", stdout=full, status=1).stderr)

    def test_monochrome(self):
        def message(*words):
            ours, theirs = open_terminal(80)
            with os.fdopen(ours, "rb", 0) as screen, os.fdopen(theirs, "wb") as terminal:
                env = self.environment({"TERM": "xterm"})
                subprocess.run(self.command(*words, "--get", "x"), stderr=terminal, env=env)
                return screen.read(4096)

        self.assertIn(b"\x1b[", message())
        self.assertRegex(message("--monochrome"), rb"\Asettings-avail: error: unknown setting")


if __name__ == "__main__":
    unittest.main()
