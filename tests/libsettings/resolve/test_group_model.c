/* Holds groups and maps to a plain model of the layers, over seeded runs of loads and changes. */
#include "harness.h"

enum { STEPS = 500, TEXT_SIZE = 1024, MOST_FACTS = 64, BAD = 4, UNSET = -1 };
enum { INSTANCES = 4, MOST_INSTANCES = 3, KEYS = 3 };
/* A fact about this owner is about the plain setting, which the instances inherit. */
enum { PLAIN = INSTANCES, OWNERS };
enum { SYSTEM_FILE, USER_FILE, BUFFER, ENV, ARGV, API, SOURCES };
/* The slots from FIRST_KEY on are the entries of the map. */
enum { SECTION, NUMBER, FIRST_KEY, SLOTS = FIRST_KEY + KEYS };

static const char SCHEMA[] = "system_files = system.ini\nconfig_files = user.json\n"
                             "[setting n]\ntype = int\nmax = 3\n"
                             "[setting m]\ntype = map\nitems = int\nmax = 3\ndefault = y=0\n"
                             "[group g]\nmax = 3\n"
                             "[setting g.n]\ntype = int\nmax = 3\ninherits = n\n"
                             "[setting g.m]\ntype = map\nitems = int\nmax = 3\ninherits = m\n"
                             "[setting g.high]\ntype = bool\n"
                             "[rule high]\nwhen = g.n > n\nforce = g.high=yes";

typedef struct fact {
    int owner, slot, value;
} fact_t;

/* What one source says, in its order. No two facts have the same owner and slot. */
typedef struct source {
    fact_t facts[MOST_FACTS];
    int count;
} source_t;

/* Numbers in the order in which they were first added. */
typedef struct order {
    int items[OWNERS];
    int count;
} order_t;

typedef struct owner {
    int values[SLOTS];
    settings_layer_t layer; /* of the number */
    order_t keys;
} owner_t;

typedef struct model {
    source_t sources[SOURCES];
    owner_t owners[OWNERS];
    order_t instances;
} model_t;

static uint64_t seed;

#define append(text, ...) snprintf(strchr(text, '\0'), TEXT_SIZE - strlen(text), __VA_ARGS__)

static int below(int limit)
{
    return (int)(next_random(&seed) % (uint64_t)limit);
}

static char key_of(int slot)
{
    return (char)('x' + slot - FIRST_KEY);
}

static void put_fact(source_t *source, fact_t fact)
{
    int at = 0;
    while (at < source->count &&
           (source->facts[at].owner != fact.owner || source->facts[at].slot != fact.slot))
        at++;
    source->facts[at] = fact;
    source->count += at == source->count;
}

static void remove_facts(source_t *source, int owner, int first_slot, int last_slot)
{
    int kept = 0;
    for (int i = 0; i < source->count; i++) {
        const fact_t fact = source->facts[i];
        if (fact.owner != owner || fact.slot < first_slot || fact.slot > last_slot)
            source->facts[kept++] = fact;
    }
    source->count = kept;
}

static fact_t draw_fact(int first_slot, int last_slot)
{
    /* The last instance is rare, so that there are seldom too many. */
    const int owner = below(12) ? (int[]){0, 1, 2, PLAIN}[below(4)] : INSTANCES - 1;
    first_slot += owner == PLAIN && first_slot == SECTION;
    return (fact_t){.owner = owner,
                    .slot = first_slot + below(last_slot + 1 - first_slot),
                    .value = below(60) ? below(BAD) : BAD};
}

static source_t draw_source(int first_slot, int last_slot)
{
    source_t source = {.count = 0};
    for (int left = below(4); left; left--)
        put_fact(&source, draw_fact(first_slot, last_slot));
    return source;
}

static void append_path(char *text, fact_t fact)
{
    if (fact.owner != PLAIN)
        append(text, fact.slot == SECTION ? "g[%c]" : "g.%c.", 'a' + fact.owner);
    if (fact.slot != SECTION)
        append(text, fact.slot == NUMBER ? "n" : "m[%c]", key_of(fact.slot));
}

static void append_lines(char *text, const source_t *source)
{
    for (const fact_t *fact = source->facts; fact < source->facts + source->count; fact++) {
        if (fact->slot == SECTION) {
            append(text, "[g %c]\n", 'a' + fact->owner);
            continue;
        }
        append(text, "[t]\n");
        append_path(text, *fact);
        append(text, " = %d\n", fact->value);
    }
}

