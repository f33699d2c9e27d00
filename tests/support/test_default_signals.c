/* test_inherited_signals.py starts this suite with every signal ignored and blocked. */
#include "suite.h"

#include <signal.h>

START_TEST(no_signal_is_ignored_or_blocked)
{
    sigset_t blocked;
    ck_assert_int_eq(sigprocmask(SIG_BLOCK, NULL, &blocked), 0);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        /* libc refuses the few signals that it keeps for itself. */
        if (sigaction(number, NULL, &action) != 0)
            continue;
        ck_assert_msg(action.sa_handler != SIG_IGN, "signal %d is ignored", number);
        ck_assert_msg(!sigismember(&blocked, number), "signal %d is blocked", number);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_signal_is_ignored_or_blocked);
}
