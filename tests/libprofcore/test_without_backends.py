"""A program that was linked against libprofcore with its backends starts with one that has none."""

import unittest

from commands import BUILD, CC, SANITIZED, SOURCE, CommandTest

WITH = BUILD / "libprofcore"
WITHOUT = BUILD / "tests/libprofcore"
BELOW = f"{BUILD}/libsettings:{BUILD}/libenv"
INCLUDES = [f"-I{folder}" for folder in (*SOURCE.glob("lib*/include"), WITH / "registry")]
PROGRAM = r"""#include <errno.h>
#include <libprofcore/gpu.h>
#include <libprofcore/profcore.h>
int main(void)
{
    if (profcore_settings_load(NULL, NULL) != 0)
        return 1;
    printf("%g Hz\n", profcore_get_sampling_freq());
    printf("start %d\n", profcore_start());
    printf("running %d\n", profcore_is_running());
    printf("stop %d\n", profcore_stop());
    profcore_gpu_selection_t *selection = profcore_gpu_selection_new();
    puts(selection ? "selection" : errno == ENOTSUP ? "not supported" : "failed");
    printf("verdict %d\n", profcore_gpu_select(selection, "kernel", 0) != NULL);
    profcore_gpu_selection_free(selection);
    return 0;
}
"""


class WithoutBackends(CommandTest):
    def symbols(self, folder):
        listed = self.run_command("nm", "--dynamic", "--defined-only", folder / "libprofcore.so.1")
        return sorted(line.split()[-1] for line in listed.stdout.splitlines())

    def test_the_symbols_and_their_versions_are_the_same(self):
        self.assertIn("profcore_start@@LIBPROFCORE_1", self.symbols(WITHOUT))
        self.assertEqual(self.symbols(WITHOUT), self.symbols(WITH))

    @unittest.skipIf(SANITIZED, "plain cc can't link a sanitized library")
    def test_the_program_reads_its_settings_and_is_told_what_lacks(self):
        linking = [f"-L{WITH}", "-lprofcore", "-Wl,-z,now", f"-Wl,-rpath-link,{BELOW}"]
        self.run_command(*CC, *INCLUDES, self.write("main.c", PROGRAM), "-o", "main", *linking)

        def run_with(folder):
            env = {"LD_LIBRARY_PATH": f"{folder}:{BELOW}", "ROCPROFSYS_SAMPLING_FREQ": "50"}
            return self.run_command("./main", env=env)

        said = run_with(WITH).stdout
        self.assertEqual(said, "50 Hz\nstart 0\nrunning 1\nstop 0\nselection\nverdict 1\n")
        done = run_with(WITHOUT)
        refused = "50 Hz\nstart -2\nrunning 0\nstop 0\nnot supported\nverdict 0\n"
        self.assertEqual(done.stdout, refused)
        self.assertIn("built without its backends", done.stderr)


if __name__ == "__main__":
    unittest.main()
