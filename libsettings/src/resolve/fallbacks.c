/* The settings that take another's value: by a fallback, or as a member that inherits. */
#include "resolve/load.h"

#include "types/value.h"

/* Returns the setting whose value this one takes at present, or SETTINGS_NO_ID. */
static settings_id_t find_other(const stg_load_t *load, stg_setting_t setting)
{
    const stg_table_t *const table = load->table;
    const settings_id_t id = stg_id(setting);
    if (setting.record->inherits)
        return stg_top_origin(load->snapshot, id) ? SETTINGS_NO_ID
                                                  : (settings_id_t)setting.record->inherits - 1;
    if (!setting.record->fallback)
        return SETTINGS_NO_ID;
    const stg_clause_t *const clause = &table->clauses[setting.record->fallback];
    const settings_value_t value = stg_snapshot_value(load->snapshot, id);
    return stg_value_test(setting, &value, (stg_operator_t)clause->op,
                          &table->constants[clause->constant])
               ? stg_id_in(setting.node, (settings_id_t)clause->setting)
               : SETTINGS_NO_ID;
}

static settings_value_t capped(stg_setting_t setting, settings_value_t value)
{
    const settings_value_t *const cap = &setting.table->constants[setting.record->fallback_max];
    return setting.record->fallback_max && stg_value_order(stg_storage(setting), &value, cap) > 0
               ? *cap
               : value;
}

settings_value_t stg_present_value(const stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    /* The inputs of these can't be taken back before the rules run, as other settings' are. */
    if ((setting.record->inherits || stg_storage(setting) == STG_STORAGE_MAP) &&
        stg_is_fixed_by_now(load, setting))
        return stg_snapshot_value(load->previous, id);
    const settings_id_t other = find_other(load, setting);
    return other >= 0 ? capped(setting, stg_present_value(load, other))
                      : stg_snapshot_value(load->snapshot, id);
}

void stg_put_short_value(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    if (stg_is_secret(setting)) {
        stg_buffer_puts(out, "a secret");
        return;
    }
    stg_buffer_t text = {0};
    stg_print_value(&text, setting, value);
    stg_buffer_printf(out, stg_storage_can_be_empty(stg_storage(setting)) ? "\"%s\"" : "%s",
                      stg_excerpt_of(stg_buffer_text(&text)).text);
    out->failed |= text.failed;
    stg_buffer_free(&text);
}

/* The items of a list or a map have limits of their own, which the other setting may lack. */
static bool is_within_limits(stg_load_t *load, stg_setting_t setting, const settings_value_t *value)
{
    const stg_storage_t storage = stg_storage(setting);
    stg_parse_t parse = {.setting = setting.record->items ? stg_items_of(setting) : setting,
                         .why = &load->why};
    if (!setting.record->items)
        return stg_check_limits(&parse, value);
    const size_t count = !parse.setting.record->min && !parse.setting.record->max ? 0
                         : storage == STG_STORAGE_MAP ? value->as_map.count
                                                      : value->as_array.count;
    for (size_t i = 0; i < count; i++) {
        const settings_value_t item = storage == STG_STORAGE_MAP
                                          ? value->as_map.entries[i].value
                                          : stg_array_item(setting, value->as_array, i);
        if (!stg_check_limits(&parse, &item))
            return false;
    }
    return true;
}

void stg_check_taken_value(stg_load_t *load, stg_setting_t setting, settings_id_t other,
                           const settings_value_t *value)
{
    if (is_within_limits(load, setting, value))
        return;
    const stg_problem_t problem = {
        .severity = STG_ERROR,
        .code = SETTINGS_CODE_BAD_VALUE,
        .place = stg_place_of(stg_top_origin(load->snapshot, other)),
        .setting = stg_path_for_report(load, setting, stg_instance_of(setting))};
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_buffer_printf(text, "%s %s %s, and ", problem.setting,
                      setting.record->inherits ? "inherits" : "falls back on",
                      stg_name(stg_setting_in(load->snapshot, other)));
    stg_buffer_puts(text, setting.record->items ? "one value of " : "");
    stg_put_short_value(text, setting, value);
    stg_buffer_printf(text, " %s", stg_buffer_text(&load->why));
}

/* A member's own check judges what it inherits, unless that is a default or has passed the same
 * check already. */
static void check_inherited(stg_load_t *load, stg_setting_t member, settings_id_t other)
{
    const settings_origin_t *const origin = stg_top_origin(load->snapshot, other);
    if (member.record->check && member.record->check != load->table->settings[other].check &&
        origin && origin->rank > STG_RANK_DEFAULT)
        stg_check_whole_value(load, member, origin);
}

static void take_value(stg_load_t *load, stg_setting_t setting, settings_id_t other)
{
    stg_resolve_fallback(load, other);
    const settings_origin_t origin = {
        .value = capped(setting, stg_snapshot_value(load->snapshot, other)),
        .name = stg_name(stg_setting_in(load->snapshot, other)),
        .rank = STG_RANK_FALLBACK,
        .layer = SETTINGS_LAYER_FALLBACK,
    };
    stg_add_origin(load, stg_id(setting), &origin);
    stg_check_taken_value(load, setting, other, &origin.value);
    if (setting.record->inherits)
        check_inherited(load, setting, other);
}

void stg_resolve_fallback(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    const settings_origin_t *const top = stg_top_origin(load->snapshot, id);
    if (top && top->rank >= STG_RANK_FALLBACK)
        return;
    const settings_id_t other = find_other(load, setting);
    if (other >= 0)
        take_value(load, setting, other);
    stg_keep_fixed_value(load, id);
}
