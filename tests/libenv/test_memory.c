/* Each allocation fails in turn: the call says so, changes nothing and leaks nothing. */
#include "helpers.h"
#include "support/failing_alloc.h"

#include <stdlib.h>

/* `attempt` arms the failure itself, after its set-up, and returns whether it struck. */
static void fail_each_allocation(bool attempt(size_t nth))
{
    const size_t live = live_allocations();
    size_t nth = 1;
    for (; attempt(nth); nth++)
        ck_assert_uint_eq(live_allocations(), live);
    ck_assert_uint_eq(live_allocations(), live);
    ck_assert_uint_gt(nth, 1);
}

static bool struck(env_status_t status)
{
    const bool failed = stop_failing_allocations();
    ck_assert_int_eq(status, failed ? ENV_ERROR_MEMORY : ENV_OK);
    return failed;
}

START_TEST(parsing_and_unrecorded_reads_allocate_nothing)
{
    setenv("BAD", "1,5", 1);
    env_record_enable(false);
    fail_allocations_from(1);
    double value;
    ck_assert_int_eq(env_parse_double("1.00000000000000000000001e300", &value), ENV_OK);
    ck_assert_str_eq(env_format_double(value, (char[ENV_DOUBLE_SIZE]){0}), "1e+300");
    ck_assert_int_eq(env_get_duration("BAD", 0, &value), ENV_ERROR_AMBIGUOUS);
    ck_assert(!stop_failing_allocations());
}
END_TEST

START_TEST(repeating_a_read_allocates_nothing)
{
    record_read("A", "1");
    const size_t attempts = attempted_allocations();
    record_read("A", "1");
    ck_assert_uint_eq(attempted_allocations(), attempts);
}
END_TEST

static void ignore(const char *name, const char *value, void *data)
{
    (void)name;
    (void)value;
    (void)data;
}

static bool attempt_reads(size_t nth)
{
    fail_allocation(nth);
    for (char name[] = "A"; *name <= 'F'; ++*name)
        record_read(name, name);
    const bool failed = stop_failing_allocations();
    if (failed)
        ck_assert_int_eq(env_record_visit(ignore, NULL), ENV_ERROR_MEMORY);
    else
        expect_record("A=A B=B C=C D=D E=E F=F ");
    env_record_clear();
    return failed;
}

START_TEST(a_read_stands_and_the_record_owns_up)
{
    fail_each_allocation(attempt_reads);
}
END_TEST

static bool attempt_record_get(size_t nth)
{
    char *value;
    fail_allocation(nth);
    const bool failed = struck(env_record_get("A", "other", &value));
    ck_assert_pstr_eq(value, failed ? NULL : "1");
    free(value);
    return failed;
}

static bool attempt_print(size_t nth)
{
    FILE *const stream = tmpfile();
    fail_allocation(nth);
    const bool failed = struck(env_record_print(stream));
    ck_assert_int_eq(ftell(stream) == 0, failed);
    fclose(stream);
    return failed;
}

START_TEST(looking_at_the_record)
{
    record_read("A", "1");
    record_read("B", "2");
    fail_each_allocation(attempt_record_get);
    fail_each_allocation(attempt_print);
    expect_record("A=1 B=2 ");
}
END_TEST

static bool attempt_child_new(size_t nth)
{
    fail_allocation(nth);
    env_child_t *const child = env_child_new(WORDS("A=1", "B=2", "C=3", "D=4", "E=5"));
    const bool failed = struck(child ? ENV_OK : ENV_ERROR_MEMORY);
    env_child_free(child);
    return failed;
}

static env_status_t change(env_child_t *child, int step)
{
    switch (step) {
    case 0:
        return env_child_prepend(child, "L", "x", ':');
    case 1:
        return env_child_set(child, "L", "y");
    case 2:
        return env_child_unset(child, "L");
    default:
        return env_child_set_if_absent(child, (char[]){(char)('A' + step - 3), '\0'}, "");
    }
}

