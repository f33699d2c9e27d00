/* JSON config files. */
#include "harness.h"

#include <locale.h>

#define LAYOUT(entries) "{\"recorder\": {\"settings\": {" entries "}}}"

static const scenario_t SCENARIOS[] = {
    {"saved on Windows", .file = "\ufeff\r\n {\r\n\t\"Jobs\":\r\n3}", .values = {{"jobs", "3"}},
     .origins = {{"jobs", "file a.ini:3 > default"}}},
    {"native values",
     .file = "{\"verbose\": true, \"seed\": 18446744073709551615, \"offset\": -9007199254740993,"
             " \"rate\": 1e-1, \"jobs\": 4.000, \"title\": 1.10, \"age\": 2}",
     .values = {{"verbose", "true"},
                {"seed", "18446744073709551615"},
                {"offset", "-9007199254740993"},
                {"rate", "0.1"},
                {"jobs", "4"},
                {"title", "1.10"}}},
    {"strings",
     .file = "{\"j\\u006fbs\": \"3\", \"tags\": \"a b\", \"title\": \"$A \\ud83d\\ude00 #\"}",
     .values = {{"jobs", "3"}, {"tags", "a,b"}, {"title", "$A 😀 #"}}},
    {"arrays",
     .file = "{\"tags\": [\"a b\", 1.0, true], \"search\": [\"\"], \"cpus\": [1, \"3-4\"]}",
     .values = {{"tags", "\"a b\",1.0,true"}, {"search", "\"\":"}, {"cpus", "1,3-4"}}},
    {"empty arrays", .file = "{\"tags\": [], \"cpus\": []}",
     .values = {{"tags", ""}, {"cpus", "none"}}},
    {"what sets nothing",
     .file = "{\"$schema\": \"x\", \"title\": null, \"cache\": {}, \"foreign\": [1]}",
     .origins = {{"title", "default"}}},
    {"nesting",
     .file = "{\"cache\": {\"age\": 2}, \"speed\": {\"jobs\": 3}, \"sample\": {\"disk\": "
             "{\"rate\": 5}}}",
     .values = {{"cache_age", "2"}, {"age", "0"}, {"jobs", "3"}, {"disk_rate", "5"}}},
    {"an include", .file = "{\"config_file\": [\"b.ini\"], \"seed\": 2}",
     .files = {{"b.ini", "jobs = 3\nseed = 3"}}, .values = {{"jobs", "3"}, {"seed", "2"}}},

    {"each error has its line",
     .file = "{\n\"jobs\": \"few\",\n\"cache\": {\n\"szie\": 2},\n\"seed\": [1],\n\"tags\": "
             "[[]],\n\"title\": {}}",
     .says =
         "a.ini:2: error: jobs: \"few\" is not an integer\na.ini:4: *did you mean \"cache_size\"?\n"
         "a.ini:5: error: seed: this JSON array is not*\na.ini:6: error: tags: this JSON array*\n"
         "a.ini:7: error: title: this JSON object*"},
    {"a repeated key", .file = "{\"jobs\": 2,\n\"jobs\": 2}",
     .says = "a.ini:2: error: jobs was already set on line 1*"},
    {"a key repeated with an escape", .file = "{\"foreign\": 2,\n\"f\\u006freign\": {\"a\": 1}}",
     .says = "a.ini:2: error: foreign was already set on line 1*\na.ini:2: error: unknown setting "
             "\"a\"*"},
    {"a control character in a key", .file = "{\"jo\tbs\": 2}",
     .says = "a.ini:1: error: invalid JSON*control character*"},
    {"a key that is not UTF-8", .file = "{\"caf\xe9\": 2}", .says = "a.ini:1: error: *not UTF-8*"},
    {"a key in an array", .file = "{\"tags\": [\"a\": 2]}",
     .says = "a.ini:1: error: invalid JSON at column 14: *"},
    {"a key repeated in another spelling", .file = "{\"cache_size\": 2,\n\"cache\": {\"size\": 3}}",
     .says = "a.ini:2: error: size was already set on line 1*"},
    {"a comment", .file = "{\n// why\n\"jobs\": 2}",
     .says = "a.ini:2: error: JSON allows no comments*"},
    {"a comment at the top", .file = "// why\n/*\n * so\n */\n# and\n{\"jobs\": 2}",
     .says = "a.ini:1: error: JSON allows no comments*"},
    {"an array around it", .file = "[{\"jobs\": 2}]", .says = "a.ini:1: error: *holds one object*"},
    {"a decimal comma", .file = "{\"cpus\": [1,5],\n\"rate\": 1,5}",
     .says = "a.ini:2: error: *decimal comma*"},
    {"no finite number", .file = "{\"rate\": NaN}", .says = "a.ini:1: error: *a finite number*"},
    {"a number with a tail", .file = "{\"rate\": 1.5-2.5}",
     .says = "a.ini:1: error: *a finite number*"},
    {"a number that no double holds", .file = "{\"rate\": 1e999, \"title\": 1e999}",
     .says = "a.ini:1: error: rate: \"1e999\" is out of range*"},
    {"the column of a mistake", .file = "{\"rate\": 12.5 \"seed\": 1}",
     .says = "a.ini:1: error: invalid JSON at column 20: *"},
    {"the column on a later line", .file = "{\"rate\": 1,\n\"seed\": 1 2.5}",
     .says = "a.ini:2: error: invalid JSON at column 13: *"},
    {"a trailing comma", .file = "{\n\"jobs\": 2,\n}",
     .says = "a.ini:2: error: *no trailing comma*"},
    {"curly quotes", .file = "{“jobs”: 2}", .says = "a.ini:1: error: *straight double quotes*"},
    {"a missing comma", .file = "{\"jobs\": 2\n\"seed\": 1}",
     .says = "a.ini:2: error: *',' or '}' expected"},
    {"a file cut short", .file = "{\n\"jobs\": 2,\n",
     .says = "a.ini:3: error: *the file ends before*"},
    {"two documents", .file = "{}\n{\"jobs\": 2}", .says = "a.ini:2: error: invalid JSON*"},
    {"Latin-1", .file = "{\"title\": \"Zo\xeb\"}", .says = "a.ini:1: error: *not UTF-8*"},
    {"a NUL", .file = "{\"title\": \"a\\u0000b\"}",
     .says = "a.ini:1: error: a value can't hold \\u0000"},

    {"the layout",
     .file = LAYOUT("\"SAMPLE_JOBS\": {\"value\": 7, \"x\": {}}, \"seed\": 2, \"rate\": {}"),
     .values = {{"jobs", "7"}, {"seed", "2"}, {"rate", "300"}}},
    {"the layout of a run's metadata",
     .file = "{\"recorder\": {\"metadata\": {\"x\": 1, \"settings\": {\"jobs\": {\"value\": 7}}}}}",
     .values = {{"jobs", "7"}}},
    {"the layout records facts and files",
     .file = LAYOUT(
         "\"cores\": {\"value\": 2}, \"config_file\": {\"value\": \"gone\"}, \"foreign\": []"),
     .values = {{"cores", "8"}}},
    {"the layout holds other versions' settings", .file = LAYOUT("\"zzz\": 1, \"jbos\": 2"),
     .says = "a.ini:1: note: unknown setting \"zzz\"\na.ini:1: warning: *did you mean \"jobs\"?"},
    {"the layout repeats keys, in any shape",
     .file = LAYOUT("\"tags\": {\"value\": [1, 2, 3]}, \"jobs\": {\"value\": true}, "
                    "\"tags\": {\"value\": [\"a\"]}, \"jobs\": {\"value\": 2}"),
     .values = {{"tags", "a"}, {"jobs", "2"}}},
};

