/* The command line. */
#include "harness.h"

#include <errno.h>

static const scenario_t SCENARIOS[] = {
    {"the forms", .argv = "a -j 3 --title=x=y - --offset -5 -v -7 --no-cache-enabled --checks=on b",
     .values = {{"jobs", "3"},
                {"title", "x=y"},
                {"offset", "-5"},
                {"verbose", "true"},
                {"cache_enabled", "false"},
                {"checks", "true"}},
     .origins = {{"jobs", "argv -j > default"}}, .left = "a - -7 b"},
    {"the last one wins", .argv = "--jobs=2 -v --jobs 3 --verbose=false --title=",
     .values = {{"jobs", "3"}, {"verbose", "false"}, {"title", ""}}},
    {"reading stops at --", .argv = "--jobs=2 a -- --jobs=3 --", .values = {{"jobs", "2"}},
     .left = "a --jobs=3 --"},
    {"a switch leaves the next word", .argv = "--verbose false", .values = {{"verbose", "true"}},
     .left = "false", .says = "command line: warning: --verbose: *write --verbose=false"},
    {"missing values", .argv = "--title --verbose --seed= --config= -j",
     .says =
         "command line: error: --title needs a value\ncommand line: error: --seed: \"\" is not*\n"
         "command line: error: --config needs*\ncommand line: error: -j needs a value"},
    {"a bad value", .argv = "--seed=1 -j x",
     .says = "command line: error: -j: \"x\" is not an integer"},
    {"near misses and abbreviations", .argv = "--jbos=2 --no-verbos --verb --hlep -x",
     .says = "command line: error: unknown option \"--jbos\"; did you mean \"--jobs\"?\n"
             "*did you mean \"--no-verbose\"?\n*unknown option \"--verb\"; write it in full: "
             "--verbose\n*did you mean \"--help\"?\n"
             "*unknown option \"-x\""},
    {"misplaced negations", .argv = "--no-jobs --no-verbose=1",
     .says = "*error: unknown option \"--no-jobs\"*\n*error: --no-verbose takes no value"},
    {"other words for a switch", .argv = "-v no --checks 0 -v OFF -v 1 -v y",
     .says = "*warning: -v: *--verbose=no\n*warning: *--checks=0\n*warning: *--verbose=OFF"},
    {"a joined value", .argv = "-j3 a", .values = {{"jobs", "3"}}, .left = "a"},
    {"a bundle", .argv = "-vj 3 a -vv", .values = {{"jobs", "3"}, {"verbose", "true"}},
     .left = "a"},
    {"a bundle with a joined value", .argv = "-vj12", .origins = {{"jobs", "argv -j > default"}},
     .values = {{"jobs", "12"}}},
    {"bad bundles", .argv = "-vxyz -jobs -jx -vj",
     .says = "*error: unknown option \"-x\"\n*\"-jobs\"; did you mean \"--jobs\"?\n"
             "*error: -j: \"x\" is not*\n*error: -j needs a value"},
    {"someone else's options", .argv = "--plugin-a=1 -v", .left = "--plugin-a=1"},
    {"a variable's name is no option", .argv = "--host-of-sample=a",
     .says = "command line: error: unknown option \"--host-of-sample\"*"},
    {"a retired option may be negated, and leaves the next word", .argv = "--no-turbo --turbo a",
     .left = "a", .says = "*warning: --no-turbo is retired*\n*warning: --turbo is retired*"},
    {"a negative fraction is an operand", .argv = "-.5", .left = "-.5"},
    {"only options that exist are suggested", .argv = "--confgi --no-jbos",
     .says = "*did you mean \"--config\"?\n*did you mean \"--jobs\"?"},
    {"-- is no value", .argv = "--title -- a",
     .says = "command line: error: --title needs a value"},
    {"an empty list of files names none", .files = {{".sample.ini", "jobs = 3"}},
     .argv = "--config-file=", .values = {{"jobs", "3"}}},
};

#define SETTINGS "[setting n]\ntype = int\n[setting on]\ntype = bool\n"

