/* Transactions, reloads, and the life of snapshots. */
#include "harness.h"

START_TEST(the_api_is_the_highest_layer_and_reads_nothing_again)
{
    setenv("SAMPLE_SEED", "1", 1);
    assert_ok(load_words("--jobs=2"));
    setenv("SAMPLE_SEED", "2", 1);
    assert_ok(settings_set(registry, "jobs", "7"));
    assert_ok(settings_set(registry, "jobs", "3"));
    ck_assert(sample_get_jobs() == 3 && sample_get_seed() == 1);
    assert_ok(settings_reload(registry));
    ck_assert(sample_get_jobs() == 3 && sample_get_seed() == 2);
    expect_origins("jobs", "api > argv --jobs > default");
    assert_ok(settings_unset(registry, "jobs"));
    assert_ok(settings_unset(registry, "jobs"));
    expect_origins("jobs", "argv --jobs > default");
}
END_TEST

START_TEST(a_transaction_is_judged_whole)
{
    assert_ok(settings_set(registry, "rate", "2000"));
    const settings_snapshot_t *const before = settings_current(registry);
    const settings_pair_t bad[] = {{"seed", "1"}, {"jobs", "x"}, {"rate", NULL}, {"jbos", "1"}};
    ck_assert_int_eq(settings_set_many(registry, bad, 3), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set_many(registry, bad, 4), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_set(registry, "mode", "safe"), SETTINGS_ERROR_INVALID);
    expect_said("API: error: jobs*\nAPI: error: jobs*\nAPI: error: *did you mean \"jobs\"?\nrule "
                "safe_rate: *");
    ck_assert_ptr_eq(settings_current(registry), before);

    const settings_pair_t good[] = {{"mode", "safe"}, {"rate", NULL}};
    assert_ok(settings_set_many(registry, good, COUNT(good)));
    ck_assert_uint_eq(settings_generation(settings_current(registry)),
                      settings_generation(before) + 1);
    ck_assert(sample_get_checks() && sample_get_rate() == 300);
}
END_TEST

START_TEST(a_failed_load_keeps_the_old_values_and_the_old_argv)
{
    write_file("a.ini", "jobs = 2");
    assert_ok(load_words("--config a.ini --seed=1"));
    const sample_values_t *const before = sample_snapshot();
    ck_assert_int_eq(load_words("--seed=2 --zzz"), SETTINGS_ERROR_INVALID);
    write_file("a.ini", "jobs = 3\nrate = x");
    ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
    ck_assert_ptr_eq(sample_snapshot(), before);
    write_file("a.ini", "rate = 5");
    assert_ok(settings_reload(registry));
    ck_assert(sample_get_jobs() == 4 && sample_get_seed() == 1 && sample_get_rate() == 5);
}
END_TEST

START_TEST(snapshots_last_until_they_are_collected)
{
    ck_assert_uint_eq(settings_generation(settings_current(registry)), 0);
    ck_assert_uint_eq(settings_collect(registry), 0);
    char first[] = "first";
    assert_ok(settings_set(registry, "title", first));
    *first = '\0';
    const char *const title = sample_get_title();
    assert_ok(settings_set(registry, "title", "second"));
    assert_ok(settings_set(registry, "tags", "a b"));
    ck_assert_str_eq(title, "first");
    ck_assert_uint_eq(settings_collect(registry), 2);
    ck_assert_uint_eq(settings_collect(registry), 0);
    ck_assert_str_eq(sample_get_title(), "second");
}
END_TEST

START_TEST(what_changes_nothing_retires_nothing)
{
    write_file("a.ini", "tags = a\ncpus = 1\nmode = fast\n$env:SAMPLE_X = 1");
    assert_ok(load_words("--config a.ini --seed=1"));
    assert_ok(settings_set(registry, "title", "x"));
    assert_ok(load_text("$env:SAMPLE_Y = 1\nrate = 2"));
    const settings_snapshot_t *const before = settings_current(registry);
    assert_ok(settings_reload(registry));
    assert_ok(settings_set(registry, "title", "x"));
    assert_ok(settings_unset(registry, "jobs"));
    assert_ok(settings_set_many(registry, NULL, 0));
    ck_assert_ptr_eq(settings_current(registry), before);
}
END_TEST

