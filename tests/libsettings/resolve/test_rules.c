/* Rules and fallbacks. */
#include "harness.h"

static const scenario_t SCENARIOS[] = {
    {"a rule prefers", .argv = "--mode=fast", .values = {{"jobs", "16"}},
     .origins = {{"jobs", "rule fast > default"}}},
    {"a preference yields, even to the default's value", .file = "jobs = 4", .argv = "--mode=fast",
     .values = {{"jobs", "4"}}},
    {"a rule forces", .file = "mode = safe\nchecks = on", .argv = "--jobs=8",
     .values = {{"jobs", "1"}, {"checks", "true"}},
     .origins = {{"jobs", "rule safe > argv --jobs > default"}},
     .says = "command line: note: --jobs: the rule \"safe\" overrides 8 with 1"},
    {"a rule refuses what a fallback brings", .file = "mode = safe\nrate = 2000",
     .says = "rule safe_rate: error: safe mode samples at most 1000 times a second (mode is safe, "
             "from a.ini:1; "
             "disk_rate is 2000*)"},
    {"a refused value sets off no rule's error", .file = "mode = safe\ndisk_rate = 2000",
     .argv = "--disk-rate=x", .says = "command line: error: --disk-rate: *"},
    {"a fallback follows", .file = "rate = 50\ndisk_rate = 0", .values = {{"disk_rate", "50"}},
     .origins = {{"disk_rate", "fallback rate > file a.ini:2 > default"}}},
    {"a fallback stands back", .file = "disk_rate = 7", .values = {{"disk_rate", "7"}}},
};

/* Each test holds for the first text, and not for the second. */
static const struct {
    const char *type, *test, *yes, *no;
} TESTS[] = {
    {"bool", "x", "on", "off"},
    {"bool", "!x", "off", "on"},
    {"int", "x", "-1", "0"},
    {"int", "x == 2", "2", "3"},
    {"int", "x != 2", "3", "2"},
    {"int", "x < -1", "-2", "-1"},
    {"int", "x <= 2", "2", "3"},
    {"uint", "x > 2", "18446744073709551615", "2"},
    {"size", "x >= 1k", "1024", "1kB"},
    {"duration", "x > 1s && x < 1min", "2", "1h"},
    {"string", "x == \"a && b\"", "a && b", "a"},
    {"string", "!x", "", "0"},
    {"list", "x == a,b", "a b", "b a"},
    {"ranges", "x", "1", "none"},
};

START_TEST(each_kind_of_test)
{
    for (int i = 0; i < COUNT(TESTS); i++) {
        char schema[200];
        snprintf(
            schema, sizeof schema,
            "[setting x]\ntype = %s\n[setting y]\ntype = bool\n[rule r]\nwhen = %s\nforce = y=on",
            TESTS[i].type, TESTS[i].test);
        use_schema(schema);
        assert_ok(settings_set(registry, "x", TESTS[i].yes));
        expect_value("y", "true");
        assert_ok(settings_set(registry, "x", TESTS[i].no));
        expect_value("y", "false");
    }
}
END_TEST

START_TEST(rules_run_once_and_in_order)
{
    use_schema("[setting a]\ntype = int\n[setting b]\ntype = int\n[setting c]\ntype = int\n"
               "[rule early]\nwhen = b == 1\nforce = c=9\n"
               "[rule middle]\nwhen = a == 0\nprefer = b=1, a=5\n"
               "[rule late]\nwhen = b == 1\nprefer = a=6");
    assert_ok(settings_reload(registry));
    expect_value("c", "0");
    expect_value("a", "6");
    expect_origins("a", "rule late > rule middle > default");
}
END_TEST

START_TEST(fallbacks_chain_after_the_rules_and_keep_to_limits)
{
    use_schema("[setting a]\ntype = int\nmax = 50\nfallback = b if == 0\n"
               "[setting b]\ntype = int\nfallback = c if == 0\nfallback_max = 99\n"
               "[setting c]\ntype = int\n[rule r]\nwhen = c == 0\nprefer = c=7");
    assert_ok(settings_reload(registry));
    expect_value("a", "7");
    ck_assert_int_eq(settings_set(registry, "c", "200"), SETTINGS_ERROR_INVALID);
    expect_said("*error: a falls back on b, and 99 is out of range; it must be at most 50");
}
END_TEST

