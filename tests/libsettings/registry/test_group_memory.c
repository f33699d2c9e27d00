/* Failing each allocation in turn, with groups, maps and typed lists. */
#include "exhaustion.h"

static const char SCHEMA[] =
    "[setting title]\ntype = string\n"
    "[setting wait]\ntype = duration\n"
    "[setting quotas]\ntype = map\nitems = size\ndefault = root=1k,guest=0\n"
    "[setting keys]\ntype = map\nsecret = true\n"
    "[setting modes]\ntype = list\nitems = choice\nchoices = x|y, z\ndefault = x\n"
    "[group pool]\nbare_sections = true\ncategories = workers\n"
    "[setting pool.user]\ntype = string\nrequired = true\naliases = owner\n"
    "[setting pool.size]\ntype = uint\ndefault = 5\n"
    "[setting pool.tags]\ntype = list\nfixed = true\n"
    "[setting pool.wait]\ntype = duration\ninherits = wait\n"
    "[setting pool.quotas]\ntype = map\nitems = size\ninherits = quotas\n"
    "[setting pool.folders]\ntype = map\nitems = path\n"
    "[setting pool.ports]\ntype = list\nitems = uint\nmax = 65535\nappend = true\n"
    "[group listener]\nopened_by = listener\nmax = 2\n"
    "[setting listener.tls]\ntype = bool\n"
    "[rule big]\nwhen = pool.size > 7\nprefer = pool.ports=1, wait=2\nwarning = it is big\n";
static const char TEXT[] =
    "quotas = Ada=1k,\"B, b\"=2k\nkeys[k] = s\nmodes = y z\npool.a.b.user = u\n"
    "listener 1883\ntls on\nwait 3\n[quotas]\nCy = 3\n"
    "[pool www]\nowner = w\nsize = 8\nports = 80, 443\nports = 8080\nquotas[Ada] = 0\n"
    "[pool.www.folders]\nhome = ~/x\n[pool \"my site\"]\nuser = m\ntags = p q\n[bare]\nuser = b\n";
static const char JSON[] =
    "{\"quotas\": {\"A\\u0064a\": 1, \"Bob\": \"2k\"}, \"modes\": [\"y\", \"z\"],\n"
    "\"pool\": {\"w\\u0077w\": {\"user\": \"j\", \"ports\": [80, 443], \"folders\": {\"a\": "
    "\"/\"}},\n"
    "\"old\": {\"size\": 9}}, \"listener\": {\"1\": {}}}";
static const char BAD_TEXT[] =
    "quotas = a\nquotas[b] = x\nmodes = w\nlistener 1\nlistener 2\nlistener 3\n"
    "[pool www]\nsiez = 1\nports = 70000\nsize = 1\nsize = 2\n[pol api]\nuser = u\n";
static const char BAD_JSON[] = "{\"pool\": {\"a\": {\"siez\": 1, \"ports\": [[]]}, \"\": {}, "
                               "\"b\": 1}, \"quotas\": {\"a\": {}}}";

static void start_afresh(const char *padding)
{
    unsetenv("T_POOL__OLD__SIZE");
    unsetenv("T_POOL__NEW__USER");
    unsetenv("T_POOL__NEW__PORTS");
    unsetenv("T_QUOTAS");
    write_file("pools.ini", "[pool old]\nuser = o\ntags = t\n[pool gone]\nuser = g\n");
    use_schema(SCHEMA);
    const settings_pair_t pairs[] = {{"title", padding},
                                     {"quotas[api]", "1"},
                                     {"pool.api.user", "a"},
                                     {"pool.api.folders", "a=/a,b=/b"},
                                     {"pool.old.ports", "1 2"}};
    assert_ok(settings_set_many(registry, pairs, COUNT(pairs)));
    assert_ok(load_words("--config pools.ini"));
    *said = '\0';
}

static settings_status_t load_text_buffer(void)
{
    return load_text(TEXT);
}

static settings_status_t load_json_buffer(void)
{
    return load_text(JSON);
}

static settings_status_t load_variables(void)
{
    setenv("T_POOL__OLD__SIZE", "9", 1);
    setenv("T_POOL__NEW__USER", "n", 1);
    setenv("T_POOL__NEW__PORTS", "1,2", 1);
    setenv("T_QUOTAS", "Ada=1,root=2", 1);
    return settings_reload(registry);
}

static settings_status_t load_options(void)
{
    return load_words(
        "--config pools.ini --pool.www.user=w --pool.www.ports=1,2 --pool.www.ports 3 "
        "--pool.old.quotas a=1 --no-listener.1.tls --quotas a=1,b=2 --quotas a=3");
}

static settings_status_t set(void)
{
    const settings_pair_t pairs[] = {{"listener[1]", ""},          {"pool.new.user", "n"},
                                     {"pool.new.size", "8"},       {"pool.old.ports", "3,4"},
                                     {"pool.old.quotas[k]", "1k"}, {"quotas", "a=1,b=2"}};
    return settings_set_many(registry, pairs, COUNT(pairs));
}

static settings_status_t unset_members_and_entries(void)
{
    const settings_pair_t pairs[] = {
        {"pool.old.ports", NULL}, {"pool.api.folders[a]", NULL}, {"quotas", NULL}};
    return settings_set_many(registry, pairs, COUNT(pairs));
}

static settings_status_t unset_instance(void)
{
    return settings_unset(registry, "pool[api]");
}

/* One instance goes, one comes, and one changes, though its fixed member must not. */
static settings_status_t reload(void)
{
    rename("edited.ini", "pools.ini");
    return settings_reload(registry);
}

