/* How each source gives the entries of a map, and how the layers merge them. */
#include "harness.h"

static const char SCHEMA[] =
    "[setting tags]\ntype = map\naliases = marks\n"
    "[setting cache_sizes]\ntype = map\nitems = size\nunit = KiB\nmax = 1MiB\n"
    "default = b=1, a=2\n"
    "[setting switches]\ntype = map\nitems = bool\n"
    "[setting homes]\ntype = map\nitems = path\nseparators = ;\n"
    "[setting levels]\ntype = map\nitems = choice\nchoices = low, high|top";

static const scenario_t SCENARIOS[] = {
    {"a section",
     .file = "$V = 5\n[Tags]\nB = 1 # note\nb: 2\nx.y 3\n*:80 = 4\nconfig_file = $V\nempty =",
     .values = {{"tags", "B=1,b=2,x.y=3,*:80=4,config_file=5,empty=\"\""}}},
    {"keys with spaces and quotes", .file = "[tags]\na b = 1\n\"c=d\" = 2\n'#' = 3\ne f=g\nh: i=j",
     .values = {{"tags", "a b=1,\"c=d\"=2,\"#\"=3,e=f=g,h=i=j"}}},
    {"keys in brackets",
     .file = "tags[a] = 1\ntags[ b c ]=2\ntags[\"]=\"] 3\ntags[$V] = 4\n[cache]\nsizes[c] = 3\n",
     .values = {{"tags", "a=1,b c=2,\"]=\"=3,\"\\$V\"=4"},
                {"cache_sizes", "b=1024B,a=2048B,c=3072B"}},
     .says = "a.ini:4: warning: the $ in this name is kept as text*"},
    {"a space before the bracket", .file = "tags [a] = 1", .values = {{"tags", "[a]=1"}},
     .says = "a.ini:1: warning: tags: the bracket is taken for a part of the entry's key*"},
    {"a bracket that is not closed", .file = "tags[a = 1", .says = "a.ini:1: error: *"},
    {"a dot in place of brackets", .file = "tags.a = 1", .argv = "--cache-sizes.a=1",
     .says = "a.ini:1: *an entry is written tags[[]KEY]\ncommand line: *did you mean "
             "\"--cache-sizes\"?"},
    {"a shell's export", .file = "[tags]\nexport A=1\nexport = 2",
     .values = {{"tags", "A=1,export=2"}}},
    {"pairs as other languages write them",
     .file = "tags = {a=1,b=2}\ntags = \"c=1,d=2\"\ntags = e=1 f=2\ntags = g=1;h=2\ntags = i=\"1 "
             "j=2\", k=a b",
     .env = {{"T_TAGS", "l=1 m=2"}}, .argv = "--tags={n=1}",
     .says = "a.ini:1: warning: tags: its brackets are kept as text*\n"
             "a.ini:2: warning: tags: its quotes make one entry*\n"
             "a.ini:3: warning: tags[[]e]: its value holds what looks like another entry*\n"
             "a.ini:4: warning: tags[[]g]: its value holds*\n"
             "environment: warning: T_TAGS[[]l]: its value holds*\n"
             "command line: warning: --tags: its brackets*"},
    {"pairs in a JSON string", .file = "{\"tags\": \"a=1 b=2\", \"homes\": {\"c\": \"1 d=2\"}}",
     .says = "a.ini:1: warning: tags[[]a]: its value holds*"},
    {"a carriage return in a quoted key", .file = "tags[\"a\rb\"] = 1\n",
     .values = {{"tags", "\"a\rb\"=1"}}},
    {"pairs on a line", .file = "tags = a=1, b=\"x, y\", \"c=3\", d==\nhomes = a b=/x,y; c=/z",
     .values = {{"tags", "a=1,b=\"x, y\",c=3,d=="}, {"homes", "a b=/x,y;c=/z"}}},
    {"a bare key is a bool that is on", .file = "[switches]\na\nb = no",
     .values = {{"switches", "a=true,b=false"}}},
    {"a bare key of another type", .file = "[tags]\na",
     .says = "a.ini:2: error: tags[[]a]: it needs a value*"},
    {"choices", .file = "[levels]\na = TOP", .values = {{"levels", "a=high"}}},
    {"a repeated key keeps its place", .file = "[tags]\na = 1\nb = 2\na = 3",
     .values = {{"tags", "a=3,b=2"}},
     .says = "a.ini:4: warning: tags[[]a] was already set on line 2; this later value is used"},
    {"each bad value has its key and line",
     .file = "[cache_sizes]\na = 1025\nb = 1024\n[levels]\nc = hihg",
     .says = "a.ini:2: error: cache_sizes[[]a]: \"1025\" is out of range*\na.ini:5: error: "
             "levels[[]c]: *did you mean \"high\"?"},
    {"malformed entries", .file = "tags = a\ntags = =1\ntags[] = 1\ntags[\"a] = 1\n[tags]\n\"a = 1",
     .says = "a.ini:1: error: tags: \"a\" is no entry*\na.ini:2: error: tags: *has a key that is "
             "empty\n"
             "a.ini:3: error: tags: the key of an entry is empty\na.ini:4: error: *\na.ini:6: "
             "error: a name that starts with a quote*"},
    {"a mistyped map", .file = "tgas[a] = 1\n[swiches]\nzone = 1",
     .says = "a.ini:1: *did you mean \"tags\"?\na.ini:3: *under \"swiches\"; did you mean the map "
             "\"switches\"?"},
    {"an old name", .file = "marks[a] = 1\ntags[b] = 2", .values = {{"tags", "a=1,b=2"}},
     .says = "a.ini:1: warning: marks[[]a] is deprecated; use tags"},
    {"JSON",
     .file = "{\"tags\": {\"A.b\": \"x, y\", \"n\": 1.0, \"gone\": null},\n\"cache\": {\"sizes\": "
             "{\"a\": 3.0}}, \"switches[s]\": true, \"levels\": \"a=low\"}",
     .values = {{"tags", "A.b=\"x, y\",n=1.0"},
                {"cache_sizes", "b=1024B,a=3072B"},
                {"switches", "s=true"},
                {"levels", "a=low"}}},
    {"mistakes in JSON",
     .file = "{\"tags\": {\"a\": 1,\n\"a\": 2,\n\"b\": {},\n\"\": 1},\n\"switches\": [true]}",
     .says = "a.ini:2: error: a was already set on line 1*\na.ini:3: error: tags[[]b]: this JSON "
             "object*\n"
             "a.ini:4: error: *is empty\na.ini:5: error: switches: this JSON array is not a map*"},
    {"the last of a variable's repeats wins", .env = {{"T_TAGS", "a=1,b=2,a=3"}},
     .values = {{"tags", "a=3,b=2"}}},
    {"a key that is not UTF-8", .env = {{"T_TAGS", "caf\xe9=1"}},
     .says = "environment: error: T_TAGS: *not UTF-8*"},
    {"layers merge entry by entry, and the lowest gives the order",
     .file = "[cache_sizes]\nd = 3\na = 3", .env = {{"T_CACHE_SIZES", "c=4,d=4"}},
     .argv = "--cache-sizes e=5 --cache-sizes[b]=5 --cache-sizes=c=5",
     .values = {{"cache_sizes", "b=5120B,a=3072B,d=4096B,c=5120B,e=5120B"}},
     .origins = {{"cache_sizes", "argv --cache-sizes > default"}}},
    {"an empty text removes nothing", .file = "tags[a] = 1", .env = {{"T_TAGS", ""}},
     .argv = "--tags= --cache-sizes=",
     .values = {{"tags", "a=1"}, {"cache_sizes", "b=1024B,a=2048B"}}},
};

