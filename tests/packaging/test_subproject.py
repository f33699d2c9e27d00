"""Meson builds on a system that has inih and jansson alone."""

import unittest

from projects import PROFCORE_PROGRAM, ProjectTest


class WithFewDependencies(ProjectTest):
    def test_a_project_takes_it_from_a_git_url(self):
        app = self.consumer()
        self.write(
            "app/subprojects/libsettings.wrap",
            f"[wrap-git]\nurl = {self.repository().as_uri()}\nrevision = main\n\n"
            "[provide]\ndependency_names = libsettings\n",
        )
        self.write("app/registry.c", PROFCORE_PROGRAM)
        with open(app / "meson.build", "a") as file:
            print(
                "executable('registry', 'registry.c', dependencies: dependency('libprofcore'))",
                file=file,
            )
        env = self.only_packages("inih", "jansson")
        build, said = self.build(
            app, "--fatal-meson-warnings", "--force-fallback-for=libsettings", env=env
        )
        self.assertIn("Executing subproject libsettings", said)
        self.assert_app_works(build / "app")
        self.run_command(build / "registry", env={"ROCPROFSYS_SAMPLING_FREQ": "50"})
        self.assertEqual(self.output_of("meson", "introspect", "--tests", build).strip(), "[]")

        avail = build / "subprojects/libsettings/tools/settings-avail/settings-avail"
        self.assertIn("ROCPROFSYS_CAUSAL_MODE", self.output_of(avail, "-c", "causal"))

    def test_alone_it_turns_off_what_it_lacks_without_a_warning(self):
        options = ["--fatal-meson-warnings", "--wrap-mode=nodownload"]
        env = self.only_packages("inih", "jansson")
        self.output_of("meson", "setup", *options, "build", self.repository(), env=env)
        installed = self.output_of("meson", "introspect", "--installed", "build")
        for name in ("settings-gen", "settings-avail", "libprofcore.pc"):
            self.assertIn(name, installed)
        self.assertNotIn("profcore-run", installed)


if __name__ == "__main__":
    unittest.main()
