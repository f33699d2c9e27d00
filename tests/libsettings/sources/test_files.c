/* Which files are read: defaults, named ones, includes, links, pipes and buffers. */
#include "harness.h"

#include <unistd.h>

static const scenario_t SCENARIOS[] = {
    {"the schema's files", .files = {{"system.ini", "jobs = 2"}, {".sample.ini", "jobs = 3"}},
     .origins = {{"jobs", "file /*/.sample.ini:1 > file /*/system.ini:1 > default"}}},
    {"a named file replaces the user's, not the system's", .file = "",
     .files = {{"system.ini", "seed = 2"}, {".sample.ini", "jobs = 3"}},
     .values = {{"seed", "2"}, {"jobs", "4"}}},
    {"later files win, and contents decide the format", .file = "{\"jobs\": 2, \"seed\": 2}",
     .files = {{"b:c.json", "jobs = 3"}}, .argv = "--config=b:c.json",
     .values = {{"jobs", "3"}, {"seed", "2"}}},
    {"files named in the environment",
     .files = {{"1", "jobs = 2"}, {"2 b", "seed = 3"}, {"d/3", "rate = 4"}},
     .env = {{"SAMPLE_CONFIG_FILE", "~/1:2 b;%env{WHERE}%/3"}, {"WHERE", "d"}},
     .values = {{"jobs", "2"}, {"seed", "3"}, {"rate", "4"}}},
    {"argv's files replace the environment's", .file = "", .env = {{"SAMPLE_CONFIG_FILE", "gone"}}},
    {"an empty variable names no file", .files = {{".sample.ini", "jobs = 3"}},
     .env = {{"SAMPLE_CONFIG_FILE", ""}}, .values = {{"jobs", "3"}}},
    {"unreadable files", .file = "\nconfig_file = lost", .files = {{"d/x", ""}},
     .argv = "--config gone --config d",
     .says = "a.ini:2: error: can't read \"lost\": No such file*\n"
             "command line: error: can't read \"gone\": *\ncommand line: error: *\"d\": it is a "
             "folder, and none of its files ends in .conf*"},
    {"a name that is not UTF-8",
     .files = {{"caf\xe9.cfg", "jobs = 7\nconfig_file = \xff"}, {"\xff", "seed = 1"}},
     .argv = "--config caf\xe9.cfg", .values = {{"jobs", "7"}, {"seed", "1"}}},
    {"an unset variable is no folder", .argv = "--config %env{NO}% --config %ENV{NO}%/dev/null",
     .says = "command line: error: can't read \"%env{NO}%\": its variable is not set\n"
             "command line: error: *: its variable is not set"},
    {"an empty variable is no folder", .env = {{"NO", ""}}, .argv = "--config %env{NO}%/dev/null",
     .says = "command line: error: *: its variable is not set"},
    {"elsewhere it is empty", .files = {{"b", "jobs = 2"}}, .argv = "--config %env{NO}%b",
     .values = {{"jobs", "2"}}},
    {"a home that is no folder holds no default file", .env = {{"HOME", "/dev/null"}},
     .origins = {{"jobs", "default"}}},
    {"a default file may be a folder",
     .files = {{".sample.ini/x", ""}, {".sample.ini/y.ini", "jobs = 2"}},
     .values = {{"jobs", "2"}}},

    {"an include acts at its line, beside its file", .argv = "--config d/top",
     .files = {{"d/top", "jobs = 2\n[cache]\nconfig_file = e/sub\n[sample]\nseed = 2"},
               {"d/e/sub", "config_file = ../last\nseed = 3"},
               {"d/last", "jobs = 3"}},
     .origins = {{"jobs", "file d/e/../last:1 > file d/top:1 > default"},
                 {"seed", "file d/top:5 > file d/e/sub:2 > default"}}},
    {"an include may have a full path", .argv = "--config d/top",
     .files = {{"d/top", "config_file = ~/b"}, {"b", "jobs = 2"}}, .values = {{"jobs", "2"}}},
    {"a cycle", .file = "config_file = b\njobs = 2", .files = {{"b", "config_file = ./a.ini"}},
     .values = {{"jobs", "2"}}, .says = "b:1: warning: \"./a.ini\" is already being read*"},
    {"twice is no cycle", .file = "config_file = b\nconfig_file = b", .files = {{"b", "jobs = 2"}},
     .origins = {{"jobs", "file b:1 > file b:1 > default"}}},
    {"an include shares exports, not variables",
     .file = "$A = 1\n$env:SAMPLE_B = 2\nconfig_file = b",
     .files = {{"b", "title = $A$env:SAMPLE_B"}}, .values = {{"title", "$A2"}},
     .says = "b:1: warning: $A is not defined*"},

    {"suppress_config", .file = "jobs = 2", .files = {{"system.ini", "jobs = 3"}},
     .env = {{"SAMPLE_SUPPRESS_CONFIG", "1"}}, .values = {{"jobs", "4"}},
     .says = "command line: warning: \"a.ini\" is not read*"},
    {"suppress_parsing", .file = "jobs = 2", .env = {{"SAMPLE_JOBS", "3"}},
     .argv = "--suppress-parsing", .values = {{"jobs", "2"}}},
    {"a file suppresses nothing", .files = {{"system.ini", "suppress_config\nsuppress_parsing"}},
     .file = "jobs = 2\nseed = 2", .env = {{"SAMPLE_JOBS", "3"}},
     .values = {{"jobs", "3"}, {"seed", "2"}}},
};