static void append_each(char *text, const source_t *source, const char *lead, const char *middle,
                        char end)
{
    for (const fact_t *fact = source->facts; fact < source->facts + source->count; fact++) {
        append(text, "%s", lead);
        append_path(text, *fact);
        append(text, "%s%d%c", middle, fact->value, end);
    }
}

static void set_variables(const source_t *source)
{
    char names[OWNERS][sizeof "T_G__A__N"];
    for (int owner = 0; owner < OWNERS; owner++) {
        snprintf(names[owner], sizeof *names, owner == PLAIN ? "T_N" : "T_G__%c__N", 'A' + owner);
        unsetenv(names[owner]);
    }
    for (const fact_t *fact = source->facts; fact < source->facts + source->count; fact++)
        setenv(names[fact->owner], (char[]){(char)('0' + fact->value), '\0'}, 1);
}

static void change_the_host(source_t *sources)
{
    char text[TEXT_SIZE] = "";
    sources[SYSTEM_FILE] = draw_source(SECTION, SLOTS - 1);
    append_lines(text, &sources[SYSTEM_FILE]);
    write_file("system.ini", text);
    char json[TEXT_SIZE] = "{";
    sources[USER_FILE] = draw_source(NUMBER, SLOTS - 1);
    append_each(json, &sources[USER_FILE], "\"", "\": ", ',');
    append(json, "\"$schema\": 1}");
    write_file("user.json", json);
    sources[ENV] = draw_source(NUMBER, NUMBER);
    set_variables(&sources[ENV]);
}

static settings_status_t use_the_api(source_t *source)
{
    const fact_t fact = draw_fact(SECTION, SLOTS - 1);
    char path[TEXT_SIZE] = "";
    append_path(path, fact);
    if (below(5) < 2) {
        put_fact(source, fact);
        return settings_set(registry, path,
                            fact.slot == SECTION ? "" : (char[]){(char)('0' + fact.value), '\0'});
    }
    const bool is_whole_map = fact.slot >= FIRST_KEY && below(2);
    if (is_whole_map)
        *strchr(path, '[') = '\0';
    remove_facts(source, fact.owner, is_whole_map ? FIRST_KEY : fact.slot,
                 is_whole_map || fact.slot == SECTION ? SLOTS : fact.slot);
    return settings_unset(registry, path);
}

/* Does the same to the registry and to the model's sources. */
static settings_status_t act(source_t *sources)
{
    char text[TEXT_SIZE] = "";
    switch (below(6)) {
    case 0:
        change_the_host(sources);
        return settings_reload(registry);
    case 1:
        change_the_host(sources);
        sources[ARGV] = draw_source(NUMBER, SLOTS - 1);
        append_each(text, &sources[ARGV], "--", "=", ' ');
        return load_words(text);
    case 2:
        sources[BUFFER] = draw_source(SECTION, SLOTS - 1);
        append_lines(text, &sources[BUFFER]);
        return load_text(text);
    default:
        return use_the_api(&sources[API]);
    }
}

static bool has(const order_t *order, int item)
{
    for (int i = 0; i < order->count; i++)
        if (order->items[i] == item)
            return true;
    return false;
}

static void add_once(order_t *order, int item)
{
    if (!has(order, item))
        order->items[order->count++] = item;
}

/* Returns whether the values are valid. */
static bool apply_facts(model_t *model, int owner)
{
    static const settings_layer_t layers[SOURCES] = {SETTINGS_LAYER_FILE, SETTINGS_LAYER_FILE,
                                                     SETTINGS_LAYER_FILE, SETTINGS_LAYER_ENV,
                                                     SETTINGS_LAYER_ARGV, SETTINGS_LAYER_API};
    owner_t *const own = &model->owners[owner];
    for (int s = 0; s < SOURCES; s++) {
        for (int i = 0; i < model->sources[s].count; i++) {
            const fact_t fact = model->sources[s].facts[i];
            if (fact.owner != owner || fact.slot == SECTION)
                continue;
            if (fact.value == BAD)
                return false;
            own->values[fact.slot] = fact.value;
            if (fact.slot == NUMBER)
                own->layer = layers[s];
            else
                add_once(&own->keys, fact.slot);
        }
    }
    return true;
}