START_TEST(registries_share_nothing)
{
    use_schema("[setting jobs]\ntype = string");
    settings_registry_t *const other = sample_settings();
    setenv("T_JOBS", "mine", 1);
    setenv("SAMPLE_JOBS", "2", 1);
    assert_ok(settings_reload(registry));
    ck_assert_int_eq(sample_get_jobs(), 4);
    assert_ok(settings_reload(other));
    ck_assert_int_eq(sample_get_jobs(), 2);
    settings_free(other);
    expect_value("jobs", "mine");
}
END_TEST

START_TEST(misuse_is_refused)
{
    ck_assert_int_eq(settings_load(registry, &(int){1}, NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_load(registry, &(int){-1}, (char *[]){NULL}), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_load_buffer(registry, NULL, "", 0), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_load_buffer(registry, "a", NULL, 1), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_set(registry, "jobs", NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_unset(registry, NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_set_many(registry, NULL, 1), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_unset(registry, "foreign"), SETTINGS_ERROR_UNKNOWN);
}
END_TEST

START_TEST(a_reload_takes_a_moved_line_and_a_changed_export)
{
    write_file("a.ini", "jobs = 2\n$env:SAMPLE_X = 1\n");
    assert_ok(load_words("--config a.ini"));
    write_file("a.ini", "\njobs = 2\n$env:SAMPLE_X = 1\n");
    assert_ok(settings_reload(registry));
    expect_origins("jobs", "file a.ini:2 > default");
    write_file("a.ini", "\njobs = 2\n$env:SAMPLE_X = 2\n");
    assert_ok(settings_reload(registry));
    ck_assert_str_eq(settings_exported_variable(settings_current(registry), 0)->text, "2");
}
END_TEST

START_TEST(an_unknown_name_decides_the_status_wherever_it_stands)
{
    const settings_pair_t pairs[] = {{"zzz", "1"}, {"jobs", "2"}};
    ck_assert_int_eq(settings_set_many(registry, pairs, COUNT(pairs)), SETTINGS_ERROR_UNKNOWN);
}
END_TEST

START_TEST(unsetting_an_old_name_warns_as_setting_it_does)
{
    assert_ok(settings_set(registry, "jobs", "2"));
    assert_ok(settings_unset(registry, "workers"));
    assert_ok(settings_unset(registry, "turbo"));
    expect_said("API: warning: workers is deprecated*\nAPI: warning: turbo is retired*");
    expect_origins("jobs", "default");
}
END_TEST

START_TEST(a_load_writes_nothing_past_its_words)
{
    char word[] = "word";
    char *argv[] = {word, word, word};
    assert_ok(settings_load(registry, &(int){2}, argv));
    ck_assert_ptr_eq(argv[2], word);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, the_api_is_the_highest_layer_and_reads_nothing_again);
    tcase_add_test(tests, a_transaction_is_judged_whole);
    tcase_add_test(tests, a_failed_load_keeps_the_old_values_and_the_old_argv);
    tcase_add_test(tests, snapshots_last_until_they_are_collected);
    tcase_add_test(tests, what_changes_nothing_retires_nothing);
    tcase_add_test(tests, registries_share_nothing);
    tcase_add_test(tests, misuse_is_refused);
    tcase_add_test(tests, a_reload_takes_a_moved_line_and_a_changed_export);
    tcase_add_test(tests, an_unknown_name_decides_the_status_wherever_it_stands);
    tcase_add_test(tests, unsetting_an_old_name_warns_as_setting_it_does);
    tcase_add_test(tests, a_load_writes_nothing_past_its_words);
}