static bool attempt_changes(size_t nth)
{
    static const char *const states[] = {
        "L=a:b ",       "L=x:a:b ",        "L=y ", "", "A= ", "A= B= ", "A= B= C= ",
        "A= B= C= D= ", "A= B= C= D= E= ",
    };
    env_child_t *const child = env_child_new(WORDS("L=a:b"));
    fail_allocation(nth);
    env_status_t status = ENV_OK;
    for (int step = 0; status == ENV_OK && step + 1 < COUNT(states); step++) {
        status = change(child, step);
        expect_envp(child, states[step + (status == ENV_OK)]);
    }
    env_child_free(child);
    return struck(status);
}

/* So many variables make the map grow several times. A failed change is then made again. */
static bool attempt_many_changes(size_t nth)
{
    enum { VARIABLES = 200 };
    env_child_t *const child = env_child_new((char *[]){NULL});
    char name[16];
    int failures = 0;
    fail_allocation(nth);
    for (int i = 0; i < VARIABLES; i++) {
        snprintf(name, sizeof name, "V%d", i);
        if (env_child_set(child, name, name) != ENV_OK) {
            failures++;
            ck_assert_ptr_null(env_child_get(child, name));
            ck_assert_int_eq(env_child_set(child, name, name), ENV_OK);
        }
    }
    const bool failed = stop_failing_allocations();
    ck_assert_int_eq(failures, failed);
    char *const *const envp = env_child_envp(child);
    for (int i = 0; i < VARIABLES; i++) {
        char assignment[32];
        snprintf(assignment, sizeof assignment, "V%d=V%d", i, i);
        ck_assert_pstr_eq(envp[i], assignment);
    }
    ck_assert_ptr_null(envp[VARIABLES]);
    env_child_free(child);
    return failed;
}

START_TEST(a_child_environment)
{
    fail_each_allocation(attempt_child_new);
    fail_each_allocation(attempt_changes);
    fail_each_allocation(attempt_many_changes);
}
END_TEST

static const char *echo(const char *name, void *data)
{
    (void)data;
    return name;
}

static env_status_t expand_from_scratch(char *const *argv, const char *text, char **expanded)
{
    env_expander_t *const expander = env_expander_new(argv);
    env_status_t status = expander ? env_expander_define(expander, "key", "K") : ENV_ERROR_MEMORY;
    if (status == ENV_OK)
        status = env_expander_define_family(expander, "cfg", echo, NULL);
    if (status == ENV_OK)
        status = env_expand(expander, text, expanded);
    env_expander_free(expander);
    return status;
}

static bool attempt_expansion_for(char *const *argv, size_t nth)
{
    static const char text[] = "%x%argv%/%argt%/%m/%key_hash%/%nid%/%psize%/%cwd%/%launch_time%/"
                               "%h/%j/%env{HOME}%/$cfg{x}/%arg9%/%nokey%p";
    char *expected;
    ck_assert_int_eq(expand_from_scratch(argv, text, &expected), ENV_OK);
    char *expanded = NULL;
    fail_allocation(nth);
    const bool failed = struck(expand_from_scratch(argv, text, &expanded));
    ck_assert_pstr_eq(expanded, failed ? NULL : expected);
    free(expanded);
    free(expected);
    return failed;
}

static bool attempt_expansion(size_t nth)
{
    return attempt_expansion_for(WORDS("app", "a", "b", "c", "d"), nth);
}

static bool attempt_own_expansion(size_t nth)
{
    return attempt_expansion_for(NULL, nth);
}

START_TEST(an_expansion)
{
    fail_each_allocation(attempt_expansion);
    fail_each_allocation(attempt_own_expansion);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, parsing_and_unrecorded_reads_allocate_nothing);
    tcase_add_test(tests, repeating_a_read_allocates_nothing);
    tcase_add_test(tests, a_read_stands_and_the_record_owns_up);
    tcase_add_test(tests, looking_at_the_record);
    tcase_add_test(tests, a_child_environment);
    tcase_add_test(tests, an_expansion);
}
