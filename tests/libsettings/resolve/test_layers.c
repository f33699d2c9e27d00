/* Precedence, old names, and the settings that the host or the first load decides. */
#include "harness.h"

static const scenario_t SCENARIOS[] = {
    {"each layer beats the one below", .file = "mode = fast\njobs = 2\ntags = a b",
     .env = {{"SAMPLE_JOBS", "3"}, {"SAMPLE_TAGS", "c"}}, .argv = "--jobs=5",
     .values = {{"jobs", "5"}, {"tags", "c"}},
     .origins = {{"jobs", "argv --jobs > env SAMPLE_JOBS > file a.ini:2 > rule fast > default"}}},
    {"a shadowed value is judged too", .file = "jobs = lots", .argv = "--jobs=2",
     .says = "a.ini:1: error: jobs*"},

    {"an alias acts at its own layer", .file = "jobs = 2", .env = {{"SAMPLE_WORKERS", "3"}},
     .origins = {{"jobs", "env SAMPLE_WORKERS > file a.ini:1 > default"}},
     .says = "environment: warning: SAMPLE_WORKERS is deprecated; use SAMPLE_JOBS"},
    {"aliases in argv", .file = "verbose", .argv = "--workers 8 --no-chatty",
     .values = {{"jobs", "8"}, {"verbose", "false"}},
     .says = "command line: warning: --workers is deprecated; use --jobs\n*--no-chatty is "
             "deprecated; use --no-verbose"},
    {"the current name wins in a file", .file = "jobs = 2\nworkers = 3\nchatty = on\nverbose = off",
     .values = {{"jobs", "2"}, {"verbose", "false"}},
     .says = "a.ini:2: warning: workers is deprecated; use jobs\na.ini:3: warning: chatty is "
             "deprecated*"},
    {"the current name wins in JSON", .file = "{\"jobs\": 2, \"workers\": 3}",
     .values = {{"jobs", "2"}}, .says = "a.ini:1: warning: workers is deprecated*"},
    {"the current name wins in argv", .argv = "--jobs=2 --workers=3", .values = {{"jobs", "2"}},
     .says = "*deprecated*"},
    {"an old prefix warns once, and loses", .file = "EXSAMPLE_SEED = 7",
     .env = {{"SAMPLE_TITLE", "new"}, {"EXSAMPLE_TITLE", "old"}, {"EXSAMPLE_JOBS", "2"}},
     .values = {{"title", "new"}, {"jobs", "2"}, {"seed", "7"}},
     .says = "environment: warning: EXSAMPLE_TITLE is deprecated; use SAMPLE_TITLE*starts with "
             "EXSAMPLE_"},
    {"a retired name", .file = "turbo = on\njobs = 2", .env = {{"SAMPLE_TURBO", "1"}},
     .argv = "--turbo=1", .values = {{"jobs", "2"}}, .left = "",
     .says = "a.ini:1: warning: turbo is retired*: the fast mode replaced it\n"
             "environment: warning: SAMPLE_TURBO is retired*\ncommand line: warning: --turbo is "
             "retired*"},

    {"a computed default", .values = {{"cores", "8"}},
     .origins = {{"cores", "computed count_cores > default"}}},
    {"a fact of the host", .file = "cores = 2", .says = "a.ini:1: error: cores: it is read-only*"},
    {"a check refuses", .file = "host = a b", .argv = "--host=c",
     .says = "a.ini:1: error: host: \"a b\" is not accepted: <a b> has a space"},
};

START_TEST(set_and_changed_are_two_things)
{
    assert_ok(load_text("jobs = 4\nmode = safe\nrate = 9"));
    assert_ok(settings_set(registry, "title", "untitled"));
    static const struct {
        const char *name;
        bool set, changed;
    } expected[] = {{"title", true, false},      {"jobs", true, true},    {"checks", false, true},
                    {"disk_rate", false, false}, {"cores", false, false}, {"folder", false, false}};
    const settings_snapshot_t *const snapshot = settings_current(registry);
    for (int i = 0; i < COUNT(expected); i++) {
        const settings_id_t id = settings_find(registry, expected[i].name);
        ck_assert_msg(settings_is_set(snapshot, id) == expected[i].set &&
                          settings_is_changed(snapshot, id) == expected[i].changed,
                      "%s", expected[i].name);
    }
}
END_TEST

START_TEST(only_a_load_computes_again)
{
    assert_ok(settings_reload(registry));
    host_cores = "9";
    assert_ok(settings_set(registry, "jobs", "2"));
    ck_assert_uint_eq(sample_get_cores(), 8);
    assert_ok(settings_reload(registry));
    ck_assert_uint_eq(sample_get_cores(), 9);
    host_cores = "many";
    ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
    expect_said("computed count_cores: error: cores: \"many\" is not*");
}
END_TEST

static void provide_half(settings_call_t *call)
{
    ck_assert_str_eq(settings_call_setting(call), "share");
    settings_provide(call, "%g", *(const double *)settings_call_data(call) / 2);
}

static void provide_nothing(settings_call_t *call)
{
    (void)call;
}

static void try_to_change(settings_call_t *call, const settings_value_t *value)
{
    double before;
    assert_ok(settings_get_double(registry, "share", &before));
    ck_assert_int_eq(settings_set(registry, "share", "1"), SETTINGS_ERROR_USAGE);
    if (value->as_double < before)
        settings_refuse(call, "it may not sink below %g", before);
}

