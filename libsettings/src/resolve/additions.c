/* Lists that add up: those with `append`, and those of `KEY += items`. */
#include "resolve/load.h"

#include "types/value.h"

#include <string.h>

static size_t room_for(size_t count)
{
    size_t room = 1;
    while (room <= count)
        room *= 2;
    return room;
}

/* An array is laid out as a list is, but for its items' size. */
static size_t item_size(stg_setting_t setting)
{
    return stg_storage_size(setting.record->items ? stg_storage(stg_items_of(setting))
                                                  : STG_STORAGE_STRING);
}

void stg_append(stg_load_t *load, stg_setting_t setting, settings_array_t earlier,
                settings_array_t *list)
{
    const size_t size = item_size(setting);
    const size_t count = earlier.count + list->count;
    union {
        const bool *read;
        char *written;
    } items = {.read = earlier.bools};
    if (!earlier.count || room_for(earlier.count) <= count) {
        items.written = stg_arena_alloc(&load->snapshot->arena, room_for(count) * size);
        if (items.written && earlier.count)
            memcpy(items.written, earlier.bools, earlier.count * size);
    }
    if (!items.written)
        return;
    if (list->count)
        memcpy(items.written + earlier.count * size, list->bools, list->count * size);
    memset(items.written + count * size, 0, size);
    *list = (settings_array_t){.bools = items.read, .count = count};
}

settings_value_t stg_own_value(stg_setting_t setting, const settings_origin_t *origin)
{
    settings_value_t own = origin->value;
    if (origin->items_from_below) {
        const char *const items = (const char *)own.as_array.bools;
        own.as_array.bools = (const bool *)(items + origin->items_from_below * item_size(setting));
        own.as_array.count -= origin->items_from_below;
    }
    return own;
}

/* Returns the list that an addition starts from when no user has given one below it. */
static settings_value_t find_base(stg_load_t *load, stg_setting_t setting, settings_id_t id)
{
    if (!setting.record->inherits)
        return stg_value_up_to(load->snapshot, id, STG_RANK_COMPUTED);
    const settings_id_t other = (settings_id_t)setting.record->inherits - 1;
    const settings_value_t inherited = stg_present_value(load, other);
    stg_check_taken_value(load, setting, other, &inherited);
    return inherited;
}

/* Returns the setting's origins of users' ranks from the top down, or NULL if none of them adds. */
static settings_origin_t **list_origins(stg_load_t *load, settings_id_t id, size_t *count)
{
    settings_origin_t *const top = *stg_chain_of(load->snapshot, id);
    bool adds = false;
    *count = 0;
    for (const settings_origin_t *at = top; at && stg_rank_is_user(at->rank); at = at->shadowed) {
        adds |= at->adds;
        ++*count;
    }
    settings_origin_t **const origins =
        adds ? stg_arena_zeroed(&load->arena, *count, sizeof(settings_origin_t *)) : NULL;
    for (size_t i = 0; origins && i < *count; i++)
        origins[i] = i ? origins[i - 1]->shadowed : top;
    return origins;
}

/* The origins of one run of additions share their items, so only the highest list ends in NULL. */
void stg_add_up(stg_load_t *load, settings_id_t id)
{
    size_t count;
    settings_origin_t **const origins = load->has_additions ? list_origins(load, id, &count) : NULL;
    if (!origins)
        return;
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    for (size_t i = count; i-- > 0 && !stg_load_must_stop(load);) {
        settings_origin_t *const origin = origins[i];
        const settings_origin_t *const lower = i + 1 < count ? origins[i + 1] : NULL;
        if (!origin->adds)
            continue;
        settings_value_t below = lower ? lower->value : find_base(load, setting, id);
        if (!lower || !lower->adds)
            stg_append(load, setting, (settings_array_t){.count = 0}, &below.as_array);
        if (stg_load_must_stop(load))
            break;
        origin->value = stg_own_value(setting, origin);
        origin->items_from_below = (uint32_t)below.as_array.count;
        stg_append(load, setting, below.as_array, &origin->value.as_array);
        stg_check_memory(load, stg_place_of(origin), NULL);
    }
    stg_store_top_value(load, id);
}
