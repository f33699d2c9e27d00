/* The syntax of files that a program's users already have. */
#include "harness.h"

#include <stdio.h>

#define CANARY "Zq7Canary"
#define SETTINGS                                                                                   \
    "[setting log]\ntype = string\n[setting log_file]\ntype = path\naliases = old_log\n"           \
    "[setting title]\ntype = string\n[setting tags]\ntype = list\n[setting on]\ntype = bool\n"     \
    "[setting cache_max_size]\ntype = size\n[setting hosts]\ntype = map\n"                         \
    "[group share]\nbare_sections = true\nopened_by = open_share\n"                                \
    "[setting share.read_only]\ntype = bool\n[setting share.title]\ntype = string\n"
#define WITH(switches) "syntax = " switches "\n" SETTINGS
#define INCLUDING "include_keys = include, %include, try?\nmain_sections = global\n" SETTINGS

static const scenario_t SCENARIOS[] = {
    {"spaced keys", WITH("spaced_keys"),
     .file = "Log \t File = a b\nlog=c = d\ntitle e f\ncache max size: 1k\ntags+= g\non # h=i\n"
             "[print$]\n  read only = yes",
     .values = {{"log_file", "a b"},
                {"log", "c = d"},
                {"title", "e f"},
                {"cache_max_size", "1024"},
                {"tags", "g"},
                {"on", "true"},
                {"share.print$.read_only", "true"}}},
    {"spaced keys that are unknown", "ignored = idmap_*\n" WITH("spaced_keys"),
     .file = "idmap config * : range = 1\nlog fiel = a\nold log = b",
     .says = "a.ini:2: error: unknown setting \"log fiel\"; did you mean \"log_file\"?\n"
             "a.ini:3: warning: old log is deprecated; use log_file"},
    {"joined words", WITH("joined_words"),
     .file = "LogFile a\n[Cache]\nMAXSIZE 1k\nOpenShare s\nreadOnly yes",
     .values = {{"log_file", "a"}, {"cache_max_size", "1024"}, {"share.s.read_only", "true"}}},
    {"joined words in JSON", WITH("joined_words"), .file = "{\"logFile\": \"a\"}",
     .values = {{"log_file", "a"}}},
    {"a variable is still spelt exactly", WITH("joined_words"), .env = {{"T_LOGFILE", "a"}},
     .says = "environment: warning: unknown variable \"T_LOGFILE\"; did you mean \"T_LOG_FILE\"?"},
    {"no switch is guessed", SETTINGS, .file = "LogFile a",
     .says = "a.ini:1: error: unknown setting \"LogFile\"; did you mean \"log_file\"?"},
    {"no variables", "include_keys = $Include\n" WITH("no_variables"),
     .file = "title = $a ${b:-c} \"$env:HOME\"\n$Include b\n[$share]", .files = {{"b", "log = $$"}},
     .values = {{"title", "$a ${b:-c} \"$env:HOME\""}, {"log", "$$"}}},
    {"no inline comments", WITH("no_inline_comments"),
     .file = "# a\n ; b\ntitle = c ; d# e\nlog = \"f\" # g\nlog_file = \" h\"\ntags = #i ; j",
     .values =
         {{"title", "c ; d# e"}, {"log", "\"f\" # g"}, {"log_file", " h"}, {"tags", "\"#i\",j"}}},
    {"backslashes", WITH("backslash_lines"),
     .file = "title = a  \\ \r\n# b\n\t c\\\n[d] # e\nlog = \"f \\\ng # h\\\ni\"\n# j \\\n"
             "log_file = k # l \\\ntags = \\\nm \\\n\non \\",
     .values = {{"title", "a c [d]"},
                {"log", "f g # h i"},
                {"log_file", "k"},
                {"tags", "m"},
                {"on", "true"}},
     .origins = {{"tags", "file a.ini:10 > default"}}},
    {"indentation", WITH("indented_lines"),
     .file = "tags =\n  a, # one\n\n# two\n\tb\ntitle = it's\n c = d ; e\n[s]\n  title = f\n"
             "    g\n  read_only\n",
     .values = {{"tags", "a,b"},
                {"title", "it's c = d"},
                {"share.s.title", "f g"},
                {"share.s.read_only", "true"}}},
    {"quotes keep the line ends of indented lines", WITH("indented_lines"),
     .file = "title = 'a\n  b\nc'\nlog = d", .values = {{"title", "a\n  b\nc"}, {"log", "d"}}},
    {"each line is an item where a line end divides items",
     WITH("indented_lines") "[setting needs]\ntype = list\nseparators = \\n\n",
     .file = "needs =\n  a >= 2, < 3\n  # b\n  c d",
     .values = {{"needs", "\"a >= 2, < 3\" \"c d\""}}},
    {"joined lines take in no secret",
     "include_keys = include\n" WITH(
         "indented_lines, backslash_lines") "[setting password]\ntype = string\nsecret = true\n",
     .file = "title = a\n  password = " CANARY "\nlog = C:\\\npassword = " CANARY
             "\ninclude = b\n password = " CANARY,
     .says = "a.ini:1: error: a secret seems*\na.ini:3: error: a secret seems*\n"
             "a.ini:5: error: a secret seems*"},
    {"a forgotten quote", SETTINGS,
     .file = "title = \"a\non = 1\n# 27\"\n[s]\ntitle = 'b\n read_only=1'",
     .values = {{"on", "false"}},
     .says = "a.ini:1: warning: title: one of this value's later lines looks like a setting*\n"
             "a.ini:5: warning: share \"s\": title: one of*"},

    {"two names in an include", INCLUDING, .file = "include d/*.conf b.conf",
     .says = "a.ini:1: warning: all of this include is one pattern*"},
    {"plain values", WITH("plain_values"),
     .file = "title = \"a\\tb\nlog = 'c' # $d\"\ntags = \"e f\", g\n[hosts]\nh = ''",
     .values = {{"title", "\"a\\tb"},
                {"log", "'c' # $d\""},
                {"tags", "\"e f\",g"},
                {"hosts", "h=\"''\""}}},
    {"includes from the working folder", "syntax = includes_from_cwd\n" INCLUDING,
     .file = "include d/a", .files = {{"d/a", "include b"}, {"b", "log = 1"}, {"d/b", "log = 2"}},
     .values = {{"log", "1"}}},
    {"pasted includes", "syntax = pasted_includes\n" INCLUDING,
     .file = "include b\nh = 1\n%include c\ntitle = t",
     .files = {{"b", "[hosts]"}, {"c", "[global]"}}, .values = {{"hosts", "h=1"}, {"title", "t"}}},
    {"a pasted instance", "syntax = pasted_includes\n" INCLUDING,
     .file = "include b\ninclude c\ntitle = t",
     .files = {{"b", "include d"}, {"c", ""}, {"d", "[s]"}},
     .values = {{"share.s.title", "t"}, {"title", ""}}},
    {"a main section that is missing", "syntax = needs_main_section\n" INCLUDING, .file = "[hosts]",
     .says = "a.ini: error: the section [[]global] is missing"},
    {"a main section in an include", "syntax = needs_main_section\n" INCLUDING, .file = "include b",
     .files = {{"b", "[global]"}}},
    {"an empty entry of a secret map", "[setting keys]\ntype = map\nsecret = true",
     .file = "[keys]\na ="},
    {"a setting that has left an inactive category",
     "inactive = later\n[setting a]\ntype = int\n[setting b]\ntype = int\ncategories = later",
     .file = "[later]\na = 1", .values = {{"a", "1"}}},
    {"a main section", INCLUDING, .file = "[s]\n[Global]\ntitle = a\ncache_max_size = 1",
     .values = {{"title", "a"}}, .instances = {{"share", "s"}}},
    {"include keys", INCLUDING, .file = "Include = \"b:c\"\n%include d\ntry gone\ninclude =",
     .files = {{"b:c", "tags += b"}, {"d/1.conf", "tags += d"}}, .values = {{"tags", "b,d"}}},
    {"an include must name a file that is there", INCLUDING, .file = "include gone\ninclude",
     .says = "a.ini:1: error: can't read \"gone\"*\na.ini:2: error: include needs the name*"},
    {"an included file goes on in an instance", INCLUDING, .file = "[s]\ninclude b\nread_only",
     .files = {{"b", "title = a\nlog = b\n[u]"}},
     .values = {{"share.s.title", "a"}, {"log", "b"}, {"share.s.read_only", "true"}}},
    {"an included file goes on in a map", INCLUDING, .file = "[hosts]\n%include b\ninclude = c",
     .files = {{"b", "a = b"}}, .values = {{"hosts", "a=b,include=c"}}},
    {"other included files start afresh", INCLUDING,
     .file = "open_share s\ninclude b\n[u]\nconfig_file = b", .files = {{"b", "title = a"}},
     .values = {{"title", "a"}, {"share.s.title", ""}, {"share.u.title", ""}}},
};

