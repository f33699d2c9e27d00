/* The record: of one thread, merged, printed, and under many threads at once. */
#include "helpers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define RULE                                                                                       \
    "#--------------------------------------------"                                                \
    "--------------------------------------------#\n"

enum { THREADS = 8, ROUNDS = 2000, NAMES = 40 };

START_TEST(the_record_holds_the_last_read_and_not_the_environment)
{
    record_read("A", "1");
    record_read("A", "2");
    setenv("A", "3", 1);
    setenv("UNREAD", "4", 1);
    expect_recorded("A", "2");
    expect_recorded("UNREAD", NULL);
    expect_recorded(NULL, NULL);

    char *value;
    ck_assert_int_eq(env_record_get("UNREAD", "other", &value), ENV_OK);
    ck_assert_str_eq(value, "other");
    free(value);
}
END_TEST

static void *read_a(void *value)
{
    expect_recorded("A", NULL);
    record_read("A", value);
    return NULL;
}

START_TEST(recording_is_turned_off_for_one_thread)
{
    ck_assert(env_record_enable(false));
    record_read("SECRET", "1");
    run_thread(read_a, (char[]){"2"});
    ck_assert(!env_record_enable(true));
    record_read("B", "3");
    expect_record("A=2 B=3 ");
}
END_TEST

START_TEST(merging_drops_equal_values_and_numbers_the_others)
{
    record_read("AB", "x");
    record_read("A", "same");
    record_read("A0", "y");
    for (int thread = 1; thread <= 10; thread++)
        run_thread(read_a, thread == 2 || thread == 10 ? (char[]){"other"} : (char[]){"same"});
    expect_record("A=same A[@2]=other A[@10]=other A0=y AB=x ");
    expect_recorded("A", "same");
}
END_TEST

static void *clear(void *unused)
{
    env_record_clear();
    return unused;
}

START_TEST(a_value_outlasts_a_clearing_by_another_thread)
{
    record_read("A", "kept");
    char *value;
    ck_assert_int_eq(env_record_get("A", NULL, &value), ENV_OK);
    run_thread(clear, NULL);
    expect_record("");
    expect_recorded("A", NULL);

    run_thread(read_a, (char[]){"zero"});
    record_read("A", "one");
    expect_record("A=zero A[@1]=one ");
    ck_assert_str_eq(value, "kept");
    free(value);
}
END_TEST

static void clear_and_read(const char *name, const char *value, void *unused)
{
    (void)unused;
    env_record_clear();
    record_read(value, name);
}

START_TEST(a_visitor_may_use_the_record)
{
    record_read("A", "X");
    record_read("B", "Y");
    ck_assert_int_eq(env_record_visit(clear_and_read, NULL), ENV_OK);
    expect_record("Y=B ");
}
END_TEST

static void expect_printed(const char *expected)
{
    char text[1000] = "";
    FILE *const stream = fmemopen(text, sizeof text, "w");
    ck_assert_int_eq(env_record_print(stream), ENV_OK);
    fclose(stream);
    ck_assert_str_eq(text, expected);
}

START_TEST(printing_aligns_names_and_keeps_a_value_on_its_line)
{
    expect_printed(RULE "# Environment settings:\n" RULE);
    record_read("A", "1");
    run_thread(read_a, (char[]){"2\n\x1b[0m"});
    expect_printed(RULE "# Environment settings:\n"
                        "#                                   A\t = \t1\n"
                        "#                               A[@1]\t = \t2\\n\\x1b[0m\n" RULE);
    env_record_clear();
    record_read("B", "");
    record_read("A_NAME_THAT_IS_LONGER_THAN_THE_COLUMN", "1");
    expect_printed(RULE "# Environment settings:\n"
                        "# A_NAME_THAT_IS_LONGER_THAN_THE_COLUMN\t = \t1\n"
                        "#                                     B\t = \t\n" RULE);
}
END_TEST

START_TEST(a_full_disk_is_an_error)
{
    FILE *const full = fopen("/dev/full", "w");
    ck_assert_int_eq(env_record_print(full), ENV_ERROR_IO);
    fclose(full);
}
END_TEST

static atomic_int next_thread;
static atomic_int faults;
static bool clearing;

static void count_line(const char *name, const char *value, void *count)
{
    faults += strncmp(name, "UNSET_", strlen("UNSET_")) != 0 || !*value;
    ++*(int *)count;
}

/* Each thread's fallbacks differ from every other's, and from round to round. */
static void *read_many(void *start)
{
    const int thread = next_thread++;
    pthread_barrier_wait(start);
    for (int round = 0; round < ROUNDS; round++) {
        char name[32];
        snprintf(name, sizeof name, "UNSET_%d", round % NAMES);
        int64_t used;
        env_get_int(name, thread * ROUNDS + round, &used);

        char *recorded;
        faults += env_record_get(name, NULL, &recorded) != ENV_OK;
        faults += recorded ? strtoll(recorded, NULL, 10) != used : !clearing;
        free(recorded);
        if (round % 100 == thread)
            faults += env_record_visit(count_line, &(int){0}) != ENV_OK;
        if (round % 70 == thread && clearing)
            env_record_clear();
    }
    return NULL;
}

static int lines_after_many_threads(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, read_many, &start), 0);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&start);
    int lines = 0;
    ck_assert_int_eq(env_record_visit(count_line, &lines), ENV_OK);
    ck_assert_int_eq(faults, 0);
    return lines;
}

START_TEST(many_threads_lose_no_read)
{
    ck_assert_int_eq(lines_after_many_threads(), (intmax_t)THREADS * NAMES);
}
END_TEST

START_TEST(many_threads_read_while_others_clear)
{
    clearing = true;
    ck_assert_int_lt(lines_after_many_threads(), (intmax_t)THREADS * NAMES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_record_holds_the_last_read_and_not_the_environment);
    tcase_add_test(tests, recording_is_turned_off_for_one_thread);
    tcase_add_test(tests, merging_drops_equal_values_and_numbers_the_others);
    tcase_add_test(tests, a_value_outlasts_a_clearing_by_another_thread);
    tcase_add_test(tests, a_visitor_may_use_the_record);
    tcase_add_test(tests, printing_aligns_names_and_keeps_a_value_on_its_line);
    tcase_add_test(tests, a_full_disk_is_an_error);
    tcase_add_test(tests, many_threads_lose_no_read);
    tcase_add_test(tests, many_threads_read_while_others_clear);
}
