/* Puts the nodes that the sources have given together, into groups and maps. */
#include "resolve/load.h"

#include "types/map.h"

#include <stdlib.h>
#include <string.h>

/* The sources are not read in the order of their ranks, so the rank counts first. */
static uint64_t position_of(const settings_origin_t *origin)
{
    return (uint64_t)origin->rank << 32 | origin->order;
}

/* Returns the first assignment that a user made to the node, from the lowest layer up, or NULL. */
static const settings_origin_t *first_origin(const stg_node_t *node)
{
    const settings_origin_t *first = NULL;
    for (uint32_t index = 0; index < node->id_count; index++)
        for (const settings_origin_t *origin = node->chains[index]; origin;
             origin = origin->shadowed)
            if (stg_rank_is_user(origin->rank) &&
                (!first || position_of(origin) < position_of(first)))
                first = origin;
    return first;
}

static int by_position(const void *left, const void *right)
{
    const uint64_t a = (*(const stg_node_t *const *)left)->position;
    const uint64_t b = (*(const stg_node_t *const *)right)->position;
    return (a > b) - (a < b);
}

/* Drops the nodes to which no user has given anything, and sorts the others. */
static void sort_nodes(stg_load_t *load, stg_owner_t *owner, stg_arena_t *arena)
{
    stg_node_t **const nodes = stg_arena_zeroed(arena, owner->by_name.count, sizeof(stg_node_t *));
    size_t count = 0;
    bool is_sorted = true;
    for (stg_node_t *node = owner->first; nodes && node; node = node->next) {
        const settings_origin_t *const first = first_origin(node);
        if (!first) {
            load->snapshot->nodes[stg_node_number(node->id)] = NULL;
            continue;
        }
        node->position = position_of(first);
        is_sorted &= !count || nodes[count - 1]->position < node->position;
        nodes[count++] = node;
    }
    if (!is_sorted)
        qsort(nodes, count, sizeof(stg_node_t *), by_position);
    owner->sorted = (stg_nodes_t){.items = nodes, .count = count};
}

/* An instance that is only mentioned, as by a variable or an entry, is declared by that mention. */
static void declare_by(stg_load_t *load, const stg_node_t *instance,
                       const settings_origin_t *mention)
{
    settings_origin_t origin = *mention;
    origin.value = (settings_value_t){.as_string = instance->name};
    origin.lifetime = STG_UNTIL_NEXT_CHANGE;
    stg_add_origin(load, instance->id, &origin);
}

static void sort_entries(stg_load_t *load, stg_owner_t *map)
{
    sort_nodes(load, map, &load->arena);
    const stg_node_t *const instance = stg_node_of(load->snapshot, map->id);
    if (!instance || !map->sorted.count)
        return;
    const settings_origin_t *const own = first_origin(instance);
    const settings_origin_t *const entry = first_origin(map->sorted.items[0]);
    if (!own || position_of(entry) < position_of(own))
        declare_by(load, instance, entry);
}

static void publish_instances(stg_load_t *load, const stg_group_t *group, stg_nodes_t instances)
{
    settings_entry_t *const entries = stg_new_entries(&load->snapshot->arena, instances.count);
    if (!entries)
        return;
    for (size_t i = 0; i < instances.count; i++) {
        stg_node_t *const instance = instances.items[i];
        if (!instance->chains[0])
            declare_by(load, instance, first_origin(instance));
        entries[i] =
            (settings_entry_t){.key = instance->name, .value.as_instance = instance->values};
    }
    const settings_map_t map = stg_make_map(entries, instances.count);
    memcpy((char *)load->values + group->instances_offset, &map, sizeof map);
}

