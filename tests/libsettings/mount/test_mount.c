/* Mounting plug-ins. This suite also runs under ThreadSanitizer. */
#include "gzip_settings.h"
#include "harness.h"

#include <pthread.h>
#include <stdatomic.h>

static char checked[64];

void window_for_level(settings_call_t *call)
{
    settings_provide(call, "%d", 1 << gzip_values_of(settings_call_candidate(call))->level);
}

void check_types(settings_call_t *call, const settings_value_t *value)
{
    snprintf(checked, sizeof checked, "%s", settings_call_setting(call));
    if (settings_list_contains(value->as_list, "zip"))
        settings_refuse(call, "that is compressed already");
}

void validate_gzip(settings_call_t *call)
{
    settings_value_t window;
    settings_value_of(settings_call_candidate(call), settings_find(gzip_settings(), "window"),
                      &window);
    if (window.as_uint == 0 && settings_call_blame(call, "window") == SETTINGS_OK)
        settings_refuse(call, "nothing can be found");
}

static void mount_gzip(void)
{
    assert_ok(settings_mount(registry, "gzip", gzip_settings()));
}

static void free_gzip(void)
{
    settings_free(gzip_settings());
}

/* Returns a registry for the text, as use_schema would make it. */
static settings_registry_t *new_plugin(const char *text)
{
    settings_registry_t *const host = registry;
    registry = NULL;
    use_schema(text);
    settings_registry_t *const plugin = registry;
    registry = host;
    return plugin;
}

START_TEST(every_source_of_the_host_reaches_the_getters)
{
    write_file("a.ini", "jobs = 2\n[gzip]\nlevel = 2\ntypes = js\n[gzip_sizes]\nb = 2k\n"
                        "[gzip_route www]\nkeys[k] = s\n");
    write_file("b.json", "{\"gzip\": {\"mode\": \"quick\"}}");
    setenv("SAMPLE_GZIP_LEVEL", "3", 1);
    if (_i)
        assert_ok(settings_reclaim(registry));
    mount_gzip();
    assert_ok(load_words("--config a.ini --config b.json --gzip-level 4 x"));
    expect_said("");
    ck_assert_str_eq(words_left, "x");
    expect_origins(
        "gzip_level",
        "argv --gzip-level > env SAMPLE_GZIP_LEVEL > file a.ini:3 > rule gzip_fast > default");
    ck_assert(gzip_get_level() == 4 && gzip_get_window() == 16 && sample_get_jobs() == 2);
    ck_assert(gzip_get_mode() == GZIP_MODE_FAST && gzip_get_sizes().count == 2);
    ck_assert_str_eq(checked, "types");
    const gzip_route_t *const www = gzip_route_find(gzip_snapshot(), "www");
    ck_assert(www && www->level == 4 && www->keys.count == 1);
    assert_ok(load_words("--config a.ini --config b.json --gzip-best"));
    ck_assert_int_eq(gzip_get_level(), 9);
}
END_TEST

START_TEST(its_own_registry_shows_its_part)
{
    write_file("a.ini", "[gzip]\nmode = fast\n[gzip_route www]\nlevel = 5\n");
    assert_ok(settings_reclaim(registry));
    mount_gzip();
    assert_ok(load_words("--config a.ini"));
    settings_registry_t *const gzip = gzip_settings();
    const settings_snapshot_t *const own = settings_acquire(gzip);
    const settings_snapshot_t *const whole = settings_acquire(registry);
    ck_assert_ptr_eq(gzip_values_of(own), gzip_values_of(whole));
    for (int level = 2; level < 9; level++)
        assert_ok(settings_set(gzip, level % 2 ? "level" : "GZIP_LEVEL",
                               (char[]){(char)('0' + level), 0}));
    ck_assert(gzip_values_of(own)->level == 1 && gzip_get_level() == 8 && gzip_get_window() == 256);
    ck_assert_uint_eq(settings_origin_line(settings_origin_of(own, settings_find(gzip, "mode"))),
                      2);
    ck_assert(!settings_is_active(own, settings_find(gzip, "types")));
    ck_assert_str_eq(settings_instance_name(own, settings_group(gzip, 0), 0), "www");
    int64_t level = 0;
    ck_assert(!settings_get_int(gzip, "route.www.level", &level) && level == 5);
    settings_release(own);
    settings_release(whole);
    assert_ok(gzip_settings_reload());
    ck_assert_int_eq(gzip_settings_load(&(int){0}, (char *[]){NULL}), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_files_fd(gzip), SETTINGS_ERROR_USAGE);
}
END_TEST

