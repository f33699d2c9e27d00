/* Seeded edits of generated files. Each must succeed, give its setting the new value, leave every
 * other value alone, and keep each line that is not the setting's. */
#include "harness.h"

#include <stdarg.h>

static const char SETTINGS[] =
    "old_env_prefixes = OLD_\njson_roots = run\n"
    "[setting threads]\ntype = int\naliases = nthreads\ncategories = speed\n"
    "[setting name]\ntype = string\n[setting cache_name]\ntype = string\n"
    "[setting verbose]\ntype = bool\n[setting cache_size]\ntype = size\n"
    "[setting wait]\ntype = duration\naliases = wait_ms:ms\n"
    "[setting tags]\ntype = list\n[setting more]\ntype = list\nappend = true\n"
    "[setting labels]\ntype = map\n[group pool]\n[setting pool.size]\ntype = int\n"
    "[setting pool.user]\ntype = string\n[setting pool.env]\ntype = map\n";

static const char *const SYNTAXES[] = {"", "syntax = spaced_keys, joined_words\n",
                                       "syntax = no_variables, no_inline_comments\n",
                                       "syntax = backslash_lines\n", "syntax = indented_lines\n"};
enum { JSON = COUNT(SYNTAXES), ROUNDS = 120, EDITS = 4, MAX_LINES = 14 };

typedef enum kind { NUMBER, TEXT, BOOL, LIST } kind_t;

typedef struct subject {
    const char *path, *setting;
    kind_t kind;
    const char *keys[4];    /* outside any section */
    const char *section[2]; /* a section, and the key in it */
} subject_t;

static const subject_t SUBJECTS[] = {
    {"threads",
     "threads",
     NUMBER,
     {"threads", "T_THREADS", "nthreads", "OLD_THREADS"},
     {"speed", "threads"}},
    {"name", "name", TEXT, {"name", "NAME", "T_NAME"}, {"t", "name"}},
    {"cache_name", "cache_name", TEXT, {"cache_name", "cache.name"}, {"cache", "name"}},
    {"verbose", "verbose", BOOL, {"verbose"}, {"t", "verbose"}},
    {"cache_size", "cache_size", NUMBER, {"cache_size", "cache-size"}, {"cache", "size"}},
    {"wait", "wait", NUMBER, {"wait", "wait_ms"}, {"t", "wait"}},
    {"tags", "tags", LIST, {"tags"}, {"t", "tags"}},
    {"more", "more", LIST, {"more", "T_MORE"}, {"t", "more"}},
    {"labels[a]", "labels", TEXT, {"labels[a]"}, {"labels", "a"}},
    {"labels[b c]", "labels", TEXT, {"labels[b c]"}, {"t", "labels[b c]"}},
    {"pool.a.size", "pool.a.size", NUMBER, {"pool.a.size"}, {"pool a", "size"}},
    {"pool.a.user", "pool.a.user", TEXT, {"pool.a.user"}, {"pool a", "user"}},
    {"pool.b.size", "pool.b.size", NUMBER, {"pool.b.size"}, {"pool b", "size"}},
    {"pool.b.env[K]", "pool.b.env", TEXT, {"pool.b.env[K]"}, {"pool b", "env[K]"}},
};

static uint64_t seed;
static char text[8192];
/* The lines of the generated text, each with its subject, or NULL. */
static struct {
    size_t start, end;
    const subject_t *subject;
} lines[4 * MAX_LINES];
static size_t line_count;

static size_t below(size_t bound)
{
    return next_random(&seed) % bound;
}

#define PICK(...)                                                                                  \
    ((const char *[]){__VA_ARGS__}[below(sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))])

static void add(const subject_t *subject, const char *format, ...) SETTINGS_PRINTF(2, 3);
static void add(const subject_t *subject, const char *format, ...)
{
    const size_t start = strlen(text);
    va_list args;
    va_start(args, format);
    vsnprintf(text + start, sizeof text - start, format, args);
    va_end(args);
    lines[line_count].start = start;
    lines[line_count].end = strlen(text);
    lines[line_count++].subject = subject;
}

static const char *any_key(const subject_t *subject)
{
    const char *const key = subject->keys[below(COUNT(subject->keys))];
    return key ? key : subject->keys[0];
}

