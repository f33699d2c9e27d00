/* A privileged process trusts neither its environment nor its user's files. */
#include "harness.h"

static const scenario_t SCENARIOS[] = {
    {"variables and the home folder", .files = {{".sample.ini", "jobs = 2"}, {"b", "jobs = 2"}},
     .env = {{"SAMPLE_SEED", "3"}, {"SAMPLE_CONFIG_FILE", "b"}},
     .values = {{"jobs", "4"}, {"seed", "0"}, {"folder", "~/out"}},
     .says = "default: warning: folder: *"},
    {"a named file", .file = "root:hash", .argv = "--folder=x",
     .says = "command line: error: can't read \"a.ini\": a setuid program reads no file*"},
    {"the user's standard places",
     "standard_files = libsettings-test/t.conf\nsystem_files = here.ini\nvalue_folders = v, "
     "%env{V}%\npolicy_files = here.ini\n[setting a]\ntype = int\nsecret = true",
     .files = {{".config/libsettings-test/t.conf", "a = 1"}, {"here.ini", "a = 2"}, {"v/a", "3"}},
     .env = {{"V", "v"}, {"T_A_FILE", "v/a"}}, .origins = {{"a", "default"}}},
};

START_TEST(a_file_sees_no_variables)
{
    assert_ok(load_text("folder = <$env:HOME>"));
    expect_said("text:1: warning: $env:HOME is not set*");
    expect_value("folder", "<>");
    ck_assert_int_eq(load_text("config_file = ~/b\nfolder = x"), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: can't read \"~/b\": *setuid");
}
END_TEST

void add_tests(TCase *tests)
{
    become_privileged();
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_file_sees_no_variables);
}
