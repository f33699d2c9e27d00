/* The record across fork. Linked with --wrap=strdup, to stop a thread in the middle of a read. */
#include "helpers.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t stopped;
static sem_t resumed;

char *__real_strdup(const char *text);
char *__wrap_strdup(const char *text);

char *__wrap_strdup(const char *text)
{
    if (strcmp(text, "stop here") == 0) {
        sem_post(&stopped);
        sem_wait(&resumed);
    }
    return __real_strdup(text);
}

static void expect_child_to_pass(void check(void))
{
    const pid_t child = fork();
    if (child == 0) {
        check();
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

static void note(const char *unset_name, const char *fallback)
{
    env_get_string(unset_name, fallback, &fallback);
}

static void *read_and_stop(void *unused)
{
    note("UNSET_B", "before");
    note("UNSET_B", "stop here");
    return unused;
}

static void read_and_clear(void)
{
    note("UNSET_C", "child");
    expect_record("UNSET_A=main UNSET_B=before UNSET_C=child ");
    env_record_clear();
    expect_record("");
}

START_TEST(a_child_is_not_held_up_by_a_thread_that_it_lacks)
{
    sem_init(&stopped, 0, 0);
    sem_init(&resumed, 0, 0);
    note("UNSET_A", "main");
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, read_and_stop, NULL), 0);
    sem_wait(&stopped);
    expect_child_to_pass(read_and_clear);
    sem_post(&resumed);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    expect_record("UNSET_A=main UNSET_B=stop here ");
}
END_TEST

static void read_in_handler(void)
{
    note("UNSET_A", "handler");
}

static void expect_read_of_handler(void)
{
    expect_record("UNSET_A=handler ");
}

START_TEST(fork_handlers_may_read)
{
    ck_assert_int_eq(pthread_atfork(read_in_handler, read_in_handler, read_in_handler), 0);
    note("UNSET_A", "main");
    expect_child_to_pass(expect_read_of_handler);
    expect_read_of_handler();
}
END_TEST

static atomic_bool done;

static void *grow_and_clear(void *unused)
{
    for (unsigned round = 0; !done; round++) {
        char name[32];
        snprintf(name, sizeof name, "UNSET_%u", round % 20);
        note(name, round / 20 % 2 ? "odd" : "even");
        if (round % 50 == 0)
            env_record_clear();
    }
    return unused;
}

static void exit_unless_whole(const char *name, const char *value, void *unused)
{
    (void)unused;
    if (strncmp(name, "UNSET_", strlen("UNSET_")) != 0 ||
        (strcmp(value, "odd") != 0 && strcmp(value, "even") != 0))
        _exit(EXIT_FAILURE);
}

static void expect_whole_record(void)
{
    note("UNSET_A", "odd");
    ck_assert_int_eq(env_record_visit(exit_unless_whole, NULL), ENV_OK);
    env_record_clear();
}

START_TEST(a_fork_at_any_moment_leaves_a_whole_record)
{
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, grow_and_clear, NULL), 0);
    for (int round = 0; round < 300; round++)
        expect_child_to_pass(expect_whole_record);
    done = true;
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_child_is_not_held_up_by_a_thread_that_it_lacks);
    tcase_add_test(tests, fork_handlers_may_read);
    if (!SANITIZED) /* a sanitizer's malloc may itself be locked in the child */
        tcase_add_test(tests, a_fork_at_any_moment_leaves_a_whole_record);
}
