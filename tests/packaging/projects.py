"""Building this project, and another that uses it, outside the checkout."""

import os
import shutil

from commands import SOURCE, CommandTest

CONSUMER = SOURCE / "tests/packaging/consumer"
GIT = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "safe.directory=*")
PROFCORE_PROGRAM = """#include <libprofcore/profcore_settings.h>
int main(void)
{
    return profcore_settings_load(NULL, NULL) || profcore_get_sampling_freq() != 50 ||
           settings_find(profcore_settings(), "mode") < 0;
}
"""


class ProjectTest(CommandTest):
    def output_of(self, *words, **options):
        return self.run_command(*words, timeout=900, **options).stdout

    def repository(self):
        """A git repository of the source as it is now, committed or not."""
        path = self.folder / "repository"
        self.output_of(*GIT, "init", "--initial-branch=main", path)
        self.output_of(*GIT, f"--work-tree={SOURCE}", "add", "--all", cwd=path)
        self.output_of(*GIT, "commit", "--message=Release", cwd=path)
        self.output_of(*GIT, "reset", "--hard", cwd=path)
        return path

    def consumer(self):
        return shutil.copytree(CONSUMER, self.folder / "app")

    def build(self, source, *options, env=None):
        """Builds without optimizing, which is quicker; returns the folder and Meson's words."""
        folder = self.folder / "build"
        said = self.output_of(
            "meson", "setup", "--buildtype=plain", *options, folder, source, env=env
        )
        self.output_of("ninja", "-C", folder, f"-j{os.cpu_count()}", env=env)
        return folder, said

    def only_packages(self, *names):
        """An environment in which pkg-config knows no package but these."""
        folder = self.folder / "pkgconfig"
        folder.mkdir()
        for name in names:
            shutil.copy(self.output_of("pkg-config", "--path", name).strip(), folder)
        return {"PKG_CONFIG_LIBDIR": str(folder)}

    def needed_by(self, binary):
        lines = self.output_of("readelf", "--dynamic", binary).splitlines()
        return [line.split("[")[1].rstrip("]") for line in lines if "(NEEDED)" in line]

    def assert_app_works(self, *app, env=None):
        """Runs the consumer on both kinds of file, so that inih and jansson are both at work."""
        self.assertEqual(self.output_of(*app, env=env), "threads=4 fast=0 tags=0\n")
        text = self.write("run.ini", "threads = 8\n")
        json = self.write("run.json", '{"tags": ["a", "b"]}')
        said = self.output_of(
            *app, "--config", text, "--config", json, env={"APP_MODE": "fast", **(env or {})}
        )
        self.assertEqual(said, "threads=8 fast=1 tags=2\n")
        refused = self.run_command(*app, "--threads=many", env=env, status=1)
        self.assertIn('"many" is not an integer', refused.stderr)
