/* Declarations and values, by name and by number. */
#include "harness.h"

START_TEST(getters_give_the_defaults_before_a_load_and_after_a_free)
{
    ck_assert(sample_get_jobs() == 4 && sample_get_mode() == SAMPLE_MODE_PLAIN);
    assert_ok(load_words("--jobs=2 --mode=fast"));
    ck_assert(sample_snapshot()->jobs == 2 && sample_get_mode() == SAMPLE_MODE_FAST);
    ck_assert_ptr_eq(sample_values_of(settings_current(registry)), sample_snapshot());
    ck_assert_int_eq(sample_values_of(settings_defaults(registry))->jobs, 4);
    use_schema("");
    ck_assert_int_eq(sample_get_jobs(), 4);
    ck_assert_ptr_null(sample_values_of(settings_current(registry)));
}
END_TEST

START_TEST(declarations)
{
    const settings_id_t jobs = settings_find(registry, "jobs");
    ck_assert_int_eq(jobs, 1);
    ck_assert_int_eq(settings_find(registry, "Sample-Workers"), jobs);
    ck_assert_int_eq(settings_find(registry, "turbo"), SETTINGS_NO_ID);
    ck_assert_str_eq(settings_name(registry, settings_count(registry) - 1), "config_file");
    ck_assert_str_eq(settings_variable(registry, jobs), "SAMPLE_JOBS");
    ck_assert_str_eq(settings_help(registry, jobs), "Jobs at a time.");
    ck_assert_str_eq(settings_type_name(settings_type(registry, jobs)), "int");
    ck_assert_str_eq(settings_category(registry, jobs, 0), "speed");
    ck_assert_str_eq(settings_alias(registry, jobs, 0), "workers");
    ck_assert_str_eq(settings_choice(registry, 0, 1), "fast");
    ck_assert(!settings_category(registry, jobs, 1) && !settings_alias(registry, jobs, 1) &&
              !settings_choice(registry, 0, 3));
    ck_assert(settings_in_category(registry, jobs, "Speed") &&
              !settings_in_category(registry, jobs, "spee") &&
              !settings_in_category(registry, jobs, "speedy"));
    const settings_id_t port = settings_find(registry, "port");
    ck_assert(settings_has_flag(registry, port, SETTINGS_FLAG_FIXED) &&
              !settings_has_flag(registry, port, SETTINGS_FLAG_SECRET));
}
END_TEST

START_TEST(getters_by_name)
{
    assert_ok(load_text("verbose\nmode = quick\njobs = 4\ntags = a b\ncpus = 3\ntoken = t"));
    bool flag = false;
    int64_t integer = 0;
    uint64_t size = 0;
    double seconds = 0;
    const char *text = "";
    settings_list_t list = {0};
    settings_ranges_t ranges = {0};
    ck_assert(!settings_get_bool(registry, "chatty", &flag) && flag);
    ck_assert(!settings_get_int(registry, "SAMPLE_JOBS", &integer) && integer == 4);
    ck_assert(!settings_get_uint(registry, "cache.size", &size) && size == 1048576);
    ck_assert(!settings_get_double(registry, "cache_age", &seconds) && seconds == 60);
    ck_assert(!settings_get_string(registry, "mode", &text) && strcmp(text, "fast") == 0);
    ck_assert(!settings_get_string(registry, "token", &text) && strcmp(text, "t") == 0);
    ck_assert(!settings_get_list(registry, "tags", &list) && list.count == 2);
    ck_assert(!settings_get_ranges(registry, "cpus", &ranges) && ranges.intervals->first == 3);

    ck_assert_int_eq(settings_get_int(registry, "seed", &integer), SETTINGS_ERROR_TYPE);
    ck_assert_int_eq(settings_get_int(registry, "jbos", &integer), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_get_int(registry, NULL, &integer), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_get_int(registry, "jobs", NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(integer, 4);
    expect_said("");
}
END_TEST

static void expect_no_setting(const settings_registry_t *in, settings_id_t id)
{
    const settings_snapshot_t *const snapshot = settings_current(in);
    ck_assert(!settings_name(in, id) && !settings_variable(in, id) && !settings_help(in, id));
    ck_assert(!settings_category(in, id, 0) && !settings_choice(in, id, 0) &&
              !settings_alias(in, id, 0));
    ck_assert(!settings_has_flag(in, id, SETTINGS_FLAG_FIXED) &&
              !settings_in_category(in, id, "speed"));
    ck_assert(settings_type(in, id) == SETTINGS_TYPE_NONE &&
              !settings_type_name(SETTINGS_TYPE_NONE));
    ck_assert(!settings_value_text(snapshot, id) && !settings_origin_of(snapshot, id));
    ck_assert(!settings_is_set(snapshot, id) && !settings_is_changed(snapshot, id) &&
              !settings_is_active(snapshot, id));
    ck_assert_int_eq(settings_value_of(snapshot, id, &(settings_value_t){0}),
                     in ? SETTINGS_ERROR_UNKNOWN : SETTINGS_ERROR_USAGE);
}

START_TEST(an_unknown_id_gives_nothing)
{
    assert_ok(settings_reload(registry));
    expect_no_setting(registry, SETTINGS_NO_ID);
    expect_no_setting(registry, settings_count(registry));
}
END_TEST

START_TEST(a_null_registry_fails_every_call)
{
    expect_no_setting(NULL, 0);
    const settings_status_t statuses[] = {
        settings_load(NULL, NULL, NULL),
        settings_reload(NULL),
        settings_load_buffer(NULL, "a", "", 0),
        settings_set(NULL, "a", "1"),
        settings_unset(NULL, "a"),
        settings_set_many(NULL, NULL, 0),
        settings_watch(NULL, NULL, NULL),
        settings_unwatch(NULL, NULL, NULL),
        settings_get_bool(NULL, "a", &(bool){false}),
    };
    for (int i = 0; i < COUNT(statuses); i++)
        ck_assert_int_eq(statuses[i], SETTINGS_ERROR_USAGE);
    settings_on_diagnostic(NULL, NULL, NULL);
    settings_answer_on(NULL, NULL);
    settings_free(NULL);
    ck_assert(!settings_count(NULL) && !settings_collect(NULL) && !settings_defaults(NULL));
    ck_assert(!settings_new(NULL) && !settings_generation(NULL) &&
              !settings_exported_variable(NULL, 0));
    ck_assert(settings_find(NULL, "a") == SETTINGS_NO_ID && !settings_origin_shadowed(NULL));
}
END_TEST

START_TEST(phrases)
{
    ck_assert_str_eq(settings_version(), PROJECT_VERSION);
    ck_assert_str_eq(settings_status_text(SETTINGS_ERROR_MEMORY), "out of memory");
    ck_assert_str_eq(settings_status_text((settings_status_t)-99), "unknown status");
    ck_assert_ptr_null(settings_layer_name((settings_layer_t)99));
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, getters_give_the_defaults_before_a_load_and_after_a_free);
    tcase_add_test(tests, declarations);
    tcase_add_test(tests, getters_by_name);
    tcase_add_test(tests, an_unknown_id_gives_nothing);
    tcase_add_test(tests, a_null_registry_fails_every_call);
    tcase_add_test(tests, phrases);
}
