#include "harness.h"

#include <fnmatch.h>

enum { TEXT_SIZE = 1 << 16, MOST_WORDS = 32 };

settings_registry_t *registry;
char said[TEXT_SIZE];
char words_left[TEXT_SIZE];
const char *host_cores = "8";

static const char *title = "the test";
static const scenario_t *added_scenarios;

#define append(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

void count_cores(settings_call_t *call)
{
    settings_provide(call, "%s", host_cores);
}

void check_no_spaces(settings_call_t *call, const settings_value_t *value)
{
    if (strchr(value->as_string, ' '))
        settings_refuse(call, "<%s> has a space", value->as_string);
}

void note_diagnostic(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)data;
    static const char *const severities[] = {"note", "warning", "error"};
    append(said, "%s: %s: %s\n", diagnostic->place, severities[diagnostic->severity],
           diagnostic->text);
}

static void set_up(void)
{
    registry = sample_settings();
    settings_on_diagnostic(registry, note_diagnostic, NULL);
}

static void tear_down(void)
{
    settings_free(registry);
    registry = NULL;
}

void use_sample(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
}

char *schema_text(const char *text)
{
    char whole[TEXT_SIZE] = "[schema]\nname = t\n";
    while (*text) {
        const int length = (int)strcspn(text, "\n");
        const bool needs_help = !strncmp(text, "[setting", 8) || !strncmp(text, "[group", 6);
        append(whole, "%.*s\n%s", length, text, needs_help ? "help = .\n" : "");
        text += length + (text[length] == '\n');
    }
    char *const copy = strdup(whole);
    ck_assert_ptr_nonnull(copy);
    return copy;
}

void use_schema(const char *text)
{
    char *const whole = schema_text(text);
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "schema", whole, strlen(whole));
    free(whole);
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);
    ck_assert_msg(registry != NULL, "%s", said);
}

settings_status_t load_words(const char *words)
{
    char line[TEXT_SIZE] = "";
    append(line, "program%s%s", *words ? " " : "", words);
    char *argv[MOST_WORDS + 1] = {0};
    int argc = 0;
    for (char *rest = line; rest && argc < MOST_WORDS;)
        argv[argc++] = strsep(&rest, " ");
    const settings_status_t status = settings_load(registry, &argc, argv);
    ck_assert_ptr_null(argv[argc]);
    *words_left = '\0';
    for (int i = 1; i < argc; i++)
        append(words_left, "%s%s", i > 1 ? " " : "", argv[i]);
    return status;
}

settings_status_t load_text(const char *text)
{
    return settings_load_buffer(registry, "text", text, strlen(text));
}

char *repeated(const char *head, const char *unit, size_t count, const char *tail)
{
    char *const text = malloc(strlen(head) + strlen(unit) * count + strlen(tail) + 1);
    ck_assert_ptr_nonnull(text);
    char *end = stpcpy(text, head);
    for (const size_t length = strlen(unit); count; count--)
        end = mempcpy(end, unit, length);
    stpcpy(end, tail);
    return text;
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

void expect_said(const char *patterns)
{
    char whole[TEXT_SIZE] = "";
    append(whole, "%s%s", patterns, *patterns ? "\n" : "");
    ck_assert_msg(count_lines(whole) == count_lines(said) && !fnmatch(whole, said, FNM_NOESCAPE),
                  "%s said:\n%.2000sinstead of:\n%.1000s", title, said, whole);
    *said = '\0';
}

void expect_value(const char *name, const char *text)
{
    char *const found =
        settings_value_text(settings_current(registry), settings_find(registry, name));
    ck_assert_msg(found && strcmp(found, text) == 0, "%s: %s is <%.1000s>, not <%.1000s>", title,
                  name, found ? found : "unknown", text);
    free(found);
}

void expect_origins(const char *name, const char *origins)
{
    char found[TEXT_SIZE] = "";
    for (const settings_origin_t *origin =
             settings_origin_of(settings_current(registry), settings_find(registry, name));
         origin; origin = settings_origin_shadowed(origin)) {
        const char *const source = settings_origin_name(origin);
        append(found, "%s%s%s%s", *found ? " > " : "",
               settings_layer_name(settings_origin_layer(origin)), *source ? " " : "", source);
        if (settings_origin_line(origin))
            append(found, ":%u", (unsigned)settings_origin_line(origin));
    }
    ck_assert_msg(!fnmatch(origins, found, FNM_NOESCAPE), "%s: %s is from <%s>, not <%s>", title,
                  name, found, origins);
}

void expect_files(bool with_missing, const char *patterns)
{
    static const char *const states[] = {"read", "missing", "masked"};
    char found[TEXT_SIZE] = "";
    const settings_file_t *file;
    for (size_t i = 0; (file = settings_file_at(settings_current(registry), i)); i++) {
        ck_assert(*file->path == '/' && strstr(file->path, file->name));
        if (with_missing || file->state != SETTINGS_FILE_MISSING)
            append(found, "%s%s %s%s", *found ? "\n" : "", states[file->state], file->name,
                   file->is_folder ? "/" : "");
    }
    ck_assert_msg(count_lines(found) == count_lines(patterns) &&
                      !fnmatch(patterns, found, FNM_NOESCAPE),
                  "%s looked for:\n%.2000s\ninstead of:\n%.1500s", title, found, patterns);
}

void expect_instances(const char *group, const char *names)
{
    const settings_snapshot_t *const snapshot = settings_current(registry);
    const settings_id_t id = settings_find(registry, group);
    ck_assert_int_eq(settings_type(registry, id), SETTINGS_TYPE_GROUP);
    char found[TEXT_SIZE] = "";
    for (size_t i = 0; i < settings_instance_count(snapshot, id); i++)
        append(found, "%s%s", i ? "|" : "", settings_instance_name(snapshot, id, i));
    ck_assert_msg(strcmp(found, names) == 0, "%s: %s has <%.1000s>, not <%.1000s>", title, group,
                  found, names);
}

#define for_each_pair(pairs, call)                                                                 \
    for (int i = 0; i < COUNT(pairs) && (pairs)[i].key; i++)                                       \
    call((pairs)[i].key, (pairs)[i].text)

static void set_variable(const char *name, const char *text)
{
    ck_assert_int_eq(setenv(name, text, 1), 0);
}

START_TEST(scenario_holds)
{
    const scenario_t *const scenario = &added_scenarios[_i];
    title = scenario->title;
    if (scenario->schema)
        use_schema(scenario->schema);
    char words[TEXT_SIZE] = "";
    if (scenario->file) {
        write_file("a.ini", scenario->file);
        append(words, "--config a.ini%s", scenario->argv ? " " : "");
    }
    append(words, "%s", scenario->argv ? scenario->argv : "");
    for_each_pair(scenario->files, write_file);
    for_each_pair(scenario->env, set_variable);

    const settings_status_t status = load_words(words);
    const bool fails = strstr(said, ": error: ") != NULL;
    expect_said(scenario->says ? scenario->says : "");
    ck_assert_int_eq(status, fails ? SETTINGS_ERROR_INVALID : SETTINGS_OK);
    ck_assert(fails == (settings_current(registry) == settings_defaults(registry)));
    if (fails || scenario->left)
        ck_assert_str_eq(words_left, fails ? words : scenario->left);
    for_each_pair(scenario->values, expect_value);
    for_each_pair(scenario->origins, expect_origins);
    for_each_pair(scenario->instances, expect_instances);
}
END_TEST

void add_scenarios(TCase *tests, const scenario_t *scenarios, int count)
{
    added_scenarios = scenarios;
    tcase_add_loop_test(tests, scenario_holds, 0, count);
}
