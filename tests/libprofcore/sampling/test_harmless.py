"""A profiled program prints and returns what it would have."""

import os
import resource
import shutil
import signal
import unittest

from commands import CC, SANITIZED
from profiles import LEAN_ASAN, PROGRAMS, SUBJECT, ProfileTest, read_stacks, weight_in

HARSH = "--cputime 5000 --realtime 5000 --sample-overflow PERF_COUNT_SW_TASK_CLOCK 5000 -v -1"
TIMERS_SIGNALS = (signal.SIGPROF, signal.SIGRTMIN, signal.SIGRTMIN + 1)
SPARE = signal.SIGRTMAX - 4
THREADED = """
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
static void *work(void *data)
{
    for (clock_t end = clock() + CLOCKS_PER_SEC / 20; clock() < end;)
        free(malloc(100));
    usleep(1000);
    return data;
}
int main(void)
{
    pthread_t threads[3];
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 3; i++)
            pthread_create(&threads[i], NULL, work, NULL);
        for (int i = 0; i < 3; i++)
            pthread_join(threads[i], NULL);
    }
    pthread_create(&threads[0], NULL, work, NULL);
    pthread_detach(threads[0]);
    return 4;
}
"""
LARGE_HANDLER = """
#include <pthread.h>
#include <signal.h>
static void handle(int number)
{
    volatile char frame[1000000];
    for (int i = sizeof frame - 1; i >= 0; i -= 512)
        frame[i] = (char)number;
}
static void *work(void *data) { raise(SIGUSR1); return data; }
int main(void)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_ONSTACK}, NULL);
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
    raise(SIGUSR1);
    return 4;
}
"""
EVERY_SIGNAL = """
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <time.h>
#include <unistd.h>
static void handle(int number) { (void)number; }
int main(int argc, char **argv)
{
    for (int i = 1; i < NSIG; i++)
        signal(argc > 1 ? NSIG - i : i, handle);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    while (clock() < CLOCKS_PER_SEC / 30)
        continue;
    struct signalfd_siginfo info;
    printf("%zd\\n", read(signalfd(-1, &all, SFD_NONBLOCK), &info, sizeof info));
    printf("%d\\n", sigtimedwait(&all, NULL, &(struct timespec){0}));
    return 4;
}
"""
TIMERS_THREAD = """
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>
static sem_t done;
static void work(union sigval value)
{
    prctl(PR_SET_NAME, "hidden");
    while (value.sival_int && clock() < CLOCKS_PER_SEC / 2)
        continue;
    sem_post(&done);
}
int main(int argc, char **argv)
{
    sem_init(&done, 0, 0);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = work};
    event.sigev_value.sival_int = argc > 1;
    timer_t timer;
    timer_create(CLOCK_MONOTONIC, &event, &timer);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
    sem_wait(&done);
    return 4;
}
"""


