/* Failing each allocation in turn, and counting what is held. */
#include "exhaustion.h"

#include <jansson.h>

static const char TEXT[] =
    "$A = \"a b\"\n$env:SAMPLE_X = $A\nworkers = 2\njobs = 3\nmode = safe\n"
    "tags = $A '$A'\nparts = torso\ncpus = 9,0-900:2\nfolder = ~/x\n"
    "title = $env:SAMPLE_X$B\nhost = h\nconfig_file = %env{HOME}%/b.json:/dev/null\n"
    "strict_config = off\nSAMPLE_JBOS = 1\n";
static const char JSON[] = "{\"s\\u0065arch\": [\"a text that outgrows the first buffers\", 2],\n"
                           "\"cache\": {\"size\": 1234567890123456789, \"\\u0065\\u006eabled\": "
                           "false}, \"recorder\": {\"settings\": "
                           "{\"seed\": 1, \"seed\": {\"value\": 2}}}}";
static const char SCHEMA[] =
    "[schema]\nname = t\nold_env_prefixes = U_\nignored = x*\ndescription = A.\ndescription = B.\n"
    "[setting a]\ntype = choice\nchoices = x|y, z\nhelp = A.\naliases = b\ncategories = k\nshort = "
    "a\n"
    "[setting l]\ntype = list\nseparators = :\ndefault = p:q\nhelp = L.\nenv = L\ncheck = c\n"
    "[setting m]\ntype = list\nfallback = l if empty\nhelp = M.\n"
    "[setting r]\ntype = ranges\ndefault = 0-900:2\nhelp = R.\n"
    "[rule r]\nwhen = a == z && l\nforce = l=a:b, r=1\ninactive = k\n[retired]\nold = why\n";

static void ignore_change(const settings_change_t *change, void *data)
{
    (void)change;
    (void)data;
}

static settings_status_t load(void)
{
    return load_words("--config a.ini --config-file b.json --token=t --chatty true");
}

static settings_status_t load_mistakes(void)
{
    return load_words(
        "--config bad --config bad.json --config gone --no-verbos --mode=safe --rate=2000");
}

static settings_status_t reload(void)
{
    setenv("SAMPLE_CONFIG_FILE", "a.ini", 1);
    setenv("SAMPLE_PORT", "1", 1);
    return settings_reload(registry);
}

static settings_status_t set(void)
{
    const settings_pair_t pairs[] = {{"tags", TEXT}, {"cpus", "0-900:3"}, {"parts", NULL}};
    return settings_set_many(registry, pairs, COUNT(pairs));
}

static settings_status_t load_buffer(void)
{
    return load_text(TEXT);
}

static settings_status_t (*const CHANGES[])(void) = {load, load_mistakes, reload, set, load_buffer};

static void start_afresh(const char *padding)
{
    unsetenv("SAMPLE_CONFIG_FILE");
    unsetenv("SAMPLE_PORT");
    settings_free(registry);
    registry = sample_settings();
    settings_on_diagnostic(registry, note_diagnostic, NULL);
    assert_ok(load_text("$env:SAMPLE_Y = 1\ncpus = 0-9:2"));
    assert_ok(settings_set(registry, "title", padding));
    assert_ok(settings_set(registry, "parts", "head body"));
    assert_ok(settings_reload(registry));
    *said = '\0';
}

START_TEST(a_change_without_memory_changes_nothing)
{
    write_file("a.ini", TEXT);
    write_file("b.json", JSON);
    write_file("bad", "jbos = 1\nmode = saef\nhost = a b\ntitle = \"");
    write_file("bad.json", "{\"jobs\": [], \"jobs\": {}, \"a\": {\"b\": 1}}");
    fail_each_allocation_of_change(start_afresh, CHANGES[_i]);
}
END_TEST

START_TEST(enomem_after_a_successful_allocation_is_no_failure)
{
    json_set_alloc_funcs(malloc, free);
    write_file("a.ini", TEXT);
    write_file("b.json", JSON);
    write_file("bad", "jbos = 1");
    write_file("bad.json", "{\"title\": \"a text that outgrows the first buffers\",\n\"jobs\": x}");
    start_afresh("");
    const settings_status_t usual = CHANGES[_i]();
    char *const values = all_values();
    char *const messages = strdup(said);
    start_afresh("");
    leave_enomem_after_allocations(true);
    ck_assert_int_eq(CHANGES[_i](), usual);
    char *const found = all_values();
    leave_enomem_after_allocations(false);
    ck_assert_str_eq(said, messages);
    ck_assert(strcmp(found, values) == 0);
    free(found);
    free(messages);
    free(values);
}
END_TEST