START_TEST(a_linked_file_includes_its_own_neighbours)
{
    write_file("real/top", "config_file = sub");
    write_file("real/sub", "jobs = 2\nconfig_file = ../link");
    write_file("sub", "jobs = 3");
    ck_assert_int_eq(symlink("real/top", "link"), 0);
    assert_ok(load_words("--config link"));
    expect_said("*/real/sub:2: warning: * is already being read*");
    expect_value("jobs", "2");
}
END_TEST

START_TEST(a_reload_survives_chdir)
{
    write_file("a.ini", "config_file = b.ini");
    write_file("b.ini", "jobs = 2");
    write_file("d/a.ini", "jobs = 9");
    assert_ok(load_words("--config a.ini"));
    write_file("b.ini", "jobs = 3");
    ck_assert_int_eq(chdir("d"), 0);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "3");
    assert_ok(load_words("--config a.ini"));
    expect_value("jobs", "9");
}
END_TEST

enum { PIPE_END = 77 };

static void fill_pipe(const char *text)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], text, strlen(text)), (ssize_t)strlen(text));
    ck_assert_int_eq(dup2(ends[0], PIPE_END), PIPE_END);
    close(ends[0]);
    close(ends[1]);
}

START_TEST(what_a_pipe_gave_outlasts_a_failure_and_a_reload)
{
    char *const text = repeated("\ufeff", "# more than one read takes\n", 500, "jobs = 2");
    fill_pipe(text);
    ck_assert_int_eq(load_words("--config /dev/fd/77 --seed x"), SETTINGS_ERROR_INVALID);
    assert_ok(load_words("--config /dev/fd/77"));
    close(PIPE_END);
    assert_ok(settings_reload(registry));
    expect_origins("jobs", "file /dev/fd/77:501 > default");
    free(text);
}
END_TEST

START_TEST(a_new_pipe_under_an_old_name_is_read)
{
    fill_pipe("jobs = 2");
    assert_ok(load_words("--config /dev/fd/77"));
    fill_pipe("jobs = x");
    ck_assert_int_eq(load_words("--config /dev/fd/77"), SETTINGS_ERROR_INVALID);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "2");
    fill_pipe("jobs = 3");
    assert_ok(load_words("--config /dev/fd/77"));
    expect_value("jobs", "3");
    fill_pipe("");
    assert_ok(load_words("--config /dev/fd/77"));
    expect_value("jobs", "4");
}
END_TEST

START_TEST(a_refused_pipe_can_be_corrected)
{
    setenv("SAMPLE_CONFIG_FILE", "/dev/fd/77", 1);
    fill_pipe("jobs = x");
    ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
    fill_pipe("jobs = 3");
    assert_ok(settings_reload(registry));
    expect_value("jobs", "3");
}
END_TEST

