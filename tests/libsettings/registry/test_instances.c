/* Groups through the generic API: ids, changes, reloads and watchers. */
#include "harness.h"

enum { NEWS_SIZE = 200 };

static const char SCHEMA[] =
    "[setting wait]\ntype = int\n"
    "[group pool]\ncategories = workers\n"
    "[setting pool.size]\ntype = uint\ndefault = 5\naliases = count\n"
    "[setting pool.wait]\ntype = int\ninherits = wait\n"
    "[setting pool.env]\ntype = map\n"
    "[group user]\n[setting user.role]\ntype = choice\nchoices = guest, owner";

static settings_id_t id_of(const char *name)
{
    return settings_find(registry, name);
}

START_TEST(the_declarations_can_be_listed)
{
    const settings_id_t pool = settings_group(registry, 0);
    ck_assert_int_ge(pool, settings_count(registry));
    ck_assert(pool == id_of("pool") && settings_group(registry, 1) == id_of("User"));
    ck_assert_int_eq(settings_group(registry, 2), SETTINGS_NO_ID);
    ck_assert_str_eq(settings_type_name(settings_type(registry, pool)), "group");
    const settings_id_t size = settings_member(registry, pool, 0);
    ck_assert(size == id_of("pool.size") && size == id_of("pool.count"));
    ck_assert_str_eq(settings_name(registry, size), "pool.size");
    ck_assert_str_eq(settings_variable(registry, size), "T_POOL__NAME__SIZE");
    ck_assert(settings_in_category(registry, size, "workers"));
    ck_assert_int_eq(settings_member(registry, pool, 2), id_of("pool.env"));
    ck_assert_int_eq(settings_member(registry, pool, 3), SETTINGS_NO_ID);
    expect_value("pool.size", "5");
}
END_TEST

START_TEST(a_member_is_read_by_name_or_by_id)
{
    assert_ok(load_text("[pool a.b]\nsize = 7\nenv[k] = v\n[user u]\nrole = owner"));
    const settings_snapshot_t *const snapshot = settings_current(registry);
    uint64_t size = 0;
    const char *text = NULL;
    assert_ok(settings_get_uint(registry, "pool.a.b.size", &size));
    ck_assert_uint_eq(size, 7);
    assert_ok(settings_get_string(registry, "user.u.role", &text));
    ck_assert_str_eq(text, "owner");
    assert_ok(settings_get_string(registry, "pool.a.b.env[k]", &text));
    ck_assert_str_eq(text, "v");
    static const char *const unknown[] = {"pool.A.b.size", "pool.size",     "pool",
                                          "pool.u.size",   "pool.a.b.role", "pool.c.env[k]",
                                          "pool..size"};
    for (int i = 0; i < COUNT(unknown); i++)
        ck_assert_int_eq(settings_get_uint(registry, unknown[i], &size), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_get_uint(registry, "pool.a.b.wait", &size), SETTINGS_ERROR_TYPE);

    const settings_id_t id = settings_find_in_instance(snapshot, id_of("pool.size"), "a.b");
    ck_assert_int_eq(id, id_of("pool.a.b.size"));
    ck_assert_str_eq(settings_name(registry, id), "pool.size");
    ck_assert_str_eq(settings_instance_of(snapshot, id), "a.b");
    ck_assert_ptr_null(settings_instance_of(snapshot, id_of("pool.size")));
    ck_assert(settings_is_set(snapshot, id) && settings_is_changed(snapshot, id));
    ck_assert(!settings_is_set(snapshot, id_of("pool.a.b.wait")));
    ck_assert_uint_eq(settings_origin_line(settings_origin_of(
                          snapshot, settings_find_in_instance(snapshot, id_of("user"), "u"))),
                      4);
}
END_TEST

