/* No part of a secret reaches a message, however its file or command line is damaged. */
#include "harness.h"

#include <stdio.h>

#define CANARY "Zq7Canary"
#define HIDDEN "; the text is not shown, since it may be part of a secret"

enum { ROUNDS = 4000, ROOM = 2048, MOST_WORDS = 16 };

static const char GROUP_SCHEMA[] = "[setting token]\ntype = string\nsecret = true\n"
                                   "[group pool]\nopened_by = open\n[setting pool.size]\ntype = "
                                   "uint\n[setting pool.quotas]\ntype = map\nitems = uint";

static const char MAP_SCHEMA[] = "[setting token]\ntype = string\nsecret = true\n"
                                 "[setting users]\ntype = map\nsecret = true\n"
                                 "[setting jobs]\ntype = int\n"
                                 "[setting quotas]\ntype = map\nitems = uint";

static const scenario_t SCENARIOS[] = {
    {"a secret in a section's line", GROUP_SCHEMA,
     .file = "[pool a token=" CANARY "]\nopen b token = \"" CANARY "\"\n[pool \"c token=d\"]",
     .says = "a.ini:1: error: a secret seems to stand in an instance's name*\na.ini:2: error: a "
             "secret seems*"},
    {"a secret under a map's section", MAP_SCHEMA, .file = "[quotas]\ntoken = " CANARY,
     .says = "a.ini:2: error: quotas[[]token]: this is an entry of the map, and not the setting*\n"
             "a.ini:2: error: quotas: bad value" HIDDEN},
    {"a secret entry after a lost line end", MAP_SCHEMA, .file = "jobs = 4users[a]=" CANARY,
     .says = "a.ini:1: error: jobs: bad value" HIDDEN},
    {"a secret entry of two lines", MAP_SCHEMA, .file = "[users]\na = b\n" CANARY "=\nc = \"\"",
     .says = "a.ini:3: warning: users: an empty value may be the rest of the secret above*"},
    {"a damaged section of secrets", MAP_SCHEMA,
     .file = "[users\na = b\n" CANARY "\njobs = 1\n[usres]\na = b\n" CANARY,
     .says =
         "a.ini:1: error: a section has no closing ]\na.ini:2: error: unknown setting" HIDDEN
         "\na.ini:3: error: unknown setting" HIDDEN "\na.ini:6: *did you mean the map \"users\"?"
         "\na.ini:7: error: unknown setting" HIDDEN},
    {"a secret of several lines", .file = "token = \"a\njobs = b\nc\"d\nseed = x",
     .says = "a.ini:1: error: token: *no closing quote\na.ini:2: error: jobs: bad value" HIDDEN
             "\na.ini:3: error: unknown setting" HIDDEN "\na.ini:4: error: seed: \"x\" is not*"},
    {"an escaped quote does not end a secret", .file = "token = \"a\nb\\\"\njobs = c",
     .says = "a.ini:1: *\na.ini:2: *\na.ini:3: error: jobs: bad value" HIDDEN},
    {"a backslash or an indentation carries a secret on",
     .file = "token = a\\\njobs = b\ntoken = a\\\\b\n  seed = c",
     .says = "a.ini:1: warning: *\na.ini:2: error: jobs: bad value" HIDDEN
             "\na.ini:3: warning: *\na.ini:4: error: seed: bad value" HIDDEN},
    {"a secret ends with its file", .file = "token = a\n  jobs = 2", .argv = "--config gone",
     .says = "command line: error: can't read \"gone\"*"},
    {"mistakes after a secret are still named",
     .file = "token = a\njbos = 1\ntoken = a\n\n[cache]\nszie = 1\nzzz = 1",
     .says = "a.ini:2: *\"jbos\"; did you mean \"jobs\"?\na.ini:6: *did you mean \"cache_size\"?\n"
             "a.ini:7: error: unknown setting \"zzz\" under \"cache\""},
    {"a value that is stuck to its name", .file = "token" CANARY "\njobs = 1\ntoken_file = a",
     .says = "a.ini:1: error: unknown setting \"token...\" (the rest may be a secret)\n"
             "a.ini:3: error: unknown setting \"token_file\""},
    {"a variable is quoted while no secret uses one", .file = "$A = x\njobs = $A\ntoken = a",
     .says = "a.ini:2: error: jobs: \"x\" is not*"},
    {"a later variable is no part of a secret",
     .file = "token = a\nforeign = 1\n$A = x\n$B = $A\njobs = $B",
     .says = "a.ini:5: error: jobs: \"x\" is not*"},
    {"a variable that a later secret uses", .file = "$A = x\njobs = $A\ntoken = $A",
     .says = "a.ini:2: error: jobs: bad value" HIDDEN},
    {"a secret's own variable", .file = "jobs = $env:SAMPLE_TOKEN", .env = {{"SAMPLE_TOKEN", "x"}},
     .says = "a.ini:1: error: jobs: bad value" HIDDEN},
    {"a secret that is JSON", .file = "{\"token\": {\"" CANARY "\": 1},\n\"zzz\": 1}",
     .says = "a.ini:1: error: unknown setting" HIDDEN "\na.ini:2: error: unknown setting \"zzz\""},
    {"two variables in one", .env = {{"SAMPLE_JOBS", "4 SAMPLE_TOKEN=" CANARY}},
     .says = "environment: error: jobs: bad value" HIDDEN},
    {"mistakes after a secret's option", .argv = "--token a -b --jbos -c",
     .says = "command line: error: unknown option" HIDDEN "\n*\"--jbos\"; did you mean*\n*\"-c\""},
};

