/* Instances and entries in saved files and in explanations. */
#include "harness.h"

enum { ROUNDS = 300, ROOM = 1024 };

#define SCHEMA(group_keys)                                                                         \
    "ignored = their_*\n"                                                                          \
    "[setting tags]\ntype = map\ndefault = first=1\n"                                              \
    "[setting waits]\ntype = map\nitems = duration\nunit = ms\n"                                   \
    "[setting sizes]\ntype = list\nitems = size\nunit = KiB\n"                                     \
    "[group pool]\n" group_keys "\n"                                                               \
    "[setting pool.title]\ntype = string\n"                                                        \
    "[setting pool.modes]\ntype = list\nitems = choice\nchoices = a, \"b #c\", $d\n"               \
    "[setting pool.tags]\ntype = map\ninherits = tags\n"                                           \
    "[setting pool.token]\ntype = string\nsecret = true\n"                                         \
    "[group user]\n[setting user.homes]\ntype = map\nitems = path\nseparators = :"

static const char *const SCHEMAS[] = {SCHEMA(""), SCHEMA("bare_sections = true\nopened_by = open")};

#define pick(choices, seed) ((choices)[next_random(seed) % (uint64_t)COUNT(choices)])

/* Makes a text of the pieces that mean something to one of the readers. */
static void draw_text(char *text, uint64_t *seed)
{
    static const char *const pieces[] = {
        "a",    "B",     "1",      " ",      "\t",          "\n",     "\r",   "\"",
        "'",    "\\",    "$",      "${",     "#",           " ;",     "=",    ":",
        ",",    "[",     "]",      ".",      "-",           "/",      "*",    "%",
        "{",    "é",     "\u00a0", "\u201c", "\ufeff",      "\x01",   "\x7f", "pool",
        "tags", ".tags", ".title", "open",   "config_file", "their_", "\\n",  "$schema"};
    for (uint64_t left = 1 + next_random(seed) % 4; left; left--)
        text = stpcpy(text, pick(pieces, seed));
}

static void set_at_random(uint64_t *seed)
{
    static const char *const modes[] = {"", "a", "\"b #c\" a", "$d"};
    static const char *const numbers[] = {"0", "1", "1500", "0.5"};
    char name[ROOM / 4];
    char key[ROOM / 4];
    char text[ROOM / 4];
    char paths[8][ROOM];
    draw_text(name, seed);
    draw_text(key, seed);
    draw_text(text, seed);
    /* In a path, an entry's key starts at the first bracket after a map's name. */
    const char *const owner = strstr(name, ".tags[") ? "plain" : name;
    snprintf(paths[0], ROOM, "pool[%s]", name);
    snprintf(paths[1], ROOM, "pool.%s.title", name);
    snprintf(paths[2], ROOM, "pool.%s.modes", name);
    snprintf(paths[3], ROOM, "pool.%s.tags[%s]", owner, key);
    snprintf(paths[4], ROOM, "user.%s.homes[%s]", name, key);
    snprintf(paths[5], ROOM, "tags[%s]", key);
    snprintf(paths[6], ROOM, "waits[%s]", key);
    snprintf(paths[7], ROOM, "sizes");
    const char *const texts[] = {"",   text, pick(modes, seed),   text,
                                 text, text, pick(numbers, seed), "1 3B 2G"};
    for (int i = 0; i < COUNT(texts); i++)
        if (next_random(seed) % 2)
            assert_ok(settings_set(registry, paths[i], texts[i]));
}

static void put_value(FILE *out, settings_id_t id)
{
    char *const text = settings_value_text(settings_current(registry), id);
    ck_assert_ptr_nonnull(text);
    fprintf(out, "%s <%s>\n", settings_name(registry, id), text);
    free(text);
}

static void put_instances(FILE *out, settings_id_t group)
{
    const settings_snapshot_t *const snapshot = settings_current(registry);
    for (size_t i = 0; i < settings_instance_count(snapshot, group); i++) {
        const char *const name = settings_instance_name(snapshot, group, i);
        fprintf(out, "<%s>\n", name);
        for (size_t j = 0; settings_member(registry, group, j) >= 0; j++)
            put_value(out, settings_find_in_instance(snapshot, settings_member(registry, group, j),
                                                     name));
    }
}

/* Release the result with free. */
static char *all_values(void)
{
    char *text;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    for (settings_id_t id = 0; id < settings_count(registry); id++)
        put_value(out, id);
    for (size_t i = 0; settings_group(registry, i) >= 0; i++)
        put_instances(out, settings_group(registry, i));
    fclose(out);
    return text;
}

/* Release the result with free. */
static char *written(settings_format_t format)
{
    char *text;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    assert_ok(settings_write(settings_current(registry), format, out));
    fclose(out);
    return text;
}

START_TEST(a_saved_file_gives_the_same_instances_and_entries)
{
    uint64_t seed = 20261229 + (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        use_schema(SCHEMAS[_i / 2]);
        for (int i = 0; i < 3; i++)
            set_at_random(&seed);
        char *const expected = all_values();
        char *const file =
            written(_i % 2 ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT);
        use_schema(SCHEMAS[_i / 2]);
        *said = '\0';
        ck_assert_msg(load_text(file) == SETTINGS_OK, "%.1000s%.2000s", said, file);
        char *const found = all_values();
        ck_assert_msg(strcmp(found, expected) == 0,
                      "%.1000s\nloaded as\n%.1000s\nand not as\n%.1000s", file, found, expected);
        free(found);
        free(file);
        free(expected);
    }
}
END_TEST

