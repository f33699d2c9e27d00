/* Reading while others change. This suite also runs under ThreadSanitizer. */
#include "harness.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { THREADS = 4, RELOADS = 100000, RELOADS_A_COLLECTION = 2000, CHANGES = 500 };

/* Relaxed, so that they order nothing that the library should. */
static atomic_bool stop;
static atomic_int readings, bad_readings;

static void add_to(atomic_int *count, int amount)
{
    atomic_fetch_add_explicit(count, amount, memory_order_relaxed);
}

/* Every file that is loaded here gives its four settings one number. */
static void read_values(uint64_t *newest)
{
    const sample_values_t *const values = sample_snapshot();
    const uint64_t seed = values->seed;
    uint64_t by_name = 0;
    const bool whole = values->offset == (int64_t)seed &&
                       strtoull(values->title, NULL, 10) == seed &&
                       settings_ranges_contains(values->cpus, seed);
    const bool in_order = seed >= *newest && sample_get_seed() >= seed &&
                          !settings_get_uint(registry, "seed", &by_name) && by_name >= seed;
    add_to(&readings, 1);
    add_to(&bad_readings, !whole || !in_order);
    *newest = seed;
}

static int open_config(void)
{
    const int file = open("a.ini", O_WRONLY | O_CREAT, 0600);
    assert_ok(load_words("--config a.ini"));
    return file;
}

/* The text never gets shorter, so it can be written in place. */
static bool reload_with(int file, int n)
{
    char text[100];
    const int length =
        snprintf(text, sizeof text, "seed %d\noffset %d\ntitle %d\ncpus %d", n, n, n, n);
    return pwrite(file, text, (size_t)length, 0) == length && sample_settings_reload() == 0;
}

/* The naps leave the writer a processor, and wake the readers at any point of a reload. */
static void *keep_reading(void *unused)
{
    uint64_t newest = 0;
    do {
        for (int i = 0; i < 20; i++)
            read_values(&newest);
        nanosleep(&(struct timespec){0, 100000}, NULL);
    } while (!atomic_load_explicit(&stop, memory_order_relaxed));
    return unused;
}

static void start_threads(pthread_t *threads, void *(*run)(void *))
{
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run, NULL), 0);
}

static void join_threads(const pthread_t *threads)
{
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
}

START_TEST(readers_never_see_a_mixed_snapshot)
{
    const int file = open_config();
    for (int done = 0; done < RELOADS;) {
        pthread_t threads[THREADS];
        stop = false;
        start_threads(threads, keep_reading);
        bool reloaded = true;
        for (int i = 0; i < RELOADS_A_COLLECTION; i++)
            reloaded &= reload_with(file, ++done);
        stop = true;
        join_threads(threads);
        ck_assert(reloaded);
        ck_assert_uint_eq(settings_collect(registry), RELOADS_A_COLLECTION);
    }
    ck_assert(bad_readings == 0 && readings > 0 && sample_get_seed() == RELOADS);
}
END_TEST

static void read_in_handler(int signal)
{
    (void)signal;
    int64_t offset = -1;
    const sample_values_t *const values = sample_snapshot();
    settings_get_int(registry, "offset", &offset);
    add_to(&readings, 1);
    add_to(&bad_readings, values->offset != (int64_t)sample_get_seed() || offset < values->offset);
}

START_TEST(a_signal_handler_reads_in_the_middle_of_a_reload)
{
    const int file = open_config();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = read_in_handler, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    bool reloaded = true;
    for (int n = 1; reloaded && readings < 500; n++) {
        reloaded = reload_with(file, n);
        settings_collect(registry);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
    ck_assert(reloaded && bad_readings == 0);
}
END_TEST

static void count_change(const settings_change_t *change, void *data)
{
    (void)data;
    add_to(&readings, 1);
    add_to(&bad_readings, change->count != 1 || settings_generation(change->after) !=
                                                    settings_generation(change->before) + 1);
}

static void count_into(const settings_change_t *change, void *count)
{
    add_to(count, (int)change->count);
}

static void *keep_changing(void *unused)
{
    static const char *const names[THREADS] = {"seed", "offset", "age", "title"};
    static atomic_int next_name;
    const char *const name = names[next_name++];
    for (int n = 1; n <= CHANGES; n++) {
        char text[20];
        snprintf(text, sizeof text, "%d", n);
        atomic_int *const count = calloc(1, sizeof *count);
        add_to(&bad_readings, settings_watch(registry, count_into, count) ||
                                  settings_set(registry, name, text) || settings_reload(registry) ||
                                  settings_unwatch(registry, count_into, count) || !*count);
        free(count);
    }
    return unused;
}

START_TEST(no_change_is_lost_among_writers)
{
    assert_ok(settings_reload(registry));
    assert_ok(settings_watch(registry, count_change, NULL));
    pthread_t threads[THREADS];
    start_threads(threads, keep_changing);
    join_threads(threads);
    ck_assert(bad_readings == 0 && readings == THREADS * CHANGES);
    ck_assert(sample_get_seed() == CHANGES && sample_get_offset() == CHANGES &&
              sample_get_age() == CHANGES);
}
END_TEST

static void *reload_then_notice_cancellation(void *unused)
{
    settings_reload(registry);
    pthread_testcancel();
    return unused;
}

START_TEST(a_cancelled_thread_ends_its_load_first)
{
    ck_assert_int_eq(mkfifo(".sample.ini", 0600), 0);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, reload_then_notice_cancellation, NULL), 0);
    const int writer = open(".sample.ini", O_WRONLY);
    pthread_cancel(thread);
    ck_assert_int_eq(sample_get_jobs(), 4);
    ck_assert_int_eq(write(writer, "jobs = 2", 8), 8);
    close(writer);
    void *result;
    ck_assert(pthread_join(thread, &result) == 0 && result != NULL);
    assert_ok(settings_set(registry, "seed", "1"));
    ck_assert_int_eq(sample_get_jobs(), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    /* Under ThreadSanitizer on a busy machine, the reloads take minutes. */
    tcase_set_timeout(tests, 500);
    tcase_add_test(tests, readers_never_see_a_mixed_snapshot);
    tcase_add_test(tests, a_signal_handler_reads_in_the_middle_of_a_reload);
    tcase_add_test(tests, no_change_is_lost_among_writers);
    tcase_add_test(tests, a_cancelled_thread_ends_its_load_first);
}
