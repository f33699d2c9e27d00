/* The memory of programs that run for long: it stays flat, and running out of it changes nothing.
 */
#include "exhaustion.h"

#include <poll.h>

static const char PLUGIN[] =
    "[setting names]\ntype = list\ndefault = a, b\naliases = old\ncategories = c\n"
    "[setting sizes]\ntype = map\nitems = size\ndefault = a=1k\n"
    "[group route]\n[setting route.level]\ntype = int\nmax = 9\n"
    "[rule r]\nwhen = route.level > 1\nprefer = names=x\ninactive = c\n";

static settings_registry_t *plugin;

static void use_plugin_and_host(const char *padding)
{
    settings_free(plugin);
    use_schema(PLUGIN);
    plugin = registry;
    registry = NULL;
    write_file("a.ini", "[pool a]\nsize = 1\n[p_route www]\nlevel = 2\n[p_sizes]\nb = 2k\n");
    use_schema("[setting title]\ntype = string\n[group pool]\n[setting pool.size]\ntype = int\n");
    assert_ok(settings_reclaim(registry));
    assert_ok(settings_start_mounting(registry));
    assert_ok(settings_set(registry, "title", padding));
    assert_ok(load_words("--config a.ini --p-names=z"));
}

static void free_both(void)
{
    settings_free(plugin);
    settings_free(registry);
    plugin = registry = NULL;
}

static void change_many_times(int count)
{
    bool failed = false;
    for (int i = 0; i < count; i++)
        failed |= settings_set(registry, "title", i % 2 ? "a" : "b") != SETTINGS_OK;
    ck_assert(!failed);
}

START_TEST(a_stalled_reader_keeps_only_what_it_holds)
{
    use_plugin_and_host("");
    change_many_times(4);
    const size_t before = live_allocations();
    const settings_snapshot_t *const held = settings_acquire(registry);
    change_many_times(4);
    const size_t with_one_held = live_allocations();
    change_many_times(1000);
    ck_assert(with_one_held > before && live_allocations() == with_one_held);
    settings_release(held);
    change_many_times(2);
    ck_assert_uint_eq(live_allocations(), before);
    free_both();
}
END_TEST

START_TEST(mounting_again_and_again_takes_no_more)
{
    use_plugin_and_host("");
    size_t before = 0;
    for (int i = 0; i < 50; i++) {
        before = i == 5 ? live_bytes() : before;
        assert_ok(settings_mount(registry, "p", plugin));
        settings_free(plugin);
        settings_registry_t *const host = registry;
        registry = NULL;
        use_schema(PLUGIN);
        plugin = registry;
        registry = host;
    }
    ck_assert_uint_le(live_bytes(), before + 1024);
    free_both();
}
END_TEST

START_TEST(a_mount_without_memory_changes_nothing)
{
    free_both();
    const size_t live = live_allocations();
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        use_plugin_and_host("");
        const settings_snapshot_t *const before = settings_current(registry);
        (_i ? fail_allocations_from : fail_allocation)(nth);
        const settings_status_t status = settings_mount(registry, "p", plugin);
        failed = stop_failing_allocations();
        ck_assert_msg(status == (failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK), "%zu: %d %s", nth,
                      status, said);
        ck_assert((settings_current(registry) == before) == failed);
        if (failed)
            assert_ok(settings_mount(registry, "p", plugin));
        expect_value("p_route.www.level", "2");
        *said = '\0';
    }
    free_both();
    ck_assert_uint_eq(live_allocations(), live);
}
END_TEST

START_TEST(a_plugin_can_be_freed_without_memory)
{
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        use_plugin_and_host("");
        assert_ok(settings_mount(registry, "p", plugin));
        fail_allocations_from(nth);
        settings_free(plugin);
        failed = stop_failing_allocations();
        plugin = NULL;
        assert_ok(settings_reload(registry));
        expect_value("pool.a.size", "1");
        *said = '\0';
    }
    free_both();
}
END_TEST

START_TEST(a_change_of_the_files_is_not_lost_without_memory)
{
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        write_file("a.ini", "n = 1\n");
        use_schema("config_files = a.ini\n[setting n]\ntype = int\n");
        assert_ok(load_words(""));
        struct pollfd files = {.fd = settings_files_fd(registry), .events = POLLIN};
        write_file("a.ini", "n = 2\n");
        fail_allocation(nth);
        settings_reload_changed(registry);
        failed = stop_failing_allocations();
        for (int64_t n = 0; !settings_get_int(registry, "n", &n) && n != 2;) {
            ck_assert_int_eq(poll(&files, 1, 60000), 1);
            settings_reload_changed(registry);
        }
        *said = '\0';
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_stalled_reader_keeps_only_what_it_holds);
    tcase_add_test(tests, mounting_again_and_again_takes_no_more);
    tcase_add_loop_test(tests, a_mount_without_memory_changes_nothing, 0, 2);
    tcase_add_test(tests, a_plugin_can_be_freed_without_memory);
    tcase_add_test(tests, a_change_of_the_files_is_not_lost_without_memory);
}
