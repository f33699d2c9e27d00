/* Compares two snapshots of one table. */
#include "resolve/snapshot.h"

#include "types/value.h"

#include <string.h>

/* ---- Values and origins ---- */

static bool chains_equal(stg_setting_t setting, const settings_origin_t *a,
                         const settings_origin_t *b)
{
    for (; a && b; a = a->shadowed, b = b->shadowed)
        if (a->rank != b->rank || a->line != b->line || a->file_number != b->file_number ||
            a->adds != b->adds || a->items_from_below != b->items_from_below ||
            strcmp(a->name, b->name) != 0 || !stg_value_equal(setting, &a->value, &b->value) ||
            (stg_storage(setting) == STG_STORAGE_RANGES &&
             a->value.as_ranges.blank != b->value.as_ranges.blank))
            return false;
    return !a && !b;
}

static bool exports_equal(const stg_export_t *a, const stg_export_t *b)
{
    return a->buffer == b->buffer && strcmp(a->pair.key, b->pair.key) == 0 &&
           strcmp(a->pair.text, b->pair.text) == 0;
}

/* The lengths don't count, so that a reload after a comment was edited replaces nothing. */
static bool files_equal(const stg_file_record_t *a, const stg_file_record_t *b)
{
    return strcmp(a->file.name, b->file.name) == 0 && strcmp(a->file.path, b->file.path) == 0 &&
           a->file.state == b->file.state && a->file.is_folder == b->file.is_folder &&
           a->buffer == b->buffer && a->is_json == b->is_json && a->gave_value == b->gave_value &&
           a->gave_secret == b->gave_secret && a->ends_line == b->ends_line;
}

/* An instance's own entry may look just like the one that it hides, yet outlive that one. */
static bool is_inherited(const settings_snapshot_t *snapshot, stg_setting_t map,
                         const settings_entry_t *entry)
{
    if (!map.record->inherits)
        return false;
    const settings_entry_t *const base = settings_map_find(
        stg_snapshot_value(snapshot, (settings_id_t)map.record->inherits - 1).as_map, entry->key);
    return base && base->origin == entry->origin;
}

static bool origins_equal(const settings_snapshot_t *a, const settings_snapshot_t *b,
                          settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(a, id);
    if (!chains_equal(setting, stg_top_origin(a, id), stg_top_origin(b, id)))
        return false;
    const settings_origin_t *const user =
        stg_storage(setting) == STG_STORAGE_MAP ? stg_user_origin(a, id) : NULL;
    if (!user)
        return true;
    const settings_map_t first = user->value.as_map;
    const settings_map_t second = stg_user_origin(b, id)->value.as_map;
    for (size_t i = 0; i < first.count; i++)
        if (!chains_equal(stg_items_of(setting), first.entries[i].origin,
                          second.entries[i].origin) ||
            is_inherited(a, setting, &first.entries[i]) !=
                is_inherited(b, setting, &second.entries[i]))
            return false;
    return true;
}

static bool instances_equal(const settings_snapshot_t *a, const settings_snapshot_t *b,
                            const stg_group_t *group)
{
    const stg_nodes_t first = stg_instances(a, group);
    const stg_nodes_t second = stg_instances(b, group);
    for (size_t i = 0; i < first.count && first.count == second.count; i++) {
        const stg_node_t *const instance = first.items[i];
        if (instance->id != second.items[i]->id)
            return false;
        for (uint32_t index = 0; index < instance->id_count; index++)
            if (!origins_equal(a, b, instance->id + (settings_id_t)index))
                return false;
    }
    return first.count == second.count;
}

bool stg_snapshots_equal(const settings_snapshot_t *a, const settings_snapshot_t *b)
{
    const stg_table_t *const table = a->table;
    if (!a->fired || !b->fired || memcmp(a->fired, b->fired, table->rule_count) != 0 ||
        a->loaded != b->loaded || a->export_count != b->export_count ||
        a->buffer_count != b->buffer_count || a->file_count != b->file_count ||
        strcmp(a->folder ? a->folder : "", b->folder ? b->folder : "") != 0)
        return false;
    for (size_t i = 0; i < a->file_count; i++)
        if (!files_equal(&a->files[i], &b->files[i]))
            return false;
    for (size_t i = 0; i < a->export_count; i++)
        if (!exports_equal(&a->exports[i], &b->exports[i]))
            return false;
    for (size_t i = 0; i < a->buffer_count; i++)
        if (strcmp(a->buffers[i], b->buffers[i]) != 0)
            return false;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        if (!origins_equal(a, b, id))
            return false;
    for (size_t i = 0; i < table->group_count; i++)
        if (!instances_equal(a, b, &table->groups[i]))
            return false;
    return true;
}

/* ---- Values alone ---- */

static bool value_differs(const settings_snapshot_t *a, settings_id_t in_a,
                          const settings_snapshot_t *b, settings_id_t in_b)
{
    const settings_value_t first = stg_snapshot_value(a, in_a);
    const settings_value_t second = stg_snapshot_value(b, in_b);
    return !stg_value_equal(stg_setting_in(a, in_a), &first, &second);
}

/* An instance's name is the first of its values, so that is compared too. */
static bool instance_differs(const settings_snapshot_t *a, const stg_node_t *in_a,
                             const settings_snapshot_t *b, const stg_node_t *in_b)
{
    for (settings_id_t index = 0; (uint32_t)index < in_a->id_count; index++)
        if (value_differs(a, in_a->id + index, b, in_b->id + index))
            return true;
    return false;
}

bool stg_values_differ(const settings_snapshot_t *a, const settings_snapshot_t *b, settings_id_t id)
{
    const stg_setting_t setting = stg_setting(a->table, id);
    if (!stg_is_group(setting))
        return value_differs(a, id, b, id);
    const stg_nodes_t first = stg_instances(a, stg_group_of(setting));
    const stg_nodes_t second = stg_instances(b, stg_group_of(setting));
    for (size_t i = 0; i < first.count && first.count == second.count; i++)
        if (instance_differs(a, first.items[i], b, second.items[i]))
            return true;
    return first.count != second.count;
}

static const stg_node_t *find_namesake(const settings_snapshot_t *snapshot,
                                       const stg_group_t *group, const stg_node_t *instance)
{
    return stg_find_instance(
        snapshot, group, (stg_slice_t){.text = instance->name, .length = strlen(instance->name)});
}

/* The position counts through the instances of `before`, and then through those of `after`. */
bool settings_next_instance_change(const settings_snapshot_t *before,
                                   const settings_snapshot_t *after, settings_id_t group,
                                   settings_instance_change_t *change)
{
    if (!before || !after || !change || before->table != after->table ||
        !stg_is_declared(after->table, group) || !stg_is_group(stg_setting(after->table, group)))
        return false;
    const stg_group_t *const declared = stg_group_of(stg_setting(after->table, group));
    const stg_nodes_t old = stg_instances(before, declared);
    const stg_nodes_t now = stg_instances(after, declared);
    while (change->cursor[0] < old.count + now.count) {
        const size_t at = change->cursor[0]++;
        const bool is_old = at < old.count;
        const stg_node_t *const instance = is_old ? old.items[at] : now.items[at - old.count];
        const stg_node_t *const other = find_namesake(is_old ? after : before, declared, instance);
        if (other && (is_old || !instance_differs(before, other, after, instance)))
            continue;
        change->name = instance->name;
        change->event = other    ? SETTINGS_INSTANCE_CHANGED
                        : is_old ? SETTINGS_INSTANCE_REMOVED
                                 : SETTINGS_INSTANCE_ADDED;
        return true;
    }
    return false;
}
