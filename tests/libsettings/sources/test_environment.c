#include "harness.h"

#include <unistd.h>

static const scenario_t SCENARIOS[] = {
    {"a variable is taken as it is",
     .env = {{"SAMPLE_TITLE", " \"$A\" # b"}, {"SAMPLE_JOBS", " 3 "}},
     .values = {{"title", " \"$A\" # b"}, {"jobs", "3"}}},
    {"an empty variable", .file = "title = x\ntags = a\ncpus = 1\njobs = 2",
     .env = {{"SAMPLE_TITLE", ""}, {"SAMPLE_TAGS", ""}, {"SAMPLE_CPUS", ""}, {"SAMPLE_JOBS", ""}},
     .values = {{"title", ""}, {"tags", ""}, {"cpus", "all"}, {"jobs", "2"}}},
    {"a setting's own variable", .env = {{"HOST_OF_SAMPLE", "a"}, {"SAMPLE_HOST", "b"}},
     .values = {{"host", "a"}},
     .says = "environment: warning: *\"SAMPLE_HOST\"; did you mean \"HOST_OF_SAMPLE\"?"},
    {"a bad value", .env = {{"SAMPLE_JOBS", "many"}},
     .says = "environment: error: SAMPLE_JOBS: \"many\" is not an integer"},
    {"near misses", .env = {{"SAMPLE_JBOS", "2"}, {"SAMPLE_jobs", "2"}}, .values = {{"jobs", "4"}},
     .says =
         "environment: warning: unknown variable \"SAMPLE_JBOS\"; did you mean \"SAMPLE_JOBS\"?\n"
         "environment: warning: unknown variable \"SAMPLE_jobs\"; did you mean \"SAMPLE_JOBS\"?"},
    {"other programs' variables", .env = {{"JOBS", "2"}, {"SEED", "2"}, {"SAMPLE_PLUGIN_X", "2"}},
     .values = {{"jobs", "4"}, {"seed", "0"}}},
    {"old names are spelt exactly too",
     .env = {{"SAMPLE_workers", "2"}, {"EXSAMPLE_jobs", "2"}, {"EXSAMPLE_HOST_OF_SAMPLE", "a"}},
     .values = {{"jobs", "4"}, {"host", ""}},
     .says = "*warning: unknown variable \"SAMPLE_workers\"*\n"
             "*warning: unknown variable \"EXSAMPLE_jobs\"*\n"
             "*warning: unknown variable \"EXSAMPLE_HOST_OF_SAMPLE\"*"},
    {"a known variable beside an unknown one", .env = {{"SAMPLE_JOBS", "2"}, {"SAMPLE_ZZZ", "2"}},
     .values = {{"jobs", "2"}}, .says = "environment: warning: unknown variable \"SAMPLE_ZZZ\""},
    {"the current name wins, though it comes later",
     .env = {{"SAMPLE_WORKERS", "3"}, {"SAMPLE_JOBS", "2"}}, .values = {{"jobs", "2"}},
     .says = "environment: warning: SAMPLE_WORKERS is deprecated*"},
    {"a variable of spaces is not set", .file = "jobs = 2", .env = {{"SAMPLE_JOBS", " \t"}},
     .values = {{"jobs", "2"}}},
};

START_TEST(an_odd_environment_reads_as_it_does_to_getenv)
{
    char *odd[] = {(char[]){"SAMPLE_SEED"},   (char[]){""},
                   (char[]){"SAMPLE_JOBS=2"}, (char[]){"SAMPLE_JOBS=3"},
                   (char[]){"HOME=/nowhere"}, NULL};
    char **const usual = environ;
    environ = odd;
    assert_ok(settings_reload(registry));
    expect_value("jobs", getenv("SAMPLE_JOBS"));
    expect_said("");
    environ = NULL;
    assert_ok(settings_reload(registry));
    expect_value("jobs", "4");
    environ = usual;
}
END_TEST

START_TEST(without_a_prefix_no_variable_is_unknown)
{
    use_schema("env_prefix = \"\"\n[setting jobs]\ntype = int");
    setenv("JOBS", "2", 1);
    setenv("JOB", "3", 1);
    assert_ok(settings_reload(registry));
    expect_said("");
    expect_value("jobs", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, an_odd_environment_reads_as_it_does_to_getenv);
    tcase_add_test(tests, without_a_prefix_no_variable_is_unknown);
}
