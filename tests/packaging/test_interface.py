"""What the shared libraries export, and whether each public header stands alone."""

import itertools
import os
import re
import shutil
import unittest

from commands import BUILD, CC, SOURCE, CommandTest

REGISTRY_HEADER = BUILD / "libprofcore/registry/profcore_settings.h"
HEADERS = [*sorted(SOURCE.glob("lib*/include/*/*.h")), REGISTRY_HEADER]
INCLUDES = [f"-I{folder}" for folder in (*SOURCE.glob("lib*/include"), REGISTRY_HEADER.parent)]
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Wcast-qual -Werror".split()
PUBLIC_PREFIXES = "env_|settings_|profcore_"


def declared_in(headers):
    text = "".join(header.read_text() for header in headers)
    return set(re.findall(r"^[A-Z]+_API [^(;]*?\b(\w+)\(", text, re.MULTILINE))


class Libraries(CommandTest):
    def assert_exports(self, name, headers):
        library = BUILD / name / f"{name}.so"
        dynamic = self.run_command("readelf", "--dynamic", library).stdout
        self.assertIn(f"soname: [{name}.so.1]", dynamic)

        symbols = self.run_command("nm", "--dynamic", "--defined-only", library).stdout
        exported = dict(re.findall(r" [^A] (\w+)@*(\S*)", symbols))
        self.assertEqual(set(exported), declared_in(headers))
        self.assertGreater(len(exported), 20)
        for symbol, version in exported.items():
            self.assertRegex(version, rf"^{name.upper()}_\d", symbol)

    def test_libenv(self):
        self.assert_exports("libenv", SOURCE.glob("libenv/include/*/*.h"))

    def test_libsettings(self):
        self.assert_exports("libsettings", SOURCE.glob("libsettings/include/*/*.h"))

    def test_libprofcore(self):
        headers = SOURCE.glob("libprofcore/include/*/*.h")
        self.assert_exports("libprofcore", [REGISTRY_HEADER, *headers])

    def defined_in(self, archives):
        list_symbols = ["nm", "--extern-only", "--defined-only"]
        symbols = "".join(self.run_command(*list_symbols, each).stdout for each in archives)
        return set(re.findall(r"^\w+ \w ([a-zA-Z]\w*)$", symbols, re.MULTILINE))

    def test_a_static_library_defines_only_names_with_its_prefixes(self):
        prefixes = {
            "libenv": "env_|envp_|stg_",
            "libsettings": "settings_|stg_",
            "libprofcore": "profcore_|pc_|stg_",
        }
        # A dependency that was built from its wrap is part of the archive.
        bundled = self.defined_in(BUILD.glob("subprojects/*/*.a"))
        for name, prefix in prefixes.items():
            with self.subTest(name):
                names = self.defined_in([BUILD / name / f"{name}.a"]) - bundled
                self.assertTrue(names)
                self.assertEqual([each for each in names if not re.match(prefix, each)], [])

    def test_static_libraries_link_alone_and_in_any_order(self):
        """Each archive holds all the common code that it needs, and the copies do not clash."""
        names = ["libenv", "libsettings", "libprofcore"]
        archives = [BUILD / name / f"{name}.a" for name in names]
        public = {
            archive: {
                each for each in self.defined_in([archive]) if re.match(PUBLIC_PREFIXES, each)
            }
            for archive in archives
        }
        for count in (1, 2, 3):
            for order in itertools.permutations(archives, count):
                with self.subTest([archive.name for archive in order]):
                    wanted = set().union(*(public[archive] for archive in order))
                    flags = [f"-Wl,--undefined={name}" for name in sorted(wanted)]
                    self.run_command(*CC, "-r", "-nostdlib", *flags, *order, "-o", "linked.o")
                    self.assertLessEqual(wanted, self.defined_in(["linked.o"]))
                    missing = self.run_command("nm", "--undefined-only", "linked.o").stdout
                    self.assertNotRegex(missing, r" (stg|envp|pc)_")


class StaticProgram(CommandTest):
    def test_it_links_only_what_it_calls(self):
        program = BUILD / "tests/packaging/static-greet"
        symbols = set(self.run_command("nm", "--defined-only", program).stdout.split())
        library = self.run_command("nm", "--defined-only", BUILD / "libsettings/libsettings.a")
        writers = set(re.findall(r"\bstg_write_\w+$", library.stdout, re.MULTILINE))
        self.assertGreater(len(writers), 10)
        self.assertEqual(writers & symbols, {"stg_write_help", "stg_write_options"})
        daemons = ("settings_reclaim", "settings_acquire", "stg_renew_watches", "stg_join_tables")
        files = ("stg_save", "settings_edit_file")
        for unused in ("settings_query", "stg_compile", "settings_bind", *files, *daemons):
            self.assertIn(unused, library.stdout.split())
            self.assertNotIn(unused, symbols)


class Headers(CommandTest):
    def compile_each(self, compiler, *flags):
        """Each is included twice, which also tries its guard."""
        sources = [
            self.write(header.stem, f'#include "{header}"\n' * 2 + "extern int not_empty;\n")
            for header in HEADERS
        ]
        self.assertGreater(len(sources), 5)
        self.run_command(*compiler, "-fsyntax-only", *WARNINGS, *INCLUDES, *flags, *sources)

    def test_as_c(self):
        self.compile_each(CC, "-xc", "-std=c11", "-Wstrict-prototypes")

    def test_as_cxx(self):
        compiler = os.environ.get("CXX", "c++")
        if not shutil.which(compiler):
            self.skipTest("there is no C++ compiler")
        for standard in ("c++11", "c++20"):
            self.compile_each([compiler], "-xc++", f"-std={standard}")

    def test_their_functions_have_c_linkage(self):
        for header in HEADERS:
            if declared_in([header]):
                self.assertIn('extern "C" {', header.read_text(), header)


if __name__ == "__main__":
    unittest.main()