START_TEST(what_is_no_group_or_instance_gives_nothing)
{
    assert_ok(load_text("[pool a]\nenv[k] = v"));
    const settings_snapshot_t *const snapshot = settings_current(registry);
    const settings_id_t others[] = {SETTINGS_NO_ID, id_of("wait"), id_of("pool.a.size"),
                                    id_of("user.role") + 1, INT32_MAX};
    for (int i = 0; i < COUNT(others); i++) {
        settings_instance_change_t change = {0};
        ck_assert_uint_eq(settings_instance_count(snapshot, others[i]), 0);
        ck_assert_ptr_null(settings_instance_name(snapshot, others[i], 0));
        ck_assert_int_eq(settings_member(registry, others[i], 0), SETTINGS_NO_ID);
        ck_assert_int_eq(settings_find_in_instance(snapshot, others[i], "a"), SETTINGS_NO_ID);
        ck_assert(!settings_next_instance_change(settings_defaults(registry), snapshot, others[i],
                                                 &change));
    }
    ck_assert_ptr_null(settings_instance_name(snapshot, id_of("pool"), 1));
    ck_assert_int_eq(settings_find_in_instance(snapshot, id_of("pool.size"), NULL), SETTINGS_NO_ID);
    ck_assert_int_eq(settings_find_in_instance(NULL, id_of("pool.size"), "a"), SETTINGS_NO_ID);
    ck_assert_uint_eq(settings_instance_count(NULL, id_of("pool")), 0);
    ck_assert_ptr_null(settings_origin_of(settings_defaults(registry), id_of("pool.a.size")));
    /* The ids that follow the instance's are unused, or those of entries. */
    for (settings_id_t id = id_of("pool.a.env") + 1; id < id_of("pool.a.env") + 3000; id++)
        if (settings_origin_of(snapshot, id) || settings_name(registry, id))
            ck_abort_msg("the id %d is taken", id);
}
END_TEST

START_TEST(an_id_lasts_as_long_as_its_instance)
{
    assert_ok(load_text("[pool a]\n[pool b]\nsize = 1"));
    const settings_snapshot_t *const before = settings_current(registry);
    const settings_id_t gone = id_of("pool.a.size");
    const settings_id_t kept = id_of("pool.b.size");
    assert_ok(load_text("[user u]\n[pool c]\nenv[k] = v\n[pool b]\nsize = 2"));
    ck_assert_int_eq(id_of("pool.b.size"), kept);
    settings_value_t value;
    ck_assert_int_eq(settings_value_of(settings_current(registry), gone, &value),
                     SETTINGS_ERROR_UNKNOWN);
    assert_ok(settings_value_of(before, kept, &value));
    ck_assert_uint_eq(value.as_uint, 1);
}
END_TEST

START_TEST(the_api_adds_instances_and_takes_back_only_its_own)
{
    assert_ok(load_text("[pool a]\nsize = 1"));
    assert_ok(settings_set(registry, "pool[x.y]]", ""));
    assert_ok(settings_set(registry, "pool.b.env[k]", "v"));
    assert_ok(settings_set(registry, "pool.c.size", "3"));
    assert_ok(settings_set(registry, "pool.a.size", "2"));
    assert_ok(settings_set(registry, "pool.a.env[k]", "v"));
    assert_ok(settings_reload(registry));
    expect_instances("pool", "a|x.y]|b|c");
    assert_ok(settings_unset(registry, "pool[a]"));
    assert_ok(settings_unset(registry, "pool[b]"));
    assert_ok(settings_unset(registry, "pool.c.size"));
    assert_ok(settings_unset(registry, "pool.never.size"));
    expect_instances("pool", "a|x.y]");
    expect_value("pool.a.size", "1");
    expect_value("pool.a.env", "");
}
END_TEST

START_TEST(a_refused_change_makes_no_instance)
{
    const settings_pair_t pairs[] = {{"pool.a.size", "1"}, {"pool.b.size", "x"}};
    ck_assert_int_eq(settings_set_many(registry, pairs, COUNT(pairs)), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "pool[a]", "x"), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "pool[\xff]", ""), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "pool.a.sise", "1"), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_set(registry, "pool.size", "1"), SETTINGS_ERROR_UNKNOWN);
    expect_said("*pool.b.size: \"x\" is not*\n*takes no value*\n*is not "
                "UTF-8*\n*\"pool.a.size\"?\n*\"pool.NAME.size\"?");
    expect_instances("pool", "");
}
END_TEST

static void note_path(const settings_diagnostic_t *diagnostic, void *path)
{
    snprintf(path, NEWS_SIZE, "%s", diagnostic->setting);
}

