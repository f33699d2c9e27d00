/* Watchers and sinks, which run outside the lock. */
#include "harness.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

static char one[] = "one";
static char two[] = "two";

static void note_change(const settings_change_t *change, void *name)
{
    char *end = stpcpy(strchr(said, '\0'), name);
    for (size_t i = 0; i < change->count; i++)
        end += sprintf(end, " %s", settings_name(change->registry, change->ids[i]));
    sprintf(end, " (%d to %d)\n", (int)sample_values_of(change->before)->jobs,
            (int)sample_values_of(change->after)->jobs);
}

START_TEST(watchers_hear_of_changed_values_alone)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, note_change, one));
    assert_ok(settings_watch(registry, note_change, two));
    assert_ok(load_text("rate = 5\nmode = fast"));
    expect_said("one mode jobs rate disk_rate (4 to 16)\ntwo mode jobs rate disk_rate (4 to 16)");
    assert_ok(settings_set(registry, "jobs", "16"));
    ck_assert_int_eq(load_text("seed = 1\nrate = x"), SETTINGS_ERROR_INVALID);
    expect_said("text:2: error: *");

    assert_ok(settings_unwatch(registry, note_change, one));
    ck_assert_int_eq(settings_unwatch(registry, note_change, one), SETTINGS_ERROR_USAGE);
    assert_ok(settings_set(registry, "workers", "2"));
    expect_said("API: warning: *\ntwo jobs (16 to 2)");
}
END_TEST

static void count_up_to_seven(const settings_change_t *change, void *data)
{
    const int64_t jobs = sample_values_of(change->after)->jobs;
    ck_assert_int_eq(sample_get_jobs(), jobs);
    const char next[] = {(char)('1' + jobs), '\0'};
    if (jobs < 7)
        assert_ok(settings_set(registry, "jobs", next));
    settings_collect(registry);
    note_change(change, data);
}

START_TEST(a_watcher_may_change_and_collect)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, count_up_to_seven, one));
    assert_ok(settings_set(registry, "jobs", "5"));
    expect_said("one jobs (6 to 7)\none jobs (5 to 6)\none jobs (4 to 5)");
    ck_assert_uint_eq(settings_collect(registry), 3);
}
END_TEST

static void swap_watchers(const settings_change_t *change, void *data)
{
    assert_ok(settings_unwatch(change->registry, swap_watchers, data));
    assert_ok(settings_unwatch(change->registry, note_change, one));
    assert_ok(settings_watch(change->registry, note_change, two));
}

START_TEST(a_watcher_may_remove_and_add_watchers)
{
    assert_ok(settings_watch(registry, swap_watchers, NULL));
    assert_ok(settings_watch(registry, note_change, one));
    assert_ok(settings_set(registry, "jobs", "5"));
    assert_ok(settings_set(registry, "jobs", "6"));
    expect_said("two jobs (5 to 6)");
}
END_TEST

static void mend(const settings_diagnostic_t *diagnostic, void *data)
{
    settings_on_diagnostic(registry, note_diagnostic, data);
    assert_ok(settings_set(registry, diagnostic->setting, "9"));
}

START_TEST(a_sink_may_change_the_registry)
{
    settings_on_diagnostic(registry, mend, NULL);
    ck_assert_int_eq(load_text("jobs = x\nseed = x"), SETTINGS_ERROR_INVALID);
    ck_assert(sample_get_jobs() == 9 && sample_get_seed() == 9);
}
END_TEST

static sem_t arrived;
static atomic_bool finished;

/* The pause only gives a missing wait the time to show. */
static void linger(void)
{
    sem_post(&arrived);
    usleep(50000);
    finished = true;
}

static void lingering_watcher(const settings_change_t *change, void *data)
{
    (void)change;
    (void)data;
    linger();
}

static void lingering_sink(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)diagnostic;
    (void)data;
    linger();
}

static void *set_workers(void *text)
{
    settings_set(registry, "workers", text);
    return NULL;
}

START_TEST(removing_a_callback_waits_for_those_who_are_in_it)
{
    sem_init(&arrived, 0, 0);
    if (_i)
        settings_on_diagnostic(registry, lingering_sink, NULL);
    else
        assert_ok(settings_watch(registry, lingering_watcher, NULL));
    pthread_t thread;
    char text[] = "2";
    ck_assert_int_eq(pthread_create(&thread, NULL, set_workers, text), 0);
    sem_wait(&arrived);
    if (_i)
        settings_on_diagnostic(registry, NULL, NULL);
    else
        settings_unwatch(registry, lingering_watcher, NULL);
    ck_assert(finished);
    pthread_join(thread, NULL);
}
END_TEST

static void meet_and_leave(const settings_change_t *change, void *barrier)
{
    pthread_barrier_wait(barrier);
    settings_unwatch(change->registry, meet_and_leave, barrier);
}

static void *set_title(void *text)
{
    settings_set(registry, "title", text);
    return NULL;
}

START_TEST(two_threads_in_one_watcher_never_wait_for_each_other)
{
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    assert_ok(settings_watch(registry, meet_and_leave, &barrier));
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, set_title, one), 0);
    set_title(two);
    pthread_join(thread, NULL);
    ck_assert_int_eq(settings_unwatch(registry, meet_and_leave, &barrier), SETTINGS_ERROR_USAGE);
}
END_TEST

