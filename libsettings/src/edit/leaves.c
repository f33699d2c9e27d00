#include "edit/leaves.h"

typedef struct walk {
    const settings_snapshot_t *snapshot;
    bool opens_secrets;
    stg_leaf_fn *visit;
    void *data;
    stg_buffer_t path;
} walk_t;

static void visit_entries(walk_t *walk, stg_leaf_t leaf)
{
    const settings_map_t map = leaf.value.as_map;
    const uint32_t inherits = leaf.setting.record->inherits;
    const settings_map_t inherited =
        inherits ? stg_snapshot_value(walk->snapshot, (settings_id_t)inherits - 1).as_map
                 : (settings_map_t){0};
    const size_t length = walk->path.length;
    leaf.type = stg_items_of(leaf.setting);
    for (size_t i = 0; i < map.count && !walk->path.failed; i++) {
        const settings_entry_t *const entry = &map.entries[i];
        const settings_entry_t *const other = settings_map_find(inherited, entry->key);
        stg_buffer_cut(&walk->path, length);
        stg_buffer_printf(&walk->path, "[%s]", entry->key);
        leaf.path = stg_buffer_text(&walk->path);
        leaf.entry = entry->key;
        leaf.value = entry->value;
        leaf.origin = entry->origin;
        leaf.is_inherited = other && other->origin == entry->origin;
        walk->visit(&leaf, walk->data);
    }
}

static void visit_setting(walk_t *walk, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(walk->snapshot, id);
    stg_buffer_cut(&walk->path, 0);
    stg_put_path(&walk->path, setting, stg_instance_of(setting), STG_KEY_NAME);
    if (walk->path.failed || stg_is_config_file(setting))
        return;
    const stg_leaf_t leaf = {.path = stg_buffer_text(&walk->path),
                             .setting = setting,
                             .type = setting,
                             .value = stg_snapshot_value(walk->snapshot, id),
                             .origin = stg_top_origin(walk->snapshot, id)};
    if (setting.record->type == SETTINGS_TYPE_MAP &&
        (walk->opens_secrets || !stg_is_secret(setting)))
        visit_entries(walk, leaf);
    else
        walk->visit(&leaf, walk->data);
}

bool stg_visit_leaves(const settings_snapshot_t *snapshot, bool opens_secrets, stg_leaf_fn *visit,
                      void *data)
{
    const stg_table_t *const table = snapshot->table;
    walk_t walk = {
        .snapshot = snapshot, .opens_secrets = opens_secrets, .visit = visit, .data = data};
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        visit_setting(&walk, id);
    for (size_t group = 0; group < table->group_count; group++) {
        const stg_nodes_t instances = stg_instances(snapshot, &table->groups[group]);
        for (size_t i = 0; i < instances.count; i++)
            for (uint32_t index = 0; index < instances.items[i]->id_count; index++)
                visit_setting(&walk, instances.items[i]->id + (settings_id_t)index);
    }
    const bool failed = walk.path.failed;
    stg_buffer_free(&walk.path);
    return !failed;
}
