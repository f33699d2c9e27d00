/* Holding a fixed setting to its first value: a reload warns, and any other change fails. */
#include "resolve/load.h"

#include "types/value.h"

/* A new instance or plug-in may have any value, and keeps that from then on. */
bool stg_is_fixed_by_now(const stg_load_t *load, stg_setting_t setting)
{
    return load->previous->loaded && stg_has_flag(setting, SETTINGS_FLAG_FIXED) &&
           !(setting.node && setting.node->is_new) && !stg_is_rejected(load, setting) &&
           !stg_is_newcomer(load->previous, (uint32_t)stg_declared_id(setting));
}

static void report_change(stg_load_t *load, stg_setting_t setting)
{
    const char *const name = stg_path_for_report(load, setting, stg_instance_of(setting));
    stg_report(
        &load->report,
        (stg_problem_t){.severity = load->reloads ? STG_WARNING : STG_ERROR,
                        .code = SETTINGS_CODE_FIXED,
                        .place = stg_place_of(stg_top_origin(load->snapshot, stg_id(setting))),
                        .setting = name},
        "%s is fixed: %s", name,
        load->reloads ? "it keeps its value until the program starts again"
                      : "it can't change after the first load");
}

/* The assignment's old order would move its instance ahead of others at the next change. */
static bool is_input(settings_origin_t *origin, const void *next_order)
{
    origin->order = *(const uint32_t *)next_order;
    return origin->lifetime != STG_UNTIL_NEXT_CHANGE;
}

void stg_keep_fixed_inputs(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    /* A map's inputs are its entries', so a map is only held to its value afterwards. */
    if (!stg_is_fixed_by_now(load, setting) || stg_storage(setting) == STG_STORAGE_MAP)
        return;
    const settings_value_t wanted = stg_snapshot_value(load->snapshot, id);
    const settings_value_t kept = stg_snapshot_value(load->previous, id);
    const settings_value_t wanted_before = stg_value_up_to(
        load->previous, id,
        stg_user_origin(load->previous, id) ? STG_LAST_USER_RANK : STG_RANK_COMPUTED);
    if (stg_value_equal(setting, &wanted, &wanted_before) ||
        stg_value_equal(setting, &wanted, &kept))
        return;
    report_change(load, setting);
    stg_carry_origins(load, id, id, is_input, &load->next_order);
    stg_add_up(load, id);
}

void stg_keep_fixed_value(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    if (!stg_is_fixed_by_now(load, setting))
        return;
    const settings_value_t wanted = stg_snapshot_value(load->snapshot, id);
    const settings_value_t kept = stg_snapshot_value(load->previous, id);
    if (stg_value_equal(setting, &wanted, &kept))
        return;
    /* A change that a reload has already held back must not fail every later settings_set. */
    const settings_value_t wanted_before = stg_value_up_to(load->previous, id, STG_RANK_FALLBACK);
    if (load->reloads || !stg_value_equal(setting, &wanted, &wanted_before))
        report_change(load, setting);

    settings_origin_t pin = *settings_origin_of(load->previous, id);
    pin.value = stg_value_copy(setting, &kept, &load->snapshot->arena);
    pin.name = stg_arena_string(&load->snapshot->arena, pin.name);
    pin.adds = false;
    pin.items_from_below = 0;
    pin.rank = STG_RANK_PINNED;
    pin.lifetime = STG_UNTIL_NEXT_CHANGE;
    stg_add_origin(load, id, &pin);
}