class Harmless(ProfileTest):
    def unchanged(self, steps, program=SUBJECT, options=HARSH):
        bare = self.run_command(program, *steps.split(), status=None)
        self.assertNotEqual(bare.returncode, 99, bare.stderr)
        status = bare.returncode if bare.returncode >= 0 else 128 - bare.returncode
        done = self.profile(options, steps, program, status=status)
        self.assertEqual((done.stdout, done.stderr), (bare.stdout, bare.stderr))
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_fork_gives_the_child_results_of_its_own(self):
        self.unchanged("first=0.05 fork=0.05")
        seen = [
            (weight_in(stacks, "first") > 0, weight_in(stacks, "second") > 0)
            for stacks in map(read_stacks, self.results("sampling-cputime*.folded"))
        ]
        self.assertCountEqual(seen, [(True, False), (False, True)])

    def test_many_forks_beside_a_thread(self):
        self.unchanged("idler forks=40", options="-v -1")

    def test_exec_continues_the_same_results(self):
        self.unchanged("first=0.05 exec second=0.05 exec exit=4")
        self.assertTrue(self.weight("first") and self.weight("second"))

    def test_dlopen_and_malloc_in_two_threads(self):
        self.unchanged("loader=0.2")

    @unittest.skipUnless((PROGRAMS / "exceptions").exists(), "there is no C++ compiler")
    def test_exceptions_and_pthread_exit_in_cpp(self):
        self.unchanged("", PROGRAMS / "exceptions")

    def test_a_thousand_short_threads(self):
        self.unchanged("short_threads=1000")
        self.assertTrue(self.weight("live_briefly", "realtime"))

    def test_main_leaves_by_pthread_exit(self):
        self.unchanged("end_main_thread")
        self.assertTrue(self.weight("outlive_main"))

    def test_cancellation(self):
        self.unchanged("cancel=20")

    def test_its_own_handlers_for_the_timers_signals(self):
        self.unchanged(f"handle={signal.SIGPROF} handle={signal.SIGRTMIN} own_timer")
        self.assertTrue(self.weight("second"))

    def test_a_vfork_child_leaves_its_parents_handler(self):
        self.unchanged(f"reset_in_vfork={signal.SIGPROF}")

    def test_it_has_no_thread_or_descriptor_of_ours(self):
        self.unchanged("first=0.3 look_around go_on_in_child first=0.05 look_around")

    def test_a_timers_signal_can_be_awaited_or_read(self):
        for number in TIMERS_SIGNALS:
            process = self.start(HARSH, f"await={number} first=0.05")
            process.send_signal(number)
            self.assertEqual(process.communicate(timeout=60)[0], f"got {number}\n")
            self.assertTrue(self.weight("first") and self.weight("first", "realtime"))
            self.unchanged(f"read_signal={number}")

    def test_a_timers_signal_can_be_blocked(self):
        self.unchanged(f"block={signal.SIGPROF} die={signal.SIGPROF} first=0.05 say=1")
        self.assertTrue(self.weight("first"))

    def test_a_timers_signal_interrupts_its_calls(self):
        for number in TIMERS_SIGNALS:
            self.unchanged(f"interrupt={number}")

    def test_the_older_calls_that_set_an_action(self):
        for number in (signal.SIGPROF, signal.SIGRTMIN, SPARE):
            self.unchanged(f"block={signal.SIGRTMIN + 1} old_calls={number}")
            self.assertTrue(self.weight("second") and self.weight("second", "overflow"))

    def test_it_handles_the_spare_signal_too(self):
        for numbers in ((signal.SIGPROF, SPARE), (SPARE, signal.SIGPROF)):
            self.unchanged("handle={} handle={}".format(*numbers))
            self.assertGreater(self.weight("second"), 300)

    def test_a_shared_signal_that_it_awaits_is_explained(self):
        process = self.start("", f"await={SPARE}")
        self.assertIn("waits for a signal that the profiler uses", process.stderr.readline())
        process = self.start("--sampling-cputime-signal 50", f"await={SPARE}")
        process.send_signal(SPARE)
        self.assertEqual(process.communicate(timeout=60)[0], f"got {SPARE}\n")

    def test_a_shared_signal_that_it_blocked_is_explained(self):
        done = self.profile("", f"block={SPARE} die={SPARE}", status=128 + SPARE)
        self.assertIn("choose another with sampling_cputime_signal", done.stderr)

    @unittest.skipIf(SANITIZED, "the sanitizer's own allocator hangs in such a fork")
    def test_a_fork_in_a_signal_handler(self):
        self.unchanged("fork_in_handler=100", options="--cputime --realtime -P --no-use-pid -v -1")

    @unittest.skipIf(SANITIZED, "the sanitizer has signal stacks and large frames of its own")
    def test_small_signal_and_coroutine_stacks(self):
        for steps in ("signal_stack=4096", "signal_stack=1000000", "coroutine=4096"):
            self.unchanged(steps)
            self.assertTrue(self.weight("second"))

    def build(self, source, *flags, compiler=CC):
        self.write("built.c", source)
        built = self.run_command(
            *compiler, "-g", "-pthread", *flags, "built.c", env={"TMPDIR": None}, status=None
        )
        if built.returncode or self.run_command("./a.out", status=None).returncode != 4:
            self.skipTest(f"a program can't be built and run with {flags}")

    @unittest.skipIf(SANITIZED, "the program and the preloaded library each bring a sanitizer")
    def test_its_own_thread_sanitizer(self):
        # gcc links the sanitizer behind the preloaded library, and clang in front of it.
        for compiler in filter(shutil.which, ("gcc", "clang")):
            with self.subTest(compiler):
                self.build(THREADED, "-fsanitize=thread", compiler=[compiler])
                self.unchanged("", "./a.out")
                self.assertGreater(self.weight("work"), 350)

    @unittest.skipIf(SANITIZED, "the sanitizer has signal stacks of its own")
    def test_a_large_handler_that_asks_for_a_signal_stack_and_has_none(self):
        self.build(LARGE_HANDLER)
        self.unchanged("", "./a.out")

    def test_it_handles_blocks_and_awaits_every_signal(self):
        self.build(EVERY_SIGNAL)
        for order in ("", "downwards"):
            self.unchanged(order, "./a.out", options="-v -1")

    def test_a_busy_thread_that_has_no_sampler_is_named(self):
        self.build(TIMERS_THREAD)
        warning = 'a thread named "hidden" used CPU time and has no samples'
        self.assertIn(warning, self.profile("", "busy", "./a.out", status=4).stderr)
        self.assertIn(warning, self.summary())

    def test_a_thread_that_the_settings_leave_out_is_not_named(self):
        for options in ("-t 1", "-w 0.6"):
            self.assertNotIn("a thread named", self.profile(options, "first=0.3 nap=0.5").stderr)

    def test_our_warning_spares_a_child_that_may_write_no_file(self):
        script = self.write("job", f"exec {SUBJECT} limit_files=0 fork=0 2>>log")
        done = self.profile("", str(script), "sh", status=1)
        self.assertEqual(done.stdout, "child ended with 768\n")

    def test_its_own_profiling_with_gprof(self):
        self.build(THREADED, "-pg")
        self.unchanged("", "./a.out")
        self.assertTrue(self.weight("work"))

    @unittest.skipIf(SANITIZED, "the sanitizer has an allocator of its own")
    def test_its_own_allocator_and_fork(self):
        self.unchanged("", PROGRAMS / "own-allocator")

    def test_it_resets_every_signal(self):
        self.unchanged("reset_all first=0.05")
        self.assertTrue(self.weight("first"))

    def test_a_signal_that_is_not_a_timers_still_kills(self):
        self.unchanged(f"say=1 die={signal.SIGPROF} say=2")

    def test_no_room_to_queue_signals(self):
        def leave_no_room():
            resource.setrlimit(resource.RLIMIT_SIGPENDING, (0, 0))

        done = self.profile(HARSH, "first=0.03 say=1", preexec_fn=leave_no_room, status=1)
        self.assertEqual(done.stdout, "1\n")
        self.assertIn("a thread that could not be sampled", done.stderr)
        self.unchanged(f"say=1 die={signal.SIGIO} say=2")

    def test_waits_are_not_cut_short(self):
        self.unchanged("waits nap=0.02 long_writes")

    def test_its_own_libsettings(self):
        self.unchanged("", PROGRAMS / "own-settings")
        self.assertTrue(self.weight("main"))

    @unittest.skipIf(SANITIZED, "the program and the preloaded library each bring a sanitizer")
    def test_its_own_address_sanitizer(self):
        self.build("int main(void) { return 4; }", "-fsanitize=address")
        self.unchanged("", "./a.out")

    def test_a_child_that_may_not_write_its_samples_says_so_once(self):
        done = self.profile("", "become=65534 fork=0", status=None)
        if done.returncode == 77 or os.geteuid() == 65534:
            self.skipTest("only root can become another user")
        self.assertEqual((done.returncode, done.stdout), (1, "child ended with 768\n"))
        self.assertIn("error: the results lack a process", done.stderr)
        self.assertEqual(done.stderr.count("is not profiled"), 1)

    def test_a_process_that_gives_up_its_rights_is_still_sampled(self):
        # The test's folder is private, so the process can no longer look at its own file.
        hidden = shutil.copy(SUBJECT, self.folder)
        if self.profile("", "become=65534 first=0.05", hidden, status=None).returncode == 77:
            self.skipTest("only root can become another user")
        self.assertIn("first", {event["name"] for event in self.events("B")})

    def test_it_closes_and_reuses_every_descriptor(self):
        self.unchanged("first=0.02 close_all=0.05")
        self.assertIn("second", {event["name"] for event in self.events("B")})

    def test_deep_stacks_at_the_highest_rates(self):
        fastest = HARSH.replace("5000", "10000")
        self.unchanged("recurse=10 recurse=100 recurse=20000 say=1", options=fastest + " -P")

    def test_a_small_stack(self):
        self.unchanged("small_stack=0.05")

    def test_a_call_that_needs_a_single_thread(self):
        self.unchanged("be_alone first=0.02")

    def test_a_limit_on_file_size(self):
        self.unchanged("limit_files=100 recurse=2000 say=1")

    def test_memory_does_not_grow_with_the_samples(self):
        steps = "first=0.3 nap=1.5 resident first=0.7 resident"
        done = self.profile("--realtime 10000", steps, env=LEAN_ASAN)
        before, after = map(int, done.stdout.split())
        self.assertGreater(self.weight("first", "realtime"), 5000)
        self.assertLess(after - before, 1_000_000)

    def test_tmpdir_does_not_grow_with_idle_processes(self):
        script = self.write(
            "script",
            """#!/bin/sh
            count() { set -- "$PROFCORE_SESSION"/journal-*; left=$#; }
            for i in $(seq 30); do /bin/true; done
            for i in $(seq 30); do count; [ $left -le 10 ] && exit; sleep 1; done
            exit 1""",
        )
        script.chmod(0o755)
        self.profile("-w 100", "", script)


if __name__ == "__main__":
    unittest.main()