START_TEST(a_diagnostic_gives_the_members_path)
{
    char path[NEWS_SIZE] = "";
    settings_on_diagnostic(registry, note_path, path);
    ck_assert_int_eq(load_text("[pool a b]\nsize = x"), SETTINGS_ERROR_INVALID);
    ck_assert_str_eq(path, "pool.a b.size");
}
END_TEST

/* Notes the ids that changed, and after a group's each instance that differs. */
static void note_news(const settings_change_t *change, void *news)
{
    static const char signs[] = {[SETTINGS_INSTANCE_REMOVED] = '-',
                                 [SETTINGS_INSTANCE_CHANGED] = '~',
                                 [SETTINGS_INSTANCE_ADDED] = '+'};
    FILE *const out = fmemopen(news, NEWS_SIZE, "w");
    for (size_t i = 0; i < change->count; i++) {
        fprintf(out, "%s:", settings_name(change->registry, change->ids[i]));
        for (settings_instance_change_t one = {0};
             settings_next_instance_change(change->before, change->after, change->ids[i], &one);)
            fprintf(out, "%c%s", signs[one.event], one.name);
    }
    fclose(out);
}

static const struct {
    const char *before, *after, *news;
} CHANGES[] = {
    {"", "[pool a]\n[user u]", "pool:+auser:+u"},
    {"[pool a]\n[pool b]\n[pool c]\n[pool d]", "[pool e]\n[pool b]\nsize = 1\n[pool c]",
     "pool:-a-d+e~b"},
    {"[pool a]\n[user u]", "[pool A]\n[user u]", "pool:-a+A"},
    {"[pool a]\n[pool b]", "[pool b]\n[pool a]", "pool:"},
    {"[pool a]\n[pool b]\nwait = 2", "wait = 1\n[pool a]\n[pool b]\nwait = 2", "wait:pool:~a"},
    {"[pool a]\nenv[k] = 1", "[pool a]\nenv[k] = 2", "pool:~a"},
    {"[pool a]\nenv[k] = 1", "[pool a]\nenv[K] = 1", "pool:~a"},
    {"[pool a]\nenv[k] = 1", "\n[pool a]\nsize = 5\nenv[k] = 1", ""},
};

START_TEST(a_watcher_learns_which_instances_differ)
{
    char news[NEWS_SIZE] = "";
    assert_ok(load_text(CHANGES[_i].before));
    assert_ok(settings_watch(registry, note_news, news));
    assert_ok(load_text(CHANGES[_i].after));
    ck_assert_str_eq(news, CHANGES[_i].news);
}
END_TEST

START_TEST(a_reload_replaces_the_snapshot_only_if_a_value_or_an_origin_differs)
{
    setenv("T_POOL__B__ENV", "k=v", 1);
    write_file("a.ini", "[pool a]\nenv[k] = 1\nenv[l] = 2\n\nenv[m] = 3\n");
    assert_ok(load_words("--config a.ini --user.u.role=owner"));
    const settings_snapshot_t *const loaded = settings_current(registry);
    assert_ok(settings_reload(registry));
    ck_assert_ptr_eq(settings_current(registry), loaded);
    write_file("a.ini", "[pool a]\nenv[k] = 1\n\nenv[l] = 2\nenv[m] = 3\n");
    assert_ok(settings_reload(registry));
    settings_map_t env;
    assert_ok(settings_get_map(registry, "pool.a.env", &env));
    ck_assert_uint_eq(settings_origin_line(env.entries[1].origin), 4);
}
END_TEST

static void use_pools(void)
{
    use_schema(SCHEMA);
}

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, use_pools, NULL);
    tcase_add_test(tests, the_declarations_can_be_listed);
    tcase_add_test(tests, a_member_is_read_by_name_or_by_id);
    tcase_add_test(tests, what_is_no_group_or_instance_gives_nothing);
    tcase_add_test(tests, an_id_lasts_as_long_as_its_instance);
    tcase_add_test(tests, the_api_adds_instances_and_takes_back_only_its_own);
    tcase_add_test(tests, a_refused_change_makes_no_instance);
    tcase_add_test(tests, a_diagnostic_gives_the_members_path);
    tcase_add_loop_test(tests, a_watcher_learns_which_instances_differ, 0, COUNT(CHANGES));
    tcase_add_test(tests, a_reload_replaces_the_snapshot_only_if_a_value_or_an_origin_differs);
}