static settings_status_t load_mistakes(void)
{
    return load_words("--config bad.ini --config bad.json --pool.a.siez=1 --pool.size=1");
}

static settings_status_t leave_out_required(void)
{
    return load_text("[pool a]\n[listener 1]\n[listener 2]\n[listener 3]\n");
}

static void start_with_an_edit(const char *padding)
{
    start_afresh(padding);
    write_file("edited.ini", "wait = 1\n[pool new]\nuser = n\n[pool old]\nuser = p\ntags = u\n");
}

static const struct {
    start_fn *start;
    change_fn *change;
    settings_status_t status;
    const char *pools;
} CHANGES[] = {
    {start_afresh, load_text_buffer, SETTINGS_OK, "old|gone|a.b|www|my site|bare|api"},
    {start_afresh, load_json_buffer, SETTINGS_OK, "old|gone|www|api"},
    {start_afresh, load_variables, SETTINGS_OK, "old|gone|new|api"},
    {start_afresh, load_options, SETTINGS_OK, "old|gone|www|api"},
    {start_afresh, set, SETTINGS_OK, "old|gone|api|new"},
    {start_afresh, unset_members_and_entries, SETTINGS_OK, "old|gone|api"},
    {start_afresh, unset_instance, SETTINGS_OK, "old|gone"},
    {start_with_an_edit, reload, SETTINGS_OK, "new|old|api"},
    {start_afresh, load_mistakes, SETTINGS_ERROR_INVALID, "old|gone|api"},
    {start_afresh, leave_out_required, SETTINGS_ERROR_INVALID, "old|gone|api"},
};

START_TEST(a_change_without_memory_changes_nothing)
{
    write_file("bad.ini", BAD_TEXT);
    write_file("bad.json", BAD_JSON);
    CHANGES[_i].start("");
    ck_assert_msg(CHANGES[_i].change() == CHANGES[_i].status, "%.2000s", said);
    expect_instances("pool", CHANGES[_i].pools);
    char *const values = all_values();
    assert_contains(values, "pool.old.user");
    free(values);
    fail_each_allocation_of_change(CHANGES[_i].start, CHANGES[_i].change);
}
END_TEST

START_TEST(a_schema_without_memory_gives_no_registry)
{
    char *const text = schema_text(SCHEMA);
    fail_each_allocation_of_schema(text, 72, _i ? fail_allocation : fail_allocations_from);
    free(text);
}
END_TEST

static void start_with_all_kinds(void)
{
    start_afresh("");
    assert_ok(load_text(TEXT));
}

static const char *const EXPLAINED[] = {"quotas", "pool.quotas", "pool.www.quotas",
                                        "pool.www.ports"};
enum { FORMAT_COUNT = SETTINGS_FORMAT_FISH + 1 };

/* Writes one of the formats, or after the last of those an explanation. */
static settings_status_t write_output(int which, char **text)
{
    const settings_snapshot_t *const snapshot = settings_current(registry);
    size_t length;
    FILE *const stream = open_memstream(text, &length);
    const settings_status_t status =
        which < FORMAT_COUNT
            ? settings_write(snapshot, (settings_format_t)which, stream)
            : settings_explain(snapshot, settings_find(registry, EXPLAINED[which - FORMAT_COUNT]),
                               stream);
    fclose(stream);
    return status;
}

START_TEST(a_writer_without_memory_says_so)
{
    start_with_all_kinds();
    char *expected;
    assert_ok(write_output(_i, &expected));
    bool failed = true;
    for (size_t nth = 2; failed || nth % 2; nth++) {
        const size_t live = live_allocations();
        char *found;
        (nth % 2 ? fail_allocation : fail_allocations_from)(nth / 2);
        const settings_status_t status = write_output(_i, &found);
        failed = stop_failing_allocations();
        ck_assert_uint_eq(live_allocations(), live);
        ck_assert_int_eq(status, failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK);
        ck_assert(failed || strcmp(found, expected) == 0);
        free(found);
    }
    free(expected);
}
END_TEST

START_TEST(a_value_is_printed_whole_or_not_at_all)
{
    static const char *const names[] = {"quotas", "modes", "pool.www.folders", "pool.www.ports"};
    start_with_all_kinds();
    const settings_id_t id = settings_find(registry, names[_i]);
    char *const expected = settings_value_text(settings_current(registry), id);
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        fail_allocation(nth);
        char *const found = settings_value_text(settings_current(registry), id);
        failed = stop_failing_allocations();
        ck_assert_pstr_eq(found, failed ? NULL : expected);
        free(found);
    }
    free(expected);
}
END_TEST

START_TEST(getters_allocate_nothing)
{
    start_with_all_kinds();
    const size_t attempts = attempted_allocations();
    uint64_t quota = 0;
    settings_array_t ports = {0};
    settings_get_uint(registry, "pool.my site.quotas[Cy]", &quota);
    settings_get_array(registry, "pool.www.ports", &ports);
    ck_assert(quota == 3 && ports.count == 3 && attempted_allocations() == attempts);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_change_without_memory_changes_nothing, 0, COUNT(CHANGES));
    tcase_add_loop_test(tests, a_schema_without_memory_gives_no_registry, 0, 2);
    tcase_add_loop_test(tests, a_writer_without_memory_says_so, 0, FORMAT_COUNT + COUNT(EXPLAINED));
    tcase_add_loop_test(tests, a_value_is_printed_whole_or_not_at_all, 0, 4);
    tcase_add_test(tests, getters_allocate_nothing);
}
