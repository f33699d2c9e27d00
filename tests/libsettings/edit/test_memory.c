/* Running out of memory in an edit, an upgrade or a comparison. */
#include "../registry/exhaustion.h"

static const char SCHEMA[] =
    "query_command = t config\n[setting a]\ntype = int\naliases = was_a\nshort = a\n"
    "[setting wait]\ntype = duration\naliases = wait_ms:ms\n[setting tags]\ntype = list\n"
    "[setting labels]\ntype = map\n[setting token]\ntype = string\nsecret = true\n"
    "[group pool]\n[setting pool.size]\ntype = int\n[rule r]\nwhen = a == 9\nerror = no\n"
    "[retired]\nold = gone";

static const char *const FILES[] = {"# Mine.\nwas_a = 1\nwait_ms = 5\nold = 1\nlabels = "
                                    "j=1,k=2\nconfig_file = inc\n[pool p]\nsize = 1\n",
                                    "{\"was_a\": 1, \"wait_ms\": 5, \"old\": 1, \"labels\": "
                                    "{\"k\": \"2\"}, \"pool\": {\"p\": {}}}"};

static const char *const COMMANDS[][14] = {
    {"t", "--edit", "f", "--set", "a=2", "--set", "tags=x y", "--set", "labels=k=3,l=4", "--set",
     "pool.q.size=2", "--unset", "pool[p]"},
    {"t", "--edit", "f", "--set", "token=x", "--unset", "wait", "--dry-run"},
    {"t", "--upgrade", "f"},
    {"t", "--compare-schema", "old.ini", "--config", "inc", "--json"},
};

typedef struct outcome {
    int status;
    char *file;
    char out[2000], err[2000];
} outcome_t;

/* Fails the nth allocation, or none for 0. Returns whether there were so many. */
static bool run(int command, const char *file, plan_fn *plan, size_t nth, outcome_t *outcome)
{
    char *argv[COUNT(*COMMANDS)];
    int argc = 0;
    memcpy(argv, COMMANDS[command], sizeof argv);
    while (argv[argc])
        argc++;
    write_file("f", file);
    *outcome = (outcome_t){0};
    FILE *const out = fmemopen(outcome->out, sizeof outcome->out, "w");
    FILE *const err = fmemopen(outcome->err, sizeof outcome->err, "w");
    if (nth)
        plan(nth);
    outcome->status = settings_query(registry, argc, argv, out, err);
    const bool failed = stop_failing_allocations();
    fclose(out);
    fclose(err);
    outcome->file = read_file("f");
    return failed;
}

START_TEST(a_command_without_memory_does_all_or_nothing)
{
    const int command = _i % COUNT(COMMANDS);
    const char *const file = FILES[_i / COUNT(COMMANDS) % 2];
    plan_fn *const plan = _i < 2 * COUNT(COMMANDS) ? fail_allocation : fail_allocations_from;
    use_schema(SCHEMA);
    write_file("inc", "tags = i\n");
    write_file("old.ini",
               "[schema]\nname = t\n[setting tags]\ntype = string\nhelp = H.\n"
               "[setting b]\ntype = int\nhelp = H.\n[rule r]\nwhen = b\nprefer = tags=x\n");
    setenv("T_A", "5", 1);
    outcome_t usual, outcome;
    run(command, file, plan, 0, &usual);
    ck_assert_msg(usual.status == (command == 3 ? 3 : 0), "%s", usual.err);
    const size_t live = live_allocations();
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        failed = run(command, file, plan, nth, &outcome);
        const bool is_done = outcome.status == usual.status;
        ck_assert_msg(is_done || (failed && outcome.status == 1 && strstr(outcome.err, "memory")),
                      "allocation %zu gave %d: %s", nth, outcome.status, outcome.err);
        ck_assert_str_eq(outcome.file, is_done ? usual.file : file);
        ck_assert_str_eq(outcome.out, is_done ? usual.out : "");
        free(outcome.file);
        ck_assert_msg(live_allocations() == live, "allocation %zu leaks", nth);
    }
    free(usual.file);
}
END_TEST

START_TEST(a_schema_without_memory_gives_no_registry)
{
    char *const text = schema_text(SCHEMA);
    fail_each_allocation_of_schema(text, 136, fail_allocation);
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_command_without_memory_does_all_or_nothing, 0,
                        4 * COUNT(COMMANDS));
    tcase_add_test(tests, a_schema_without_memory_gives_no_registry);
}