START_TEST(a_saved_file_has_only_what_users_gave)
{
    use_schema(SCHEMAS[0]);
    assert_ok(load_text("tags[all] = 2\n[pool a]\ntags[own] = 3\ntoken = hidden\n[pool \"b c\"]"));
    char *const text = written(SETTINGS_FORMAT_CONFIG_TEXT);
    assert_contains(text, "\ntags[all] = 2\n");
    assert_contains(text, "\n[pool a]\ntags[own] = 3\n\n[pool \"b c\"]\n");
    assert_lacks(text, "hidden");
    char *const json = written(SETTINGS_FORMAT_CONFIG_JSON);
    assert_lacks(json, "first");
    assert_lacks(json, "token");
    assert_contains(json, "\"b c\": {}");
    free(json);
    free(text);
}
END_TEST

static const char *const WITH_FOREIGN_KEYS[] = {
    "their_a = 1\ntags[k] = 1\npool.\"x y\".title = t\n[pool a]\ntitle = t\ntheir_b = "
    "2\n[waits]\ntheir_c = 3\n",
    "{\"their_a\": 1, \"tags\": {\"k\": 1}, \"pool.x y.title\": \"t\", \"pool\": {\"a\": "
    "{\"title\": \"t\", \"their_b\": 2}}, \"waits\": {\"their_c\": 3}}",
};

START_TEST(saving_over_a_file_keeps_its_foreign_keys_and_repeats_no_member)
{
    const settings_format_t format =
        _i % 2 ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT;
    const char *const schema = _i / 2 ? "unknown_keys = warn\n" SCHEMA("") : SCHEMA("");
    use_schema(schema);
    write_file("saved", WITH_FOREIGN_KEYS[_i % 2]);
    assert_ok(load_text("config_file = saved"));
    const settings_pair_t pairs[] = {
        {"pool.a.title", "u"}, {"pool.x y.title", "u"}, {"waits[their_c]", "4"}, {"tags[k]", "2"}};
    assert_ok(settings_set_many(registry, pairs, COUNT(pairs)));
    char *const expected = all_values();
    assert_ok(settings_write_file(settings_current(registry), format, "saved"));
    use_schema(schema);
    assert_ok(load_text("config_file = saved"));
    expect_said("");
    char *const found = all_values();
    char *const file = read_file("saved");
    ck_assert_str_eq(found, expected);
    assert_contains(file, "their_a");
    assert_contains(file, "their_b");
    free(file);
    free(found);
    free(expected);
}
END_TEST

START_TEST(a_foreign_key_stays_in_the_instance_that_a_key_opened)
{
    use_schema(SCHEMAS[1]);
    write_file("saved", "$N = b\n[user u]\nopen a\nopen $N\ntitle t\ntheir_a 1\n");
    assert_ok(load_text("config_file = saved"));
    for (int saves = 0; saves < 2; saves++) {
        assert_ok(
            settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_TEXT, "saved"));
        assert_ok(settings_reload(registry));
        expect_said("");
        expect_instances("pool", "a|b");
        char *const file = read_file("saved");
        assert_contains(file, "open $N\ntheir_a 1\n");
        free(file);
    }
}
END_TEST

START_TEST(foreign_keys_are_not_dropped_with_their_instance_or_their_format)
{
    const char *const before = "{\"pool\": {\"a\": {\"their_b\": 2}}}";
    use_schema(SCHEMA(""));
    write_file("saved", before);
    assert_ok(load_text(_i ? "config_file = saved" : ""));
    ck_assert_int_eq(settings_write_file(
                         settings_current(registry),
                         _i ? SETTINGS_FORMAT_CONFIG_TEXT : SETTINGS_FORMAT_CONFIG_JSON, "saved"),
                     SETTINGS_ERROR_FOREIGN_KEYS);
    char *const after = read_file("saved");
    ck_assert_str_eq(after, before);
    free(after);
}
END_TEST

START_TEST(an_explanation_has_the_origins_of_each_entry)
{
    use_schema(SCHEMAS[0]);
    assert_ok(load_text("tags[all] = 2\n[pool a]\ntags[own] = 3"));
    assert_ok(load_words("--pool.a.tags own=4"));
    char text[ROOM] = "";
    FILE *const out = fmemopen(text, sizeof text, "w");
    assert_ok(
        settings_explain(settings_current(registry), settings_find(registry, "pool.a.tags"), out));
    fclose(out);
    assert_contains(text, "pool.a.tags[first] = 1\n  From:     the default\n"
                          "pool.a.tags[all] = 2\n  From:     the file text:1\n"
                          "pool.a.tags[own] = 4\n  From:     the option --pool.a.tags\n"
                          "  Shadows:  3, from the file text:3\n");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_saved_file_gives_the_same_instances_and_entries, 0,
                        2 * COUNT(SCHEMAS));
    tcase_add_test(tests, a_saved_file_has_only_what_users_gave);
    tcase_add_loop_test(tests, saving_over_a_file_keeps_its_foreign_keys_and_repeats_no_member, 0,
                        4);
    tcase_add_loop_test(tests, foreign_keys_are_not_dropped_with_their_instance_or_their_format, 0,
                        2);
    tcase_add_test(tests, a_foreign_key_stays_in_the_instance_that_a_key_opened);
    tcase_add_test(tests, an_explanation_has_the_origins_of_each_entry);
}
