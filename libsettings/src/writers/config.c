#include "writers/config.h"

/* A policy applies again at each load, and must not replace what the user wrote. */
static const settings_origin_t *below_policy(const settings_origin_t *origin)
{
    while (origin && origin->rank == STG_RANK_POLICY)
        origin = origin->shadowed;
    return origin && stg_rank_is_user(origin->rank) ? origin : NULL;
}

static settings_map_t own_entries(stg_writer_t *writer, stg_setting_t setting, settings_map_t map)
{
    const uint32_t inherits = setting.record->inherits;
    const settings_map_t inherited =
        inherits ? stg_snapshot_value(writer->snapshot, (settings_id_t)inherits - 1).as_map
                 : (settings_map_t){0};
    settings_entry_t *const entries = stg_arena_zeroed(&writer->arena, map.count, sizeof *entries);
    uint32_t count = 0;
    for (size_t i = 0; entries && i < map.count; i++) {
        const settings_entry_t *const entry = &map.entries[i];
        const settings_entry_t *const other = settings_map_find(inherited, entry->key);
        const settings_origin_t *const origin = below_policy(entry->origin);
        if (origin && !(other && other->origin == entry->origin))
            entries[count++] =
                (settings_entry_t){.key = entry->key, .value = origin->value, .origin = origin};
    }
    return (settings_map_t){.entries = entries, .count = count};
}

/* config_file is left out, because the values of the files that it names are written instead. */
bool stg_live_value(stg_writer_t *writer, stg_setting_t setting, settings_value_t *value)
{
    const settings_origin_t *const origin = stg_user_origin(writer->snapshot, stg_id(setting));
    if (!origin || stg_is_secret(setting) || stg_is_config_file(setting) ||
        !stg_allows_layer(setting, SETTINGS_LAYER_FILE))
        return false;
    if (stg_storage(setting) == STG_STORAGE_MAP) {
        value->as_map = own_entries(writer, setting, origin->value.as_map);
        return value->as_map.count || below_policy(origin);
    }
    const settings_origin_t *const own = below_policy(origin);
    if (own)
        *value = own->value;
    return own != NULL;
}

void stg_check_length(stg_writer_t *writer, size_t length, size_t limit)
{
    if (length > limit)
        writer->status = SETTINGS_ERROR_INVALID;
}
