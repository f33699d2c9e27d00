/* What a save keeps of the config file that it replaces. */
#include "harness.h"

static const char SETTINGS[] = "ignored = gzip_*, foreign\njson_roots = record\n"
                               "[setting jobs]\ntype = int\n[setting cache_size]\ntype = int\n";

static const struct {
    const char *before;
    const char *ending; /* how the saved file ends */
} SAVES[] = {
    {"jobs = 1\n[gzip]\nlevel = 3", "=\n\n[gzip]\nlevel = 3\n"},
    {"gzip_level: 3 # best\nT_FOREIGN\njobs = 1\n", "=\n\ngzip_level: 3 # best\nT_FOREIGN\n"},
    {"jobs = 1\n[cache]\nsize = 2\n  foreign = 'x'\n[t]\n", "=\n\n[cache]\n  foreign = 'x'\n"},
    {"\ufeffforeign = 1\r\njobs = 1\r\n", "=\n\nforeign = 1\r\n"},
    {"# mine\njobs = 1\n# theirs\n[gzip]\n; fast\n# or not\nlevel = 1\n",
     "=\n\n# theirs\n[gzip]\n; fast\n# or not\nlevel = 1\n"},
    {"$N = 1\njobs = $N\ngzip_level = $N\n", "=\n\n$N = 1\ngzip_level = $N\n"},
    {"$N = 1\njobs = $N\n$env:OTHER = x\n", "=\n\n$env:OTHER = x\n"},
    {"{\"gzip\": {\"level\": 3.0, \"on\": [1, {}]}, \"jobs\": 1}",
     "\"jobs\": 7,\n  \"gzip\": {\n    \"level\": 3.0,\n    \"on\": [1, {}]\n  }\n}\n"},
    {"{\"$schema\": \"s\", \"jobs\": 1, \"t\": {\"cache\": {\"size\": 2, \"foreign\": null}}}",
     "2,\n  \"$schema\": \"s\",\n  \"t\": {\n    \"cache\": {\n      \"foreign\": null\n    }\n  "
     "}\n}\n"},
    {"{\"jobs\": {\"foreign\": 1}}", "\"T_JOBS\": 7,\n  \"jobs\": {\n    \"foreign\": 1\n  }\n}\n"},
    {"{\"record\": {\"settings\": {\"T_GZIP_LEVEL\": {\"value\": 3}, \"T_ELSE\": {\"value\": 1}}}}",
     "\"jobs\": 7,\n  \"T_GZIP_LEVEL\": 3\n}\n"},
};

static settings_status_t save(bool as_json)
{
    return settings_write_file(settings_current(registry),
                               as_json ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT,
                               "a");
}

static void expect_ending(const char *ending)
{
    char *const text = read_file("a");
    ck_assert_uint_ge(strlen(text), strlen(ending));
    ck_assert_str_eq(text + strlen(text) - strlen(ending), ending);
    free(text);
}

START_TEST(ignored_keys_survive_any_number_of_saves)
{
    use_schema(SETTINGS);
    write_file("a", SAVES[_i].before);
    assert_ok(load_words("--config a --jobs 7"));
    for (int round = 0; round < 2; round++) {
        assert_ok(save(*SAVES[_i].before == '{'));
        expect_ending(SAVES[_i].ending);
        said[0] = '\0';
        assert_ok(load_words("--config a"));
        expect_said("");
        expect_value("jobs", "7");
    }
}
END_TEST

START_TEST(a_file_that_was_not_loaded_keeps_ignored_keys_and_no_others)
{
    use_schema(SETTINGS);
    write_file("a", "foreign = $1\nwhatever else\n[broken\n");
    assert_ok(save(false));
    expect_ending("=\n\nforeign = $1\n");
}
END_TEST

START_TEST(unknown_keys_that_the_load_let_pass_are_kept)
{
    use_schema("unknown_keys = warn\n[setting jobs]\ntype = int\n");
    write_file("a", _i ? "{\"later\": 1}" : "later = 1\n");
    assert_ok(load_words("--config a"));
    assert_ok(save(_i));
    expect_ending(_i ? "{\n  \"later\": 1\n}\n" : "\n\nlater = 1\n");
}
END_TEST

START_TEST(a_change_of_format_is_refused_if_it_would_lose_keys)
{
    const char *const text = _i ? "foreign = 1\n" : "{\"foreign\": 1}";
    use_schema(SETTINGS);
    write_file("a", text);
    ck_assert_int_eq(save(_i), SETTINGS_ERROR_FOREIGN_KEYS);
    expect_ending(text);
    write_file("a", _i ? "jobs = 1\n" : "{\"$schema\": \"s\", \"jobs\": 1}");
    assert_ok(save(_i));
}
END_TEST

static int generate(char *path)
{
    char *const argv[] = {(char[]){"query"}, (char[]){"-G"}, path, (char[]){"--force"}, NULL};
    FILE *const messages = fopen("messages", "w");
    const int status = settings_query(registry, COUNT(argv) - 1, argv, messages, messages);
    fclose(messages);
    return status;
}

START_TEST(the_query_command_keeps_them_too)
{
    use_schema(SETTINGS);
    write_file("a", "[gzip]\nlevel = 3\n");
    ck_assert_int_eq(generate((char[]){"a"}), 0);
    expect_ending("=\n\n[gzip]\nlevel = 3\n");
    write_file("a", "{\"foreign\": 1}");
    ck_assert_int_eq(generate((char[]){"a"}), 1);
    char *const messages = read_file("messages");
    assert_contains(messages, "can't write a: the file has keys of other programs");
    free(messages);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, ignored_keys_survive_any_number_of_saves, 0, COUNT(SAVES));
    tcase_add_test(tests, a_file_that_was_not_loaded_keeps_ignored_keys_and_no_others);
    tcase_add_loop_test(tests, unknown_keys_that_the_load_let_pass_are_kept, 0, 2);
    tcase_add_loop_test(tests, a_change_of_format_is_refused_if_it_would_lose_keys, 0, 2);
    tcase_add_test(tests, the_query_command_keeps_them_too);
}
