/* Diagnostics: their order, fields and colour, and what they must not show. */
#include "harness.h"

#include <fcntl.h>
#include <unistd.h>

static const scenario_t SCENARIOS[] = {
    {"every problem, from the lowest layer up", .argv = "--seed=x", .env = {{"SAMPLE_AGE", "x"}},
     .file = "verbose = x\nconfig_file = b\nmode = safe\ndisk_rate = 2000\njbos = 2",
     .files = {{"b", "turbo\njobs = x"}},
     .says = "a.ini:1: error: *\nb:1: warning: *\nb:2: error: *\na.ini:5: error: *\nenvironment: "
             "error: *\n"
             "command line: error: *\nrule safe_rate: error: *"},
    {"control characters", .files = {{"\033]0;", "jobs = \033[2J\xc2\x9b\xff\xe2\x80\xa8"}},
     .argv = "--config \033]0; --\a",
     .says = "\\x1b]0;:1: error: jobs: \"\\x1b?2J\\u009b\\xff\\u2028\" is not an integer\n*option "
             "\"--\\x07\""},
};

static const char *const SECRET_SLIPS[] = {
    "token = \"canary x\"",
    "token = canary1\ntoken = canary2",
    "token = \"canary",
    "token = 'canary' x",
    "token = x$canary",
    "token = $env:canary",
    "token canary = x",
    "tokn = canary",
    "SAMPLE_TOKN = $canary",
    "token = #canary",
    "token = canary\xff",
    "pin = canary",
    "pin = 31337",
    "{\"token\" \"canary\"}",
    "{\"token\": canary}",
    "{\"token\": \"canary\\q\"}",
    "{\"token\": \"canary\n\"}",
    "{\"token\": [\"canary\"]}",
    "{\"pin\": 31337e999}",
    "{\"token\": \"canary\", \"token\": \"canary\"}",
};

static void expect_a_message_without_secrets(void)
{
    ck_assert(*said);
    assert_lacks(said, "canary");
    assert_lacks(said, "31337");
    *said = '\0';
}

START_TEST(no_slip_shows_a_secret)
{
    for (int i = 0; i < COUNT(SECRET_SLIPS); i++) {
        load_text(SECRET_SLIPS[i]);
        expect_a_message_without_secrets();
    }
    setenv("SAMPLE_PIN", "canary", 1);
    setenv("SAMPLE_TOKN", "canary", 1);
    load_words("--pin=canary --tokn=canary --tokn canary");
    expect_a_message_without_secrets();
}
END_TEST

START_TEST(no_rule_shows_a_secret)
{
    static const char *const commands[] = {"-s canary --n 1", "-s canary --n 2", "-scanary --n 2"};
    use_schema(
        "[setting s]\ntype = string\nsecret = true\nshort = s\n[setting n]\ntype = int\n"
        "[rule a]\nwhen = n == 1\nforce = s=canary2\n[rule b]\nwhen = s && n == 2\nerror = no");
    for (int i = 0; i < COUNT(commands); i++) {
        load_words(commands[i]);
        expect_a_message_without_secrets();
    }
}
END_TEST

static void note_fields(const settings_diagnostic_t *diagnostic, void *data)
{
    ck_assert_ptr_eq(data, said);
    sprintf(strchr(said, '\0'), "%d %s %s %u %s\n", (int)diagnostic->code,
            settings_layer_name(diagnostic->layer), diagnostic->file ? diagnostic->file : "-",
            (unsigned)diagnostic->line, diagnostic->setting ? diagnostic->setting : "-");
}

/* The codes are spelt as numbers, since those must never change. */
START_TEST(a_sink_gets_the_fields)
{
    settings_on_diagnostic(registry, note_fields, said);
    assert_ok(settings_reload(registry));
    write_file("f",
               "seed = x\nzzz = 1\nworkers = 2\nturbo\nworkers = 3\n[\noffset = 1,5\ntags = \xff\n"
               "config_file = gone:f\ntitle = $A\ncpus = 0-999999:2\ncores = 1\nport = 1\n"
               "mode = safe\ndisk_rate = 2000");
    setenv("SAMPLE_AGE", "x", 1);
    load_words("--config f --offset=x");
    settings_set(registry, "workers", "x");
    expect_said("1 file f 1 seed\n2 file f 2 -\n3 file f 3 jobs\n4 file f 4 -\n3 file f 5 jobs\n5 "
                "file f 5 jobs\n"
                "6 file f 6 -\n7 file f 7 offset\n8 file f 8 tags\n9 file f 9 -\n10 file f 9 -\n11 "
                "file f 10 -\n"
                "12 file f 11 cpus\n13 file f 12 cores\n1 env - 0 age\n1 argv - 0 offset\n14 file "
                "f 13 port\n"
                "16 file f 5 jobs\n15 rule - 0 -\n3 api - 0 jobs\n1 api - 0 jobs");
}
END_TEST

START_TEST(errors_past_a_hundred_are_counted)
{
    char *const text = repeated("", "jobs = x\nzzz = 1\n", 75, "turbo");
    char *const says = repeated("", "text:*: error: *\n", 100,
                                "text:151: warning: turbo*\nsettings: error: 50 more errors*");
    ck_assert_int_eq(load_text(text), SETTINGS_ERROR_INVALID);
    expect_said(says);
    free(says);
    free(text);
}
END_TEST

START_TEST(a_long_text_is_cut_between_characters)
{
    char *const text = repeated("x", "東", 1000, "");
    settings_set(registry, "jobs", text);
    ck_assert_uint_lt(strlen(said), 200);
    expect_said("API: error: jobs: \"x東*東...\" is not an integer");
    free(text);
}
END_TEST

START_TEST(the_default_sink_prints_all_but_notes)
{
    const int usual = dup(STDERR_FILENO);
    dup2(open("stderr", O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
    settings_on_diagnostic(registry, NULL, NULL);
    load_text("mode = safe\nworkers = 2\nseed = x");
    dup2(usual, STDERR_FILENO);
    char *const printed = read_file("stderr");
    ck_assert_str_eq(printed, "text:2: warning: workers is deprecated; use jobs\n"
                              "text:3: error: seed: \"x\" is not an integer of 0 or more\n");
    free(printed);
}
END_TEST

static bool is_coloured_on_a_terminal(void)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && unlockpt(master) == 0);
    FILE *const terminal = fdopen(open(ptsname(master), O_WRONLY | O_NOCTTY), "w");
    settings_print_diagnostic(&(settings_diagnostic_t){.place = "here", .text = "so"}, terminal);
    fflush(terminal);
    char first;
    ck_assert_int_eq(read(master, &first, 1), 1);
    fclose(terminal);
    close(master);
    return first == '\033';
}

START_TEST(colour_is_for_terminals_that_want_it)
{
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    ck_assert(is_coloured_on_a_terminal());
    setenv("NO_COLOR", "1", 1);
    ck_assert(!is_coloured_on_a_terminal());
    unsetenv("NO_COLOR");
    setenv("TERM", "dumb", 1);
    ck_assert(!is_coloured_on_a_terminal());
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, no_slip_shows_a_secret);
    tcase_add_test(tests, no_rule_shows_a_secret);
    tcase_add_test(tests, a_sink_gets_the_fields);
    tcase_add_test(tests, errors_past_a_hundred_are_counted);
    tcase_add_test(tests, a_long_text_is_cut_between_characters);
    tcase_add_test(tests, the_default_sink_prints_all_but_notes);
    tcase_add_test(tests, colour_is_for_terminals_that_want_it);
}
