#include "suite.h"

#include <signal.h>
#include <stdlib.h>

enum { TIMEOUT_SECONDS = 120 };

/* SplitMix64. */
uint64_t next_random(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Ignored and blocked signals are inherited, as SIGHUP is from nohup. The tests, and Check's own
 * waiting for them, must not depend on what started the suite. */
static void reset_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        /* A handler is not inherited: it is a sanitizer's, and stays. */
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

int main(int argc, char **argv)
{
    reset_signals();
    const char *const name = argc > 0 ? argv[0] : "suite";
    TCase *const tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    add_tests(tests);

    Suite *const suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *const runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
