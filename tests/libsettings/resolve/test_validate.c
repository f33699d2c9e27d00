/* The program's judgement of a whole candidate, and defaults that follow from other settings. */
#include "harness.h"

static int validations, computations;

static int64_t number_in(settings_call_t *call, const char *name)
{
    settings_value_t value = {0};
    settings_value_of(settings_call_candidate(call), settings_find(registry, name), &value);
    return value.as_int;
}

static void validate(settings_call_t *call)
{
    validations++;
    ck_assert(!settings_call_setting(call) && !settings_call_instance(call));
    ck_assert_int_eq(settings_set(registry, "low", "1"), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_call_blame(call, "nothing"), SETTINGS_ERROR_UNKNOWN);
    if (number_in(call, "low") > number_in(call, "high")) {
        settings_call_blame(call, "high");
        settings_call_blame(call, "low");
        settings_refuse(call, "the range is %s", "empty");
    }
    if (number_in(call, "low") == 13)
        settings_call_warn(call, "that is unlucky");
    if (number_in(call, "pin") == 1234) {
        settings_call_blame(call, "pin");
        settings_refuse(call, "1234 is too easy");
    }
    if (settings_call_blame(call, "pool.bad.size") == SETTINGS_OK)
        settings_refuse(call, "no pool may be called so");
}

static void twice_low(settings_call_t *call)
{
    computations++;
    if (number_in(call, "low") > 0)
        settings_provide(call, "%d", 2 * (int)number_in(call, "low"));
}

static void count_labels(settings_call_t *call)
{
    settings_value_t labels = {0};
    settings_value_of(settings_call_candidate(call), settings_find(registry, "labels"), &labels);
    settings_provide(call, "%u", (unsigned)labels.as_map.count);
}

static void read_the_host(settings_call_t *call)
{
    settings_provide(call, "%s", host_cores);
}

static void use_ranges(void)
{
    char *const text = schema_text(
        "validate = validate\n[setting low]\ntype = int\n"
        "[setting high]\ntype = int\ncomputed = twice_low\ndefault = 5\n"
        "[setting pin]\ntype = int\nsecret = true\n[setting wide]\ntype = bool\n"
        "[setting cores]\ntype = int\ncomputed = read_the_host\n"
        "[setting count]\ntype = int\ncomputed = count_labels\n[setting labels]\ntype = map\n"
        "[group pool]\n[setting pool.size]\ntype = int\n[rule r]\nwhen = wide\nforce = high=99\n");
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "schema", text, strlen(text));
    settings_schema_bind_validate(schema, "validate", validate, NULL);
    settings_schema_bind_computed(schema, "twice_low", twice_low, NULL);
    settings_schema_bind_computed(schema, "count_labels", count_labels, NULL);
    settings_schema_bind_computed(schema, "read_the_host", read_the_host, NULL);
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);
    free(text);
}

static const scenario_t SCENARIOS[] = {
    {"a refusal stands where the first setting was given", .file = "\nhigh = 1", .argv = "--low=2",
     .says = "a.ini:2: error: the range is empty (high is 1, from a.ini:2; low is 2, from --low)"},
    {"it sees what the rules did", .argv = "--low=50 --high=1 --wide", .values = {{"high", "99"}},
     .says = "*note: *overrides*"},
    {"a warning lets the load go on", .argv = "--low=13", .says = "t: warning: that is unlucky"},
    {"words about a secret are withheld", .argv = "--pin=1234",
     .says = "command line: error: the program's message is withheld, since it concerns a secret "
             "(pin is a secret, from --pin)"},
    {"each fault is told, a member's too", .file = "high = -1\n[pool bad]\nsize = 3",
     .says = "a.ini:1: error: the range is empty (high is -1, from a.ini:1; low is 0)\n"
             "a.ini:3: error: no pool may be called so (pool.bad.size is 3, from a.ini:3)"},
    {"it is not asked after another error", .argv = "--low=x --high=-1",
     .says = "*\"x\" is not an integer"},
    {"a default may follow from a map", .file = "[labels]\na = 1\nb = 2",
     .values = {{"count", "2"}}},
};

START_TEST(a_change_is_judged_once_the_registry_is_loaded)
{
    assert_ok(settings_set(registry, "high", "-1"));
    assert_ok(settings_unset(registry, "high"));
    ck_assert_int_eq(validations, 0);
    assert_ok(load_words(""));
    ck_assert_int_eq(settings_set(registry, "high", "-1"), SETTINGS_ERROR_INVALID);
    expect_value("high", "5");
}
END_TEST

START_TEST(a_default_that_read_the_candidate_follows_every_change)
{
    assert_ok(load_words(""));
    host_cores = "2";
    assert_ok(settings_set(registry, "low", "4"));
    expect_value("high", "8");
    assert_ok(settings_set(registry, "low", "6"));
    expect_origins("high", "computed twice_low > default");
    expect_value("high", "12");
    assert_ok(settings_unset(registry, "low"));
    expect_origins("high", "default");
    expect_value("cores", "8");
    ck_assert_int_eq(computations, 4);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, use_ranges, NULL);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_change_is_judged_once_the_registry_is_loaded);
    tcase_add_test(tests, a_default_that_read_the_candidate_follows_every_change);
}