START_TEST(unknown_options_may_be_kept)
{
    use_schema("unknown_options = keep\n[setting n]\ntype = int\nshort = n");
    assert_ok(load_words("--other x --n 2 -nodes -- --n=3"));
    ck_assert_str_eq(words_left, "--other x -nodes -- --n=3");
    expect_value("n", "2");
}
END_TEST

START_TEST(options_may_end_at_the_first_operand)
{
    use_schema("options_first = true\n" SETTINGS);
    assert_ok(load_words("--n 2 child --n=3 --help"));
    ck_assert_str_eq(words_left, "child --n=3 --help");
    expect_value("n", "2");
}
END_TEST

START_TEST(a_prefix_marks_our_options)
{
    use_schema("option_prefix = my-\n" SETTINGS);
    assert_ok(load_words("--n=3 --my-n 2 --help -h --my-no-on -- --my-n=4"));
    ck_assert_str_eq(words_left, "--n=3 --help -h -- --my-n=4");
    expect_value("n", "2");
    ck_assert_int_eq(load_words("--my-no"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: unknown option \"--my-no\"*");
}
END_TEST

START_TEST(questions_are_answered_before_any_complaint)
{
    FILE *const stream = fopen("answers", "w");
    settings_answer_on(registry, stream);
    setenv("SAMPLE_SEED", "x", 1);
    ck_assert_int_eq(load_words("--version --help"), SETTINGS_ANSWERED);
    ck_assert_int_eq(load_words("--jobs=x --help"), SETTINGS_ANSWERED);
    ck_assert_str_eq(words_left, "--jobs=x --help");
    expect_said("");
    ck_assert_ptr_eq(settings_current(registry), settings_defaults(registry));
    char *const answers = read_file("answers");
    ck_assert_ptr_eq(strstr(answers, "sample 2.1\n"), answers);
    assert_contains(answers, "--jobs");
    free(answers);
    fclose(stream);
}
END_TEST

static void note_and_clear_errno(const settings_diagnostic_t *diagnostic, void *data)
{
    note_diagnostic(diagnostic, data);
    errno = 0;
}

START_TEST(an_answer_that_is_lost_is_an_error)
{
    FILE *const full = fopen("/dev/full", "w");
    settings_answer_on(registry, full);
    settings_on_diagnostic(registry, note_and_clear_errno, NULL);
    const settings_status_t status = load_words(_i ? "-h" : "--version");
    const int error = errno;
    ck_assert_int_eq(status, SETTINGS_ERROR_IO);
    ck_assert_int_eq(error, ENOSPC);
    expect_said("command line: error: can't write the answer: No space left on device");
    fclose(full);
}
END_TEST

START_TEST(a_reload_keeps_argv_and_a_load_replaces_it)
{
    assert_ok(load_words("--jobs=2"));
    assert_ok(sample_settings_reload());
    assert_ok(sample_settings_load(NULL, NULL));
    expect_origins("jobs", "argv --jobs > default");
    assert_ok(sample_settings_load(&(int){0}, (char *[]){NULL}));
    expect_origins("jobs", "default");
}
END_TEST

START_TEST(where_unknown_options_are_kept_none_are_joined)
{
    use_schema("unknown_options = keep\n[setting s]\ntype = string\nshort = s");
    assert_ok(load_words("-s -small"));
    expect_said("");
    expect_value("s", "-small");
}
END_TEST

START_TEST(a_program_without_a_version_has_no_such_option)
{
    use_schema(SETTINGS);
    ck_assert_int_eq(load_words("--version"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: unknown option \"--version\"");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, unknown_options_may_be_kept);
    tcase_add_test(tests, options_may_end_at_the_first_operand);
    tcase_add_test(tests, a_prefix_marks_our_options);
    tcase_add_test(tests, questions_are_answered_before_any_complaint);
    tcase_add_loop_test(tests, an_answer_that_is_lost_is_an_error, 0, 2);
    tcase_add_test(tests, a_reload_keeps_argv_and_a_load_replaces_it);
    tcase_add_test(tests, where_unknown_options_are_kept_none_are_joined);
    tcase_add_test(tests, a_program_without_a_version_has_no_such_option);
}