static void refuse_all(settings_call_t *call, const settings_value_t *value)
{
    settings_refuse(call, "%zu is too many", value->as_list.count);
}

START_TEST(a_refused_array_is_shown_as_a_list)
{
    static const char text[] = "[schema]\nname = t\n[setting l]\ntype = list\ncheck = c\nhelp = .";
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "schema", text, strlen(text));
    settings_schema_bind_check(schema, "c", refuse_all, NULL);
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);
    ck_assert_int_eq(load_text("{\"l\": [\"a\\\\.\", \"b$\"]}"), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: l: \"a\\.,b$\" is not accepted: 2 is too many");
}
END_TEST

static size_t localeconv_calls;

/* This replaces libc's, whose result all threads share. jansson 2.14 calls it for each real, and
 * aborts if another thread has just put a different decimal point there. */
__attribute__((visibility("default"))) struct lconv *localeconv(void)
{
    static char comma[] = ",";
    static struct lconv of_another_thread = {.decimal_point = comma};
    localeconv_calls++;
    return &of_another_thread;
}

START_TEST(no_number_is_read_by_the_locale)
{
    static const char *const invalid[] = {"{\"rate\": 0.5x}", "{\"rate\": true0.5}",
                                          "{0.5: 1}",         "{\"rate\": 1 0.5}",
                                          "{} 0.5",           "[{}, 0.5]"};
    assert_ok(load_text("{\"rate\": 0.5, \"tags\": [-1.5E+3], \"seed\": 18446744073709551615}"));
    ck_assert(sample_get_rate() == 0.5);
    for (int i = 0; i < COUNT(invalid); i++)
        ck_assert_int_eq(load_text(invalid[i]), SETTINGS_ERROR_INVALID);
    ck_assert_uint_eq(localeconv_calls, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_refused_array_is_shown_as_a_list);
    tcase_add_test(tests, no_number_is_read_by_the_locale);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
}
