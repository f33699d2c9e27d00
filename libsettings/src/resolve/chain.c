#include "resolve/load.h"

#include "types/value.h"

#include <string.h>

/* Copies a value to where getters read it. An entry's value is read from its chain instead. */
static void store(stg_load_t *load, settings_id_t id, const settings_value_t *value)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    if (!setting.node)
        stg_value_store(setting, load->values, value);
    else if (setting.node->values)
        memcpy((char *)setting.node->values + stg_offset_in_instance(setting), value,
               stg_storage_size(stg_storage(setting)));
}

void stg_store_top_value(stg_load_t *load, settings_id_t id)
{
    const stg_node_t *const node = stg_node_of(load->snapshot, id);
    if (node && !node->values)
        return;
    const settings_value_t value = stg_value_up_to(load->snapshot, id, STG_RANK_PINNED);
    store(load, id, &value);
}

void stg_add_origin_below(stg_load_t *load, settings_id_t id, settings_origin_t *above,
                          const settings_origin_t *origin)
{
    settings_origin_t *const added = stg_arena_alloc(&load->snapshot->arena, sizeof *added);
    if (load->snapshot->arena.failed)
        return;
    settings_origin_t **link = above ? &above->shadowed : stg_chain_of(load->snapshot, id);
    if (!above && (!*link || (*link)->rank <= origin->rank))
        store(load, id, &origin->value);
    while (*link && (*link)->rank > origin->rank)
        link = &(*link)->shadowed;
    *added = *origin;
    added->shadowed = *link;
    *link = added;
}

void stg_add_origin(stg_load_t *load, settings_id_t id, const settings_origin_t *origin)
{
    stg_add_origin_below(load, id, NULL, origin);
}

void stg_remove_origin(stg_load_t *load, settings_id_t id, settings_origin_t **link)
{
    *link = (*link)->shadowed;
    stg_store_top_value(load, id);
}

void stg_change_rank(stg_load_t *load, settings_id_t id, stg_rank_t from, stg_rank_t to)
{
    for (;;) {
        settings_origin_t **lowest = NULL;
        for (settings_origin_t **link = stg_chain_of(load->snapshot, id); *link;
             link = &(*link)->shadowed)
            lowest = (*link)->rank == from ? link : lowest;
        if (!lowest)
            return;
        settings_origin_t moved = **lowest;
        moved.rank = to;
        stg_remove_origin(load, id, lowest);
        stg_add_origin(load, id, &moved);
    }
}

/* Copies the name into the new snapshot once, since most origins share a few file names. */
static const char *carry_name(stg_load_t *load, const char *name)
{
    const size_t length = strlen(name);
    const char *copy = length ? stg_map_get(&load->carried_names, name, length) : "";
    if (!copy) {
        copy = stg_arena_text(&load->snapshot->arena, name, length);
        stg_map_put(&load->carried_names, &load->arena, copy, length, copy);
    }
    return copy;
}

void stg_carry_origins(stg_load_t *load, settings_id_t from, settings_id_t id, stg_carry_fn *keep,
                       const void *data)
{
    stg_arena_t *const arena = &load->snapshot->arena;
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    settings_origin_t **tail = stg_chain_of(load->snapshot, id);
    *tail = NULL;
    for (const settings_origin_t *old = stg_top_origin(load->previous, from); old;
         old = old->shadowed) {
        settings_origin_t copy = *old;
        if (!keep(&copy, data))
            continue;
        const settings_value_t own = stg_own_value(setting, old);
        copy.value = stg_value_copy(setting, &own, arena);
        copy.items_from_below = 0;
        load->has_additions |= copy.adds;
        copy.name = carry_name(load, old->name);
        copy.shadowed = NULL;
        if (copy.order >= load->next_order)
            load->next_order = copy.order + 1;
        settings_origin_t *const added = stg_arena_copy(arena, &copy, sizeof copy);
        if (arena->failed)
            break;
        *tail = added;
        tail = &added->shadowed;
    }
    stg_store_top_value(load, id);
}

stg_place_t stg_place_of(const settings_origin_t *origin)
{
    return origin
               ? (stg_place_t){.layer = origin->layer, .name = origin->name, .line = origin->line}
               : (stg_place_t){.layer = SETTINGS_LAYER_DEFAULT};
}