static settings_map_t map_named(const char *name)
{
    settings_map_t map;
    assert_ok(settings_get_map(registry, name, &map));
    return map;
}

START_TEST(each_entry_has_origins_of_its_own)
{
    assert_ok(load_text("\ncache_sizes[a] = 3"));
    setenv("T_CACHE_SIZES", "a=4", 1);
    assert_ok(settings_reload(registry));
    const settings_map_t map = map_named("cache_sizes");
    ck_assert_ptr_null(settings_map_find(map, "b")->origin);
    const settings_entry_t *const entry = settings_map_find(map, "a");
    ck_assert(entry == &map.entries[1] && entry->value.as_uint == 4096);
    ck_assert_str_eq(settings_origin_name(entry->origin), "T_CACHE_SIZES");
    ck_assert_uint_eq(settings_origin_line(settings_origin_shadowed(entry->origin)), 2);
    ck_assert(!settings_map_find(map, "A") && !settings_map_find(map, "") &&
              !settings_map_find(map, NULL));
    ck_assert_ptr_null(settings_map_find(map_named("tags"), "a"));
}
END_TEST

START_TEST(the_api_sets_and_unsets_one_entry_or_all)
{
    assert_ok(load_text("tags[a] = file"));
    assert_ok(settings_set(registry, "tags[b, \"c]", "x, y"));
    assert_ok(settings_set(registry, "tags", "a=1, d=2"));
    assert_ok(settings_reload(registry));
    expect_value("tags", "a=1,\"b, \\\"c\"=\"x, y\",d=2");
    assert_ok(settings_unset(registry, "tags[b, \"c]"));
    assert_ok(settings_unset(registry, "tags[never]"));
    expect_value("tags", "a=1,d=2");
    ck_assert_int_eq(settings_set(registry, "tags", "e=1, f"), SETTINGS_ERROR_INVALID);
    expect_value("tags", "a=1,d=2");
    assert_ok(settings_unset(registry, "tags"));
    expect_value("tags", "a=file");
    assert_ok(load_text(""));
    ck_assert(!settings_is_set(settings_current(registry), settings_find(registry, "tags")));
}
END_TEST

