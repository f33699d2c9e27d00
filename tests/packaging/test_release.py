"""The release's tarball, installed in a prefix of its own, and used by pkg-config, Meson, CMake."""

import os
import shlex
import shutil
import sys
import unittest

from commands import SOURCE
from projects import CONSUMER, PROFCORE_PROGRAM, ProjectTest

BACKENDS = sys.argv.pop()
LAUNCHERS = ["profcore-run", "profcore-causal"] if BACKENDS == "enabled" else []

ENV_PROGRAM = """#include <libenv/env.h>
int main(void)
{
    int64_t count = 0;
    return env_get_int("COUNT", 1, &count) != ENV_OK || count != 16;
}
"""
PROFILING_PROGRAM = """#include <libprofcore/profcore.h>
int main(void)
{
    return profcore_start() || !profcore_is_running() || profcore_stop();
}
"""
PROGRESS_PROGRAM = """#include <libprofcore/progress.h>
#include <time.h>
static void step(void)
{
    for (volatile int i = 0; i < 100000; i++)
        continue;
}
int main(void)
{
    while (clock() < CLOCKS_PER_SEC / 4) {
        step();
        PROFCORE_PROGRESS_NAMED("round");
    }
    return 0;
}
"""


class Installer(ProjectTest):
    def install(self):
        """Leaves nothing but the install, so that it can't lean on the source or the build."""
        packing = self.folder / "packing"
        self.output_of(
            "meson", "setup", "-Dtests=disabled", "-Dbackends=disabled", packing, self.repository()
        )
        self.output_of("meson", "dist", "-C", packing, "--no-tests", "--formats=gztar")
        (tarball,) = (packing / "meson-dist").glob("libsettings-*.tar.gz")
        shutil.unpack_archive(tarball, self.folder / "source")
        (source,) = (self.folder / "source").iterdir()

        prefix = self.folder / "prefix"
        options = [f"--prefix={prefix}", "--libdir=lib", f"-Dbackends={BACKENDS}"]
        build, _ = self.build(source, *options, "-Dtests=disabled")
        self.output_of("meson", "install", "-C", build)
        for folder in (packing, source, build, self.folder / "repository"):
            shutil.rmtree(folder)
        return prefix


def setUpModule():
    global PREFIX
    installer = Installer()
    installer.setUp()
    unittest.addModuleCleanup(installer.doCleanups)
    PREFIX = installer.install()


class InstalledTest(ProjectTest):
    def environment(self, extra=None):
        found = {
            "PATH": f"{PREFIX}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig",
        }
        return super().environment({**found, **(extra or {})})

    def flags_of(self, package, *options):
        return shlex.split(self.output_of("pkg-config", "--cflags", "--libs", *options, package))

    def link_shared(self, package, *sources):
        self.output_of(
            "cc",
            "-g",
            *sources,
            "-o",
            "shared",
            *self.flags_of(package),
            f"-Wl,-rpath,{PREFIX}/lib",
        )
        self.assertIn(f"{package}.so.1", self.needed_by("shared"))
        return "./shared"

    def link_static(self, package, *sources):
        self.output_of(
            "cc", "-static", *sources, "-o", "static", *self.flags_of(package, "--static")
        )
        self.assertEqual(self.needed_by("static"), [])
        return "./static"

    def both_ways(self, package, *sources):
        return self.link_shared(package, *sources), self.link_static(package, *sources)

    def moved_prefix(self, name):
        moved = PREFIX.rename(PREFIX.with_name(name))
        self.addCleanup(moved.rename, PREFIX)
        return moved


class Tools(InstalledTest):
    def test_each_tool_has_the_packages_version_and_a_man_page(self):
        version = self.output_of("pkg-config", "--modversion", "libsettings")
        for name in ["settings-gen", "settings-avail", *LAUNCHERS]:
            with self.subTest(name):
                said = self.output_of(PREFIX / "bin" / name, "--version")
                self.assertEqual([said.split()[0], said.split()[-1]], [name, version.strip()])
                self.assertIn(".TH", (PREFIX / f"share/man/man1/{name}.1").read_text())

    def test_settings_avail_answers(self):
        said = self.output_of(PREFIX / "bin/settings-avail", "--categories", "causal")
        self.assertIn("ROCPROFSYS_CAUSAL_MODE", said)

    @unittest.skipUnless(LAUNCHERS, "the backends are off")
    def test_the_launchers_profile_a_program_even_after_a_move(self):
        source = self.write("work.c", PROGRESS_PROGRAM)
        self.output_of("cc", "-g", f"-I{PREFIX}/include", source, "-o", "work")
        moved = self.moved_prefix("moved")
        for name in LAUNCHERS:
            with self.subTest(name):
                env = {"ROCPROFSYS_OUTPUT_PATH": name}
                whole_run = ["-e", "-s", "0"] if name == "profcore-causal" else []
                self.output_of(moved / "bin" / name, *whole_run, "--", "./work", env=env)
                results = [path for path in (self.folder / name).rglob("*") if path.is_file()]
                self.assertTrue(any(b"work" in path.read_bytes() for path in results), results)