/* jansson's buffer grows at another character of the escapes for each length. */
START_TEST(a_json_string_is_read_whole_or_not_at_all)
{
    json_set_alloc_funcs(malloc, free);
    leave_enomem_after_allocations(_i);
    for (size_t length = 0; length < 70; length++) {
        char *const text = repeated("{\"title\": \"", "x", length, "\\u0041\\n\\\"\"}");
        char *const expected = repeated("", "x", length, "A\n\"");
        bool failed = true;
        for (size_t nth = 2; failed || nth % 2; nth++) {
            *said = '\0';
            (nth % 2 ? fail_allocation : fail_allocations_from)(nth / 2);
            const settings_status_t status = load_text(text);
            failed = stop_failing_allocations();
            if (status == SETTINGS_OK)
                ck_assert_str_eq(sample_get_title(), expected);
            else
                ck_assert(failed && status == SETTINGS_ERROR_MEMORY);
        }
        free(expected);
        free(text);
    }
    leave_enomem_after_allocations(false);
}
END_TEST

START_TEST(a_schema_without_memory_gives_no_registry)
{
    fail_each_allocation_of_schema(SCHEMA, 8, _i ? fail_allocation : fail_allocations_from);
}
END_TEST

START_TEST(a_save_keeps_ignored_keys_or_changes_nothing)
{
    const char *const before =
        _i ? "{\"plugin\": {\"k\\u0065pt\": 1}}" : "$A = 1\n[plugin]\nkept = $A\n";
    const settings_format_t format = _i ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT;
    const settings_snapshot_t *const snapshot = settings_current(registry);
    write_file("saved", before);
    assert_ok(settings_write_file(snapshot, format, "saved"));
    char *const after = read_file("saved");
    assert_contains(after, "plugin");
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        write_file("saved", before);
        fail_allocation(nth);
        const settings_status_t status = settings_write_file(snapshot, format, "saved");
        failed = stop_failing_allocations();
        char *const found = read_file("saved");
        ck_assert_int_eq(status, status && failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK);
        ck_assert(strcmp(found, status ? before : after) == 0);
        free(found);
    }
    free(after);
}
END_TEST

START_TEST(small_calls_without_memory)
{
    fail_allocations_from(1);
    const settings_status_t watched = settings_watch(registry, ignore_change, NULL);
    char *const text = settings_value_text(settings_current(registry), 0);
    ck_assert(stop_failing_allocations() && watched == SETTINGS_ERROR_MEMORY && !text);
}
END_TEST

START_TEST(getters_allocate_nothing)
{
    assert_ok(load_text("title = x"));
    const size_t attempts = attempted_allocations();
    const char *title = NULL;
    settings_get_string(registry, "Sample.Title", &title);
    ck_assert(title == sample_get_title() && attempted_allocations() == attempts);
}
END_TEST

START_TEST(memory_stays_flat_with_collection)
{
    size_t blocks = 0;
    size_t bytes = 0;
    for (int n = 0; n < 100000; n++) {
        setenv("SAMPLE_TITLE", n % 2 ? "odd" : "even", 1);
        if (settings_reload(registry) != SETTINGS_OK || settings_collect(registry) != (n > 0))
            ck_abort_msg("reload %d: %.2000s", n, said);
        blocks = n == 1 ? live_allocations() : blocks;
        bytes = n == 1 ? live_bytes() : bytes;
    }
    ck_assert_uint_eq(live_allocations(), blocks);
    ck_assert_uint_le(live_bytes(), bytes + 16 * blocks); /* malloc may round a block up */
}
END_TEST

static size_t bytes_held_for(const char *head, const char *unit, size_t count)
{
    char *const text = repeated(head, unit, count, "");
    const size_t before = live_bytes();
    assert_ok(load_text(text));
    const size_t held = live_bytes() - before;
    free(text);
    assert_ok(load_text(""));
    settings_collect(registry);
    return held;
}

START_TEST(ten_times_the_input_holds_about_ten_times_the_memory)
{
    static const settings_pair_t inputs[] = {{"title = ", "xxxxxxxx"},
                                             {"tags = ", "tag "},
                                             {"", "jobs = 2\n"},
                                             {"$A = 1\n", "title = $A\n"}};
    for (int i = 0; i < COUNT(inputs); i++)
        ck_assert_uint_le(bytes_held_for(inputs[i].key, inputs[i].text, 100000),
                          15 * bytes_held_for(inputs[i].key, inputs[i].text, 10000));
    ck_assert_uint_lt(bytes_held_for("cpus = 1-", "9", 18), 16384);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_change_without_memory_changes_nothing, 0, COUNT(CHANGES));
    tcase_add_loop_test(tests, a_schema_without_memory_gives_no_registry, 0, 2);
    tcase_add_loop_test(tests, enomem_after_a_successful_allocation_is_no_failure, 0,
                        COUNT(CHANGES));
    tcase_add_loop_test(tests, a_json_string_is_read_whole_or_not_at_all, 0, 2);
    tcase_add_loop_test(tests, a_save_keeps_ignored_keys_or_changes_nothing, 0, 2);
    tcase_add_test(tests, small_calls_without_memory);
    tcase_add_test(tests, getters_allocate_nothing);
    tcase_add_test(tests, memory_stays_flat_with_collection);
    tcase_add_test(tests, ten_times_the_input_holds_about_ten_times_the_memory);
}
