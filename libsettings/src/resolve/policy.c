/* Tells users of their values that an administrator's policy overrides. */
#include "resolve/load.h"

#include "types/value.h"

static void warn(stg_load_t *load, settings_id_t id, const settings_origin_t *user,
                 const settings_origin_t *policy)
{
    const stg_node_t *const node = stg_node_of(load->snapshot, id);
    const bool is_entry = node && node->map >= 0;
    const stg_setting_t setting = stg_setting_in(load->snapshot, is_entry ? node->map : id);
    const stg_setting_t values = is_entry ? stg_items_of(setting) : setting;
    const stg_slice_t instance = stg_instance_of(setting);
    const stg_problem_t problem = {.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_POLICY_OVERRIDE,
                                   .place = stg_place_of(user),
                                   .setting = stg_path_for_report(load, setting, instance)};
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_put_path(text, setting, instance, user->key_style);
    if (is_entry && !stg_is_secret(setting))
        stg_buffer_printf(text, "[%s]", stg_excerpt_of(node->name).text);
    stg_buffer_printf(text, ": the policy in %s:%u overrides ", policy->name,
                      (unsigned)policy->line);
    stg_put_short_value(text, values, &user->value);
    stg_buffer_puts(text, " with ");
    stg_put_short_value(text, values, &policy->value);
}

/* A change through the API warns only of what is newly overridden. */
static void check_setting(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    const settings_origin_t *const policy = stg_origin_at_rank(load->snapshot, id, STG_RANK_POLICY);
    settings_origin_t *user = policy ? policy->shadowed : NULL;
    bool only_adds = policy && policy->adds;
    for (; user && user->rank == STG_RANK_POLICY; user = user->shadowed)
        only_adds &= user->adds;
    if (!user || only_adds || !stg_rank_is_user(user->rank) ||
        stg_storage(setting) == STG_STORAGE_MAP || stg_is_group(setting) ||
        stg_value_equal(setting, &user->value, &policy->value))
        return;
    if (load->reloads || !user->is_overridden)
        warn(load, id, user, policy);
    user->is_overridden = true;
}

void stg_warn_of_policy(stg_load_t *load)
{
    for (settings_id_t id = 0; load->table->header.policy_files.count && id >= 0;
         id = stg_next_id(load->snapshot, id))
        check_setting(load, id);
}
