"""Builds from the wraps, for this machine and another. `.ci/run wraps` runs it.

The wraps' tarballs must be in subprojects/packagecache.
"""

import os
import shutil
import unittest

from commands import BUILD, SOURCE, tool
from projects import ProjectTest

CROSS_FILE = """
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
"""
EMULATOR = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")


class Wraps(ProjectTest):
    def with_tarballs(self, project):
        shutil.copytree(SOURCE / "subprojects/packagecache", project / "subprojects/packagecache")
        return project

    def test_a_forced_fallback_builds_tests_and_installs(self):
        prefix = self.folder / "prefix"
        options = [
            "--wrap-mode=nodownload",
            "--force-fallback-for=inih,jansson,check",
            "-Dtests=enabled",
            "-Dbackends=disabled",
        ]
        build, said = self.build(
            self.with_tarballs(self.repository()), *options, f"--prefix={prefix}", "--libdir=lib"
        )
        for name in ("inih", "jansson", "check"):
            self.assertIn(f"Subproject {name} finished", said)
        self.output_of(
            "meson",
            "test",
            "-C",
            build,
            "--suite=libsettings:libsettings",
            "--suite=interface",
            "--print-errorlogs",
        )

        self.output_of("meson", "install", "-C", build)
        self.assertNotRegex(" ".join(map(str, prefix.rglob("*"))), r"inih|jansson|libcheck")
        self.assertNotRegex(" ".join(self.needed_by(prefix / "lib/libsettings.so")), "inih|jansson")

        app = self.consumer()
        env = {"PKG_CONFIG_LIBDIR": f"{prefix}/lib/pkgconfig"}
        flags = self.output_of(
            "pkg-config", "--cflags", "--libs", "--static", "libsettings", env=env
        )
        self.output_of(prefix / "bin/settings-gen", "app.ini", cwd=app)
        self.output_of("cc", "-static", "app.c", "app_settings.c", *flags.split(), cwd=app)
        self.assert_app_works(app / "a.out")

    def test_a_cross_build_of_a_subproject_compiles_a_generator_for_this_machine(self):
        app = self.with_tarballs(self.consumer())
        self.repository().rename(app / "subprojects/libsettings")
        self.write(
            "app/subprojects/libsettings.wrap",
            "[wrap-file]\n[provide]\ndependency_names = libsettings\n",
        )
        build, _ = self.build(
            app, "--wrap-mode=nodownload", "--cross-file", self.write("cross.ini", CROSS_FILE)
        )
        self.assertIn("AArch64", self.output_of("readelf", "--file-header", build / "app"))
        self.assert_app_works(*EMULATOR, build / "app")

    def test_a_cross_build_makes_do_with_an_installed_generator(self):
        source = self.with_tarballs(self.repository())
        cross = ["--wrap-mode=nodownload", "--cross-file", self.write("cross.ini", CROSS_FILE)]
        env = {"PKG_CONFIG_LIBDIR_FOR_BUILD": "/nonexistent", **self.only_packages()}
        if not shutil.which("settings-gen"):
            refused = self.run_command("meson", "setup", *cross, "no", source, env=env, status=1)
            self.assertIn("a cross build needs", refused.stdout)

        env["PATH"] = f"{tool('settings-gen').parent}:{os.environ['PATH']}"
        build, _ = self.build(source, *cross, env=env)
        self.assertEqual(list(build.rglob("settings-gen-native")), [])
        avail = tool("settings-avail")
        crossed = self.output_of(*EMULATOR, build / avail.relative_to(BUILD), "--markdown")
        self.assertEqual(crossed, self.output_of(avail, "--markdown"))


if __name__ == "__main__":
    unittest.main()
