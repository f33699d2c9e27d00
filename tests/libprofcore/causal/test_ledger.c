#include "program/causal/ledger.h"
#include "program/causal/stretch.h"
#include "support/suite.h"

#include <stdlib.h>

enum { LOCK = 0x1000, OTHER_LOCK = 0x2000, PERIOD = 1000, SITE = 0x40, OTHER_SITE = 0x80 };

static causal_ledger_t ledger;
static causal_account_t fast, slow;

static bool acquire(causal_account_t *account, uintptr_t object, int64_t began, int64_t ended)
{
    return causal_ledger_acquire(&ledger, account, (causal_wait_t){object, object, began, ended});
}

START_TEST(others_owe_what_one_thread_earns)
{
    causal_ledger_earn(&ledger, &fast, 500);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &fast), 0);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 500);
    causal_ledger_pay(&ledger, &slow, 200);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 300);
}
END_TEST

START_TEST(threads_that_earn_alike_pause_for_nothing)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_earn(&ledger, &slow, 500);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 0);
    ck_assert_int_eq(ledger.inserted, 500);
}
END_TEST

START_TEST(oversleeping_pays_later_debts_and_costs_no_one_else)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_pay(&ledger, &slow, 620);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &fast), 0);
    causal_ledger_earn(&ledger, &fast, 500);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 380);
}
END_TEST

START_TEST(an_unseen_wait_excuses_no_more_than_it_lasted_or_was_owed)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_excuse(&ledger, &slow, 100);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 400);
    causal_ledger_excuse(&ledger, &slow, 9000);
    causal_ledger_earn(&ledger, &fast, 70);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 70);
}
END_TEST

START_TEST(a_woken_thread_takes_the_wakers_time)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_release(&ledger, &fast, LOCK, 2000);
    ck_assert(acquire(&slow, LOCK, 1000, 2030));
    ck_assert_int_eq(slow.credit, 500);
    ck_assert_int_eq(slow.overslept, 0);
}
END_TEST

START_TEST(a_wait_that_the_speedup_removes_excuses_only_its_length)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_release(&ledger, &fast, LOCK, 2000);
    ck_assert(acquire(&slow, LOCK, 1900, 2030));
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 370);
}
END_TEST

START_TEST(a_wakers_debt_and_oversleep_pass_to_the_woken)
{
    causal_account_t waiter = {0};
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_release(&ledger, &slow, LOCK, 2000);
    acquire(&waiter, LOCK, 100, 2000);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &waiter), 500);

    causal_ledger_pay(&ledger, &slow, 560);
    causal_ledger_release(&ledger, &slow, OTHER_LOCK, 9000);
    acquire(&waiter, OTHER_LOCK, 3000, 9000);
    ck_assert_int_eq(waiter.credit, 500);
    ck_assert_int_eq(waiter.overslept, 60);
}
END_TEST

START_TEST(a_lock_that_is_only_really_free_must_be_waited_for)
{
    causal_ledger_release(&ledger, &slow, LOCK, 2000);
    causal_ledger_earn(&ledger, &fast, 500);
    ck_assert(!acquire(&fast, LOCK, 2100, 2100));
    ck_assert_int_eq(causal_ledger_debt(&ledger, &fast), 400);
}
END_TEST

START_TEST(forgiveness_cancels_debts_and_stamps)
{
    causal_ledger_earn(&ledger, &fast, 500);
    causal_ledger_release(&ledger, &slow, LOCK, 2000);
    causal_ledger_forgive(&ledger);
    acquire(&fast, LOCK, 2100, 2100);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &fast), 0);
    ck_assert_int_eq(causal_ledger_debt(&ledger, &slow), 0);
}
END_TEST

/* Rounds at a barrier, in which one thread's work is sped up and the other oversleeps its pauses.
 * Each must take, in virtual time, as long as the slower thread would. */
