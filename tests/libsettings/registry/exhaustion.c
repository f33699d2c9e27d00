#include "exhaustion.h"

#include <jansson.h>

enum { BLOCK_SIZE = 2048 };

static bool jansson_has_failed;

static void *allocate_for_jansson(size_t size)
{
    void *const block = malloc(size);
    jansson_has_failed |= !block;
    return block;
}

char *all_values(void)
{
    char *text;
    size_t length;
    FILE *const stream = open_memstream(&text, &length);
    assert_ok(settings_write(settings_current(registry), SETTINGS_FORMAT_RECORD, stream));
    fclose(stream);
    return text;
}

/* Counts the settings and instances that a watcher hears of. */
static void count_news(const settings_change_t *change, void *data)
{
    size_t *const news = data;
    *news += change->count;
    for (size_t i = 0; i < change->count; i++) {
        settings_instance_change_t instance = {0};
        while (
            settings_next_instance_change(change->before, change->after, change->ids[i], &instance))
            ++*news;
    }
}

static void fail_with_padding(start_fn *start, change_fn *change, const char *padding,
                              plan_fn *plan_failure)
{
    size_t usual_news = 0;
    start(padding);
    assert_ok(settings_watch(registry, count_news, &usual_news));
    const settings_status_t usual = change();
    char *const expected = all_values();
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        size_t news = 0;
        start(padding);
        assert_ok(settings_watch(registry, count_news, &news));
        const settings_snapshot_t *const before = settings_current(registry);
        jansson_has_failed = false;
        plan_failure(nth);
        const settings_status_t status = change();
        failed = stop_failing_allocations();
        /* A character of the padding that jansson is given may be lost without harm. */
        const bool was_harmless =
            failed && status == usual && plan_failure == fail_allocation && jansson_has_failed;
        ck_assert_msg(was_harmless || status == (failed ? SETTINGS_ERROR_MEMORY : usual),
                      "allocation %zu gave %d: %.2000s", nth, status, said);
        if (failed && !was_harmless) {
            expect_said("settings: error: out of memory");
            ck_assert_ptr_eq(settings_current(registry), before);
            ck_assert_uint_eq(news, 0);
            ck_assert_int_eq(change(), usual);
        }
        ck_assert_uint_eq(news, usual_news);
        char *const found = all_values();
        ck_assert(strcmp(found, expected) == 0);
        free(found);
    }
    free(expected);
}

static size_t live_without_a_registry(void)
{
    settings_free(registry);
    registry = NULL;
    return live_allocations();
}

void fail_each_allocation_of_change(start_fn *start, change_fn *change)
{
    json_set_alloc_funcs(allocate_for_jansson, free);
    const size_t live = live_without_a_registry();
    for (size_t length = 0; length < BLOCK_SIZE / 2; length += 104) {
        char *const padding = repeated("", "x", length, "");
        fail_with_padding(start, change, padding,
                          length % 16 ? fail_allocation : fail_allocations_from);
        free(padding);
    }
    ck_assert_uint_eq(live_without_a_registry(), live);
}

static settings_registry_t *build(const char *help)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_add(schema, SETTINGS_SECTION_SETTING, "added",
                        (settings_pair_t[]){{"type", "string"}, {"help", help}, {"default", help}},
                        3);
    settings_schema_read_file(schema, "schema.ini");
    settings_schema_bind_check(schema, "c", check_no_spaces, NULL);
    settings_registry_t *const built = settings_new(schema);
    settings_schema_free(schema);
    return built;
}

void fail_each_allocation_of_schema(const char *text, size_t step, plan_fn *plan_failure)
{
    write_file("schema.ini", text);
    const size_t live = live_allocations();
    for (size_t length = 1; length < BLOCK_SIZE / 2; length += step) {
        char *const padding = repeated("", "x", length, "");
        bool failed = true;
        for (size_t nth = 1; failed; nth++) {
            *said = '\0';
            plan_failure(nth);
            settings_registry_t *const built = build(padding);
            failed = stop_failing_allocations();
            if (failed != !built || (failed && nth > 1 && !strstr(said, "out of memory")))
                ck_abort_msg("allocation %zu after %zu bytes: %.2000s", nth, length, said);
            settings_free(built);
        }
        free(padding);
    }
    ck_assert_uint_eq(live_allocations(), live);
}
