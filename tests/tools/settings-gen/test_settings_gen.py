"""settings-gen, judged by real compilers and by the registry that the same schema gives at run time."""

import json
import re
import shutil
import unittest
from pathlib import Path

from commands import BUILD, CC, SANITIZE, SANITIZED, SOURCE, CommandTest, tool

GEN = tool("settings-gen")
AWKWARD = (Path(__file__).parent / "awkward.ini").read_text()
GROUPED = (Path(__file__).parent / "odd.ini").read_text()
USE_GROUPS = (Path(__file__).parent / "use_groups.c").read_text()
LONG = f"[setting long_text]\ntype = string\ndefault = {'é?' * 3000}\nhelp = {'word ' * 2000}\n"
INCLUDE = ["-I.", f"-I{SOURCE}/libsettings/include"]
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror".split()
STRICT_C = [*STRICT, "-Wmissing-prototypes", "-Wstrict-prototypes", "-Wwrite-strings"]
LINK = [f"-L{BUILD}/libsettings", "-lsettings", f"-Wl,-rpath,{BUILD}/libsettings"]
LINK += [f"-fsanitize={SANITIZE}"] * SANITIZED

HOOKS = """
#define ODD_SETTINGS_IMPLEMENTATION
#include "odd_settings.h"
void odd_bytes(settings_call_t *call) { (void)call; }
void odd_check(settings_call_t *call, const settings_value_t *value)
{
    if (value->as_uint == 13)
        settings_refuse(call, "unlucky");
}
"""
QUERY = "int main(int c, char **v) { return settings_query(odd_settings(), c, v, stdout, stderr); }"

HEADERS = """assert.h complex.h dirent.h errno.h fcntl.h ifaddrs.h libgen.h math.h net/if.h netdb.h
netinet/in.h pthread.h sched.h signal.h stdio.h stdlib.h sys/msg.h sys/socket.h sys/stat.h
sys/sysmacros.h sys/wait.h time.h unistd.h utmp.h""".split()
LIBC = "".join(f"#include <{header}>\n" for header in HEADERS)
STRICT_CPP = [*STRICT, "-Wold-style-cast", "-Wzero-as-null-pointer-constant"]
INSTANCES = """count = 9
entries[b] = 3
key[k] = 2k
[pool "my site"]
[pool www]
name = named
linux = no
count = 1
template = static
st_mtime[third] = 0.3
last = yes
[table t]
"""
COUNTER = "[schema]\nname = app\n[setting threads]\ntype = int\ndefault = 4\nhelp = H.\n"


