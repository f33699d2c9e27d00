#include "causal_records/store.h"
#include "support/suite.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define BASE "out[1]/e"

static causal_store_t *begin_run(int number, bool reset)
{
    causal_store_t *store = causal_store_open(BASE, reset);
    json_t *entry = json_pack("{s:i}", "startup_time", number);
    ck_assert(store && causal_store_add(store, "startup\n", entry));
    json_decref(entry);
    return store;
}

static bool add_experiment(causal_store_t *store)
{
    json_t *entry = json_pack("{s:{s:i}}", "experiment", "duration", 5);
    bool added = causal_store_add(store, "experiment\npoint\n", entry);
    json_decref(entry);
    return added;
}

static void whole_run(int number, int experiments, bool reset)
{
    causal_store_t *store = begin_run(number, reset);
    while (experiments-- > 0)
        ck_assert(add_experiment(store));
    ck_assert(causal_store_close(store));
}

static void assert_holds(size_t runs, size_t experiments)
{
    json_t *records = causal_store_read(BASE), *record;
    size_t index, count = 0;
    json_array_foreach (records, index, record)
        count += json_array_size(json_object_get(record, "experiments"));
    ck_assert_uint_eq(json_array_size(records), runs);
    ck_assert_uint_eq(count, experiments);
    json_decref(records);
}

static void assert_coz(const char *expected)
{
    char *text = read_file(BASE ".coz");
    ck_assert_str_eq(text, expected);
    free(text);
}

/* NULL if there is none. */
static char *find_journal(void)
{
    glob_t found = {0};
    char *path = glob("*/*.part", 0, NULL, &found) == 0 ? strdup(found.gl_pathv[0]) : NULL;
    globfree(&found);
    return path;
}

static void killed_run(int number)
{
    if (fork() == 0) {
        add_experiment(begin_run(number, false));
        raise(SIGKILL);
    }
    wait(NULL);
}

START_TEST(runs_add_up_until_a_reset)
{
    whole_run(1, 2, false);
    whole_run(2, 1, false);
    assert_holds(2, 3);
    killed_run(3);
    whole_run(4, 1, true);
    assert_holds(1, 1);
    assert_coz("startup\nexperiment\npoint\n");
}
END_TEST

START_TEST(a_reset_spares_a_run_that_is_going_on)
{
    causal_store_t *first = begin_run(1, true);
    add_experiment(first);
    whole_run(2, 1, true);
    assert_holds(2, 2);
    add_experiment(first);
    ck_assert(causal_store_close(first));
    assert_holds(2, 3);
}
END_TEST

START_TEST(a_killed_run_keeps_its_whole_lines_and_is_merged_once)
{
    killed_run(1);
    char *path = find_journal(), *whole = read_file(path);
    FILE *journal = fopen(path, "a");
    fputs("{\"experiment\": {\"dura", journal);
    fclose(journal);
    assert_holds(1, 1);
    ck_assert(causal_store_merge(BASE));
    ck_assert_int_ne(access(path, F_OK), 0);

    write_file(path, whole);
    ck_assert(causal_store_merge(BASE));
    assert_holds(1, 1);
    free(whole);
    free(path);
}
END_TEST

START_TEST(many_writers_damage_nothing)
{
    enum { WRITERS = 8, EACH = 25 };
    for (int i = 0; i < WRITERS; i++) {
        if (fork() == 0) {
            causal_store_t *store = begin_run(i, false);
            for (int j = 0; j < EACH; j++)
                add_experiment(store);
            _exit(!causal_store_close(store));
        }
    }
    for (int status; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    ck_assert_ptr_null(find_journal());
    assert_holds(WRITERS, (size_t)WRITERS * EACH);
    char *text = read_file(BASE ".coz");
    int whole = 0;
    for (const char *at = text; (at = strstr(at, "\nexperiment\npoint\n")); at++)
        whole++;
    ck_assert_int_eq(whole, (intmax_t)WRITERS * EACH);
    free(text);
}
END_TEST

START_TEST(a_file_that_is_no_profile_is_kept_and_so_is_the_run)
{
    const char *text = _i ? "{\"mine\": 1}" : "{\"rocprofsys\": ";
    write_file(BASE ".json", text);
    causal_store_t *store = begin_run(1, false);
    add_experiment(store);
    ck_assert(!causal_store_close(store));
    char *after = read_file(BASE ".json");
    ck_assert_str_eq(after, text);
    free(after);
    unlink(BASE ".json");
    assert_holds(1, 1);
}
END_TEST

START_TEST(lines_are_added_whole_or_not_at_all)
{
    write_file(BASE ".coz", "cut sho");
    causal_store_t *store = begin_run(1, false);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max});
    bool added = causal_store_add(store, "more than there is room for\n", NULL);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert(!added);
    assert_coz("cut sho\nstartup\n");
    causal_store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, runs_add_up_until_a_reset);
    tcase_add_test(tests, a_reset_spares_a_run_that_is_going_on);
    tcase_add_test(tests, a_killed_run_keeps_its_whole_lines_and_is_merged_once);
    tcase_add_test(tests, many_writers_damage_nothing);
    tcase_add_loop_test(tests, a_file_that_is_no_profile_is_kept_and_so_is_the_run, 0, 2);
    tcase_add_test(tests, lines_are_added_whole_or_not_at_all);
}
