"""What the shared library exports, needs, and does at start-up; and the manual's example."""

import re
import unittest

from commands import BUILD, CC, SANITIZE, SANITIZED, SOURCE, CommandTest

LIBRARY = BUILD / "libenv" / "libenv.so"
COVERAGE = any(LIBRARY.parent.rglob("*.gcno"))


class LibraryTest(CommandTest):
    def test_it_exports_the_header_and_no_more(self):
        header = (SOURCE / "libenv/include/libenv/env.h").read_text()
        declared = re.findall(r"^ENV_API [^(]*\b(env_\w+)\(", header, re.MULTILINE)
        symbols = self.run_command("nm", "--dynamic", "--defined-only", LIBRARY).stdout
        self.assertIn("env_expand", declared)
        self.assertCountEqual(re.findall(r" [^A] (\w+)", symbols), declared)

    @unittest.skipIf(SANITIZED, "a sanitizer brings its own libraries")
    def test_it_needs_only_libc(self):
        headers = self.run_command("objdump", "--private-headers", LIBRARY).stdout
        needed = re.findall(r"NEEDED +(\S+)", headers)
        libraries = " ".join(name for name in needed if not name.startswith("ld"))
        # These are the sonames of glibc, of musl, and of musl on Alpine.
        self.assertRegex(libraries, r"\A(libc\.so\.6|libc\.so|libc\.musl-\w+\.so\.1)\Z")

    @unittest.skipIf(SANITIZED or COVERAGE, "instrumentation brings its own constructors")
    def test_it_has_no_constructor(self):
        sections = self.run_command(
            "objdump", "--section-headers", LIBRARY.with_suffix(".a")
        ).stdout
        self.assertIn(".text", sections)
        self.assertNotRegex(sections, r"init_array|\.ctors")

    def test_the_example_prints_what_the_manual_shows(self):
        page = (SOURCE / "docs/libenv.md").read_text()
        blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
        flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{SOURCE}/libenv/include"]
        if SANITIZED:
            flags.append(f"-fsanitize={SANITIZE}")
        self.run_command(*CC, *flags, self.write("app.c", blocks["c"]), LIBRARY, "-o", "app")
        command = re.search(r"`(.* \./app)` prints", page)[1]
        done = self.run_command("sh", "-c", command, env={"LD_LIBRARY_PATH": str(LIBRARY.parent)})
        self.assertEqual(done.stdout, blocks["text"])


if __name__ == "__main__":
    unittest.main()