START_TEST(joined_lines_have_a_limit)
{
    use_schema(WITH("backslash_lines, indented_lines"));
    static const char *const forms[][3] = {
        {"title = ", "abc \\\n", ""}, {"title = a\n", " abc\n", ""}, {"title = '", "abc\n", "'"}};
    char *const text = repeated(forms[_i][0], forms[_i][1], 300000, forms[_i][2]);
    ck_assert_int_eq(load_text(text), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: the value's lines are longer than the limit of 1 MiB");
    free(text);
}
END_TEST

START_TEST(a_saved_file_keeps_foreign_keys_apart_from_its_own)
{
    use_schema("ignored = their_*\nmain_sections = global\ninclude_keys = include\n"
               "unknown_keys = warn\n" WITH("indented_lines, spaced_keys"));
    write_file("b", "");
    write_file("a.ini", "  # Why.\n  their key = a\n    b\n[global]\n log file = c\n include b\n");
    assert_ok(load_words("--config a.ini --hosts a=b"));
    assert_ok(
        settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_TEXT, "a.ini"));
    char *const text = read_file("a.ini");
    assert_contains(text, "\n# Why.\ntheir key = a\n    b\n");
    assert_lacks(text, "include b");
    assert_lacks(text, "log file");
    assert_ok(load_words("--config a.ini"));
    expect_value("hosts", "a=b");
    expect_value("log_file", "c");
    expect_said("");
    free(text);
}
END_TEST