START_TEST(its_own_variables_go_on_working)
{
    write_file("token", "t\n");
    setenv("GZIP_EFFORT", "2", 1);
    setenv("GZIP_TYPES", "own", 1);
    setenv("SAMPLE_GZIP_TYPES", "host", 1);
    setenv("GZIP_ROUTE__API__LEVEL", "7", 1);
    setenv("ZIP_TOKEN_FILE", "token", 1);
    setenv("GZIP_LEVLE", "1", 1);
    mount_gzip();
    assert_ok(load_words(""));
    expect_said(
        "environment: warning: GZIP_EFFORT is deprecated*\n*unknown variable \"GZIP_LEVLE\"*");
    expect_origins("gzip_level", "env GZIP_EFFORT > default");
    expect_value("gzip_types", "host");
    expect_value("gzip_route.api.level", "7");
    ck_assert_str_eq(gzip_get_token(), "t");
}
END_TEST

START_TEST(a_reload_is_all_or_nothing)
{
    static const settings_pair_t faults[] = {
        {"level = 10", "a.ini:3: error: level: \"10\" is out of range*"},
        {"levle = 1", "a.ini:3: error: *did you mean \"gzip_level\"?"},
        {"types = zip", "*compressed already"},
        {"window = 0", "a.ini:3: error: nothing can be found (gzip_window is 0, from a.ini:3)"},
    };
    write_file("a.ini", "jobs = 2\n[gzip]\nlevel = 2\n");
    mount_gzip();
    assert_ok(load_words("--config a.ini"));
    char *const text = repeated("jobs = 3\n[gzip]\n", faults[_i].key, 1, "\n");
    write_file("a.ini", text);
    free(text);
    ck_assert_int_eq(sample_settings_reload(), SETTINGS_ERROR_INVALID);
    ck_assert(sample_get_jobs() == 2 && gzip_get_level() == 2);
    expect_said(faults[_i].text);
}
END_TEST

START_TEST(a_plugin_may_come_after_the_load)
{
    write_file("a.ini", "title = gzip\n[gzip]\nmode = fast\nturbo = 1\n");
    assert_ok(settings_start_mounting(registry));
    assert_ok(load_words("--gzip-window 7 --config a.ini x"));
    ck_assert_str_eq(words_left, "--gzip-window 7 --config a.ini x");
    assert_ok(settings_set(registry, "seed", "5"));
    assert_ok(settings_mount(registry, sample_get_title(), gzip_settings()));
    expect_said("");
    ck_assert(gzip_get_mode() == GZIP_MODE_FAST && gzip_get_level() == 1 && gzip_get_window() == 7);
    char words[][sizeof "--gzip-window"] = {"p", "--gzip-window", "7", "--config", "a.ini", "x"};
    char *argv[] = {words[0], words[1], words[2], words[3], words[4], words[5], NULL};
    int argc = COUNT(words);
    assert_ok(settings_finish_mounting(registry, &argc, argv));
    expect_said("a.ini:4: warning: turbo is retired*");
    ck_assert(argc == 2 && argv[1] == words[5] && sample_get_seed() == 5);
}
END_TEST

START_TEST(what_no_plugin_has_claimed_is_reported_at_the_end)
{
    write_file("a.ini", "[brotli]\nlevel = 1\n");
    assert_ok(settings_start_mounting(registry));
    assert_ok(load_words("--config a.ini --zstd-level=1"));
    mount_gzip();
    expect_said("");
    ck_assert_int_eq(settings_finish_mounting(registry, NULL, NULL), SETTINGS_ERROR_INVALID);
    expect_said("a.ini:2: error: unknown setting \"level\" under \"brotli\"*\n"
                "command line: error: unknown option \"--zstd-level\"*");
}
END_TEST

