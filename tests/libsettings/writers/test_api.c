/* The public functions that write: their arguments, and running out of memory. */
#include "fixture.h"

#include "support/failing_alloc.h"

#include <errno.h>
#include <stdlib.h>

static char output[1 << 16];

static FILE *open_output(void)
{
    memset(output, 0, sizeof output);
    return fmemopen(output, sizeof output, "w");
}

static int query_as(const settings_registry_t *registry, const char *name, const char *line)
{
    char words[128];
    char *argv[16];
    int argc = 0;
    snprintf(words, sizeof words, "%s %s", name, line);
    for (char *rest = words; rest;)
        argv[argc++] = strsep(&rest, " ");
    FILE *const out = open_output();
    FILE *const err = fopen("errors", "w");
    const int status = settings_query(registry, argc, argv, out, err);
    fclose(out);
    fclose(err);
    return status;
}

static int query(const settings_registry_t *registry, const char *line)
{
    return query_as(registry, "bin/ask", line);
}

START_TEST(no_format_holds_a_secret)
{
    settings_registry_t *const registry = new_registry();
    ck_assert_int_eq(settings_set(registry, "key", "hush"), SETTINGS_OK);
    ck_assert_int_eq(settings_set(registry, "whole", "12"), SETTINGS_OK);
    char *const text = written(settings_current(registry), (settings_format_t)_i);
    ck_assert(strcasestr(text, "whole"));
    assert_lacks(text, "hush");
    free(text);
    settings_free(registry);
}
END_TEST

START_TEST(only_the_chosen_settings_are_written)
{
    settings_registry_t *const registry = new_registry();
    settings_set(registry, "wait", "1");
    settings_set(registry, "patterns", "x");
    const settings_id_t id = settings_find(registry, "wait");
    for (size_t count = 0; count < 2; count++) {
        FILE *const out = open_output();
        ck_assert_int_eq(settings_write_some(settings_current(registry), (settings_format_t)_i,
                                             count ? &id : NULL, count, out),
                         SETTINGS_OK);
        ck_assert_int_eq(strcasestr(output, "wait") != NULL, count > 0);
        ck_assert(!strcasestr(output, "patterns"));
        fclose(out);
    }
    settings_free(registry);
}
END_TEST

