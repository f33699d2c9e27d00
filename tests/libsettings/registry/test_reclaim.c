/* Freeing snapshots while others read. This suite also runs under ThreadSanitizer. */
#include "harness.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READERS = 4, CHANGES = 3000, MORE_THREADS_THAN_COUNTS = 300 };

/* These are relaxed, so that they order nothing that the library should. */
static atomic_bool stop;
static atomic_int readings, bad_readings;

static void add_to(atomic_int *count, int amount)
{
    atomic_fetch_add_explicit(count, amount, memory_order_relaxed);
}

/* Each change gives three settings one number. */
static bool change_to(int number)
{
    char text[20];
    snprintf(text, sizeof text, "%d", number);
    const settings_pair_t pairs[] = {{"seed", text}, {"offset", text}, {"title", text}};
    return settings_set_many(registry, pairs, COUNT(pairs)) == SETTINGS_OK;
}

static void change_many_times(int count)
{
    bool changed = true;
    for (int i = 0; i < count; i++)
        changed &= change_to((int)sample_get_seed() + 1);
    ck_assert(changed);
}

static bool is_whole(const settings_snapshot_t *snapshot)
{
    const sample_values_t *const values = sample_values_of(snapshot);
    uint64_t number = 0;
    for (const char *digit = values->title; *digit; digit++)
        number = 10 * number + (uint64_t)(*digit - '0');
    return values->offset == (int64_t)values->seed && number == values->seed;
}

static void read_once(void)
{
    const settings_snapshot_t *const outer = settings_acquire(registry);
    const settings_snapshot_t *const inner = settings_acquire(registry);
    uint64_t by_name = 0;
    settings_get_uint(registry, "seed", &by_name);
    const bool is_right = is_whole(inner) && by_name >= sample_values_of(inner)->seed &&
                          sample_get_seed() + 1 >= by_name;
    settings_release(inner);
    add_to(&bad_readings, !is_right || !is_whole(outer));
    add_to(&readings, 1);
    settings_release(outer);
}

static void *keep_reading(void *unused)
{
    do {
        for (int i = 0; i < 20; i++)
            read_once();
        sched_yield();
    } while (!atomic_load_explicit(&stop, memory_order_relaxed));
    return unused;
}

static void start_reclaiming(void)
{
    ck_assert(change_to(1));
    assert_ok(settings_reclaim(registry));
    ck_assert(change_to(2));
}

/* The filter refuses the barrier and allows all else, as a service's sandbox may. */
static void forbid_the_barrier(void)
{
    enum { LOAD = 0x20, JUMP_IF_EQUAL = 0x15, RETURN = 0x06, FAIL = 0x50000, ALLOW = 0x7fff0000 };
    const struct {
        uint16_t code;
        uint8_t if_true, if_false;
        uint32_t number;
    } steps[] = {{LOAD, 0, 0, 0},
                 {JUMP_IF_EQUAL, 0, 1, SYS_membarrier},
                 {RETURN, 0, 0, FAIL | EPERM},
                 {RETURN, 0, 0, ALLOW}};
    const struct {
        unsigned short count;
        const void *steps;
    } filter = {COUNT(steps), steps};
    ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ck_assert_int_eq(prctl(PR_SET_SECCOMP, 2, &filter), 0);
}

/* The barrier is there, is missing from the start, or goes in the middle. */
START_TEST(readers_see_whole_snapshots)
{
    if (_i == 1)
        forbid_the_barrier();
    start_reclaiming();
    pthread_t threads[READERS];
    for (int i = 0; i < READERS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, keep_reading, NULL), 0);
    change_many_times(CHANGES / 2);
    if (_i == 2)
        forbid_the_barrier();
    change_many_times(CHANGES / 2);
    stop = true;
    for (int i = 0; i < READERS; i++)
        pthread_join(threads[i], NULL);
    ck_assert(bad_readings == 0 && readings > 0);
}
END_TEST

static void read_in_handler(int signal)
{
    (void)signal;
    read_once();
}

