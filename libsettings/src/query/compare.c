#include "query/compare.h"

#include "writers/json.h"

#include <string.h>

void stg_add_finding(stg_comparison_t *comparison, stg_effect_t effect, const char *subject,
                     const char *format, ...)
{
    stg_writer_t *const writer = comparison->writer;
    va_list args;
    va_start(args, format);
    stg_buffer_vprintf(&writer->scratch, format, args);
    va_end(args);
    const stg_schema_finding_t finding = {.subject = subject, .text = stg_take_scratch(writer)};
    stg_schema_finding_t *const added = stg_arena_copy(&writer->arena, &finding, sizeof finding);
    stg_schema_finding_t *const last = comparison->findings[effect].last;
    if (added) {
        *(last ? &last->next : &comparison->findings[effect].first) = added;
        comparison->findings[effect].last = added;
    }
}

const stg_name_record_t *stg_find_anew(const stg_comparison_t *comparison, stg_setting_t old,
                                       const char *name)
{
    const stg_table_t *const table = comparison->new;
    if (!old.record->group)
        return stg_find_name(table, name, strlen(name));
    if (stg_is_group(old))
        return stg_find_in_scope(table, STG_SCOPE_GROUPS, name, strlen(name));
    const char *const owner = stg_name(stg_group_setting(old.table, stg_group_of(old)));
    const stg_group_t *const group = stg_find_group(table, owner, strlen(owner));
    return group ? stg_find_member(table, group, name, strlen(name)) : NULL;
}

const char *stg_own_name(stg_setting_t setting)
{
    return setting.record->group && !stg_is_group(setting) ? stg_member_name(setting)
                                                           : stg_name(setting);
}

stg_setting_t stg_successor(const stg_comparison_t *comparison, stg_setting_t old)
{
    const settings_id_t id = stg_name_id(stg_find_anew(comparison, old, stg_own_name(old)));
    return id < 0 ? (stg_setting_t){0} : stg_setting(comparison->new, id);
}

const char *stg_function_name(const stg_table_t *table, stg_index_t function)
{
    return function ? stg_text(table, table->functions[function].name) : "";
}

const char *stg_exact_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value)
{
    stg_print_value(&writer->scratch, setting, value);
    return stg_take_scratch(writer);
}

const char *stg_shown_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value)
{
    const char *const text = stg_readable_text(writer, setting, value);
    return stg_is_secret(setting) ? text : stg_format(writer, "\"%s\"", text);
}

static void put_text(const stg_comparison_t *comparison)
{
    static const char *const headings[] = {"What worked may now fail", "Other changes",
                                           "Values of this configuration"};
    stg_writer_t *const writer = comparison->writer;
    for (size_t effect = 0; effect < STG_EFFECT_COUNT; effect++) {
        const stg_schema_finding_t *finding = comparison->findings[effect].first;
        if (finding)
            stg_put(writer, "%s:\n", headings[effect]);
        for (; finding; finding = finding->next)
            stg_put(writer, "  %s: %s\n", finding->subject, finding->text);
    }
}

static void put_json(const stg_comparison_t *comparison)
{
    static const char *const keys[] = {"breaking", "other", "values"};
    stg_writer_t *const writer = comparison->writer;
    writer->markup.text = stg_escape_json;
    stg_put_raw(writer, "{");
    for (size_t effect = 0; effect < STG_EFFECT_COUNT; effect++) {
        stg_json_next(writer, 1);
        stg_put(writer, "\"%s\": [", keys[effect]);
        for (const stg_schema_finding_t *at = comparison->findings[effect].first; at;
             at = at->next) {
            stg_json_next(writer, 2);
            stg_put(writer, "{\"name\": \"%s\", \"change\": \"%s\"}", at->subject, at->text);
        }
        stg_json_close(writer, 1, "]");
    }
    stg_json_close(writer, 0, "}\n");
}

static bool compare(stg_query_t *query, settings_registry_t *old)
{
    const stg_request_t *const request = &query->request;
    stg_writer_t *const writer = &query->writer;
    const size_t count = writer->table->declaration_count + 1;
    stg_comparison_t comparison = {
        .query = query,
        .writer = writer,
        .old = settings_defaults(old)->table,
        .new = writer->table,
        .can_fail_load = stg_arena_zeroed(&writer->arena, count, sizeof(bool)),
        .has_forerunner = stg_arena_zeroed(&writer->arena, count, sizeof(bool)),
    };
    if (!comparison.can_fail_load || !comparison.has_forerunner)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);
    stg_mark_what_rules_test(&comparison);
    stg_compare_header(&comparison);
    stg_compare_settings(&comparison);
    stg_compare_sections(&comparison);
    stg_compare_command_lines(&comparison);
    stg_compare_rules(&comparison);
    const bool loads = request->given[STG_FLAG_CONFIG] || request->rest_count;
    if ((loads && !stg_compare_values(&comparison, old)) ||
        !stg_query_check(query, stg_writer_status(writer)))
        return false;
    (request->given[STG_FLAG_JSON] ? put_json : put_text)(&comparison);
    query->status = comparison.findings[STG_BREAKS].first ? STG_EXIT_DIFFERENT : STG_EXIT_OK;
    return true;
}

bool stg_compare_schema(stg_query_t *query)
{
    settings_registry_t *const old =
        stg_query_read_schema(query, query->request.last[STG_FLAG_COMPARE_SCHEMA]);
    const bool has_text = old && compare(query, old);
    settings_free(old);
    return has_text;
}