static void clamp_jobs(const settings_change_t *change, void *data)
{
    (void)data;
    if (sample_values_of(change->after)->jobs > 8)
        assert_ok(settings_set(registry, "jobs", "8"));
}

START_TEST(every_watcher_hears_of_a_watchers_change_last)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, note_change, one));
    assert_ok(settings_watch(registry, clamp_jobs, NULL));
    assert_ok(settings_watch(registry, note_change, two));
    assert_ok(settings_set(registry, "jobs", "100"));
    expect_said(
        "one jobs (4 to 100)\ntwo jobs (4 to 100)\none jobs (100 to 8)\ntwo jobs (100 to 8)");
}
END_TEST

static void halve_jobs(const settings_change_t *change, void *data)
{
    (void)data;
    if (sample_values_of(change->after)->jobs == 100)
        assert_ok(settings_set(registry, "jobs", "50"));
}

START_TEST(changes_by_two_watchers_are_told_in_their_order)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, halve_jobs, NULL));
    assert_ok(settings_watch(registry, clamp_jobs, NULL));
    assert_ok(settings_watch(registry, note_change, one));
    assert_ok(settings_set(registry, "jobs", "100"));
    expect_said("one jobs (4 to 100)\none jobs (100 to 50)\none jobs (50 to 8)");
}
END_TEST

START_TEST(a_sinks_change_is_told_after_the_one_that_it_interrupts)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, note_change, one));
    settings_on_diagnostic(registry, mend, NULL);
    assert_ok(settings_set(registry, "workers", "2"));
    expect_said("one jobs (4 to 2)\none jobs (2 to 9)");
}
END_TEST

static sem_t overtaken;

/* Holds up the thread that sets jobs to 2, until the main thread has made its change. */
static void stall(const settings_change_t *change, void *data)
{
    (void)data;
    if (sample_values_of(change->after)->jobs == 2) {
        sem_post(&arrived);
        sem_wait(&overtaken);
    }
}

static void stall_and_note(const settings_change_t *change, void *name)
{
    stall(change, NULL);
    note_change(change, name);
}

static void *set_jobs(void *text)
{
    settings_set(registry, "jobs", text);
    return NULL;
}

/* The slow thread is overtaken inside the watcher, or before it reaches the watcher. */
START_TEST(a_watcher_that_another_thread_overtook_ends_on_the_newest_value)
{
    sem_init(&arrived, 0, 0);
    sem_init(&overtaken, 0, 0);
    assert_ok(settings_reload(registry));
    if (_i)
        assert_ok(settings_watch(registry, stall, NULL));
    assert_ok(settings_watch(registry, _i ? note_change : stall_and_note, one));
    pthread_t thread;
    char text[] = "2";
    ck_assert_int_eq(pthread_create(&thread, NULL, set_jobs, text), 0);
    sem_wait(&arrived);
    assert_ok(settings_set(registry, "jobs", "3"));
    sem_post(&overtaken);
    pthread_join(thread, NULL);
    expect_said("one jobs (2 to 3)\none jobs (4 to 2)\none jobs (2 to 3)");
}
END_TEST

static atomic_long last_jobs;

static void yield_and_remember(const settings_change_t *change, void *data)
{
    (void)data;
    sched_yield();
    last_jobs = sample_values_of(change->after)->jobs;
    sched_yield();
}

START_TEST(racing_threads_leave_a_watcher_with_the_value_in_effect)
{
    assert_ok(settings_watch(registry, yield_and_remember, NULL));
    for (int round = 0; round < 100; round++) {
        char texts[4][16];
        pthread_t threads[COUNT(texts)];
        for (int i = 0; i < COUNT(texts); i++) {
            snprintf(texts[i], sizeof texts[i], "%d", 5 + round * COUNT(texts) + i);
            ck_assert_int_eq(pthread_create(&threads[i], NULL, set_jobs, texts[i]), 0);
        }
        for (int i = 0; i < COUNT(texts); i++)
            pthread_join(threads[i], NULL);
        ck_assert_int_eq(last_jobs, sample_get_jobs());
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, watchers_hear_of_changed_values_alone);
    tcase_add_test(tests, a_watcher_may_change_and_collect);
    tcase_add_test(tests, a_watcher_may_remove_and_add_watchers);
    tcase_add_test(tests, a_sink_may_change_the_registry);
    tcase_add_loop_test(tests, removing_a_callback_waits_for_those_who_are_in_it, 0, 2);
    tcase_add_test(tests, two_threads_in_one_watcher_never_wait_for_each_other);
    tcase_add_test(tests, every_watcher_hears_of_a_watchers_change_last);
    tcase_add_test(tests, changes_by_two_watchers_are_told_in_their_order);
    tcase_add_test(tests, a_sinks_change_is_told_after_the_one_that_it_interrupts);
    tcase_add_loop_test(tests, a_watcher_that_another_thread_overtook_ends_on_the_newest_value, 0,
                        2);
    tcase_add_test(tests, racing_threads_leave_a_watcher_with_the_value_in_effect);
}