/* An option names an instance exactly, so --pool.WWW.user makes a second pool beside www. */
static void warn_of_namesakes(stg_load_t *load, stg_nodes_t instances)
{
    if (!load->reloads || !instances.count ||
        first_origin(instances.items[instances.count - 1])->rank < STG_RANK_ARGV)
        return;
    stg_map_t by_spelling = {0};
    for (size_t i = 0; i < instances.count; i++) {
        const stg_node_t *const instance = instances.items[i];
        stg_buffer_cut(&load->scratch, 0);
        stg_put_in_variable(&load->scratch, stg_instance_of((stg_setting_t){.node = instance}));
        const char *const spelling =
            stg_arena_string(&load->arena, stg_buffer_text(&load->scratch));
        if (!spelling)
            return;
        const stg_node_t *const other = stg_map_get(&by_spelling, spelling, strlen(spelling));
        const settings_origin_t *const first = first_origin(instance);
        if (first->rank < STG_RANK_ARGV)
            stg_map_put(&by_spelling, &load->arena, spelling, strlen(spelling), instance);
        else if (other && first->rank == STG_RANK_ARGV)
            stg_report(&load->report,
                       (stg_problem_t){.severity = STG_WARNING,
                                       .code = SETTINGS_CODE_AMBIGUOUS,
                                       .place = stg_place_of(first)},
                       "this makes a new %s \"%s\"; did you mean \"%s\"?",
                       stg_name(stg_setting(load->table, instance->head)),
                       stg_excerpt_of(instance->name).text, stg_excerpt_of(other->name).text);
    }
}

static bool owns_instances(const stg_load_t *load, const stg_owner_t *owner)
{
    return owner->id < STG_FIRST_NODE_ID && stg_is_group(stg_setting(load->table, owner->id));
}

void stg_assemble_groups(stg_load_t *load)
{
    const stg_table_t *const table = load->table;
    if (!load->nodes.first_owner)
        return;
    for (stg_owner_t *owner = load->nodes.first_owner; owner; owner = owner->next)
        if (!owns_instances(load, owner))
            sort_entries(load, owner);
    stg_nodes_t *const instances =
        stg_arena_zeroed(&load->snapshot->arena, table->group_count, sizeof *instances);
    load->snapshot->instances = instances;
    for (size_t i = 0; i < table->group_count && !stg_load_must_stop(load); i++) {
        stg_owner_t *const owner = stg_find_owner(load, (settings_id_t)table->groups[i].id);
        if (!owner)
            continue;
        sort_nodes(load, owner, &load->snapshot->arena);
        instances[i] = owner->sorted;
        publish_instances(load, &table->groups[i], owner->sorted);
        warn_of_namesakes(load, owner->sorted);
    }
}

/* The map's own origin is a copy of the highest among its entries'. */
static void assemble_map(stg_load_t *load, const stg_owner_t *owner)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, owner->id);
    const uint32_t inherits = setting.record->inherits;
    /* A fixed map must have its first value again before a member copies it. */
    if (inherits)
        stg_resolve_fallback(load, (settings_id_t)inherits - 1);
    const settings_map_t base =
        stg_snapshot_value(load->snapshot, inherits ? (settings_id_t)inherits - 1 : owner->id)
            .as_map;
    const size_t count = base.count + owner->sorted.count;
    settings_entry_t *const entries = stg_new_entries(&load->snapshot->arena, count);
    if (!entries)
        return;
    for (size_t i = 0; i < base.count; i++)
        entries[i] = base.entries[i];
    settings_origin_t origin = *owner->sorted.items[0]->chains[0];
    for (size_t i = 0; i < owner->sorted.count; i++) {
        const stg_node_t *const entry = owner->sorted.items[i];
        const settings_origin_t *const top = entry->chains[0];
        entries[base.count + i] =
            (settings_entry_t){.key = entry->name, .value = top->value, .origin = top};
        if (position_of(top) > position_of(&origin))
            origin = *top;
    }
    origin.value.as_map = stg_make_map(entries, count);
    origin.lifetime = STG_UNTIL_NEXT_CHANGE;
    stg_add_origin(load, owner->id, &origin);
    if (inherits)
        stg_check_taken_value(load, setting, (settings_id_t)inherits - 1, &origin.value);
    if (setting.record->check && !stg_is_rejected(load, setting))
        stg_check_whole_value(load, setting, &origin);
    /* A large map that many instances inherit is copied for each one that adds to it. */
    stg_check_memory(load, stg_place_of(&origin), NULL);
}

/* The plain maps come first, since a member may inherit one. */
void stg_assemble_maps(stg_load_t *load)
{
    for (int of_members = 0; of_members <= 1; of_members++)
        for (const stg_owner_t *owner = load->nodes.first_owner; owner; owner = owner->next)
            if (owner->sorted.count && !owns_instances(load, owner) && !stg_load_must_stop(load) &&
                (owner->id >= STG_FIRST_NODE_ID) == of_members)
                assemble_map(load, owner);
}
