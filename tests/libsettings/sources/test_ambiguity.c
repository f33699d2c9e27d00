/* Text that could mean two things, from a file, a variable and an option alike. */
#include "harness.h"

#include <stdio.h>

typedef struct typed {
    const char *name;
    const char *variable;
    const char *text;
    const char *value;   /* as it is printed */
    const char *warning; /* NULL if the text is clean */
} typed_t;

#define TAGS "tags", "SAMPLE_TAGS"
#define SEARCH "search", "SAMPLE_SEARCH"
#define TITLE "title", "SAMPLE_TITLE"

static const typed_t TYPED[] = {
    {TAGS, "[a,b]", "\"[a\",b]", "its brackets are kept*"},
    {TAGS, "[red]", "[red]", "its brackets are kept*"},
    {TAGS, "[]", "[]", "its brackets are kept*"},
    {TAGS, "[[1],[2]]", "[[1],[2]]", "its brackets are kept*"},
    {TAGS, "(a b)", "(a,b)", "its brackets are kept*"},
    {TAGS, "{a,b}", "{a,b}", "its brackets are kept*"},
    {TAGS, "[a-z]", "[a-z]", NULL},
    {TAGS, "[::1]:80,[::2]", "[::1]:80,[::2]", NULL},
    {TAGS, "(a|b)", "(a|b)", NULL},
    {TAGS, "\"red, blue\"", "\"red, blue\"", "its quotes make one item*"},
    {TAGS, "'red;blue'", "\"red;blue\"", "its quotes make one item*"},
    {SEARCH, "\"/a:/b\"", "\"/a:/b\"", "its quotes make one item*"},
    {TAGS, "\"red, blue\",", "\"red, blue\"", NULL},
    {TAGS, "\"dark blue\"", "\"dark blue\"", NULL},
    {SEARCH, "'C:/a'", "\"C:/a\"", NULL},
    {SEARCH, "'http://a'", "\"http://a\"", NULL},
    {TAGS, "New York,Old Town", "New,York,Old,Town", "it is split at spaces as well*"},
    {TAGS, "a; b c", "a,b,c", "it is split at spaces as well*"},
    {TAGS, "red , blue,", "red,blue", NULL},
    {TAGS, "red blue", "red,blue", NULL},
    {TAGS, "\"New York\", Rome", "\"New York\",Rome", NULL},
    {SEARCH, "a b:c,d", "a b:c,d", NULL},
    {SEARCH, "\"a b\" c:d", "\"\\\"a b\\\" c\":d", NULL},
    {SEARCH, "\"a\" \"b\"", "a:b", NULL},
    {TAGS, "\"C:\\temp\",b", "\"C:\temp\",b", "*each backslash of a Windows path"},
    {TAGS, "\"C:\\\\temp\",'C:\\temp'", "C:\\temp,C:\\temp", NULL},
    {TITLE, "${HOST:-localhost}", "${HOST:-localhost}", "its ${...} is kept as text*"},
    {TITLE, "a ${X=y}", "a ${X=y}", "its ${...} is kept as text*"},
    {TAGS, "\"${X:?}\"", "\"\\${X:?}\"", "its ${...} is kept as text*"},
    {TAGS, "'${X:-y}'", "\"\\${X:-y}\"", NULL},
    {TITLE, "cc \u2013O2", "cc \u2013O2", "*typographic dash*"},
    {TAGS, "-a,\u2014all", "-a,\u2014all", "*typographic dash*"},
    {TITLE, "May \u2013 June, 1\u20132", "May \u2013 June, 1\u20132", NULL},
    {TITLE, "one \\", "one \\", "its last backslash is kept*"},
    {TAGS, "a,\\", "a,\\", "its last backslash is kept*"},
    {TITLE, "C:\\", "C:\\", NULL},
    {TITLE, "a\\b\\", "a\\b\\", NULL},
    {TITLE, "\u201ca\u201d", "\u201ca\u201d", "its curly quotes are kept*"},
    {TITLE, "a\u00a0", "a\u00a0", "its non-breaking space is kept*"},
};

static void expect_read(const typed_t *typed, const char *place, const char *key)
{
    char pattern[200] = "";
    if (typed->warning)
        snprintf(pattern, sizeof pattern, "%s: warning: %s: %s", place, key, typed->warning);
    expect_said(pattern);
    /* A tab is printed as an escape. */
    if (!strchr(typed->value, '\t'))
        expect_value(typed->name, typed->value);
}

START_TEST(each_source_says_the_same)
{
    const typed_t *const typed = &TYPED[_i];
    char text[200];
    snprintf(text, sizeof text, "%s = %s", typed->name, typed->text);
    assert_ok(load_text(text));
    expect_read(typed, "text:1", typed->name);

    setenv(typed->variable, typed->text, 1);
    assert_ok(load_words(""));
    expect_read(typed, "environment", typed->variable);
    unsetenv(typed->variable);

    snprintf(text, sizeof text, "--%s=%s", typed->name, typed->text);
    assert_ok(settings_load(registry, &(int){2}, (char *[]){(char[]){"p"}, text, NULL}));
    *strchr(text, '=') = '\0';
    expect_read(typed, "command line", text);

    assert_ok(settings_set(registry, typed->name, typed->text));
    expect_said("");
}
END_TEST