START_TEST(a_barrier_runs_at_the_pace_of_the_slower_thread)
{
    enum { ROUNDS = 1000, HEAVY = 2000, LIGHT = 1200 };
    uint64_t seed = 1;
    int64_t saved = HEAVY * _i / 10, now = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t debt = causal_ledger_debt(&ledger, &slow);
        int64_t pause = debt > 0 ? debt + (int64_t)(next_random(&seed) % 300) : 0;
        causal_ledger_pay(&ledger, &slow, pause);
        int64_t fast_pause = causal_ledger_debt(&ledger, &fast);
        causal_ledger_pay(&ledger, &fast, fast_pause);
        causal_ledger_earn(&ledger, &fast, saved);

        int64_t fast_arrives = now + fast_pause + HEAVY, slow_arrives = now + pause + LIGHT;
        bool fast_first = fast_arrives < slow_arrives;
        int64_t first = fast_first ? fast_arrives : slow_arrives;
        now = fast_first ? slow_arrives : fast_arrives;
        causal_ledger_release(&ledger, fast_first ? &fast : &slow, LOCK, first);
        causal_ledger_release(&ledger, fast_first ? &slow : &fast, LOCK, now);
        acquire(&fast, LOCK, fast_arrives, now);
        acquire(&slow, LOCK, slow_arrives, now);
    }
    int64_t expected = HEAVY - saved > LIGHT ? HEAVY - saved : LIGHT;
    ck_assert_int_le(llabs(now - ledger.inserted - ROUNDS * expected), HEAVY);
}
END_TEST

START_TEST(a_stretch_is_credited_by_its_length_and_not_by_its_samples)
{
    causal_stretch_t stretch = {0};
    ck_assert_int_eq(causal_stretch_sample(&stretch, 300, PERIOD, true), 300);
    ck_assert_int_eq(causal_stretch_sample(&stretch, 1000, PERIOD, true), 1000);
    ck_assert_int_eq(causal_stretch_end(&stretch, 450, SITE), 450);
    ck_assert_int_eq(causal_stretch_sample(&stretch, 550, PERIOD, false), 0);
    ck_assert_int_eq(causal_stretch_end(&stretch, 100, SITE), 0);
}
END_TEST

START_TEST(too_much_credit_is_taken_back_from_the_next_stretch)
{
    causal_stretch_t stretch = {0};
    ck_assert_int_eq(causal_stretch_sample(&stretch, 1000, PERIOD, true), 1000);
    ck_assert_int_eq(causal_stretch_sample(&stretch, 200, PERIOD, false), 0);
    ck_assert_int_eq(causal_stretch_end(&stretch, 0, SITE), 0);
    ck_assert_int_eq(causal_stretch_sample(&stretch, 1000, PERIOD, true), 600);
}
END_TEST

/* Stretches that take turns: one wholly selected, and one not at all. */
START_TEST(short_stretches_add_up_to_their_true_time)
{
    static const uint64_t longest[] = {20, 400, 3000};
    causal_stretch_t stretch = {0};
    uint64_t seed = 7;
    int64_t truth = 0, credited = 0, to_sample = PERIOD;
    for (int turn = 0; turn < 20000; turn++) {
        bool selected = turn % 2 == 1;
        int64_t left = 1 + (int64_t)(next_random(&seed) % longest[_i]);
        truth += selected ? left : 0;
        for (; to_sample <= left; left -= to_sample, to_sample = PERIOD)
            credited += causal_stretch_sample(&stretch, to_sample, PERIOD, selected);
        to_sample -= left;
        int64_t at_end = causal_stretch_end(&stretch, left, selected ? OTHER_SITE : SITE);
        ck_assert(selected || at_end == 0);
        credited += at_end;
    }
    ck_assert_double_eq_tol((double)credited / (double)truth, 1, 0.03);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, others_owe_what_one_thread_earns);
    tcase_add_test(tests, threads_that_earn_alike_pause_for_nothing);
    tcase_add_test(tests, oversleeping_pays_later_debts_and_costs_no_one_else);
    tcase_add_test(tests, an_unseen_wait_excuses_no_more_than_it_lasted_or_was_owed);
    tcase_add_test(tests, a_woken_thread_takes_the_wakers_time);
    tcase_add_test(tests, a_wait_that_the_speedup_removes_excuses_only_its_length);
    tcase_add_test(tests, a_wakers_debt_and_oversleep_pass_to_the_woken);
    tcase_add_test(tests, a_lock_that_is_only_really_free_must_be_waited_for);
    tcase_add_test(tests, forgiveness_cancels_debts_and_stamps);
    tcase_add_loop_test(tests, a_barrier_runs_at_the_pace_of_the_slower_thread, 0, 11);
    tcase_add_test(tests, a_stretch_is_credited_by_its_length_and_not_by_its_samples);
    tcase_add_test(tests, too_much_credit_is_taken_back_from_the_next_stretch);
    tcase_add_loop_test(tests, short_stretches_add_up_to_their_true_time, 0, 3);
}
