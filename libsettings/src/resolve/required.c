/* Reports what the schema requires and no user gave: a setting's value, or a group's instances. */
#include "resolve/load.h"

#include "types/command_line.h"

/* Before its first load, a program may give the settings one at a time. */
static bool must_be_complete(const stg_load_t *load)
{
    return load->snapshot->loaded && !load->is_draft;
}

/* What is missing has no place of its own, so the program's name stands there. */
static stg_place_t place_of_program(const stg_table_t *table)
{
    return (stg_place_t){.layer = SETTINGS_LAYER_DEFAULT,
                         .name = stg_text(table, table->header.program)};
}

static bool is_given(const stg_load_t *load, stg_setting_t setting)
{
    const uint32_t inherits = setting.record->inherits;
    return stg_user_origin(load->snapshot, stg_id(setting)) || stg_is_rejected(load, setting) ||
           (inherits && is_given(load, stg_setting(load->table, (settings_id_t)inherits - 1)));
}

static bool is_required(const stg_load_t *load, stg_setting_t setting)
{
    const stg_table_t *const table = load->table;
    const stg_setting_record_t *const record = setting.record;
    const bool is_for_argv =
        record->positional || (!stg_allows_layer(setting, SETTINGS_LAYER_FILE) &&
                               !stg_allows_layer(setting, SETTINGS_LAYER_ENV));
    if (!stg_has_flag(setting, SETTINGS_FLAG_REQUIRED) || (is_for_argv && load->lacks_operands))
        return false;
    if (!record->commands.count)
        return true;
    const settings_origin_t *const command =
        stg_user_origin(load->snapshot, stg_declared_id(stg_command_setting(table)));
    return command && stg_is_in_command(table, record->commands, command->value.as_choice);
}

static void put_demand(stg_buffer_t *text, stg_setting_t setting, const char *path)
{
    if (stg_is_command(setting)) {
        stg_buffer_puts(text, "a command is required: one of ");
        stg_put_words(text, setting.table, setting.record->choices);
        return;
    }
    stg_buffer_printf(text, "%s is required; set it ", path);
    stg_put_sources(text, setting, stg_instance_of(setting));
}

void stg_check_required(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    if (!is_required(load, setting) || !must_be_complete(load) || is_given(load, setting))
        return;
    const stg_slice_t instance = stg_instance_of(setting);
    const stg_problem_t problem = {
        .severity = STG_ERROR,
        .code = SETTINGS_CODE_REQUIRED,
        .place =
            setting.node ? stg_place_of(setting.node->chains[0]) : place_of_program(load->table),
        .setting = stg_path_for_report(load, setting, instance),
    };
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (text)
        put_demand(text, setting, problem.setting);
}

static void check_count(stg_load_t *load, const stg_group_t *group, bool was_read_whole)
{
    const stg_nodes_t instances = stg_instances(load->snapshot, group);
    const char *const name = stg_name(stg_group_setting(load->table, group));
    stg_problem_t problem = {.severity = STG_ERROR,
                             .code = SETTINGS_CODE_INSTANCE_COUNT,
                             .place = place_of_program(load->table),
                             .setting = name};
    if (group->max && instances.count > group->max) {
        const stg_node_t *const extra = instances.items[group->max];
        problem.place = stg_place_of(extra->chains[0]);
        stg_report(&load->report, problem,
                   "%s \"%s\" is one too many: there are %zu, and there may be at most %u", name,
                   stg_excerpt_of(extra->name).text, instances.count, (unsigned)group->max);
    } else if (instances.count < group->min && must_be_complete(load) && was_read_whole) {
        stg_report(&load->report, problem,
                   "there must be at least %u of [%s NAME], and there %s %zu", (unsigned)group->min,
                   name, instances.count == 1 ? "is" : "are", instances.count);
    }
}

void stg_check_instance_counts(stg_load_t *load)
{
    /* After an error, the instances that seem to be missing may be in what could not be read. */
    const bool was_read_whole = !load->report.found[STG_ERROR];
    for (size_t i = 0; i < load->table->group_count; i++)
        check_count(load, &load->table->groups[i], was_read_whole);
}