START_TEST(a_getter_takes_the_name_of_an_entry)
{
    assert_ok(load_text("levels[a.b] = top"));
    uint64_t size = 0;
    const char *level = NULL;
    assert_ok(settings_get_uint(registry, "cache_sizes[a]", &size));
    assert_ok(settings_get_string(registry, "levels[a.b]", &level));
    ck_assert(size == 2048 && strcmp(level, "high") == 0);
    ck_assert_int_eq(settings_get_uint(registry, "cache_sizes[A]", &size), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_get_uint(registry, "levels[a.b]", &size), SETTINGS_ERROR_TYPE);
    ck_assert_int_eq(settings_get_uint(registry, "cache_sizes", &size), SETTINGS_ERROR_TYPE);
    ck_assert_int_eq(settings_item_type(registry, settings_find(registry, "cache_sizes")),
                     SETTINGS_TYPE_SIZE);
    ck_assert_int_eq(settings_item_type(registry, settings_find(registry, "tags")),
                     SETTINGS_TYPE_STRING);
}
END_TEST

START_TEST(a_path_starts_at_home_in_a_default_too)
{
    use_schema("[setting homes]\ntype = map\nitems = path\ndefault = a=~/a");
    setenv("HOME", "/home/me", 1);
    assert_ok(load_words("--homes b=~/b"));
    assert_ok(settings_set(registry, "homes[c]", "~"));
    expect_value("homes", "a=/home/me/a,b=/home/me/b,c=/home/me");
}
END_TEST

static void use_maps(void)
{
    use_schema(SCHEMA);
}

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, use_maps, NULL);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, each_entry_has_origins_of_its_own);
    tcase_add_test(tests, the_api_sets_and_unsets_one_entry_or_all);
    tcase_add_test(tests, a_getter_takes_the_name_of_an_entry);
    tcase_add_test(tests, a_path_starts_at_home_in_a_default_too);
}
