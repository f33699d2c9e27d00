/* Holds the resolver to a plain model of the layers, over seeded runs of loads and changes. */
#include "harness.h"

enum { STEPS = 400, UNSET = -1, BAD = 4, TEXT_SIZE = 200 };
enum { A, B, C, NAMES };
enum { SYSTEM_FILE, USER_FILE, BUFFER, ENV, ARGV, API, SOURCES };

static const char SCHEMA[] =
    "system_files = system.ini\nconfig_files = user.json\n"
    "[setting a]\ntype = int\nmax = 3\naliases = old_a\n"
    "[setting b]\ntype = int\nmax = 3\naliases = old_b\ndefault = 1\n"
    "[setting c]\ntype = int\nmax = 3\naliases = old_c\nfallback = b if == 0\n"
    "[rule prefers]\nwhen = a == 1\nprefer = b=2\n"
    "[rule forces]\nwhen = c == 2\nforce = a=0\n"
    "[rule refuses]\nwhen = a == 3 && b == 3\nerror = both are 3";

/* What one source says of each setting, under its name and under its alias. */
typedef struct source {
    int current[NAMES];
    int alias[NAMES];
} source_t;

typedef struct model {
    source_t sources[SOURCES];
    int values[NAMES];
    settings_layer_t layers[NAMES];
} model_t;

static uint64_t seed;

static int draw(void)
{
    const int number = (int)(next_random(&seed) % 200);
    return number == 0 ? BAD : number < 40 ? number % 4 : UNSET;
}

static source_t draw_source(void)
{
    source_t source;
    for (int n = 0; n < NAMES; n++) {
        source.current[n] = draw();
        source.alias[n] = draw();
    }
    return source;
}

/* `form` has a ? for the name and a # for the value. */
static void spell(const source_t *source, const char *form, char *text)
{
    const int alias_first = (int)(next_random(&seed) % 2);
    for (int i = 0; i < 2 * NAMES; i++) {
        const int n = i / 2;
        const bool alias = i % 2 != alias_first;
        const int value = alias ? source->alias[n] : source->current[n];
        for (const char *at = form; *at && value != UNSET; at++) {
            text = stpcpy(text, *at == '?' && alias ? "old_" : "");
            *text++ = (char)(*at == '?' ? 'a' + n : *at == '#' ? '0' + value : *at);
        }
    }
    *text = '\0';
}

static void export_variable(const char *prefix, int n, int value)
{
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "%s%c", prefix, 'A' + n);
    setenv(name, value == UNSET ? "" : (char[]){(char)('0' + value), '\0'}, 1);
}

static void change_the_host(source_t *sources)
{
    char text[TEXT_SIZE] = "{";
    sources[USER_FILE] = draw_source();
    spell(&sources[USER_FILE], "\"?\": #,", text + 1);
    stpcpy(strchr(text, '\0'), "\"$schema\": 1}");
    write_file("user.json", text);
    sources[SYSTEM_FILE] = draw_source();
    spell(&sources[SYSTEM_FILE], "? = #\n", text);
    write_file("system.ini", text);
    sources[ENV] = draw_source();
    for (int n = 0; n < NAMES; n++) {
        export_variable("T_", n, sources[ENV].current[n]);
        export_variable("T_OLD_", n, sources[ENV].alias[n]);
    }
}

/* Does the same to the registry and to the model's sources. */
static settings_status_t act(source_t *sources)
{
    char text[TEXT_SIZE];
    const uint64_t action = next_random(&seed) % 4;
    if (action == 0) {
        change_the_host(sources);
        return settings_reload(registry);
    }
    if (action == 1) {
        change_the_host(sources);
        sources[ARGV] = draw_source();
        spell(&sources[ARGV], "--?=# ", text);
        return load_words(text);
    }
    if (action == 2) {
        sources[BUFFER] = draw_source();
        spell(&sources[BUFFER], "? #\n", text);
        return load_text(text);
    }
    const int n = (int)(next_random(&seed) % NAMES);
    const int value = sources[API].current[n] = draw();
    const char name[] = {(char)('a' + n), '\0'};
    return value == UNSET ? settings_unset(registry, name)
                          : settings_set(registry, name, (char[]){(char)('0' + value), '\0'});
}

static void give(model_t *model, int n, int value, settings_layer_t layer)
{
    if (value != UNSET) {
        model->values[n] = value;
        model->layers[n] = layer;
    }
}

/* Returns whether the sources are valid. */
static bool resolve(model_t *model)
{
    static const settings_layer_t layers[SOURCES] = {SETTINGS_LAYER_FILE, SETTINGS_LAYER_FILE,
                                                     SETTINGS_LAYER_FILE, SETTINGS_LAYER_ENV,
                                                     SETTINGS_LAYER_ARGV, SETTINGS_LAYER_API};
    const int *const values = model->values;
    for (int n = 0; n < NAMES; n++) {
        give(model, n, n == B, SETTINGS_LAYER_DEFAULT);
        for (int s = 0; s < SOURCES; s++) {
            const source_t *const source = &model->sources[s];
            if (source->alias[n] == BAD || source->current[n] == BAD)
                return false;
            give(model, n, source->alias[n], layers[s]);
            give(model, n, source->current[n], layers[s]);
        }
    }
    if (values[A] == 1 && model->layers[B] == SETTINGS_LAYER_DEFAULT)
        give(model, B, 2, SETTINGS_LAYER_RULE);
    if ((values[C] ? values[C] : values[B]) == 2)
        give(model, A, 0, SETTINGS_LAYER_RULE);
    if (values[C] == 0)
        give(model, C, values[B], SETTINGS_LAYER_FALLBACK);
    return values[A] != 3 || values[B] != 3;
}

static bool agrees_with(const model_t *model)
{
    const settings_snapshot_t *const snapshot = settings_current(registry);
    settings_value_t value;
    for (int n = 0; n < NAMES; n++)
        if (settings_value_of(snapshot, n, &value) || value.as_int != model->values[n] ||
            settings_origin_layer(settings_origin_of(snapshot, n)) != model->layers[n])
            return false;
    return true;
}

START_TEST(the_resolver_agrees_with_the_model)
{
    seed = (uint64_t)_i;
    use_schema(SCHEMA);
    assert_ok(settings_reload(registry));
    model_t model;
    memset(model.sources, UNSET, sizeof model.sources);
    resolve(&model);
    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        model_t next = model;
        *said = '\0';
        const settings_status_t status = act(next.sources);
        const bool valid = resolve(&next);
        model = valid ? next : model;
        failures += !valid;
        settings_collect(registry);
        ck_assert_msg(status == (valid ? SETTINGS_OK : SETTINGS_ERROR_INVALID) &&
                          agrees_with(&model),
                      "step %d: %.2000s", step, said);
    }
    ck_assert(failures > 0 && failures < STEPS / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, the_resolver_agrees_with_the_model, 1, 6);
}
