/* Makes the nodes of a snapshot: the instances of its groups, and the entries of its maps. */
#include "resolve/load.h"

#include "support/limits.h"
#include "types/map.h"

#include <string.h>

_Static_assert(STG_MAX_MEMBERS < 1 << STG_NODE_INDEX_BITS, "an id has room for a member's index");
_Static_assert(2 * STG_MAX_SETTINGS + 1 < STG_FIRST_NODE_ID,
               "the records' ids lie below the nodes'");

/* The map holds writable objects, though it hands out constant pointers. */
static void *writable(const void *object)
{
    const union {
        const void *read;
        void *written;
    } pointer = {.read = object};
    return pointer.written;
}

stg_owner_t *stg_find_owner(const stg_load_t *load, settings_id_t owner)
{
    return writable(stg_map_get(&load->nodes.owners_by_id, (const char *)&owner, sizeof owner));
}

stg_node_t *stg_find_node(const stg_load_t *load, settings_id_t owner, stg_slice_t name)
{
    const stg_owner_t *const found = stg_find_owner(load, owner);
    return found ? writable(stg_map_get(&found->by_name, name.text, name.length)) : NULL;
}

static stg_owner_t *open_owner(stg_load_t *load, settings_id_t id)
{
    stg_node_store_t *const store = &load->nodes;
    stg_owner_t *owner = stg_find_owner(load, id);
    if (owner)
        return owner;
    owner = stg_arena_copy(&load->arena, &(stg_owner_t){.id = id}, sizeof *owner);
    if (!owner)
        return NULL;
    stg_map_put(&store->owners_by_id, &load->arena, (const char *)&owner->id, sizeof id, owner);
    *(store->last_owner ? &store->last_owner->next : &store->first_owner) = owner;
    return store->last_owner = owner;
}

/* An instance keeps its number from one snapshot to the next, so those numbers are passed over. */
static size_t take_number(stg_load_t *load)
{
    const settings_snapshot_t *const previous = load->previous;
    size_t *const next = &load->nodes.next_number;
    while (*next < previous->node_count && previous->nodes[*next] && previous->nodes[*next]->values)
        ++*next;
    return (*next)++;
}

static bool make_room(stg_load_t *load, size_t number)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    if (number >= load->nodes.room) {
        const size_t room = 2 * (number + 1);
        stg_node_t **const nodes = stg_arena_zeroed(&snapshot->arena, room, sizeof(stg_node_t *));
        if (!nodes)
            return false;
        for (size_t i = 0; i < snapshot->node_count; i++)
            nodes[i] = snapshot->nodes[i];
        snapshot->nodes = nodes;
        load->nodes.room = room;
    }
    if (number >= snapshot->node_count)
        snapshot->node_count = number + 1;
    return true;
}

static stg_node_t *add_node(stg_load_t *load, stg_owner_t *owner, stg_setting_t setting,
                            stg_slice_t name)
{
    stg_arena_t *const arena = &load->snapshot->arena;
    const stg_group_t *const group = stg_is_group(setting) ? stg_group_of(setting) : NULL;
    const stg_node_t *const earlier = group ? stg_find_instance(load->previous, group, name) : NULL;
    const size_t number = earlier ? stg_node_number(earlier->id) : take_number(load);
    const uint32_t id_count = group ? 1 + group->member_count : 1;
    stg_node_t *const node =
        stg_arena_zeroed(arena, 1, sizeof *node + id_count * sizeof(settings_origin_t *));
    if (!node || !make_room(load, number))
        return NULL;
    node->name = stg_arena_text(arena, name.text, name.length);
    node->id = STG_FIRST_NODE_ID + (settings_id_t)(number << STG_NODE_INDEX_BITS);
    node->head = (settings_id_t)(group ? group->id : setting.record->items);
    node->map = group ? SETTINGS_NO_ID : owner->id;
    node->id_count = id_count;
    node->position = UINT64_MAX;
    node->is_new = !earlier;
    if (group)
        node->values = stg_arena_copy(
            arena, (const char *)load->table->defaults + setting.record->offset, group->size);
    if (arena->failed)
        return NULL;
    load->snapshot->nodes[number] = node;
    stg_map_put(&owner->by_name, &load->arena, node->name, name.length, node);
    *(owner->last ? &owner->last->next : &owner->first) = node;
    return owner->last = node;
}

static bool may_add(stg_load_t *load, stg_setting_t setting, stg_slice_t name, stg_place_t place)
{
    const bool is_group = stg_is_group(setting);
    const char *const why = stg_check_chosen_name(name);
    if (why) {
        stg_report_error(&load->report,
                         name.length > STG_MAX_CHOSEN_NAME ? SETTINGS_CODE_LIMIT
                                                           : SETTINGS_CODE_SYNTAX,
                         place, "%s: the %s %s", stg_name(setting),
                         is_group ? "name of an instance" : "key of an entry", why);
        return false;
    }
    if (++*(is_group ? &load->nodes.instance_count : &load->nodes.entry_count) <= STG_MAX_INSTANCES)
        return true;
    load->stopped = true;
    stg_report_error(&load->report, SETTINGS_CODE_LIMIT, place, "more %s than the limit of 250,000",
                     is_group ? "instances of groups" : "entries of maps");
    return false;
}

stg_node_t *stg_open_node(stg_load_t *load, settings_id_t owner, stg_slice_t name,
                          stg_place_t place)
{
    stg_owner_t *const nodes = stg_load_must_stop(load) ? NULL : open_owner(load, owner);
    if (!nodes)
        return NULL;
    stg_node_t *const found = writable(stg_map_get(&nodes->by_name, name.text, name.length));
    if (found)
        return found;
    const stg_setting_t setting = stg_setting_in(load->snapshot, owner);
    return may_add(load, setting, name, place) ? add_node(load, nodes, setting, name) : NULL;
}

static bool has_kept_origin(const stg_node_t *node, stg_carry_fn *keep, const void *data)
{
    for (uint32_t index = 0; index < node->id_count; index++) {
        for (const settings_origin_t *origin = node->chains[index]; origin;
             origin = origin->shadowed) {
            settings_origin_t copy = *origin;
            if (keep(&copy, data))
                return true;
        }
    }
    return false;
}

/* Returns the new snapshot's node for one of the previous snapshot, with the instance around it. */
static stg_node_t *reopen(stg_load_t *load, const stg_node_t *old)
{
    const stg_node_t *const outer = stg_node_of(load->previous, old->map);
    if (outer && !reopen(load, outer))
        return NULL;
    return stg_open_node(load, old->values ? old->head : old->map,
                         (stg_slice_t){.text = old->name, .length = strlen(old->name)},
                         (stg_place_t){.layer = SETTINGS_LAYER_API});
}

void stg_carry_nodes(stg_load_t *load, stg_carry_fn *keep, const void *data)
{
    for (size_t number = 0; number < load->previous->node_count; number++) {
        const stg_node_t *const old = load->previous->nodes[number];
        const stg_node_t *const node =
            old && has_kept_origin(old, keep, data) ? reopen(load, old) : NULL;
        for (settings_id_t index = 0; node && (uint32_t)index < node->id_count; index++)
            if (old->chains[index])
                stg_carry_origins(load, old->id + index, node->id + index, keep, data);
    }
}