static void add_double(settings_schema_t *schema, const char *name, const char *computed,
                       const char *check)
{
    const settings_pair_t keys[] = {{"type", "double"},
                                    {"help", "."},
                                    {"default", "0.25"},
                                    {"computed", computed},
                                    {"check", check}};
    assert_ok(settings_schema_add(schema, SETTINGS_SECTION_SETTING, name, keys, COUNT(keys)));
}

START_TEST(functions_are_bound_at_run_time)
{
    speak_turkish();
    double whole = 3;
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_add(schema, SETTINGS_SECTION_SCHEMA, NULL, &(settings_pair_t){"name", "t"}, 1);
    add_double(schema, "share", "half", "rising");
    add_double(schema, "declined", "nothing", "unbound_check");
    add_double(schema, "unbound", "unbound_default", "unbound_check");
    assert_ok(settings_schema_bind_computed(schema, "half", provide_half, &whole));
    assert_ok(settings_schema_bind_computed(schema, "nothing", provide_nothing, NULL));
    assert_ok(settings_schema_bind_check(schema, "rising", try_to_change, NULL));
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);

    assert_ok(settings_reload(registry));
    expect_value("share", "1.5");
    expect_value("declined", "0.25");
    expect_value("unbound", "0.25");
    assert_ok(settings_set(registry, "unbound", "-1"));
    ck_assert_int_eq(settings_set(registry, "share", "1"), SETTINGS_ERROR_INVALID);
    expect_said("API: error: share: \"1\" is not accepted: it may not sink below 1.5");
}
END_TEST

START_TEST(a_fixed_setting_is_free_until_the_first_load)
{
    assert_ok(settings_set(registry, "port", "1"));
    ck_assert_int_eq(load_words("--jobs=x"), SETTINGS_ERROR_INVALID);
    assert_ok(settings_set(registry, "port", "2"));
    assert_ok(load_words(""));
    *said = '\0';
    assert_ok(settings_set(registry, "port", "0x2"));
    ck_assert_int_eq(settings_set(registry, "port", "3"), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_unset(registry, "port"), SETTINGS_ERROR_INVALID);
    expect_said("API: error: port is fixed*\n*: error: port is fixed*");
    ck_assert_uint_eq(sample_get_port(), 2);
}
END_TEST

START_TEST(a_reload_leaves_a_fixed_setting_and_takes_the_rest)
{
    write_file("a.ini", "port = 1");
    assert_ok(load_words("--config a.ini"));
    write_file("a.ini", "jobs = 2\nport = 2");
    assert_ok(settings_reload(registry));
    expect_said("a.ini:2: warning: port is fixed*");
    assert_ok(settings_set(registry, "seed", "1"));
    ck_assert(sample_get_port() == 1 && sample_get_jobs() == 2);
    expect_origins("port", "file a.ini:1 > default");
    ck_assert_int_eq(load_text("port = 3"), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: port is fixed*");
}
END_TEST

START_TEST(no_rule_or_fallback_moves_a_fixed_setting)
{
    use_schema("[setting base]\ntype = string\ndefault = a\n[setting on]\ntype = bool\n"
               "[setting follows]\ntype = string\nfixed = true\nfallback = base if empty\n"
               "[setting forced]\ntype = int\nfixed = true\n[rule r]\nwhen = on\nforce = forced=1");
    assert_ok(settings_reload(registry));
    ck_assert_int_eq(settings_set(registry, "base", "b"), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "on", "true"), SETTINGS_ERROR_INVALID);
    expect_said("*error: follows is fixed*\nrule r: error: forced is fixed*");
    setenv("T_BASE", "b", 1);
    setenv("T_ON", "true", 1);
    assert_ok(settings_reload(registry));
    expect_said("*warning: follows is fixed*\n*warning: forced is fixed*");
    settings_collect(registry);
    assert_ok(settings_set(registry, "on", "yes"));
    settings_collect(registry);
    expect_value("follows", "a");
    expect_value("forced", "0");
}
END_TEST

START_TEST(a_bad_value_is_no_change_to_a_fixed_setting)
{
    assert_ok(load_words("--port=1"));
    ck_assert_int_eq(load_words("--port=x"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: --port: \"x\" is not*");
}
END_TEST

START_TEST(an_empty_home_is_not_the_root_folder)
{
    setenv("HOME", "", 1);
    assert_ok(load_words("--folder=out"));
    expect_said("");
    ck_assert_int_eq(settings_set(registry, "folder", "~/out"), SETTINGS_ERROR_INVALID);
    expect_said("API: error: folder: *starts with ~, but HOME is not set");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, set_and_changed_are_two_things);
    tcase_add_test(tests, only_a_load_computes_again);
    tcase_add_test(tests, functions_are_bound_at_run_time);
    tcase_add_test(tests, a_fixed_setting_is_free_until_the_first_load);
    tcase_add_test(tests, a_reload_leaves_a_fixed_setting_and_takes_the_rest);
    tcase_add_test(tests, no_rule_or_fallback_moves_a_fixed_setting);
    tcase_add_test(tests, a_bad_value_is_no_change_to_a_fixed_setting);
    tcase_add_test(tests, an_empty_home_is_not_the_root_folder);
}
