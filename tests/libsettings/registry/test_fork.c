/* The child of a fork goes on using the registry, wherever the parent's other threads were. */
#include "harness.h"

#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, CHANGES = 300 };

static atomic_int failures;

static void *keep_changing(void *unused)
{
    for (int i = 0; i < CHANGES; i++)
        failures += settings_set(registry, "seed", i % 2 ? "1" : "2") != SETTINGS_OK;
    return unused;
}

static bool reload_and_contend(void)
{
    setenv("SAMPLE_CONFIG_FILE", "child.ini", 1);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, keep_changing, NULL);
    failures += settings_reload(registry) != SETTINGS_OK;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    settings_on_diagnostic(registry, NULL, NULL);
    return !failures && settings_collect(registry) > 0 && sample_get_jobs() == 9 &&
           sample_get_seed() == 1 && sample_get_offset() == 5;
}

static void expect_a_working_child(void)
{
    write_file("child.ini", "jobs = 9");
    const pid_t child = fork();
    if (child == 0)
        _exit(sample_get_offset() == 5 && reload_and_contend() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    ck_assert_int_eq(sample_get_jobs(), 4);
}

static void *reload(void *unused)
{
    settings_reload(registry);
    return unused;
}

START_TEST(while_nothing_else_goes_on)
{
    assert_ok(load_words("--offset=5"));
    expect_a_working_child();
}
END_TEST

/* A load holds the lock while it waits for a pipe. */
START_TEST(while_another_thread_holds_the_lock)
{
    assert_ok(load_words("--offset=5"));
    ck_assert_int_eq(mkfifo(".sample.ini", 0600), 0);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, reload, NULL), 0);
    const int writer = open(".sample.ini", O_WRONLY);
    /* A sanitizer's malloc does not survive a fork. That thread allocates before each of its first
     * two reads, and then has room. */
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(write(writer, "#", 1), 1);
        for (int unread = 1; unread && ioctl(writer, FIONREAD, &unread) == 0;)
            sched_yield();
    }
    expect_a_working_child();
    close(writer);
    pthread_join(thread, NULL);
}
END_TEST

static sem_t arrived, released;

static void wait_once(const settings_change_t *change, void *data)
{
    settings_unwatch(change->registry, wait_once, data);
    sem_post(&arrived);
    sem_wait(&released);
}

START_TEST(while_another_thread_is_in_a_watcher)
{
    sem_init(&arrived, 0, 0);
    sem_init(&released, 0, 0);
    setenv("SAMPLE_OFFSET", "5", 1);
    assert_ok(settings_watch(registry, wait_once, NULL));
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, reload, NULL), 0);
    sem_wait(&arrived);
    expect_a_working_child();
    sem_post(&released);
    pthread_join(thread, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, while_nothing_else_goes_on);
    tcase_add_test(tests, while_another_thread_holds_the_lock);
    tcase_add_test(tests, while_another_thread_is_in_a_watcher);
}