START_TEST(the_help_waits_for_the_plugins_unless_the_load_fails)
{
    FILE *const stream = fopen("help", "w");
    settings_answer_on(registry, stream);
    assert_ok(settings_start_mounting(registry));
    ck_assert_int_eq(load_words("--help --jobs=x"), SETTINGS_ANSWERED);
    assert_ok(load_words("--help"));
    mount_gzip();
    ck_assert_int_eq(settings_finish_mounting(registry, NULL, NULL), SETTINGS_ANSWERED);
    fclose(stream);
    char *const help = read_file("help");
    assert_contains(help, "Category gzip:\n      --gzip-level INT");
    assert_contains(help, "--gzip-route.NAME.level");
    assert_contains(help, "SAMPLE_GZIP_LEVEL");
    assert_lacks(help, "gzip-config");
    free(help);
}
END_TEST

START_TEST(one_query_serves_all_and_its_file_loads_back)
{
    mount_gzip();
    char words[][sizeof "--gzip-route.a.level=2"] = {
        "q", "-G", "out.ini", "--", "--gzip-level=3", "--gzip-route.a.level=2"};
    char *argv[] = {words[0], words[1], words[2], words[3], words[4], words[5], NULL};
    FILE *const out = fopen("out", "w");
    ck_assert_int_eq(settings_query(registry, COUNT(words), argv, out, out), 0);
    fclose(out);
    assert_ok(load_words("--config out.ini"));
    ck_assert(gzip_get_level() == 3 && gzip_route_find(gzip_snapshot(), "a")->level == 2);
}
END_TEST

static void note_change(const settings_change_t *change, void *data)
{
    char *const heard = data;
    for (size_t i = 0; i < change->count; i++)
        snprintf(heard + strlen(heard), 100, "%s ",
                 settings_name(change->registry, change->ids[i]));
}

START_TEST(each_watcher_hears_its_own_names)
{
    char by_host[512] = "";
    char by_plugin[512] = "";
    assert_ok(load_words(""));
    assert_ok(settings_watch(registry, note_change, by_host));
    assert_ok(settings_watch(gzip_settings(), note_change, by_plugin));
    mount_gzip();
    assert_ok(
        settings_set_many(registry, (settings_pair_t[]){{"seed", "1"}, {"gzip_route[a]", ""}}, 2));
    assert_ok(settings_set(registry, "seed", "2"));
    ck_assert_str_eq(by_host, "gzip_window seed gzip_route seed ");
    ck_assert_str_eq(by_plugin, "window route ");
}
END_TEST

START_TEST(the_hosts_snapshots_outlive_a_plugin)
{
    use_schema("[group pool]\n[setting pool.size]\ntype = int\n");
    settings_registry_t *const first =
        new_plugin("[setting names]\ntype = list\ndefault = a, b\n[setting on]\ntype = bool\n"
                   "[setting text]\ntype = string\n[rule r]\nwhen = on\nforce = text=forced\n");
    assert_ok(settings_mount(registry, "first", first));
    mount_gzip();
    assert_ok(load_words("--first-on --gzip-route.a.level=2 --pool.p.size=3"));
    const settings_snapshot_t *const old = settings_current(registry);
    const settings_id_t names = settings_find(registry, "first_names");
    settings_free(first);
    settings_value_t value;
    assert_ok(settings_value_of(old, names, &value));
    ck_assert_str_eq(value.as_list.items[1], "b");
    assert_ok(settings_value_of(old, names + 2, &value));
    ck_assert_str_eq(value.as_string, "forced");
    ck_assert_int_eq(settings_find(registry, "first_on"), SETTINGS_NO_ID);
    expect_value("pool.p.size", "3");
    ck_assert_int_eq(gzip_route_find(gzip_snapshot(), "a")->level, 2);
    assert_ok(settings_unmount(registry, gzip_settings()));
    ck_assert_uint_eq(gzip_route_count(gzip_snapshot()), 0);
    expect_value("pool.p.size", "3");
    ck_assert_int_eq(settings_unmount(registry, gzip_settings()), SETTINGS_ERROR_USAGE);
}
END_TEST

static void unmount_gzip(const settings_change_t *change, void *data)
{
    (void)data;
    if (settings_find(change->registry, "gzip_level") >= 0)
        settings_free(gzip_settings());
}

START_TEST(a_watcher_may_unmount)
{
    assert_ok(settings_reclaim(registry));
    mount_gzip();
    assert_ok(settings_watch(registry, unmount_gzip, NULL));
    assert_ok(settings_set(registry, "gzip_level", "2"));
    ck_assert(settings_find(registry, "gzip_level") < 0 && gzip_get_level() == 6);
}
END_TEST