static void make_text(char *text, size_t size, uint64_t *seed)
{
    static const char *const parts[] = {"a",  " ",  "\\",          "\"",      "'",  "#",
                                        ";",  "$x", "${env:X:-y}", "=",       "+=", ": ",
                                        "\n", "[",  "]",           "export ", ",",  "\t"};
    *text = '\0';
    for (uint64_t left = 1 + next_random(seed) % 5; left; left--)
        snprintf(text + strlen(text), size - strlen(text), "%s",
                 parts[next_random(seed) % (uint64_t)COUNT(parts)]);
}

static void use_switches(int switches)
{
    static const char *const names[] = {"spaced_keys",        "joined_words",    "no_variables",
                                        "no_inline_comments", "backslash_lines", "indented_lines"};
    char schema[2000] = "";
    for (int i = 0; i < COUNT(names); i++)
        if (switches >> i & 1)
            snprintf(schema + strlen(schema), sizeof schema - strlen(schema), "syntax = %s\n",
                     names[i]);
    snprintf(schema + strlen(schema), sizeof schema - strlen(schema), "%s", INCLUDING);
    use_schema(schema);
}

static char *written(settings_format_t format)
{
    char *text;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    assert_ok(settings_write(settings_current(registry), format, out));
    fclose(out);
    return text;
}

START_TEST(plain_values_are_written_and_edited_without_quotes)
{
    use_schema("syntax = plain_values, needs_main_section\n" INCLUDING);
    assert_ok(settings_set(registry, "title", "\"a\" # $b"));
    char *const text = written(SETTINGS_FORMAT_CONFIG_TEXT);
    assert_contains(text, "\n[global]\n");
    assert_contains(text, "\ntitle = \"a\" # $b\n");
    write_file("a.ini", text);
    free(text);
    assert_ok(settings_unset(registry, "title"));
    assert_ok(settings_edit_file(registry, "a.ini", &(settings_pair_t){"title", "it's"}, 1));
    ck_assert_int_eq(settings_edit_file(registry, "a.ini", &(settings_pair_t){"title", "a\nb"}, 1),
                     SETTINGS_ERROR_INVALID);
    expect_said("*needs quotes*");
    assert_ok(load_words("--config a.ini"));
    expect_value("title", "it's");
    assert_ok(settings_edit_file(registry, "new.ini", &(settings_pair_t){"log", "x"}, 1));
    assert_ok(load_words("--config new.ini"));
    expect_value("log", "x");
}
END_TEST

START_TEST(a_file_whose_include_opens_a_section_is_not_edited)
{
    use_schema("syntax = pasted_includes\n" INCLUDING);
    write_file("a.ini", "include b\n");
    write_file("b", "[hosts]\n");
    ck_assert_int_eq(settings_edit_file(registry, "a.ini", &(settings_pair_t){"title", "t"}, 1),
                     SETTINGS_ERROR_INVALID);
    expect_said("a.ini:1: error: this include opens a section*");
}
END_TEST

START_TEST(what_is_written_is_read_back_under_every_set_of_switches)
{
    uint64_t seed = 20270101 + (uint64_t)_i;
    for (int round = 0; round < 40; round++) {
        char texts[5][80], entry[100], member[100];
        for (int i = 0; i < COUNT(texts); i++)
            make_text(texts[i], sizeof texts[i], &seed);
        snprintf(entry, sizeof entry, "hosts[%s]", texts[0]);
        snprintf(member, sizeof member, "share.%s.title", texts[1]);
        use_switches(_i);
        assert_ok(settings_set(registry, "title", texts[2]));
        /* These three may be refused, as a list with an open quote is. */
        settings_set(registry, "tags", texts[3]);
        settings_set(registry, entry, texts[4]);
        settings_set(registry, member, texts[4]);
        char *const text = written(SETTINGS_FORMAT_CONFIG_TEXT);
        char *const before = written(SETTINGS_FORMAT_CONFIG_JSON);
        use_switches(_i);
        ck_assert_msg(load_text(text) == SETTINGS_OK, "%.1000s\n%s", said, text);
        char *const after = written(SETTINGS_FORMAT_CONFIG_JSON);
        ck_assert_msg(strcmp(before, after) == 0, "%s\n%s\n%s", text, before, after);
        *said = '\0';
        free(text);
        free(before);
        free(after);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_loop_test(tests, joined_lines_have_a_limit, 0, 3);
    tcase_add_test(tests, a_saved_file_keeps_foreign_keys_apart_from_its_own);
    tcase_add_test(tests, plain_values_are_written_and_edited_without_quotes);
    tcase_add_test(tests, a_file_whose_include_opens_a_section_is_not_edited);
    tcase_add_loop_test(tests, what_is_written_is_read_back_under_every_set_of_switches, 0, 64);
}