class PkgConfig(InstalledTest):
    def test_libenv(self):
        for program in self.both_ways("libenv", self.write("main.c", ENV_PROGRAM)):
            self.run_command(program, env={"COUNT": "0x10"})

    def test_libsettings(self):
        app = self.consumer()
        generator = self.output_of("pkg-config", "--variable=settings_gen", "libsettings").strip()
        self.output_of(generator, app / "app.ini", "-o", app)
        for program in self.both_ways("libsettings", app / "app.c", app / "app_settings.c"):
            self.assert_app_works(program)

    def test_libprofcores_registry(self):
        for program in self.both_ways("libprofcore", self.write("main.c", PROFCORE_PROGRAM)):
            self.run_command(program, env={"ROCPROFSYS_SAMPLING_FREQ": "50"})

    @unittest.skipUnless(LAUNCHERS, "the backends are off")
    def test_libprofcore_profiles_its_program(self):
        program = self.link_shared("libprofcore", self.write("main.c", PROFILING_PROGRAM))
        self.run_command(program, env={"ROCPROFSYS_OUTPUT_PATH": "results"})
        self.assertTrue(any(path.is_file() for path in (self.folder / "results").rglob("*")))

    def test_a_program_written_for_the_causal_macros_of_rocprofiler_systems(self):
        folder = self.output_of("pkg-config", "--variable=compat_includedir", "libprofcore").strip()
        source = SOURCE / "tests/libprofcore/causal/ported.c"
        self.output_of("cc", f"-I{folder}", "-include", "omnitrace/causal.h", source, "-o", "port")
        self.run_command("./port")

    def test_the_readmes_example(self):
        greet = shutil.copytree(SOURCE / "examples/greet", self.folder / "greet")
        self.output_of("settings-gen", "greet.ini", cwd=greet)
        sources = ["greet.c", "greet_settings.c"]
        self.output_of("cc", "-o", "greet", *sources, *self.flags_of("libsettings"), cwd=greet)
        env = {"GREET_NAME": "Ada", "LD_LIBRARY_PATH": f"{PREFIX}/lib"}
        said = self.output_of(greet / "greet", "-n", "2", "--style", "loud", env=env)
        self.assertEqual(said, "Hello, Ada!\nHello, Ada!\n")

    def test_a_meson_project(self):
        build, _ = self.build(self.consumer(), "--fatal-meson-warnings")
        self.assert_app_works(build / "app")


class Manual(unittest.TestCase):
    def test_it_shows_the_build_files_that_are_tested(self):
        for name in ("meson.build", "CMakeLists.txt"):
            self.assertIn((CONSUMER / name).read_text(), (SOURCE / "docs/install.md").read_text())


class CMake(InstalledTest):
    def configure(self, app, prefix, *options, status=0):
        words = ["-S", app, "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"]
        return self.run_command("cmake", "-Werror=dev", *words, *options, status=status).stderr

    def edit(self, path, old, new):
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def test_it_builds_from_a_moved_install(self):
        self.configure(self.consumer(), self.moved_prefix("moved and spaced"))
        self.output_of("cmake", "--build", "build")
        self.assert_app_works("build/app")
        self.assert_app_works("build/app-static")
        self.assertIn("libsettings.so.1", self.needed_by("build/app"))
        self.assertNotIn("libsettings.so.1", self.needed_by("build/app-static"))

    def test_it_follows_the_schema(self):
        app = self.consumer()
        self.configure(app, PREFIX)
        self.output_of("cmake", "--build", "build")
        self.configure(app, PREFIX)
        self.assertIn("no work to do", self.output_of("cmake", "--build", "build"))

        # A setting in front moves every field, so an app.o that is stale reads the wrong ones.
        first = "[setting first]\ntype = list\nhelp = Is first.\n\n[setting threads]"
        self.edit(app / "app.ini", "[setting threads]", first)
        self.edit(app / "app.ini", "default = 4", "default = 7")
        self.output_of("cmake", "--build", "build")
        self.assertEqual(self.output_of("build/app"), "threads=7 fast=0 tags=0\n")

        self.edit(app / "app.ini", "default = 7", "default = many")
        failed = self.run_command("cmake", "--build", "build", status=1)
        self.assertRegex(failed.stdout + failed.stderr, r'app\.ini:10: error: .*"many"')

        self.edit(app / "app.ini", "default = many", "default = 7")
        self.edit(app / "app.ini", "name = app", "name = renamed")
        self.run_command("cmake", "--build", "build", status=1)
        generated = sorted(os.listdir(self.folder / "build/app-settings"))
        self.assertEqual(generated, ["renamed_settings.c", "renamed_settings.h"])

    def test_a_shared_library_exports_its_getters(self):
        app = self.consumer()
        self.write(
            "app/CMakeLists.txt",
            """cmake_minimum_required(VERSION 3.16)
            project(app C)
            find_package(libsettings REQUIRED)
            add_library(core SHARED)
            settings_generate(core app.ini EXPORT)
            target_link_libraries(core m)
            add_executable(app app.c)
            target_link_libraries(app PRIVATE core)
            add_executable(registry registry.c)
            target_link_libraries(registry PRIVATE libsettings::libprofcore)
            """,
        )
        self.write("app/registry.c", PROFCORE_PROGRAM)
        self.configure(app, PREFIX)
        self.output_of("cmake", "--build", "build")
        self.assert_app_works("build/app")
        self.assertIn(" T app_get_threads", self.output_of("nm", "-D", "build/libcore.so"))
        self.run_command("build/registry", env={"ROCPROFSYS_SAMPLING_FREQ": "50"})

    def test_it_refuses_to_pass_for_another_version(self):
        for asked in ("99", "0.1...0.9"):
            with self.subTest(asked):
                text = "cmake_minimum_required(VERSION 3.19)\nproject(app NONE)\n"
                self.write("CMakeLists.txt", f"{text}find_package(libsettings {asked} REQUIRED)")
                self.assertIn("considered but not accepted", self.configure(".", PREFIX, status=1))


if __name__ == "__main__":
    unittest.main()