START_TEST(a_generated_file_says_it_in_a_way_that_draws_no_warning)
{
    const typed_t *const typed = &TYPED[_i];
    assert_ok(settings_set(registry, typed->name, typed->text));
    const settings_id_t id = settings_find(registry, typed->name);
    char *const before = settings_value_text(settings_current(registry), id);
    assert_ok(
        settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_TEXT, "saved"));
    assert_ok(settings_unset(registry, typed->name));
    assert_ok(load_words("--config saved"));
    expect_value(typed->name, before);
    /* A real tab after a drive can only be written as the mistake that it probably is. */
    if (!strchr(typed->value, '\t'))
        expect_said("");
    free(before);
}
END_TEST

#define WINDOWS "*each backslash of a Windows path"

static const scenario_t SCENARIOS[] = {
    {"Windows paths in double quotes",
     .file = "folder = \"C:\\temp\\new\"\ntitle = \"\\\\host\\share\"\nhost = \".\\tools\"",
     .values = {{"folder", "C:\temp\new"}, {"title", "\\host\\share"}},
     .says = "a.ini:1: warning: folder: " WINDOWS "\na.ini:2: " WINDOWS "\na.ini:3: " WINDOWS},
    {"a relative Windows path", .file = "folder = \"logs\\today\"\ntitle = \"one\\ntwo\"",
     .says = "a.ini:1: warning: folder: " WINDOWS},
    {"Windows paths that are read as written",
     .file = "folder = \"C:\\Users\"\ntitle = \"C:\\\\temp\"\nhost = \"\\\\d+\\.x\\t\"",
     .values = {{"folder", "C:\\Users"}, {"title", "C:\\temp"}}},
    {"a Windows folder's last backslash", .file = "folder = \"C:\\a\\\"",
     .says = "a.ini:1: error: folder: *a backslash escapes a quote"},
    {"Windows paths in JSON", .file = "{\"folder\": \"C:\\temp\",\n\"search\": [\"D:\\new\"]}",
     .says = "a.ini:1: warning: folder: " WINDOWS "\na.ini:2: warning: search: " WINDOWS},
    {"quotes that no shell removed", .env = {{"SAMPLE_FOLDER", "\"C:\\temp\""}},
     .argv = "--title=\"Hi\"", .values = {{"folder", "\"C:\\temp\""}},
     .says = "environment: warning: SAMPLE_FOLDER: its quotes are kept*"},
    {"JSON is exact, but for a list in a string",
     .file = "{\"title\": \"${A:-b}\", \"search\": [\"a:b\"],\n\"tags\": \"[a,b]\"}",
     .says = "a.ini:2: warning: tags: its brackets*"},
    {"a file's name is exact", .files = {{"a:b", "jobs = 2"}}, .argv = "--config a:b",
     .values = {{"jobs", "2"}}},

    {"comments that cling", .file = "title = ab ;cd\ntags = a #b\nfolder = a# b",
     .values = {{"title", "ab"}, {"tags", "a"}, {"folder", "a# b"}},
     .says =
         "a.ini:1: warning: title: *starts a comment*\na.ini:2: warning: tags: *starts a comment*\n"
         "a.ini:3: warning: folder: its # is kept*"},
    {"a comment after a list's unclosed quote", .file = "tags = \"a #b",
     .says = "a.ini:1: warning: tags: *starts a comment*\na.ini:1: error: tags: *no closing quote"},
    {"plain comments", .file = "title = a ; b\njobs = 2 #two\nfolder = \"a\" #b\nhost = a ## b",
     .values = {{"title", "a"}, {"jobs", "2"}, {"folder", "a"}, {"host", "a"}}},
    {"a comment after a secret", .file = "token = ab # cd\npin = 1 # one",
     .values = {{"token", "ab"}}, .says = "a.ini:1: warning: token: *no part of the secret*"},
    {"a comment after a secret in quotes", .file = "token = 'ab' # cd"},

    {"an indented word", .file = "tags = a\n  verbose\ntitle =\n# why\n\tjobs = 2",
     .values = {{"tags", "a"}, {"verbose", "true"}, {"jobs", "2"}},
     .says = "a.ini:2: warning: *value on line 1*\na.ini:5: warning: *value on line 3*"},
    {"a list that ends in a comma", .file = "tags = a,\nplugin_b", .values = {{"tags", "a"}},
     .says = "a.ini:2: warning: *value on line 1*"},
    {"lines that stand alone",
     .file = "tags =\nverbose\ntitle = a\n\n  checks\nsearch = a\n[cache]\n  enabled"},

    {"pasted dashes", .argv = "\u2014verbose \u2013j 2 -\u2013no\u2011checks \u2212\u2212title=x",
     .says =
         "command line: error: --verbose is written with a typographic dash*\n"
         "*error: -j is written*\n*error: --no-checks is written*\n*error: --title is written*"},
    {"operands with a dash", .argv = "\u2014notes \u2013 \u22125 -- \u2014verbose",
     .left = "\u2014notes \u2013 \u22125 \u2014verbose"},
    {"a pasted dash for a value", .argv = "--title \u2014verbose",
     .says = "command line: warning: --title: *typographic dash*"},
    {"joined options for a value", .argv = "--title -vj3 --host -very",
     .values = {{"title", "-vj3"}, {"host", "-very"}},
     .says = "command line: warning: --title takes the next word*"},
};

START_TEST(a_list_with_a_check_or_choices_may_mix_separators)
{
    use_schema("[setting checked]\ntype = list\ncheck = c\n"
               "[setting chosen]\ntype = list\nchoices = a, b, c");
    assert_ok(load_text("checked = a b,c\nchosen = a b,c"));
    expect_said("");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, each_source_says_the_same, 0, COUNT(TYPED));
    tcase_add_loop_test(tests, a_generated_file_says_it_in_a_way_that_draws_no_warning, 0,
                        COUNT(TYPED));
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_list_with_a_check_or_choices_may_mix_separators);
}
