/* Code that an earlier settings-gen wrote must mean the same to this library. */
#include "sample_settings.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

void sample_check_label(settings_call_t *call, const settings_value_t *value)
{
    if (strcmp(value->as_string, "bad") == 0)
        settings_refuse(call, "is refused");
}

void sample_count_cores(settings_call_t *call)
{
    settings_provide(call, "%d", 12);
}

static settings_id_t id_of(const char *name)
{
    const settings_id_t id = settings_find(sample_settings(), name);
    ck_assert_msg(id >= 0, "no %s", name);
    return id;
}

START_TEST(defaults_are_read)
{
    ck_assert_int_eq(sample_settings_load(NULL, NULL), SETTINGS_OK);
    const sample_values_t *const values = sample_values_of(settings_current(sample_settings()));
    ck_assert_ptr_eq(values, sample_snapshot());
    ck_assert_int_eq(values->mode, SAMPLE_MODE_NORMAL);
    ck_assert_int_eq(values->threads, 4);
    ck_assert_uint_eq(values->seed, UINT64_MAX);
    ck_assert(values->cache);
    ck_assert_uint_eq(values->cache_size, 64 << 20);
    ck_assert_double_eq(values->io_rate, 0.1);
    ck_assert_double_eq(values->timeout, 0.25);
    ck_assert_str_eq(values->label, "café \"x\"");
    ck_assert_str_eq(values->output, "tmp");
    ck_assert(settings_list_contains(values->tags, "b c"));
    ck_assert(settings_ranges_contains(values->cpus, 8));
    ck_assert(!settings_ranges_contains(values->cpus, 4));
    ck_assert_int_eq(values->cores, 12);
}
END_TEST

START_TEST(every_name_is_found_by_its_hash)
{
    const settings_registry_t *const registry = sample_settings();
    ck_assert_int_eq(settings_count(registry), 19);
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        ck_assert_int_eq(id_of(settings_name(registry, id)), id);
        ck_assert_int_eq(id_of(settings_variable(registry, id)), id);
    }
}
END_TEST

START_TEST(declarations_keep_their_meaning)
{
    const settings_registry_t *const registry = sample_settings();
    ck_assert_int_eq(settings_type(registry, id_of("timeout")), SETTINGS_TYPE_DURATION);
    ck_assert_str_eq(settings_help(registry, id_of("rate")), "Samples a second.");
    ck_assert_str_eq(settings_alias(registry, id_of("threads"), 0), "workers");
    ck_assert_str_eq(settings_category(registry, id_of("threads"), 1), "advanced");
    ck_assert_str_eq(settings_choice(registry, id_of("mode"), 2), "safe");
    ck_assert(settings_has_flag(registry, id_of("token"), SETTINGS_FLAG_SECRET));
    ck_assert(!settings_has_flag(registry, id_of("label"), SETTINGS_FLAG_SECRET));
}
END_TEST

START_TEST(every_source_is_read)
{
    write_file("system.ini", "turbo = on\nforeign_key = 1\ntags = x:y z:w\nhosts a\nhosts b\n");
    write_file("user.ini", "{\"sample\": {\"settings\": {\"workers\": {\"value\": 9}}}}");
    setenv("OLDSAMPLE_RATE", "500", 1);
    setenv("RANDOM_SEED", "7", 1);
    char words[][24] = {"tool", "--other", "--sample-timeout=2m", "file", "--sample-cpus=1"};
    char *argv[] = {words[0], words[1], words[2], words[3], words[4], NULL};
    int argc = 5;

    ck_assert_int_eq(sample_settings_load(&argc, argv), SETTINGS_OK);
    ck_assert_int_eq(argc, 4);
    ck_assert_str_eq(argv[1], "--other");
    ck_assert_uint_eq(sample_get_tags().count, 3);
    ck_assert_uint_eq(sample_get_hosts().count, 2);
    ck_assert_int_eq(sample_get_threads(), 9);
    ck_assert_double_eq(sample_get_rate(), 500);
    ck_assert_double_eq(sample_get_io_rate(), 100);
    ck_assert_uint_eq(sample_get_seed(), 7);
    ck_assert_double_eq(sample_get_timeout(), 120);
}
END_TEST

START_TEST(rules_act)
{
    settings_registry_t *const registry = sample_settings();
    setenv("SAMPLE_MODE", "quick", 1);
    setenv("SAMPLE_CACHE", "on", 1);
    ck_assert_int_eq(sample_settings_load(NULL, NULL), SETTINGS_OK);
    ck_assert_int_eq(sample_get_mode(), SAMPLE_MODE_FAST);
    ck_assert_int_eq(sample_get_threads(), 16);
    ck_assert(!sample_get_cache());
    ck_assert(!settings_is_active(settings_current(registry), id_of("cache_size")));

    ck_assert_int_eq(settings_set(registry, "pause", "250"), SETTINGS_OK);
    ck_assert_uint_eq(sample_get_mask(), 022);
    ck_assert_int_eq(settings_set(registry, "pause", "251"), SETTINGS_OK);
    ck_assert_uint_eq(sample_get_mask(), 077);

    ck_assert_int_eq(settings_set(registry, "mode", "safe"), SETTINGS_OK);
    ck_assert_int_eq(settings_set(registry, "rate", "1000"), SETTINGS_OK);
    ck_assert_int_eq(settings_set(registry, "rate", "1001"), SETTINGS_ERROR_INVALID);
}
END_TEST

START_TEST(bad_values_are_refused)
{
    static const char *const bad[][2] = {
        {"threads", "0"}, {"threads", "65"}, {"label", "bad"}, {"cores", "1"}, {"seed", "1"},
    };
    ck_assert_int_eq(sample_settings_load(NULL, NULL), SETTINGS_OK);
    for (int i = 0; i < COUNT(bad); i++)
        ck_assert_int_eq(settings_set(sample_settings(), bad[i][0], bad[i][1]),
                         SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(sample_settings(), "threads", "64"), SETTINGS_OK);
}
END_TEST

START_TEST(the_help_describes_the_program)
{
    char *help = NULL;
    size_t length = 0;
    FILE *const stream = open_memstream(&help, &length);
    ck_assert_int_eq(
        settings_write(settings_defaults(sample_settings()), SETTINGS_FORMAT_HELP, stream),
        SETTINGS_OK);
    fclose(stream);
    assert_contains(help, "sample-tool [OPTION...] FILE");
    assert_contains(help, "A frozen sample.");
    assert_contains(help, "--sample-version");
    free(help);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, defaults_are_read);
    tcase_add_test(tests, every_name_is_found_by_its_hash);
    tcase_add_test(tests, declarations_keep_their_meaning);
    tcase_add_test(tests, every_source_is_read);
    tcase_add_test(tests, rules_act);
    tcase_add_test(tests, bad_values_are_refused);
    tcase_add_test(tests, the_help_describes_the_program);
}