static atomic_int stage;

static void linger(const settings_change_t *change, void *data)
{
    (void)change;
    (void)data;
    stage = 1;
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    stage = 2;
}

static void *set_level(void *unused)
{
    settings_set(registry, "gzip_level", "2");
    return unused;
}

static void unmount_on_seed(const settings_change_t *change, void *stage_after)
{
    if (change->ids[0] != settings_find(registry, "seed"))
        return;
    settings_free(gzip_settings());
    *(int *)stage_after = stage;
}

START_TEST(a_watcher_that_unmounts_waits_for_the_plugins_watchers)
{
    int stage_after = 0;
    mount_gzip();
    assert_ok(load_words(""));
    assert_ok(settings_watch(gzip_settings(), linger, NULL));
    assert_ok(settings_watch(registry, unmount_on_seed, &stage_after));
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, set_level, NULL), 0);
    while (!stage)
        sched_yield();
    assert_ok(settings_set(registry, "seed", "1"));
    pthread_join(thread, NULL);
    ck_assert_int_eq(stage_after, 2);
}
END_TEST

START_TEST(options_count_again_when_a_plugin_comes_back)
{
    use_schema("[setting files]\ntype = list\npositional = true\n");
    settings_registry_t *const other =
        new_plugin("[setting on]\ntype = bool\n[setting text]\ntype = string\n");
    assert_ok(settings_mount(registry, "other", other));
    mount_gzip();
    assert_ok(load_words("--other-on a --other-text b --gzip-mode fast c"));
    settings_free(other);
    for (int i = 0; i < 2; i++) {
        free_gzip();
        mount_gzip();
        ck_assert(gzip_get_mode() == GZIP_MODE_FAST);
        expect_value("files", "a,c");
    }
    expect_said("");
}
END_TEST

START_TEST(a_set_of_plugins_has_one_table_in_any_order)
{
    settings_registry_t *const other = new_plugin("[setting on]\ntype = bool\n");
    assert_ok(settings_mount(registry, "other", other));
    mount_gzip();
    const settings_snapshot_t *const defaults = settings_defaults(registry);
    ck_assert_int_eq(gzip_values_of(settings_current(registry))->level, 6);
    assert_ok(settings_unmount(registry, other));
    assert_ok(settings_mount(registry, "other", other));
    ck_assert_ptr_eq(settings_defaults(registry), defaults);
    settings_free(other);
}
END_TEST

/* The library can't tell this from another schema that dlopen has put at the same address. */
START_TEST(a_snapshot_from_before_a_mount_lends_it_no_other_layout)
{
    assert_ok(settings_mount(registry, "old", gzip_settings()));
    assert_ok(load_words("--old-level 2"));
    const settings_snapshot_t *const old = settings_current(registry);
    assert_ok(settings_unmount(registry, gzip_settings()));
    ck_assert_int_eq(gzip_values_of(old)->level, 2);
    mount_gzip();
    ck_assert_ptr_null(gzip_values_of(old));
}
END_TEST

START_TEST(the_last_step_reads_nothing_if_nothing_was_loaded)
{
    write_file("a.ini", "jobs = 2\n");
    assert_ok(load_words("--config a.ini"));
    write_file("a.ini", "jobs = 3\n");
    assert_ok(settings_start_mounting(registry));
    assert_ok(settings_finish_mounting(registry, NULL, NULL));
    ck_assert_int_eq(sample_get_jobs(), 2);
}
END_TEST

static const struct {
    const char *host, *name, *plugin, *says;
} MISFITS[] = {
    {"[setting a_b]\ntype = int\n", "a", "[setting b]\ntype = int\n", "*the name a_b is taken"},
    {"[setting a_b]\ntype = int\n", "a", "[group b]\n[setting b.c]\ntype = int\n", "*a_b is taken"},
    {"[setting a]\ntype = map\n", "a", "", "*a group or a map has this name*"},
    {"", "Not good", "", "API: error: can't mount \"Not good\": a name starts with*"},
    {"", "a", "[setting b]\ntype = int\npositional = true\n", "*commands or operands*"},
    {"", "a", "[rule r]\nwhen = config_file\nerror = E\n", "*a config_file of its own"},
    {"", "a", "[setting b]\ntype = int\nrequired = true\n", "*a_b is required*T_A_B*--a-b"},
};