START_TEST(bad_arguments_are_refused_and_nothing_is_written)
{
    settings_registry_t *const registry = new_registry();
    const settings_snapshot_t *const now = settings_current(registry);
    const settings_format_t table = SETTINGS_FORMAT_TABLE;
    const settings_id_t past = settings_count(registry);
    const settings_command_t nameless = {.size = sizeof nameless};
    FILE *const out = open_output();
    ck_assert_int_eq(settings_write(NULL, table, out), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write(now, table, NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write(now, (settings_format_t)FORMAT_COUNT, out),
                     SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write_some(now, table, NULL, 1, out), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write_some(now, table, &past, 1, out), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_write_file(now, table, NULL), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write_command(now, table, &nameless, out), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_write_command(NULL, SETTINGS_FORMAT_HELP, &nameless, out),
                     SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_explain(NULL, 0, out), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_explain(now, SETTINGS_NO_ID, out), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(settings_query(registry, 0, NULL, out, out), 2);
    fclose(out);
    ck_assert_str_eq(output, "");
    ck_assert_int_eq(query(NULL, "--json"), 2);
    settings_free(registry);
}
END_TEST

START_TEST(a_commands_own_option_hides_a_settings)
{
    static const settings_pair_t options[] = {
        {"-f --fast LEVEL", "Go faster."}, {NULL, "Rarely used"}, {"--help", "Ours."}};
    settings_registry_t *const registry = new_registry();
    const settings_id_t id = settings_find(registry, "flag");
    const settings_command_t command = {
        .size = sizeof command,
        .name = "tool",
        .summary = "Do it.",
        .description = "More words.\n  tool -f 1\n  tool -f 2\n# Bugs\nNone.",
        .options = options,
        .option_count = COUNT(options),
        .ids = &id,
        .id_count = 1,
    };
    FILE *const out = open_output();
    ck_assert_int_eq(
        settings_write_command(settings_defaults(registry), SETTINGS_FORMAT_HELP, &command, out),
        SETTINGS_OK);
    assert_contains(output,
                    "Usage: tool [OPTION...]\nDo it.\n\nMore words.\n\n  tool -f 1\n  tool -f 2\n\n"
                    "Options:\n  -f, --fast LEVEL          Go faster.\n\n"
                    "Rarely used:\n      --help                Ours.\n      --config FILE  ");
    assert_contains(output, "\nCategory one:\n      --flag                A bool.");
    assert_lacks(output, "Bugs");
    fclose(out);
    settings_free(registry);
}
END_TEST

START_TEST(what_the_api_set_is_explained)
{
    settings_registry_t *const registry = new_registry();
    settings_set(registry, "text", "");
    FILE *const out = open_output();
    ck_assert_int_eq(
        settings_explain(settings_current(registry), settings_find(registry, "text"), out),
        SETTINGS_OK);
    ck_assert_str_eq(output, "text = (empty)\n  A string.\n  From:     the program itself\n"
                             "  Shadows:  abc, from the default\n");
    fclose(out);
    settings_free(registry);
}
END_TEST

START_TEST(a_query_leaves_the_registry_as_it_is)
{
    settings_registry_t *const registry = new_registry();
    const settings_snapshot_t *const before = settings_current(registry);
    ck_assert_int_eq(query(registry, "--get whole -- --whole=3"), 0);
    ck_assert_str_eq(output, "3\n");
    ck_assert_ptr_eq(settings_current(registry), before);
    ck_assert_int_eq(query(registry, "--version"), 0);
    assert_contains(output, "ask (libsettings) ");
    settings_free(registry);
}
END_TEST

static settings_status_t write_help_of(const settings_command_t *command)
{
    FILE *const out = open_output();
    const settings_status_t status =
        settings_write_command(NULL, SETTINGS_FORMAT_HELP, command, out);
    fclose(out);
    return status;
}

/* The struct is spelt out as release 1.0 had it, so that this still tests that size once it grows.
 */
START_TEST(a_command_may_have_the_size_of_any_release)
{
    struct first_command {
        size_t size;
        const char *name, *version, *usage, *summary, *description;
        const settings_pair_t *options;
        size_t option_count;
        const settings_id_t *ids;
        size_t id_count;
    } first = {.size = sizeof first, .name = "old"};
    void *const exact = malloc(sizeof first);
    ck_assert_int_eq(write_help_of(memcpy(exact, &first, sizeof first)), SETTINGS_OK);
    assert_contains(output, "Usage: old");
    first.size--;
    ck_assert_int_eq(write_help_of(memcpy(exact, &first, sizeof first)), SETTINGS_ERROR_USAGE);
    free(exact);

    const struct {
        settings_command_t known;
        size_t added;
    } later = {.known = {.size = sizeof later, .name = "new"}};
    ck_assert_int_eq(write_help_of(&later.known), SETTINGS_OK);
    assert_contains(output, "Usage: new");
}
END_TEST

START_TEST(a_subcommand_goes_by_its_programs_name_and_version)
{
    static const settings_pair_t keys[] = {{"name", "s"}, {"program", "sd"}, {"version", "0.3"}};
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_add(schema, SETTINGS_SECTION_SCHEMA, NULL, keys, COUNT(keys));
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    ck_assert_int_eq(query_as(registry, "settings", "--version"), 0);
    ck_assert_str_eq(output, "sd settings 0.3\n");
    ck_assert_int_eq(query_as(registry, "settings", "--help"), 0);
    assert_contains(output, "Usage: sd settings [OPTION...]");
    assert_lacks(output, "--schema");
    ck_assert_int_eq(query_as(registry, "settings", "--bad"), 2);
    char *const errors = read_file("errors");
    assert_contains(errors, "sd settings: error: ");
    free(errors);
    ck_assert_int_eq(query_as(registry, program_invocation_short_name, "--version"), 0);
    assert_contains(output, "test-api (libsettings) ");
    settings_free(registry);
}
END_TEST

START_TEST(without_memory_a_format_is_written_whole_or_not_at_all)
{
    settings_registry_t *const registry = new_registry();
    settings_set(registry, "flag", "on");
    const settings_snapshot_t *const now = settings_current(registry);
    char *const whole = written(now, (settings_format_t)_i);
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        FILE *const out = open_output();
        const size_t live = live_allocations();
        fail_allocation(nth);
        const settings_status_t status = settings_write(now, (settings_format_t)_i, out);
        failed = stop_failing_allocations();
        ck_assert_uint_eq(live_allocations(), live);
        ck_assert_int_eq(status, failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK);
        fclose(out);
        ck_assert(strcmp(output, failed ? "" : whole) == 0);
    }
    free(whole);
    settings_free(registry);
}
END_TEST

static const char *const QUERIES[] = {
    "-a -p -W 50 -r T_ ~REAL -- --flag",
    "--explain whole -- --flag",
    "--get items --expand-keys -t x -- --items=%tag%,%cfg{whole}%",
    "-G - -a -c one",
    "--list-categories",
    "--list-keys",
    "--help",
    "--self --completion fish",
    "-- --help",
};

START_TEST(without_memory_a_query_says_so)
{
    settings_registry_t *const registry = new_registry();
    ck_assert_int_eq(query(registry, QUERIES[_i]), 0);
    char *const whole = strdup(output);
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        const size_t live = live_allocations();
        fail_allocation(nth);
        const int status = query(registry, QUERIES[_i]);
        failed = stop_failing_allocations();
        ck_assert_uint_eq(live_allocations(), live);
        ck_assert_msg(status == failed, "status %d when allocation %zu fails", status, nth);
        ck_assert(strcmp(output, failed ? "" : whole) == 0);
        char *const errors = read_file("errors");
        assert_contains(errors, failed ? "memory" : "");
        free(errors);
    }
    free(whole);
    settings_free(registry);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_format_holds_a_secret, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, only_the_chosen_settings_are_written, 0, FORMAT_COUNT);
    tcase_add_test(tests, bad_arguments_are_refused_and_nothing_is_written);
    tcase_add_test(tests, a_commands_own_option_hides_a_settings);
    tcase_add_test(tests, a_command_may_have_the_size_of_any_release);
    tcase_add_test(tests, what_the_api_set_is_explained);
    tcase_add_test(tests, a_subcommand_goes_by_its_programs_name_and_version);
    tcase_add_test(tests, a_query_leaves_the_registry_as_it_is);
    tcase_add_loop_test(tests, without_memory_a_format_is_written_whole_or_not_at_all, 0,
                        FORMAT_COUNT);
    tcase_add_loop_test(tests, without_memory_a_query_says_so, 0, COUNT(QUERIES));
}
