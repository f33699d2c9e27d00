"""The summary shows where the time goes from the top, the hot lines, and what to doubt."""

import re
import unittest

from commands import CC
from profiles import SUBJECT, ProfileTest

BURN = """
#include <time.h>
#define BURN(ms) for (clock_t end = clock() + (ms) * 1000; clock() < end;) \\
    for (volatile int i = 0; i < 100000; i++)
"""
# A sample in the handlers of exit would give the call tree a root above main.
STOP = "void _exit(int); _exit(0);"


class SummaryTest(ProfileTest):
    def build(self, source, *flags, name="app.c"):
        self.write(name, source)
        self.run_command(*CC, "-O0", *flags, f"./{name}", "-o", "app", env={"TMPDIR": None})

    def table(self, title):
        """The rows under the header that ends with the title."""
        found = re.search(rf"  {title}\n((?:.+\n)*)", self.summary())
        return found[1].splitlines() if found else []


class Calls(SummaryTest):
    def calls(self):
        """Each row as its depth, its chain of functions and its samples."""
        rows = [re.fullmatch(r" *[\d.]+% +(\d+)  ( *)(.*)", row) for row in self.table("calls")]
        return [(len(row[2]) // 2, row[3].split(" > "), int(row[1])) for row in rows]

    def test_a_caller_with_many_small_callees_is_named_with_its_total(self):
        leaves = "".join(f"void leaf{n}(void) {{ BURN(12); }}\n" for n in range(30))
        calls = "".join(f"leaf{n}();" for n in range(30))
        self.build(
            f"{BURN}{leaves}void exchange(void) {{ {calls} }} void alone(void) {{ BURN(100); }}"
            f"int main(void) {{ alone(); exchange(); {STOP} }}"
        )
        self.profile("-f 1000", "", "./app")
        rows = self.calls()
        self.assertEqual(rows[0][:2], (0, ["main"]))
        self.assertEqual(rows[1], (1, ["exchange"], self.weight("exchange")))
        self.assertEqual((rows[2][0], rows[2][1][0][:4]), (2, "leaf"))
        self.assertIn((1, ["alone"], self.weight("alone")), rows)

    def test_a_long_chain_shares_a_row_and_keeps_the_call_into_a_library(self):
        steps = "".join(f"void step{n}(void) {{ step{n - 1}(); }}\n" for n in range(1, 30))
        self.build(
            f"{BURN}#include <search.h>\nint compare(const void *a, const void *b) "
            "{ BURN(300); return 0; } void step0(void) { size_t n = 1; lfind(&n, &n, &n, 1, compare); }"
            f"{steps}int main(void) {{ step29(); {STOP} }}"
        )
        self.profile("", "", "./app")
        chain = self.calls()[0][1]
        self.assertEqual((chain[:2], chain[-1]), (["main", "step29"], "compare"))
        self.assertIn("...", chain)
        self.assertIn("lfind", chain)

    def test_a_function_that_calls_itself_is_named_once_in_a_row(self):
        self.profile("", "recurse=50")
        self.assertIn("recurse", "".join(self.table("calls")))
        self.assertNotIn("recurse > recurse", self.summary())

    def test_it_stays_within_two_screens(self):
        for number in range(64):
            self.write(f"sys/devices/system/cpu/cpu{number}/cpufreq/scaling_cur_freq", "1200000\n")
        workers = "".join(f"void *work{n}(void *x) {{ BURN(25); return x; }}\n" for n in range(40))
        starts = "".join(
            f"pthread_create(&t, 0, work{n}, 0); pthread_join(t, 0);" for n in range(40)
        )
        source = f"{BURN}#include <pthread.h>\n{workers}int main(void) {{ pthread_t t; {starts} }}"
        self.build(source, "-g", "-pthread")
        for timers in ("", "--cputime --realtime --sample-overflow PERF_COUNT_SW_TASK_CLOCK"):
            self.profile(f"--sysfs-root={self.folder}/sys {timers}", "", "./app")
            self.assert_between(len(self.summary().splitlines()), 60, 100)
            self.assertIn("1200.0  Any CPU frequency (MHz)", self.summary())


class Lines(SummaryTest):
    SOURCE = """#include <time.h>
        volatile unsigned state;
        int main(void) {
            while (clock() < 400000) {
                for (int i = 0; i < 100000; i++) state++;
                for (int i = 0; i < 900000; i++) state++;
            }
        }"""

    def test_the_hottest_come_first(self):
        for flags in (["-g"], ["-g", "-gsplit-dwarf"]):
            self.build(self.SOURCE, *flags)
            self.profile("", "", "./app")
            rows = [row.split() for row in self.table("source line") if row.endswith("in main")]
            self.assertEqual([row[2] for row in rows[:2]], ["app.c:6", "app.c:5"])
            own = sum(weight for stack, weight in self.stacks().items() if stack[-1] == "main")
            self.assert_between(sum(int(row[1]) for row in rows), 0.95 * own, own)

    def test_there_are_none_without_debug_information(self):
        self.build(self.SOURCE)
        self.profile("", "", "./app")
        self.assertNotIn("in main", "".join(self.table("source line")))

    def test_a_files_name_stays_text(self):
        self.build(self.SOURCE, "-g", name="a\x1b[2J%s.c")
        self.profile("", "", "./app")
        self.assertIn("a\ufffd[2J%s.c:6  in main", self.summary())


class Doubts(SummaryTest):
    def assert_doubt(self, pattern):
        self.assertRegex(self.summary(), f"\nWarning: .*{pattern}")
        self.assertRegex("\n".join(self.metadata()["info"]["warnings"]), pattern)

    def test_a_sound_profile_has_none(self):
        self.profile("-f 1000", "first=0.2")
        self.assertEqual(self.metadata()["info"]["warnings"], [])
        self.assertNotIn("Warning", self.summary())

    def test_they_are_kept_even_if_they_are_not_shown(self):
        options = "--log-level=off --use-kokkosp -f 20000"
        done = self.profile(options, "first=0.02 exec first=0.02", env={"PMI_RANK": "5"})
        self.assertEqual(done.stderr, "")
        self.assert_doubt("no effect.*use_kokkosp")
        self.assert_doubt("limit of 10000 Hz")
        self.assertEqual(len(self.metadata()["info"]["warnings"]), 2)

    def test_few_samples_or_none(self):
        self.profile("", "first=0.05")
        self.assert_doubt("too few samples")
        self.profile("-w 100", "first=0.02")
        self.assert_doubt("no samples.*--wait 0")

    def test_a_start_that_was_not_sampled(self):
        self.profile("-w 1.9", "first=0.5 nap=1.5 second=0.1")
        self.assert_doubt("cover only.*leaves out the start")

    def test_lost_samples(self):
        script = self.write("job", f"{SUBJECT} first=0.05; rm $PROFCORE_SESSION/run")
        self.profile("--no-use-pid", str(script), "sh", status=1)
        self.assert_doubt("samples were lost")

    def test_a_timer_that_was_replaced(self):
        words = self.command("--sample-overflow PERF_COUNT_SW_TASK_CLOCK", "first=0.05")
        if self.run_command(SUBJECT, "deny_perf", *words, status=None).returncode == 77:
            self.skipTest("the kernel takes no seccomp filter")
        self.assert_doubt("sampling CPU time instead")

    def test_one_processs_loss_is_not_anothers_doubt(self):
        script = f"(ulimit -f 16; exec {SUBJECT} recurse=1000); {SUBJECT} first=0.05; :"
        self.profile("", str(self.write("job", script)), "sh", status=1)
        texts = [path.read_text() for path in self.results("summary*")]
        self.assertEqual(["recurse" in text for text in texts if "no room" in text], [True])

    def test_metadata_with_warnings_still_repeats_the_run(self):
        self.profile("-f 77", "first=0.05")
        self.profile(f"-c {self.result('metadata*')}", "")
        self.assertEqual(self.setting("sampling_freq"), 77)


if __name__ == "__main__":
    unittest.main()
