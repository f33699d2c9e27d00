/* Words the messages about an assignment, which start with its key as the user wrote it. */
#include "resolve/load.h"

#include <string.h>

void stg_put_instance(stg_buffer_t *out, const stg_table_t *table, const stg_node_t *instance)
{
    stg_buffer_printf(out, "%s \"%s\"", stg_name(stg_setting(table, instance->head)),
                      stg_excerpt_of(instance->name).text);
}

const char *stg_path_for_report(stg_load_t *load, stg_setting_t setting, stg_slice_t instance)
{
    if (!instance.text || !setting.record->group)
        return stg_name(setting);
    stg_buffer_t path = {0};
    stg_put_path(&path, setting, instance, STG_KEY_NAME);
    const char *const kept = stg_arena_string(&load->arena, stg_buffer_text(&path));
    load->report.out_of_memory |= path.failed;
    stg_buffer_free(&path);
    return kept ? kept : "";
}

stg_assignment_t stg_own_assignment(stg_load_t *load, stg_setting_t setting,
                                    const stg_source_t *source, stg_name_record_t *name)
{
    *name = (stg_name_record_t){.text = setting.record->name,
                                .kind = STG_NAME_CURRENT,
                                .target = (uint32_t)stg_declared_id(setting)};
    const stg_slice_t instance = stg_instance_of(setting);
    const char *const key = stg_path_for_report(load, setting, instance);
    return (stg_assignment_t){.source = source,
                              .match.name = name,
                              .key = key,
                              .key_length = strlen(key),
                              .instance = instance};
}

/* The messages about a secret itself quote nothing, so they need not be withheld. */
static bool holds_stray_secret(stg_load_t *load, const stg_assignment_t *assignment)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    const stg_slice_t entry = assignment->entry;
    return assignment->text && !stg_is_secret_id(load->table, id) &&
           (stg_gives_secret(load, assignment->text) ||
            stg_is_secret_key(load, entry.text, entry.length));
}

stg_buffer_t *stg_open_problem(stg_load_t *load, const stg_assignment_t *assignment,
                               stg_severity_t severity, settings_code_t code)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    stg_problem_t problem = {
        .severity = severity, .code = code, .place = stg_place_of_assignment(assignment)};
    if (!stg_report_is_full(&load->report, severity)) {
        if (id >= 0) {
            const stg_setting_t setting = stg_setting(load->table, id);
            problem.setting = stg_path_for_report(load, setting, assignment->instance);
            problem.declared_name = stg_name(setting);
        }
        problem.secrecy = holds_stray_secret(load, assignment) ? STG_SECRET : STG_PUBLIC;
    }
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return NULL;
    if (assignment->node) {
        stg_put_instance(text, load->table, assignment->node);
        stg_buffer_puts(text, ": ");
    }
    stg_buffer_puts(text, stg_excerpt(assignment->key, assignment->key_length).text);
    if (assignment->entry.text && id >= 0 && !stg_is_secret(stg_setting(load->table, id)))
        stg_buffer_printf(text, "[%s]",
                          stg_excerpt(assignment->entry.text, assignment->entry.length).text);
    return text;
}

stg_buffer_t *stg_open_key_problem(stg_load_t *load, const stg_assignment_t *assignment,
                                   stg_severity_t severity, settings_code_t code)
{
    stg_buffer_t *const text = stg_open_problem(load, assignment, severity, code);
    if (text)
        stg_buffer_puts(text, ": ");
    return text;
}

void stg_report_key(stg_load_t *load, const stg_assignment_t *assignment, stg_severity_t severity,
                    settings_code_t code, const char *format, ...)
{
    stg_buffer_t *const text = stg_open_key_problem(load, assignment, severity, code);
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}

void stg_put_name_like(stg_buffer_t *out, stg_setting_t setting, const stg_assignment_t *assignment)
{
    stg_key_style_t style = assignment->source->key_style;
    if (style == STG_KEY_NAME && !setting.record->group &&
        stg_prefix_length(setting.table, assignment->key, assignment->key_length))
        style = STG_KEY_VARIABLE;
    if (assignment->node)
        stg_buffer_puts(out, stg_member_name(setting));
    else
        stg_put_path(out, setting, assignment->instance, style);
}

/* The advice is given once for each file. A buffer or a file of one value can't be upgraded. */
static void advise_upgrade(stg_load_t *load, stg_buffer_t *text, const stg_assignment_t *assignment)
{
    const stg_source_t *const source = assignment->source;
    const stg_text_offset_t command = load->table->header.query_command;
    if (!command || !assignment->line || source->lifetime != STG_UNTIL_RELOAD ||
        load->advised_file == source->name)
        return;
    load->advised_file = source->name;
    stg_buffer_printf(text, STG_UPGRADE_ADVICE, stg_text(load->table, command));
}

static void warn_of_old_name(stg_load_t *load, const stg_assignment_t *assignment)
{
    const stg_table_t *const table = load->table;
    const stg_match_t match = assignment->match;
    stg_buffer_t *const text =
        stg_open_problem(load, assignment, STG_WARNING, SETTINGS_CODE_DEPRECATED);
    if (!text)
        return;
    stg_buffer_puts(text, " is deprecated; use ");
    const stg_setting_t setting = stg_setting(table, stg_name_id(match.name));
    if (assignment->negated)
        stg_put_negated_path(text, setting, assignment->instance);
    else
        stg_put_name_like(text, setting, assignment);
    if (match.name->kind != STG_NAME_ALIAS)
        stg_buffer_printf(text, ", and likewise for every name that starts with %s",
                          match.old_prefix);
    const char *const unit = stg_unit_of_name(table, match.name);
    if (unit)
        stg_buffer_printf(text, ", and write %s after a bare number", unit);
    advise_upgrade(load, text, assignment);
}

bool stg_accept_key(stg_load_t *load, const stg_assignment_t *assignment)
{
    const stg_name_record_t *const name = assignment->match.name;
    if (name->kind == STG_NAME_RETIRED) {
        stg_buffer_t *const text =
            stg_open_problem(load, assignment, STG_WARNING, SETTINGS_CODE_RETIRED);
        if (text) {
            stg_buffer_printf(text, " is retired and has no effect: %s",
                              stg_retirement(load->table, name));
            advise_upgrade(load, text, assignment);
        }
        return false;
    }
    if (name->kind == STG_NAME_ALIAS) {
        warn_of_old_name(load, assignment);
    } else if (assignment->match.old_prefix && !load->warned_of_prefix) {
        load->warned_of_prefix = true;
        warn_of_old_name(load, assignment);
    }
    return true;
}
