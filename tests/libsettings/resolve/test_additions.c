/* `KEY += items` adds to what the lines and the layers below it gave. */
#include "harness.h"

#include <stdio.h>

static const char SCHEMA[] =
    "system_files = 0\nconfig_files = 1\npolicy_files = 4\n"
    "[setting tags]\ntype = list\ndefault = d\n"
    "[setting sums]\ntype = list\ndefault = d\nappend = true\n"
    "[setting ports]\ntype = list\nitems = uint\n[setting labels]\ntype = map\n"
    "[setting kept]\ntype = list\nfixed = true\ndefault = d\n[setting n]\ntype = int\n"
    "[group pool]\n[setting pool.ports]\ntype = list\nitems = uint\nmax = 9\ninherits = ports\n"
    "[rule r]\nwhen = n\nprefer = tags=preferred";

static const scenario_t SCENARIOS[] = {
    {"to the default", SCHEMA, .file = "tags += a\ntags+=b, c\ntags +=\nports += 1\nn = 1",
     .values = {{"tags", "d,a,b,c"}, {"ports", "1"}}},
    {"across includes", SCHEMA, .file = "tags = a\nconfig_file = b\ntags += c",
     .files = {{"b", "tags += b"}}, .values = {{"tags", "a,b,c"}},
     .origins = {{"tags", "file a.ini:3 > file b:1 > file a.ini:1 > default"}}},
    {"a later line replaces it", SCHEMA, .file = "tags += a\ntags = b", .values = {{"tags", "b"}},
     .says = "a.ini:2: warning: tags was already set on line 1*"},
    {"a list whose repeats add up", SCHEMA, .file = "sums += b\nsums = c\nsums +=",
     .files = {{"0", "sums = a"}}, .values = {{"sums", "a,b,c"}}},
    {"such a list may start afresh", SCHEMA, .file = "sums += a\nsums =\nsums += b",
     .values = {{"sums", "b"}}},
    {"members add to what they inherit", SCHEMA,
     .file = "pool.\"a b\".ports+=3\nports += 1\n[pool c]\nports += 2",
     .values = {{"pool.a b.ports", "1,3"}, {"pool.c.ports", "1,2"}, {"ports", "1"}}},
    {"what a member inherits has its limits", SCHEMA, .file = "ports = 10\n[pool c]\nports += 2",
     .says = "*error: pool.c.ports*"},
    {"a map's entries merge anyway", SCHEMA, .file = "labels = a=1\nlabels += b=2",
     .values = {{"labels", "a=1,b=2"}}},
    {"a number takes none", SCHEMA, .file = "n += 1",
     .says = "a.ini:1: error: n: \"+= 1\" is not*"},
};

START_TEST(a_fixed_list_keeps_its_sum)
{
    use_schema(SCHEMA);
    write_file("0", "kept += a\n");
    write_file("1", "kept += b\n");
    assert_ok(load_words(""));
    write_file("0", "kept += c\n");
    assert_ok(settings_reload(registry));
    expect_said("1:1: warning: kept is fixed*");
    assert_ok(settings_set(registry, "n", "1"));
    expect_value("kept", "d,a,b");
}
END_TEST

START_TEST(many_additions_take_little_memory)
{
    use_schema(SCHEMA);
    char *const text = repeated("", "tags += a\n", 200000, "");
    assert_ok(load_text(text));
    settings_list_t tags;
    assert_ok(settings_get_list(registry, "tags", &tags));
    ck_assert_uint_eq(tags.count, 200001);
    free(text);
}
END_TEST

enum { SYSTEM, USER, BUFFER, API, POLICY, LAYERS, ROOM = 200 };

/* What one layer does to the list. */
typedef struct layer {
    bool replaces;
    char items[ROOM]; /* each with a comma before it */
} layer_t;

static layer_t change_layer(int which, uint64_t *seed)
{
    layer_t layer = {.replaces = false};
    char text[ROOM] = "# Lines.\n";
    for (uint64_t left = next_random(seed) % (which == API ? 2 : 4); left; left--) {
        const bool replaces = which == API || next_random(seed) % 4 == 0;
        const unsigned item = (unsigned)(next_random(seed) % 1000);
        const size_t kept = replaces ? 0 : strlen(layer.items);
        layer.replaces |= replaces;
        snprintf(layer.items + kept, ROOM - kept, ",%u", item);
        snprintf(text + strlen(text), ROOM - strlen(text), "tags %s %u\n",
                 replaces ? "=" : "+=", item);
    }
    if (which == API) {
        const settings_pair_t pair = {.key = "tags", .text = layer.replaces ? layer.items : NULL};
        assert_ok(settings_set_many(registry, &pair, 1));
    } else if (which == BUFFER) {
        assert_ok(load_text(text));
    } else {
        write_file((char[]){(char)('0' + which), '\0'}, text);
        assert_ok(settings_reload(registry));
    }
    return layer;
}

START_TEST(any_run_of_changes_gives_the_sum_of_the_layers)
{
    uint64_t seed = 20270102;
    layer_t layers[LAYERS] = {{.replaces = false}};
    use_schema(SCHEMA);
    for (int round = 0; round < 1000; round++) {
        const int which = (int)(next_random(&seed) % LAYERS);
        layers[which] = change_layer(which, &seed);
        char sum[LAYERS * ROOM] = ",d";
        for (int i = 0; i < LAYERS; i++) {
            const size_t kept = layers[i].replaces ? 0 : strlen(sum);
            snprintf(sum + kept, sizeof sum - kept, "%s", layers[i].items);
        }
        expect_value("tags", sum + 1);
        settings_list_t tags;
        assert_ok(settings_get_list(registry, "tags", &tags));
        ck_assert_ptr_null(tags.items[tags.count]);
        *said = '\0';
        settings_collect(registry);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_fixed_list_keeps_its_sum);
    tcase_add_test(tests, many_additions_take_little_memory);
    tcase_add_test(tests, any_run_of_changes_gives_the_sum_of_the_layers);
}