START_TEST(a_mount_that_fails_changes_nothing)
{
    use_schema(MISFITS[_i].host);
    settings_registry_t *const plugin = new_plugin(MISFITS[_i].plugin);
    assert_ok(load_words(""));
    const settings_snapshot_t *const before = settings_current(registry);
    ck_assert_int_eq(settings_mount(registry, MISFITS[_i].name, plugin), SETTINGS_ERROR_INVALID);
    expect_said(MISFITS[_i].says);
    ck_assert_ptr_eq(settings_current(registry), before);
    ck_assert_int_eq(settings_unmount(registry, plugin), SETTINGS_ERROR_USAGE);
    settings_free(plugin);
}
END_TEST

START_TEST(a_plugin_has_one_host_and_a_name_one_plugin)
{
    settings_registry_t *const other = new_plugin("");
    mount_gzip();
    ck_assert_int_eq(settings_mount(other, "gzip", gzip_settings()), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_mount(gzip_settings(), "a", other), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_mount(registry, "a", registry), SETTINGS_ERROR_USAGE);
    settings_free(other);
    settings_registry_t *const second = new_plugin("");
    ck_assert_int_eq(settings_mount(registry, "gzip", second), SETTINGS_ERROR_INVALID);
    expect_said("*another plug-in has this name");
    settings_free(second);
}
END_TEST

static atomic_bool stop;
static atomic_int bad_readings;

static void *keep_reading(void *unused)
{
    while (!atomic_load_explicit(&stop, memory_order_relaxed)) {
        const settings_snapshot_t *const snapshot = settings_acquire(gzip_settings());
        const gzip_values_t *const values = gzip_values_of(snapshot);
        int64_t level = gzip_get_level();
        settings_get_int(registry, "gzip_level", &level);
        atomic_fetch_add_explicit(
            &bad_readings, level < 1 || level > 9 || strcmp(values->types.items[0], "html") != 0,
            memory_order_relaxed);
        settings_release(snapshot);
        sched_yield();
    }
    return unused;
}

START_TEST(readers_go_on_while_plugins_come_and_go)
{
    assert_ok(settings_reclaim(registry));
    assert_ok(load_words(""));
    pthread_t threads[2];
    for (int i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, keep_reading, NULL), 0);
    bool failed = false;
    for (int i = 0; i < 200; i++)
        failed |= settings_mount(registry, "gzip", gzip_settings()) ||
                  settings_set(gzip_settings(), "level", "2") ||
                  settings_unmount(registry, gzip_settings());
    stop = true;
    for (int i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    ck_assert(!failed && bad_readings == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, NULL, free_gzip);
    tcase_add_loop_test(tests, every_source_of_the_host_reaches_the_getters, 0, 2);
    tcase_add_test(tests, its_own_registry_shows_its_part);
    tcase_add_test(tests, its_own_variables_go_on_working);
    tcase_add_loop_test(tests, a_reload_is_all_or_nothing, 0, 4);
    tcase_add_test(tests, a_plugin_may_come_after_the_load);
    tcase_add_test(tests, what_no_plugin_has_claimed_is_reported_at_the_end);
    tcase_add_test(tests, the_help_waits_for_the_plugins_unless_the_load_fails);
    tcase_add_test(tests, one_query_serves_all_and_its_file_loads_back);
    tcase_add_test(tests, each_watcher_hears_its_own_names);
    tcase_add_test(tests, the_hosts_snapshots_outlive_a_plugin);
    tcase_add_test(tests, a_watcher_may_unmount);
    tcase_add_test(tests, a_watcher_that_unmounts_waits_for_the_plugins_watchers);
    tcase_add_test(tests, options_count_again_when_a_plugin_comes_back);
    tcase_add_test(tests, a_set_of_plugins_has_one_table_in_any_order);
    tcase_add_test(tests, a_snapshot_from_before_a_mount_lends_it_no_other_layout);
    tcase_add_test(tests, the_last_step_reads_nothing_if_nothing_was_loaded);
    tcase_add_loop_test(tests, a_mount_that_fails_changes_nothing, 0, COUNT(MISFITS));
    tcase_add_test(tests, a_plugin_has_one_host_and_a_name_one_plugin);
    tcase_add_test(tests, readers_go_on_while_plugins_come_and_go);
}
