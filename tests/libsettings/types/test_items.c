/* Lists whose items have a type. */
#include "harness.h"

static const char SCHEMA[] =
    "[setting steps]\ntype = list\nitems = int\nmin = -5\nmax = 99\ndefault = 1 2\n"
    "[setting waits]\ntype = list\nitems = duration\nunit = ms\nmax = 1min\n"
    "[setting flags]\ntype = list\nitems = bool\nappend = true\n"
    "[setting modes]\ntype = list\nitems = choice\nchoices = a, \"b c\", d|e\n"
    "[setting ratios]\ntype = list\nitems = double\nseparators = :\n"
    "[setting masks]\ntype = list\nitems = octal\nappend = true\n"
    "[setting folders]\ntype = list\nitems = path\n"
    "[setting spare]\ntype = list\nitems = int\nmax = 9\nfallback = steps if empty\ndefault = 0";

static const scenario_t SCENARIOS[] = {
    {"each type",
     .file = "steps = -5, 0x10 99\nwaits = 250 2s\nflags = on, 0\nmodes = E \"b c\"\nratios = 0.5: "
             "1e3\nmasks = 644",
     .values = {{"steps", "-5,16,99"},
                {"waits", "0.25s,2s"},
                {"flags", "true,false"},
                {"modes", "d,\"b c\""},
                {"ratios", "0.5:1000"},
                {"masks", "0644"}}},
    {"JSON",
     .file = "{\"steps\": [1, \"2\", 3.0], \"waits\": [250, \"2s\"], \"flags\": [true], "
             "\"ratios\": 2.5, \"modes\": [\"b c\"]}",
     .values = {{"steps", "1,2,3"},
                {"waits", "0.25s,2s"},
                {"flags", "true"},
                {"ratios", "2.5"},
                {"modes", "\"b c\""}}},
    {"a higher layer replaces the list", .file = "steps = 3 4", .argv = "--steps=5",
     .values = {{"steps", "5"}}},
    {"an empty text", .env = {{"T_STEPS", ""}}, .values = {{"steps", ""}}},
    {"an empty array", .file = "{\"steps\": []}", .values = {{"steps", ""}}},
    {"repeats add up",
     .file =
         "flags = 1\nflags = 0 0\nflags = 1 1 0 1 0 1\nmasks = 1\nmasks =\nmasks = 2\nmasks = 3 4",
     .values = {{"flags", "true,false,false,true,true,false,true,false,true"},
                {"masks", "02,03,04"}}},
    {"the limits hold for each item", .file = "steps = 1, 100\nwaits = 1 61s",
     .argv = "--steps=-6 --waits=-1",
     .says = "a.ini:1: error: steps: \"100\" is out of range; it must be from -5 to 99\n"
             "a.ini:2: error: waits: \"61s\" is out of range*\ncommand line: *\"-6\" is out of "
             "range*\ncommand line: *\"-1\" is out of range*"},
    {"a bad item is named", .file = "steps = 1 x 3\nmodes = a f\nmasks = 8\nratios = 1,5",
     .says = "a.ini:1: error: steps: \"x\" is not an integer\na.ini:2: error: modes: \"f\" is not "
             "one of*\n"
             "a.ini:3: error: masks: \"8\" is not*\na.ini:4: error: ratios: \"1,5\" is ambiguous*"},
    {"a JSON item is one item",
     .file = "{\"steps\": [\"1 2\"],\n\"flags\": [\"\"],\n\"waits\": [[1]]}",
     .says = "a.ini:1: error: steps: \"1 2\" is not*\na.ini:2: error: flags: *\na.ini:3: error: "
             "waits: this JSON array*"},
    {"a path", .file = "folders = ~/a /b", .env = {{"HOME", "/home/me"}},
     .values = {{"folders", "/home/me/a,/b"}}},
    {"a fallback", .argv = "--spare=", .values = {{"spare", "1,2"}}},
    {"a fallback past the limits", .argv = "--spare= --steps=1,10",
     .says = "command line: error: spare falls back on steps, and one value of \"1,10\" is out of "
             "range*"},
};

static settings_array_t array_named(const char *name, settings_type_t items)
{
    settings_array_t array;
    assert_ok(settings_get_array(registry, name, &array));
    ck_assert_int_eq(settings_type(registry, settings_find(registry, name)), SETTINGS_TYPE_ARRAY);
    ck_assert_int_eq(settings_item_type(registry, settings_find(registry, name)), items);
    ck_assert_uint_eq(array.count, 2);
    return array;
}

START_TEST(the_items_are_arrays_of_c_that_outlast_later_changes)
{
    assert_ok(load_text("waits = 1 500\nflags = no yes\nmodes = a e\nmasks = 1 17\nfolders = a"));
    assert_ok(settings_set(registry, "ratios", "1"));
    settings_collect(registry);
    ck_assert_int_eq(array_named("steps", SETTINGS_TYPE_INT).ints[1], 2);
    ck_assert_double_eq(array_named("waits", SETTINGS_TYPE_DURATION).doubles[1], 0.5);
    ck_assert(array_named("flags", SETTINGS_TYPE_BOOL).bools[1]);
    ck_assert_int_eq(array_named("modes", SETTINGS_TYPE_CHOICE).choices[1], 2);
    ck_assert_uint_eq(array_named("masks", SETTINGS_TYPE_OCTAL).uints[1], 15);
    settings_list_t list;
    ck_assert_int_eq(settings_get_list(registry, "steps", &list), SETTINGS_ERROR_TYPE);
    assert_ok(settings_get_list(registry, "folders", &list));
    ck_assert_str_eq(list.items[0], "a");
}
END_TEST

static void use_lists(void)
{
    use_schema(SCHEMA);
}

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, use_lists, NULL);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, the_items_are_arrays_of_c_that_outlast_later_changes);
}