static const char SCHEMA[] = "[setting jobs]\ntype = int\nshort = j\n"
                             "[setting title]\ntype = string\nshort = t\n"
                             "[setting mode]\ntype = choice\nchoices = a, b\n"
                             "[setting parts]\ntype = list\nchoices = a, b\nunknown_items = warn\n"
                             "[setting verbose]\ntype = bool\nshort = v\n"
                             "[setting password]\ntype = string\nsecret = true\nshort = p\n"
                             "aliases = passwd\n"
                             "[setting db_code]\ntype = int\nsecret = true\n"
                             "[setting keys]\ntype = list\nsecret = true\n";

#define pick(choices, seed) ((choices)[next_random(seed) % (uint64_t)COUNT(choices)])

static void add(char *text, const char *part)
{
    const size_t length = strlen(text);
    snprintf(text + length, ROOM - length, "%s", part);
}

static void expect_lacks_canary(const char *text, const char *input)
{
    ck_assert_msg(!strcasestr(text, "Canary"), "the secret is in:\n%.1500s\nafter:\n%s", text,
                  input);
}

/* Searches the messages and, if the load succeeded, every format. Returns whether it succeeded. */
static bool expect_no_canary(settings_status_t status, const char *input, bool in_listings)
{
    expect_lacks_canary(said, input);
    *said = '\0';
    if (status || !in_listings)
        return !status;
    char *text;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    settings_format_t format = SETTINGS_FORMAT_TABLE;
    while (settings_write(settings_current(registry), format, out) == SETTINGS_OK)
        format++;
    ck_assert_int_gt(format, SETTINGS_FORMAT_FISH);
    for (settings_id_t id = 0; id < settings_count(registry); id++)
        assert_ok(settings_explain(settings_current(registry), id, out));
    fclose(out);
    expect_lacks_canary(text, input);
    free(text);
    return true;
}

static const char *const LINE_ENDS[] = {"\n", "\n", "\r\n", "\r", "\n\n"};

static void add_later_lines(char *text, uint64_t *seed)
{
    static const char *const leads[] = {"",  "",   "  ", "\t",  "- ", "$",
                                        "[", "\"", "T_", "// ", "= "};
    static const char *const tails[] = {"",  "=",      "==",  " = x", ": y",
                                        "]", " x = y", " \\", "= \"", "/+"};
    for (uint64_t left = next_random(seed) % 4; left; left--) {
        add(text, pick(LINE_ENDS, seed));
        add(text, pick(leads, seed));
        add(text, CANARY);
        add(text, pick(tails, seed));
    }
}

/* Adds a secret's lines, as people get them wrong. */
static void add_secret_lines(char *text, uint64_t *seed)
{
    static const char *const keys[] = {
        "password",          "T_PASSWORD",        "passwd",     "pasword",
        "export T_PASSWORD", "\"password\"",      "keys",       "db_code",
        "[db]\ncode",        "[other]\npassword", "  password", "set password"};
    static const char *const separators[] = {" = ", "=", ": ", " ", " := ", " == ", "\u00a0= "};
    static const char *const values[] = {
        CANARY,          "",  "a$" CANARY,    "a " CANARY,  "a #" CANARY,
        "${" CANARY "}", "|", "$env:" CANARY, CANARY " = a"};
    static const char *const quotes[] = {"", "", "\"", "'", "\"\"\""};
    const bool through_variable = next_random(seed) % 4 == 0;
    const char *const key = pick(keys, seed);
    const char *const quote = pick(quotes, seed);
    add(text, through_variable ? "$V" : key);
    add(text, through_variable ? " = " : pick(separators, seed));
    add(text, quote);
    add(text, pick(values, seed));
    add_later_lines(text, seed);
    add(text, next_random(seed) % 2 ? quote : "");
    if (through_variable) {
        add(text, next_random(seed) % 2 ? "\njobs = $V\n" : "\n");
        add(text, key);
        add(text, " = $V");
    }
}

