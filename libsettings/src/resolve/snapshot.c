/* Reading a snapshot. */
#include "resolve/snapshot.h"

#include "types/map.h"
#include "types/value.h"

#include <stdlib.h>
#include <string.h>

/* This origin ends every chain. The default's value is in the table. */
static const settings_origin_t DEFAULT_ORIGIN = {.name = ""};

bool stg_has_id(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!snapshot || id < STG_FIRST_NODE_ID)
        return snapshot && stg_is_declared(snapshot->table, id);
    const stg_node_t *const node =
        stg_node_number(id) < snapshot->node_count ? stg_node_of(snapshot, id) : NULL;
    return node && node->values && (uint32_t)(id - node->id) < node->id_count;
}

settings_id_t stg_next_id(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const stg_node_t *const node = stg_node_of(snapshot, id);
    if (node ? (uint32_t)(id + 1 - node->id) < node->id_count
             : stg_has_setting(snapshot->table, id + 1))
        return id + 1;
    for (size_t number = node ? stg_node_number(id) + 1 : 0; number < snapshot->node_count;
         number++)
        if (snapshot->nodes[number])
            return snapshot->nodes[number]->id;
    return SETTINGS_NO_ID;
}

const stg_node_t *stg_find_instance(const settings_snapshot_t *snapshot, const stg_group_t *group,
                                    stg_slice_t name)
{
    const stg_nodes_t nodes = stg_instances(snapshot, group);
    if (!nodes.items)
        return NULL;
    settings_map_t instances;
    memcpy(&instances, (const char *)snapshot->values + group->instances_offset, sizeof instances);
    const settings_entry_t *const entry = stg_find_entry(instances, name);
    return entry ? nodes.items[entry - instances.entries] : NULL;
}

settings_id_t stg_id_of_path(const settings_snapshot_t *snapshot, stg_path_t path)
{
    const settings_id_t declared = stg_name_id(path.match.name);
    if (declared < 0 || !path.instance.text)
        return declared;
    const stg_node_t *const instance = stg_find_instance(
        snapshot, stg_group_of(stg_setting(snapshot->table, declared)), path.instance);
    return instance ? stg_id_in(instance, declared) : SETTINGS_NO_ID;
}

stg_slice_t stg_instance_of(stg_setting_t setting)
{
    const char *const name = setting.node ? setting.node->name : NULL;
    return (stg_slice_t){.text = name, .length = name ? strlen(name) : 0};
}

size_t stg_offset_in_instance(stg_setting_t member)
{
    return member.record->offset - member.table->settings[member.node->head].offset;
}

const settings_origin_t *stg_user_origin(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > STG_LAST_USER_RANK)
        origin = origin->shadowed;
    return origin && stg_rank_is_user(origin->rank) ? origin : NULL;
}

const settings_origin_t *stg_origin_at_rank(const settings_snapshot_t *snapshot, settings_id_t id,
                                            stg_rank_t rank)
{
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > rank)
        origin = origin->shadowed;
    return origin && origin->rank == rank ? origin : NULL;
}

settings_value_t stg_snapshot_value(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(snapshot, id);
    if (!setting.node)
        return stg_value_load(setting, snapshot->values);
    settings_value_t value = {.as_list = {0}};
    memcpy(&value, (const char *)setting.node->values + stg_offset_in_instance(setting),
           stg_storage_size(stg_storage(setting)));
    return value;
}

settings_value_t stg_value_up_to(const settings_snapshot_t *snapshot, settings_id_t id,
                                 stg_rank_t rank)
{
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > rank)
        origin = origin->shadowed;
    return origin ? origin->value
                  : stg_value_load(stg_setting_in(snapshot, id), snapshot->table->defaults);
}

uint64_t settings_generation(const settings_snapshot_t *snapshot)
{
    return snapshot ? snapshot->generation : 0;
}

settings_status_t settings_value_of(const settings_snapshot_t *snapshot, settings_id_t id,
                                    settings_value_t *value)
{
    if (!snapshot || !value)
        return SETTINGS_ERROR_USAGE;
    if (!stg_has_id(snapshot, id))
        return SETTINGS_ERROR_UNKNOWN;
    *value = stg_snapshot_value(snapshot, id);
    return SETTINGS_OK;
}

char *settings_value_text(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!stg_has_id(snapshot, id))
        return NULL;
    const settings_value_t value = stg_snapshot_value(snapshot, id);
    stg_buffer_t text = {0};
    stg_print_value(&text, stg_setting_in(snapshot, id), &value);
    char *const copy = text.failed ? NULL : strdup(stg_buffer_text(&text));
    stg_buffer_free(&text);
    return copy;
}

bool settings_is_set(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return stg_has_id(snapshot, id) && stg_user_origin(snapshot, id);
}

bool settings_is_changed(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!stg_has_id(snapshot, id))
        return false;
    const settings_origin_t *const top = stg_top_origin(snapshot, id);
    const bool pinned =
        top && top->rank == STG_RANK_PINNED && top->layer != SETTINGS_LAYER_FALLBACK;
    const settings_value_t value =
        stg_value_up_to(snapshot, id, pinned ? STG_RANK_PINNED : STG_RANK_FORCE);
    const settings_value_t usual = stg_value_up_to(snapshot, id, STG_RANK_COMPUTED);
    return !stg_value_equal(stg_setting_in(snapshot, id), &value, &usual);
}

const settings_origin_t *settings_origin_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!stg_has_id(snapshot, id))
        return NULL;
    return stg_top_origin(snapshot, id) ? stg_top_origin(snapshot, id) : &DEFAULT_ORIGIN;
}

const settings_origin_t *settings_origin_shadowed(const settings_origin_t *origin)
{
    if (!origin || origin->rank == STG_RANK_DEFAULT)
        return NULL;
    return origin->shadowed ? origin->shadowed : &DEFAULT_ORIGIN;
}

settings_layer_t settings_origin_layer(const settings_origin_t *origin)
{
    return origin ? origin->layer : SETTINGS_LAYER_DEFAULT;
}

const char *settings_origin_name(const settings_origin_t *origin)
{
    return origin ? origin->name : "";
}

uint32_t settings_origin_line(const settings_origin_t *origin)
{
    return origin ? origin->line : 0;
}

const settings_pair_t *settings_exported_variable(const settings_snapshot_t *snapshot, size_t index)
{
    return snapshot && index < snapshot->export_count ? &snapshot->exports[index].pair : NULL;
}

const settings_file_t *settings_file_at(const settings_snapshot_t *snapshot, size_t index)
{
    return snapshot && index < snapshot->file_count ? &snapshot->files[index].file : NULL;
}
