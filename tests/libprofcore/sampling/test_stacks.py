"""Stacks are whole, and their functions have the right names."""

import os
import shutil
import unittest

from profiles import PROGRAMS, SUBJECT, ProfileTest


class Stacks(ProfileTest):
    def hottest(self):
        return self.stacks().most_common(1)[0][0]

    def test_from_the_entry_point_to_a_static_function(self):
        self.profile("", "third=0.1")
        self.assertEqual(self.hottest()[0], "_start")
        self.assertEqual(self.hottest()[-2:], ("main", "third"))

    def test_a_library_that_is_gone_by_the_end(self):
        self.profile("", "plugin=0.1")
        self.assertEqual(self.hottest()[-3:], ("main", "plugin", "plugin_work"))
        self.assertIn("plugin_work  (libplugin.so)", self.summary())

    def test_through_the_programs_signal_handler(self):
        self.profile("", "in_handler")
        self.assertEqual(self.hottest()[-2:], ("work_in_handler", "second"))
        self.assertIn("in_handler", self.hottest())

    def test_threads_have_their_numbers_and_names(self):
        self.profile("", "threads=0.1")
        self.assertRegex(self.summary(), r"% +1 +\d+  worker  \(tid \d+\)")
        self.assertRegex(self.summary(), r"% +2 +\d+  subject")

    @unittest.skipUnless((PROGRAMS / "exceptions").exists(), "there is no C++ compiler")
    def test_cpp_is_demangled(self):
        self.profile("", "", PROGRAMS / "exceptions", status=5)
        self.assertTrue(self.weight("shapes::Mill<double>::grind(double) const"))
        self.assertTrue(self.weight("(anonymous namespace)::fail(int)"))

    def test_inlines(self):
        self.profile("", "outer=0.1")
        self.assertEqual(self.hottest()[-1], "outer")
        self.profile("--inlines", "outer=0.1")
        self.assertEqual(self.hottest()[-2:], ("outer", "inner_[i]"))
        self.assertIn("inner  (inlined in subject)", self.summary())

    def test_max_depth_keeps_the_innermost_frames(self):
        self.profile("", "recurse=3000")
        self.assertEqual(self.hottest().count("recurse"), 3000)
        self.assertIn("are not drawn", self.result("*.svg").read_text())
        self.profile("--max-depth=3", "recurse=3000")
        self.assertEqual(self.hottest(), ("recurse", "recurse", "first"))

    def test_the_profilers_own_frames(self):
        self.profile("", "mask=0.15")
        self.assertIn("(libprofcore-preload.so)", self.summary())
        self.profile("--no-sampling-keep-internal", "mask=0.15")
        self.assertNotIn("libprofcore-preload", self.summary())
        self.assertGreater(self.weight("mask"), 20)

    def strip(self):
        if not shutil.which("objcopy"):
            self.skipTest("there is no objcopy")
        self.run_command("objcopy", "--only-keep-debug", SUBJECT, "bare.debug")
        self.run_command(
            "objcopy", "--strip-all", "--add-gnu-debuglink=bare.debug", SUBJECT, "bare"
        )

    def test_a_separate_debug_file(self):
        self.strip()
        self.profile("", "third=0.1", "./bare")
        self.assertEqual(self.hottest()[-1], "third")

    def test_a_stripped_function_is_still_one_frame(self):
        self.strip()
        (self.folder / "bare.debug").unlink()
        self.profile("", "third=0.1", "./bare")
        symbols = self.run_command("nm", SUBJECT).stdout.splitlines()
        (start,) = [int(line.split()[0], 16) for line in symbols if line.endswith(" third")]
        self.assertEqual(self.hottest()[-1], f"bare+{start:#x}")

    def test_a_program_that_was_replaced_gets_no_wrong_names(self):
        # Another user may not look into the test's folder.
        for first_step in ["", "become=65534"] if os.geteuid() == 0 else [""]:
            shutil.copy(SUBJECT, self.folder / "app")
            job = f"./app {first_step} third=0.1; cp {PROGRAMS}/own-settings app"
            done = self.profile("--no-use-pid", str(self.write("job", job)), "sh")
            self.assertIn("app was changed or removed", done.stderr)
            self.assertEqual(self.hottest()[-1], "[app]")


if __name__ == "__main__":
    unittest.main()