/* Returns whether the sources are valid. */
static bool resolve(model_t *model)
{
    model->instances.count = 0;
    for (int s = 0; s < SOURCES; s++)
        for (int i = 0; i < model->sources[s].count; i++)
            if (model->sources[s].facts[i].owner != PLAIN)
                add_once(&model->instances, model->sources[s].facts[i].owner);
    model->owners[PLAIN] =
        (owner_t){.layer = SETTINGS_LAYER_DEFAULT, .keys = {.items = {FIRST_KEY + 1}, .count = 1}};
    bool valid = apply_facts(model, PLAIN) && model->instances.count <= MOST_INSTANCES;
    for (int owner = 0; owner < INSTANCES; owner++) {
        model->owners[owner] = model->owners[PLAIN];
        model->owners[owner].layer = SETTINGS_LAYER_FALLBACK;
        valid &= apply_facts(model, owner);
    }
    return valid;
}

static void append_map(char *text, const owner_t *owner)
{
    for (int i = 0; i < owner->keys.count; i++)
        append(text, "%s%c=%d", i ? "," : "", key_of(owner->keys.items[i]),
               owner->values[owner->keys.items[i]]);
}

static bool is_high(const model_t *model, int owner)
{
    return model->owners[owner].values[NUMBER] > model->owners[PLAIN].values[NUMBER];
}

static void expect_owner(const model_t *model, int owner)
{
    const owner_t *const own = &model->owners[owner];
    char path[TEXT_SIZE] = "";
    append_path(path, (fact_t){.owner = owner, .slot = NUMBER});
    expect_value(path, (char[]){(char)('0' + own->values[NUMBER]), '\0'});
    ck_assert_int_eq(settings_origin_layer(settings_origin_of(settings_current(registry),
                                                              settings_find(registry, path))),
                     own->layer);
    char *const name = strchr(path, 'n');
    char map[TEXT_SIZE] = "";
    append_map(map, own);
    *name = 'm';
    expect_value(path, map);
    stpcpy(name, "high");
    if (owner != PLAIN)
        expect_value(path, is_high(model, owner) ? "true" : "false");
}

static void expect_model(const model_t *model)
{
    char names[TEXT_SIZE] = "";
    for (int i = 0; i < model->instances.count; i++)
        append(names, "%s%c", i ? "|" : "", 'a' + model->instances.items[i]);
    expect_instances("g", names);
    expect_owner(model, PLAIN);
    for (int i = 0; i < model->instances.count; i++)
        expect_owner(model, model->instances.items[i]);
}

/* Returns a settings_instance_event_t, or UNSET if the instance stays as it was. */
static int event_between(const model_t *before, const model_t *after, int owner)
{
    const bool was_there = has(&before->instances, owner);
    if (was_there != has(&after->instances, owner))
        return was_there ? SETTINGS_INSTANCE_REMOVED : SETTINGS_INSTANCE_ADDED;
    char old_map[TEXT_SIZE] = "";
    char new_map[TEXT_SIZE] = "";
    append_map(old_map, &before->owners[owner]);
    append_map(new_map, &after->owners[owner]);
    const bool differs =
        strcmp(old_map, new_map) != 0 || is_high(before, owner) != is_high(after, owner) ||
        before->owners[owner].values[NUMBER] != after->owners[owner].values[NUMBER];
    return was_there && differs ? SETTINGS_INSTANCE_CHANGED : UNSET;
}

static void expect_events(const settings_snapshot_t *replaced, const model_t *before,
                          const model_t *after)
{
    int events[INSTANCES];
    memset(events, UNSET, sizeof events);
    for (settings_instance_change_t change = {0}; settings_next_instance_change(
             replaced, settings_current(registry), settings_group(registry, 0), &change);)
        events[*change.name - 'a'] = (int)change.event;
    for (int owner = 0; owner < INSTANCES; owner++)
        ck_assert_int_eq(events[owner], event_between(before, after, owner));
}

START_TEST(groups_and_maps_agree_with_the_model)
{
    seed = (uint64_t)_i;
    use_schema(SCHEMA);
    assert_ok(settings_reload(registry));
    model_t model = {.instances.count = 0};
    resolve(&model);
    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        model_t next = model;
        *said = '\0';
        const settings_snapshot_t *const replaced = settings_current(registry);
        const settings_status_t status = act(next.sources);
        const bool valid = resolve(&next);
        ck_assert_msg(status == (valid ? SETTINGS_OK : SETTINGS_ERROR_INVALID), "step %d: %.2000s",
                      step, said);
        expect_events(replaced, &model, valid ? &next : &model);
        model = valid ? next : model;
        failures += !valid;
        settings_collect(registry);
        expect_model(&model);
    }
    ck_assert(failures > 0 && failures < STEPS / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, groups_and_maps_agree_with_the_model, 1, 6);
}