static const char *old_value(kind_t kind, int syntax)
{
    const char *const long_list = syntax == 3 ? "p, \\\n q" : syntax == 4 ? "p\n        q" : "p;q";
    return kind == NUMBER ? PICK("1", "2", "'3'", syntax == 2 ? "4" : "$n")
           : kind == BOOL ? PICK("on", "no", "\"true\"")
           : kind == LIST ? PICK("p", "p, q", "\"p q\" r", long_list)
                          : PICK("x", "x y", "'x # y'", "\"x\\ty\"", "$env:HOME", "");
}

static void add_entry(const subject_t *subject, const char *key, int syntax, const char *end)
{
    const char *const sign = subject->kind == LIST && !below(4) ? " += " : PICK(" = ", "=", "\t= ");
    const char *const indent = syntax == 4 ? "" : PICK("", "", "  ");
    const char *const value = old_value(subject->kind, syntax);
    const bool has_comment = syntax != 2 && *value && !strchr(value, '\n') && !below(3);
    add(subject, "%s%s%s%s%s%s", indent, key, sign, value, has_comment ? " # note" : "", end);
}

static void generate_text(int syntax)
{
    const char *const usual_end = PICK("\n", "\n", "\r\n");
    bool is_in_section = false;
    add(NULL, "%s", PICK("", "", "\xef\xbb\xbf"));
    add(NULL, "%s%s", syntax == 2 ? "#" : "$n = 5", usual_end);
    for (size_t count = below(MAX_LINES); count; count--) {
        const subject_t *const subject = &SUBJECTS[below(COUNT(SUBJECTS))];
        const char *const end = count == 1 && !below(3) ? "" : below(8) ? usual_end : "\n";
        const size_t choice = below(10);
        if (choice < 2) {
            add(NULL, "%s%s", PICK("", "# Note.", "; threads = 9", "# name = x", "#size 1"), end);
        } else if (choice == 2 && !is_in_section) {
            add(NULL, "config_file = inc%s", end);
        } else if (choice < 8 && !is_in_section) {
            add_entry(subject, any_key(subject), syntax, end);
        } else {
            add(NULL, "[%s]%s", subject->section[0], usual_end);
            add_entry(subject, subject->section[1], syntax, end);
            is_in_section = true;
        }
    }
}

static void generate_json(void)
{
    const char *const gap = PICK("", " ", "\n  ", "\r\n\t");
    const char *comma = "";
    add(NULL, "{");
    for (int i = 0; i < COUNT(SUBJECTS); i++) {
        const subject_t *const subject = &SUBJECTS[i];
        if (below(3))
            continue;
        const char *const value = subject->kind == NUMBER ? PICK("1", "\"2\"")
                                  : subject->kind == BOOL ? PICK("true", "\"no\"")
                                  : subject->kind == LIST ? PICK("[]", "[ \"p\",\"q\" ]", "\"p q\"")
                                                          : PICK("\"x\"", "\"\\u00e9 }\"");
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", comma, gap);
        add(subject, "\"%s\"%s%s", any_key(subject), PICK(":", ": ", " : "), value);
        comma = ",";
    }
    if (*comma && !below(4)) {
        snprintf(text + strlen(text), sizeof text - strlen(text), ",");
        add(NULL, "\"config_file\": \"inc\"");
    }
    snprintf(text + strlen(text), sizeof text - strlen(text), "%s", PICK("", "\n"));
    add(NULL, "}%s", PICK("", "\n"));
}

static const char *new_value(kind_t kind)
{
    return kind == NUMBER ? PICK("1", "7", "010")
           : kind == BOOL ? PICK("true", "off")
           : kind == LIST ? PICK("", "s", "s, t", "\"s t\",u", "'#s' $t", "s\\")
                          : PICK("", "z", " z ", "z # w", "; z", "$z", "${z", "z\nw", "z\r", "\"z",
                                 "'z'", "z\\", "a=b", "[z]", "\xc3\xa9", "z,w", "%tag%");
}