START_TEST(a_signal_handler_may_hold_in_the_middle_of_anything)
{
    start_reclaiming();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = read_in_handler, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    for (int i = 0; i < CHANGES / 10; i++) {
        add_to(&bad_readings, !change_to(3 + i));
        for (int j = 0; j < 100; j++)
            read_once();
    }
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
    ck_assert_int_eq(bad_readings, 0);
}
END_TEST

static pthread_barrier_t all_hold;

static void *hold_and_exit(void *held)
{
    *(const settings_snapshot_t **)held = settings_acquire(registry);
    pthread_barrier_wait(&all_hold);
    return NULL;
}

START_TEST(a_hold_is_safe_from_collecting_without_reclaiming_too)
{
    assert_ok(settings_set(registry, "title", "first"));
    assert_ok(settings_set(registry, "title", "held"));
    assert_ok(settings_get_string(registry, "title", &(const char *){0}));
    ck_assert_int_eq(settings_find(registry, "no.such.path"), SETTINGS_NO_ID);
    ck_assert_uint_eq(settings_collect(registry), 1);
    const settings_snapshot_t *const held = settings_acquire(registry);
    assert_ok(settings_set(registry, "title", "later"));
    ck_assert_uint_eq(settings_collect(registry), 0);
    ck_assert_str_eq(sample_values_of(held)->title, "held");
    settings_release(held);
}
END_TEST

START_TEST(a_hold_outlasts_its_thread_and_another_may_release_it)
{
    static pthread_t threads[MORE_THREADS_THAN_COUNTS];
    static const settings_snapshot_t *held[MORE_THREADS_THAN_COUNTS];
    start_reclaiming();
    pthread_barrier_init(&all_hold, NULL, COUNT(threads));
    for (int i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, hold_and_exit, (void *)&held[i]), 0);
    for (int i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < COUNT(threads); i++) {
        change_many_times(2);
        ck_assert(is_whole(held[i]) && sample_values_of(held[i])->seed == 2);
        settings_release(held[i]);
    }
}
END_TEST

START_TEST(the_child_of_a_fork_keeps_its_holds)
{
    start_reclaiming();
    const settings_snapshot_t *const held = settings_acquire(registry);
    const pid_t child = fork();
    bool changed = true;
    for (int i = 3; i < 20; i++)
        changed &= change_to(i);
    const bool is_right = changed && is_whole(held) && sample_values_of(held)->seed == 2;
    if (!child)
        _exit(!is_right);
    int status = -1;
    ck_assert(is_right && waitpid(child, &status, 0) == child && status == 0);
}
END_TEST

START_TEST(what_came_before_the_call_stays)
{
    ck_assert(change_to(7));
    const char *const title = sample_get_title();
    const settings_snapshot_t *const held = _i ? settings_acquire(registry) : NULL;
    assert_ok(settings_reclaim(registry));
    assert_ok(settings_reclaim(registry));
    settings_release(held);
    change_many_times(10);
    ck_assert_str_eq(title, "7");
    ck_assert_uint_eq(settings_collect(registry), held ? 0 : 1);
    settings_release(NULL);
    ck_assert_ptr_null(settings_acquire(NULL));
}
END_TEST

static void change_again(const settings_change_t *change, void *depth)
{
    if (++*(int *)depth < 5)
        change_many_times(1);
    add_to(&bad_readings, !is_whole(change->before) || !is_whole(change->after));
}

START_TEST(a_watchers_snapshots_last_while_it_runs)
{
    int depth = 0;
    start_reclaiming();
    assert_ok(settings_watch(registry, change_again, &depth));
    change_many_times(1);
    ck_assert(depth == 5 && bad_readings == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, readers_see_whole_snapshots, 0, 3);
    tcase_add_test(tests, a_signal_handler_may_hold_in_the_middle_of_anything);
    tcase_add_test(tests, a_hold_is_safe_from_collecting_without_reclaiming_too);
    tcase_add_test(tests, a_hold_outlasts_its_thread_and_another_may_release_it);
    tcase_add_test(tests, the_child_of_a_fork_keeps_its_holds);
    tcase_add_loop_test(tests, what_came_before_the_call_stays, 0, 2);
    tcase_add_test(tests, a_watchers_snapshots_last_while_it_runs);
}