START_TEST(buffers_follow_the_files_over_the_environment)
{
    write_file(".sample.ini", "jobs = 2");
    setenv("SAMPLE_JOBS", "3", 1);
    assert_ok(settings_load_buffer(registry, "one", "jobs = 5", 8));
    assert_ok(settings_load_buffer(registry, "two", "jobs = 6", 8));
    assert_ok(load_words("--suppress-parsing"));
    expect_origins("jobs", "file two:1 > file one:1 > file /*:1 > env SAMPLE_JOBS > default");
    assert_ok(load_words(""));
    expect_origins("jobs", "env SAMPLE_JOBS > file two:1 > file one:1 > file /*:1 > default");
}
END_TEST

START_TEST(a_pipe_that_includes_itself_is_skipped)
{
    fill_pipe("config_file = /dev/fd/77\njobs = 2");
    assert_ok(load_words("--config /dev/fd/77"));
    expect_said("/dev/fd/77:1: warning: * is already being read*");
}
END_TEST

START_TEST(a_buffer_is_the_last_file)
{
    write_file(".sample.ini", "jobs = 2");
    setenv("SAMPLE_JOBS", "3", 1);
    assert_ok(settings_load_buffer(registry, "one", "jobs = 5 and more", 8));
    expect_origins("jobs", "file one:1 > default");
    assert_ok(settings_load_buffer(registry, "two", "{\"jobs\": 6}", 11));
    assert_ok(settings_reload(registry));
    expect_origins("jobs", "env SAMPLE_JOBS > file two:1 > file one:1 > file /*:1 > default");
    assert_ok(settings_load_buffer(registry, "two", NULL, 0));
    expect_origins("jobs", "env SAMPLE_JOBS > file one:1 > file /*:1 > default");
    expect_said("");
}
END_TEST

START_TEST(a_buffer_is_replaced_with_all_that_it_included)
{
    write_file("b.ini", "seed = 7");
    assert_ok(load_text("config_file = b.ini\njobs = 2"));
    assert_ok(settings_load_buffer(registry, "other", "rate = 1", 8));
    ck_assert_int_eq(load_text("jobs = x"), SETTINGS_ERROR_INVALID);
    ck_assert(sample_get_seed() == 7 && sample_get_jobs() == 2);
    assert_ok(load_text("offset = 1"));
    ck_assert(sample_get_seed() == 0 && sample_get_jobs() == 4 && sample_get_rate() == 1);
}
END_TEST

START_TEST(new_options_leave_the_environments_pipe_alone)
{
    setenv("SAMPLE_CONFIG_FILE", "/dev/fd/77", 1);
    fill_pipe("jobs = 2");
    assert_ok(load_words(""));
    close(PIPE_END);
    assert_ok(load_words("--seed=1"));
    expect_value("jobs", "2");
}
END_TEST

START_TEST(a_buffer_suppresses_nothing)
{
    write_file(".sample.ini", "jobs = 2");
    assert_ok(load_text("suppress_config"));
    assert_ok(settings_reload(registry));
    expect_value("jobs", "2");
}
END_TEST

START_TEST(an_empty_list_of_files_leaves_those_of_a_lower_layer)
{
    write_file("a.ini", "jobs = 2");
    assert_ok(settings_set(registry, "config_file", ""));
    assert_ok(load_words("--config a.ini"));
    expect_value("jobs", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_linked_file_includes_its_own_neighbours);
    tcase_add_test(tests, a_reload_survives_chdir);
    tcase_add_test(tests, what_a_pipe_gave_outlasts_a_failure_and_a_reload);
    tcase_add_test(tests, a_new_pipe_under_an_old_name_is_read);
    tcase_add_test(tests, a_refused_pipe_can_be_corrected);
    tcase_add_test(tests, buffers_follow_the_files_over_the_environment);
    tcase_add_test(tests, a_pipe_that_includes_itself_is_skipped);
    tcase_add_test(tests, a_buffer_is_the_last_file);
    tcase_add_test(tests, a_buffer_is_replaced_with_all_that_it_included);
    tcase_add_test(tests, new_options_leave_the_environments_pipe_alone);
    tcase_add_test(tests, a_buffer_suppresses_nothing);
    tcase_add_test(tests, an_empty_list_of_files_leaves_those_of_a_lower_layer);
}