/* Returns the subject's value as text, with a sign of whether anyone has set it. */
static char *value_of(const subject_t *subject)
{
    const settings_snapshot_t *const snapshot = settings_current(registry);
    const settings_id_t id = settings_find(registry, subject->setting);
    const char *const bracket = strchr(subject->path, '[');
    if (id < 0 || !settings_is_set(snapshot, id))
        return strdup("(none)");
    if (!bracket)
        return settings_value_text(snapshot, id);
    char key[8];
    snprintf(key, sizeof key, "%.*s", (int)strlen(bracket) - 2, bracket + 1);
    settings_value_t map;
    settings_value_of(snapshot, id, &map);
    const settings_entry_t *const entry = settings_map_find(map.as_map, key);
    return strdup(entry ? entry->value.as_string : "(none)");
}

static void load_file(const char *path)
{
    *said = '\0';
    setenv("T_CONFIG_FILE", path, 1);
    ck_assert_msg(settings_reload(registry) == SETTINGS_OK, "%.1500s\n%.1500s", said, text);
    unsetenv("T_CONFIG_FILE");
}

static void expect_other_lines(const char *after, const bool *is_edited)
{
    const char *rest = after;
    for (size_t i = 0; i < line_count; i++) {
        if (lines[i].subject && is_edited[lines[i].subject - SUBJECTS])
            continue;
        const size_t length = lines[i].end - lines[i].start;
        rest = memmem(rest, strlen(rest), text + lines[i].start, length);
        ck_assert_msg(rest, "part %zu is lost from\n%.1500s\nin\n%.1500s", i, text, after);
        rest += length;
    }
}

static void edit_and_check(bool *is_edited)
{
    const subject_t *const subject = &SUBJECTS[below(COUNT(SUBJECTS))];
    const settings_pair_t pair = {subject->path, below(4) ? new_value(subject->kind) : NULL};
    char *expected[COUNT(SUBJECTS)];
    load_file("f");
    for (int i = 0; i < COUNT(SUBJECTS); i++)
        expected[i] = value_of(&SUBJECTS[i]);
    char *const before = read_file("f");
    *said = '\0';
    ck_assert_msg(settings_edit_file(registry, "f", &pair, 1) == SETTINGS_OK,
                  "%s = %s: %.1000s\n%.1500s", pair.key, pair.text, said, before);
    char *const after = read_file("f");

    /* An unset leaves what the included file gives, if there is one. */
    load_file(!pair.text && strstr(before, "config_file") ? "inc" : "");
    if (pair.text)
        assert_ok(settings_set(registry, pair.key, pair.text));
    free(expected[subject - SUBJECTS]);
    expected[subject - SUBJECTS] = value_of(subject);
    if (pair.text)
        assert_ok(settings_unset(registry, pair.key));
    const bool may_repeat = !pair.text && subject->kind == LIST && strstr(before, "config_file");

    load_file("f");
    for (int i = 0; i < COUNT(SUBJECTS); i++) {
        char *const found = value_of(&SUBJECTS[i]);
        ck_assert_msg(strcmp(found, expected[i]) == 0 || (may_repeat && subject == &SUBJECTS[i]),
                      "after %s = %s, %s is %s and not %s:\n%.1500s\n---\n%.1500s", pair.key,
                      pair.text, SUBJECTS[i].path, found, expected[i], before, after);
        free(found);
        free(expected[i]);
    }
    is_edited[subject - SUBJECTS] = true;
    expect_other_lines(after, is_edited);
    free(before);
    free(after);
}

START_TEST(an_edit_changes_its_setting_and_nothing_else)
{
    const char *const chosen = getenv("TEST_SEED");
    char schema[sizeof SETTINGS + 64];
    seed = (chosen ? strtoul(chosen, NULL, 10) : 1) * 100 + (uint64_t)_i;
    snprintf(schema, sizeof schema, "%s%s", _i == JSON ? "" : SYNTAXES[_i], SETTINGS);
    for (int round = 0; round < ROUNDS; round++) {
        use_schema(schema);
        *text = '\0';
        line_count = 0;
        if (_i == JSON)
            generate_json();
        else
            generate_text(_i);
        write_file("f", text);
        write_file("inc", PICK("threads = 6\nmore = i\nlabels[a] = i\n", "tags += i\nname = i\n",
                               "[pool a]\nsize = 6\n[cache]\nsize = 6\n", "{\"wait\": 6}"));
        bool is_edited[COUNT(SUBJECTS)] = {false};
        for (int i = 0; i < EDITS; i++)
            edit_and_check(is_edited);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, an_edit_changes_its_setting_and_nothing_else, 0, JSON + 1);
}