class Generator(CommandTest):
    def generate(self, *flags):
        self.write("odd.ini", AWKWARD + LONG)
        self.run_command(GEN, "odd.ini", *flags)

    def build(self, main, *more):
        self.write("main.c", main)
        self.run_command(*CC, "-std=c11", *INCLUDE, "main.c", *more, "-o", "main", *LINK)

    def test_the_code_is_clean_c_and_the_header_clean_cpp(self):
        self.write("use.cpp", '#include <cerrno>\n#include "odd_settings.h"\n')
        for flags in ([], ["--export"]):
            self.generate(*flags)
            for compiler in filter(shutil.which, ("cc", "clang")):
                for standard in ("-std=c11", "-std=gnu2x"):
                    self.run_command(
                        compiler, standard, *STRICT_C, *INCLUDE, "-c", "odd_settings.c"
                    )
            for standard in ("-std=c++11", "-std=gnu++20"):
                self.run_command(
                    "c++", standard, *STRICT, "-Wold-style-cast", *INCLUDE, "-c", "use.cpp"
                )

    def test_groups_and_maps_read_the_same_in_c_and_cpp(self):
        self.write("odd.ini", GROUPED)
        self.write("a.ini", INSTANCES)
        self.write("use.c", USE_GROUPS)
        expected = [
            '*/:??=\\ "x" größe: b:2 0 1 7 1 0 0 /b',
            '*/:??=\\ "x" größe: b:3 2048 1 7 1 0 1 /b',
            "my site nameless 1 9 0 0.5 1 set 18446744073709551615 0",
            "www named 0 1 1 0.5 2 set 1 1",
            "644",
        ]
        for flags in ([], ["--export"]):
            self.run_command(GEN, "odd.ini", *flags)
            self.run_command("cc", "-std=c11", "-O2", *STRICT_C, *INCLUDE, "-c", "odd_settings.c")
            for compiler in (["cc", "-std=gnu11", *STRICT_C], ["c++", "-std=c++11", *STRICT_CPP]):
                self.run_command(*compiler, "-O2", *INCLUDE, "-c", "use.c")
                self.run_command(*CC, "use.o", "odd_settings.o", "-o", "use", *LINK)
                shown = self.run_command("./use", "--config", "a.ini").stdout
                self.assertEqual(shown.splitlines(), expected)
            if shutil.which("clang"):
                check = ["clang", "-fsyntax-only", *INCLUDE]
                self.run_command(*check, "-std=c11", *STRICT_C, "odd_settings.c", "use.c")
                self.run_command(*check, "-xc++", "-std=c++20", *STRICT_CPP, "use.c")

    def test_the_generated_groups_are_the_schemas(self):
        self.write("odd.ini", GROUPED)
        self.write("a.ini", INSTANCES)
        self.run_command(GEN, "odd.ini")
        self.build('#include "odd_settings.h"\n' + QUERY, "odd_settings.c")
        for words in (["--json"], ["--config", "a.ini", "--json"], ["--markdown"]):
            expected = self.run_command(tool("settings-avail"), "--schema", "odd.ini", *words)
            self.assertEqual(self.run_command("./main", *words).stdout, expected.stdout)

    def query_with_table(self, pattern, replacement, status):
        """Asks a program whose generated table was changed as another release would write it."""
        self.generate()
        source, count = re.subn(pattern, replacement, (self.folder / "odd_settings.c").read_text())
        self.assertEqual(count, 1)
        self.write("odd_settings.c", source)
        self.build(HOOKS + QUERY, "odd_settings.c")
        return self.run_command("./main", "--json", status=status)

    def test_a_table_with_shorter_records_is_filled_up_with_zeros(self):
        def drop_last_words(match):
            rows = re.sub(r" 0,$", "", match[1], flags=re.MULTILINE)
            return f"{rows}{match[2]}{int(match[3]) - 1}"

        pattern = r"(?s)(odd_table_settings\[\] = .*?};)(.*{odd_table_settings, \d+, )(\d+)"
        shown = self.query_with_table(pattern, drop_last_words, status=0).stdout
        expected = self.run_command(tool("settings-avail"), "--schema", "odd.ini", "--json")
        self.assertEqual(shown, expected.stdout)

    def test_a_table_from_a_later_release_is_refused(self):
        for pattern in (r"(\.release = )", r"(\.part_count = )", r"({odd_table_header, 1, )"):
            said = self.query_with_table(pattern, r"\g<1>1 + ", status=2).stderr
            self.assertIn("this program needs a later libsettings", said)
        load = "int main(void) { return odd_settings_load(NULL, NULL) != SETTINGS_ERROR_VERSION; }"
        self.build(HOOKS + load, "odd_settings.c")
        self.run_command("./main")

    def test_the_generated_registry_is_the_schemas(self):
        self.generate()
        self.build(HOOKS + QUERY, "odd_settings.c")
        for words in (["--json"], ["--json", "--", "--class=c"], ["--markdown"], ["--json-schema"]):
            expected = self.run_command(tool("settings-avail"), "--schema", "odd.ini", *words)
            self.assertEqual(self.run_command("./main", *words).stdout, expected.stdout)
        report = json.loads(self.run_command("./main", "--json", "--", "--class=c").stdout)
        values = {setting["name"]: setting["value"] for setting in report["settings"]}
        self.assertEqual((values["items"], values["some"]), (["x", "y"], "7-9"))
        self.assertIn("unlucky", self.run_command("./main", "--", "--bytes=13", status=1).stderr)

    def test_getters_give_the_default_until_a_load_and_after_a_free(self):
        self.generate()
        main = """
        static void show(void)
        {
            printf("%d %d %llu\\n", odd_get_class() == ODD_CLASS_CX2BX2B, odd_snapshot()->linux_,
                   (unsigned long long)odd_get_bytes());
        }
        int main(int argc, char **argv)
        {
            show();
            if (odd_settings_load(&argc, argv) || argc != 2)
                return 1;
            show();
            if (odd_values_of(settings_current(odd_settings())) != odd_snapshot())
                return 2;
            settings_free(odd_settings());
            show();
        }"""
        self.build(HOOKS + main, "odd_settings.c")
        done = self.run_command("./main", "--class=C++", "file", "--no-linux", "--bytes", "1k")
        self.assertEqual(done.stdout, "0 1 4096\n1 0 1024\n0 1 4096\n")

    def test_exported_getters_serve_another_module(self):
        self.generate("--export")
        self.write("hooks.c", HOOKS)
        library = ["-shared", "-fPIC", "-fvisibility=hidden", "hooks.c", "odd_settings.c"]
        self.run_command(*CC, *INCLUDE, *library, "-o", "libodd.so", *LINK)
        main = '#include "odd_settings.h"\nint main(int c, char **v)\n'
        self.build(
            main + "{ odd_settings_load(&c, v); return (int)odd_get_bytes(); }", "./libodd.so"
        )
        self.run_command("./main", "--bytes=42", status=42)

    def test_a_setting_may_have_the_name_of_any_macro_of_libc(self):
        self.write("libc.c", LIBC)
        macros = self.run_command(*CC, "-D_GNU_SOURCE", "-dM", "-E", "libc.c").stdout
        names = {*re.findall(r"(?m)^#define ([a-z][a-z0-9_]*[a-z0-9])\b", macros), "defined"}
        self.assertLessEqual({"st_mtime", "sa_handler", "h_addr", "assert"}, names)
        schema = "[schema]\nname = clock\n"
        for name in sorted(names | {"offsetof"}):
            schema += f"[setting {name}]\ntype = int\ndefault = 7\nhelp = H.\n"
        schema += (
            "[setting monotonic]\ntype = choice\nchoices = fine, raw\ndefault = raw\nhelp = H."
        )
        self.write("clock.ini", schema)
        ours = '#include "clock_settings.h"\n'
        main = """int main(void)
        {
            static struct stat status;
            return clock_get_st_mtime() != 7 || clock_get_sa_handler() != 7 || status.st_mtime ||
                   clock_get_monotonic() != CLOCK_MONOTONIC_FINE + 1 || CLOCK_MONOTONIC_RAW != 4;
        }"""
        for flags in ([], ["--export"]):
            self.run_command(GEN, "clock.ini", *flags)
            for includes in (LIBC + ours, ours + LIBC):
                self.build(includes + main, "-D_GNU_SOURCE", "clock_settings.c")
                self.run_command("./main")
                self.run_command("c++", *STRICT, *INCLUDE, "-fsyntax-only", "-xc++", "main.c")
            self.build(LIBC + '#include "clock_settings.c"\n' + main, "-D_GNU_SOURCE")
            self.run_command("./main")

    def test_fields_keep_their_names(self):
        settings = (
            f"[setting {name}]\ntype = int\nhelp = H.\n" for name in ("st_mtime", "basename")
        )
        self.write("app.ini", COUNTER + "".join(settings))
        self.run_command(GEN, "app.ini")
        main = (
            "int main(void) { return (int)(app_snapshot()->st_mtime + app_snapshot()->basename); }"
        )
        self.build('#include <libgen.h>\n#include "app_settings.h"\n' + main, "app_settings.c")
        self.run_command("./main")

    def test_each_module_loads_the_values_that_its_getters_read(self):
        self.write("app.ini", COUNTER)
        self.run_command(GEN, "app.ini", "-o", "inline")
        self.run_command(GEN, "app.ini", "-o", "export", "--export")
        for part, kind in (("a", "inline"), ("b", "export"), ("d", "inline")):
            self.write(
                f"{part}.c",
                f'#include "{kind}/app_settings.c"\nint {part}(const char *text)\n'
                '{ settings_set(app_settings(), "threads", text); app_settings_reload();\n'
                "  return (int)app_get_threads(); }",
            )
            library = ["-shared", "-fPIC", f"{part}.c", "-o", f"lib{part}.so"]
            self.run_command(*CC, *INCLUDE, *library, *LINK)
        main = """#include "inline/app_settings.h"
        int a(const char *), b(const char *), d(const char *);
        int main(void)
        {
            printf("%d %d %d ", a("1"), b("2"), d("3"));
            printf("%d", (int)app_values_of(settings_current(app_settings()))->threads);
        }"""
        self.build(main, "inline/app_settings.c", "./liba.so", "./libb.so", "./libd.so")
        self.assertEqual(self.run_command("./main").stdout, "1 2 3 4")

    def test_the_output_depends_on_the_schema_alone(self):
        self.generate("-o", "one")
        self.write("else/where.ini", (AWKWARD + LONG).replace("\n", "\r\n"))
        self.run_command(GEN, self.folder / "else/where.ini", "-o", "t/w/o", env={"ODD_TINY": "1"})
        for name in ("odd_settings.c", "odd_settings.h"):
            one, two = (self.folder / folder / name for folder in ("one", "t/w/o"))
            self.assertEqual(one.read_bytes(), two.read_bytes())

    def test_a_schema_without_settings_compiles(self):
        self.write("bare.ini", "[schema]\nname = bare\n")
        self.run_command(GEN, "bare.ini")
        self.run_command("cc", "-std=c11", *STRICT_C, *INCLUDE, "-c", "bare_settings.c")

    def test_a_wrong_schema_writes_nothing(self):
        self.write("bad.ini", "[schema]\nname = bad\n[setting a]\ntype = int\nhelp = H.\nmin = x\n")
        done = self.run_command(GEN, "bad.ini", "-o", "out", status=1)
        self.assertEqual(done.stderr, 'bad.ini:6: error: a: min: "x" is not an integer\n')
        self.assertFalse((self.folder / "out").exists())

    def test_bad_usage_and_a_blocked_folder_are_told_apart(self):
        self.generate()
        self.assertIn("usage", self.run_command(GEN, status=2).stderr)
        self.assertIn("usage", self.run_command(GEN, "odd.ini", "--exprot", status=2).stderr)
        for words in (["--exp"], ["--out", "x"], ["--out=x"]):
            done = self.run_command(GEN, "odd.ini", *words, status=2)
            self.assertRegex(done.stderr, "write it in full: --(export|output)\n")
        self.run_command(GEN, "--output", "x", "odd.ini", "--output=y", "--export")
        done = self.run_command(GEN, "odd.ini", "-o", "odd.ini/out", status=1)
        self.assertIn("can't write odd.ini/out/odd_settings.h: Not a directory", done.stderr)


if __name__ == "__main__":
    unittest.main()