START_TEST(an_inactive_setting_keeps_its_value)
{
    const settings_id_t size = settings_find(registry, "cache_size");
    assert_ok(load_text("cache_enabled = no\ncache_size = 5"));
    const settings_snapshot_t *const off = settings_current(registry);
    ck_assert(!settings_is_active(off, size) && sample_get_cache_size() == 5);
    ck_assert(settings_is_active(off, settings_find(registry, "cache_enabled")));
    ck_assert(settings_is_active(off, settings_find(registry, "jobs")));
    assert_ok(settings_set(registry, "cache_enabled", "yes"));
    ck_assert(settings_is_active(settings_current(registry), size) &&
              !settings_is_active(off, size));
}
END_TEST

START_TEST(a_required_setting_is_missed_only_from_the_first_load_on)
{
    use_schema(
        "[setting a]\ntype = string\n[setting b]\ntype = int\n[rule r]\nwhen = !a\nerror = give a");
    assert_ok(settings_set(registry, "b", "1"));
    ck_assert_int_eq(load_words(""), SETTINGS_ERROR_INVALID);
    expect_said("rule r: error: give a (a is \"\")");
    assert_ok(load_words("--a=x"));
}
END_TEST

START_TEST(two_numbers_are_compared)
{
    use_schema("[setting low]\ntype = size\n[setting high]\ntype = size\ndefault = 1k\n"
               "[rule order]\nwhen = low >= high && low\nerror = low must be lower");
    assert_ok(load_words("--low=1kB"));
    ck_assert_int_eq(settings_set(registry, "high", "1000"), SETTINGS_ERROR_INVALID);
    expect_said("rule order: error: low must be lower (low is 1000, from --low; high is 1000*");
    assert_ok(load_words("--high=0"));
}
END_TEST

START_TEST(a_rule_warns_at_each_load_and_when_it_begins_to_hold)
{
    use_schema("[setting a]\ntype = int\n[rule r]\nwhen = a > 1\nwarning = slow");
    assert_ok(load_words("--a=2"));
    expect_said("rule r: warning: slow (a is 2, from --a)");
    assert_ok(settings_set(registry, "a", "3"));
    assert_ok(settings_set(registry, "a", "1"));
    expect_said("");
    assert_ok(settings_set(registry, "a", "4"));
    assert_ok(settings_reload(registry));
    expect_said("rule r: warning: slow (a is 4*\nrule r: warning: slow (a is 4*");
}
END_TEST

START_TEST(no_rule_acts_on_a_change_that_a_fixed_setting_refuses)
{
    use_schema("[setting secure]\ntype = bool\n[setting tls]\ntype = bool\nfixed = true\n"
               "[setting port]\ntype = int\n[rule a]\nwhen = secure\nforce = tls=on\n"
               "[rule b]\nwhen = tls\nforce = port=443");
    assert_ok(load_words(_i ? "--secure" : ""));
    assert_ok(load_words(_i ? "" : "--secure"));
    expect_said("*warning: tls is fixed*");
    expect_value("tls", _i ? "true" : "false");
    expect_value("port", _i ? "443" : "0");
}
END_TEST

START_TEST(a_rule_sees_a_fallback_as_it_is_capped)
{
    use_schema("[setting a]\ntype = int\nfallback = b if == 0\nfallback_max = 9\n"
               "[setting b]\ntype = int\n[rule r]\nwhen = a == 9\nwarning = capped");
    assert_ok(load_words("--b=50"));
    expect_said("rule r: warning: capped (a is 9)");
}
END_TEST

START_TEST(a_rules_path_may_start_in_the_home_folder)
{
    use_schema("[setting on]\ntype = bool\n[setting p]\ntype = path\n"
               "[rule r]\nwhen = on\nprefer = p=~/out");
    setenv("HOME", "/home/me", 1);
    assert_ok(load_words("--on"));
    expect_value("p", "/home/me/out");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, each_kind_of_test);
    tcase_add_test(tests, two_numbers_are_compared);
    tcase_add_test(tests, a_rule_warns_at_each_load_and_when_it_begins_to_hold);
    tcase_add_loop_test(tests, no_rule_acts_on_a_change_that_a_fixed_setting_refuses, 0, 2);
    tcase_add_test(tests, rules_run_once_and_in_order);
    tcase_add_test(tests, fallbacks_chain_after_the_rules_and_keep_to_limits);
    tcase_add_test(tests, an_inactive_setting_keeps_its_value);
    tcase_add_test(tests, a_required_setting_is_missed_only_from_the_first_load_on);
    tcase_add_test(tests, a_rule_sees_a_fallback_as_it_is_capped);
    tcase_add_test(tests, a_rules_path_may_start_in_the_home_folder);
}