START_TEST(no_damaged_file_lets_a_secret_out)
{
    static const char *const others[] = {"jobs = 4",     "title = a", "mode = a",
                                         "parts = a, b", "verbose",   "# note",
                                         "jobs = many",  "zzz = 1",   "config_file = none"};
    uint64_t seed = 20261229;
    int loaded = 0;
    use_schema(SCHEMA);
    for (int round = 0; round < ROUNDS; round++) {
        char text[ROOM] = "";
        const char *const before = pick(others, &seed);
        /* Files that are joined with cat may lack a line end between them. */
        const bool is_joined = next_random(&seed) % 8 == 0;
        add(text, before);
        add(text, is_joined ? "" : pick(LINE_ENDS, &seed));
        if (is_joined)
            add(text, "password = " CANARY);
        else
            add_secret_lines(text, &seed);
        add(text, pick(LINE_ENDS, &seed));
        add(text, pick(others, &seed));
        /* A setting that is no secret shows whatever it is given. */
        loaded += expect_no_canary(load_text(text), text, !is_joined);
        settings_collect(registry);
    }
    ck_assert_int_gt(loaded, ROUNDS / 200);
    ck_assert_int_lt(loaded, ROUNDS / 2);
}
END_TEST

START_TEST(no_damaged_command_line_lets_a_secret_out)
{
    static const char *const before[] = {"-v",     "--jobs", "--title", "-j",      "--config",
                                         "--mode", "a",      "--bogus", "--parts", "-vt"};
    static const char *const secrets[][2] = {
        {"--password", CANARY},
        {"--password=" CANARY},
        {"-p" CANARY},
        {"-vp" CANARY},
        {"-p", "-" CANARY},
        {"--pasword=" CANARY},
        {"--pasword", "-" CANARY},
        {"--password" CANARY},
        {"--password " CANARY},
        {"--password:" CANARY},
        {"-password=" CANARY},
        {"\u2014password=" CANARY},
        {"--db-code=" CANARY},
        {"--password=", "-" CANARY},
        {"--passwd", "--" CANARY},
        {"--no-password=" CANARY},
        {"-xp" CANARY},
        {"-P" CANARY},
    };
    static const char *const after[] = {"-v",   "-" CANARY,  "--" CANARY "=1",
                                        CANARY, "-j" CANARY, "--"};
    uint64_t seed = 20261230;
    int loaded = 0;
    use_schema(SCHEMA);
    for (int round = 0; round < ROUNDS; round++) {
        const char *const *const secret = pick(secrets, &seed);
        const char *const words[] = {"program", pick(before, &seed), secret[0], secret[1],
                                     pick(after, &seed)};
        char *argv[MOST_WORDS] = {0};
        char copies[COUNT(words)][64];
        char line[ROOM] = "";
        int argc = 0;
        for (int i = 0; i < COUNT(words); i++) {
            if (!words[i])
                continue;
            snprintf(copies[i], sizeof copies[i], "%s", words[i]);
            argv[argc++] = copies[i];
            add(line, words[i]);
            add(line, " ");
        }
        /* A word with a letter that is not ours is a value like any other, and a title is shown. */
        const bool is_value = strchr("xP", secret[0][1]) != NULL;
        loaded += expect_no_canary(settings_load(registry, &argc, argv), line, !is_value);
        settings_collect(registry);
    }
    ck_assert_int_gt(loaded, ROUNDS / 200);
    ck_assert_int_lt(loaded, ROUNDS / 2);
}
END_TEST

START_TEST(a_secrets_option_is_no_value_of_another)
{
    use_schema(SCHEMA);
    ck_assert_int_eq(load_words("--title -p" CANARY), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: --title needs a value");
    assert_ok(load_words("--password -pretty --title -x"));
    expect_said("");
    expect_value("password", "-pretty");
    expect_value("title", "-x");
}
END_TEST

static void note_with_setting(const settings_diagnostic_t *diagnostic, void *data)
{
    note_diagnostic(diagnostic, data);
    ck_assert_pstr_eq(diagnostic->setting, *(const char **)data);
}

START_TEST(a_withheld_message_names_no_instance)
{
    static const struct {
        const char *text;
        const char *setting;
    } cases[] = {
        {"token = a\n  pool." CANARY ".size = x", "pool.size"},
        {"token = a\n  pool." CANARY ".quotas[k] = x", "pool.quotas"},
        {"token = a\n  open = " CANARY "\n  size = x", "pool.size"},
        {"open \x1b[2J\nsize = token=a", "pool.size"},
    };
    const char *setting = cases[_i].setting;
    use_schema(GROUP_SCHEMA);
    settings_on_diagnostic(registry, note_with_setting, &setting);
    ck_assert_int_eq(load_text(cases[_i].text), SETTINGS_ERROR_INVALID);
    char expected[ROOM];
    snprintf(expected, sizeof expected, "text:?: error: %s: bad value" HIDDEN, setting);
    expect_said(expected);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, no_damaged_file_lets_a_secret_out);
    tcase_add_test(tests, no_damaged_command_line_lets_a_secret_out);
    tcase_add_test(tests, a_secrets_option_is_no_value_of_another);
    tcase_add_loop_test(tests, a_withheld_message_names_no_instance, 0, 4);
}
