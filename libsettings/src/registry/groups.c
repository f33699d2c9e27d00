/* Groups and their instances, by number and by name. Nothing here locks or allocates. */
#include "registry/registry.h"

#include <string.h>

/* Returns the group that the id is, or NULL if it is anything else. */
static const stg_group_t *group_of(const stg_table_t *table, settings_id_t id)
{
    return stg_is_declared(table, id) && stg_is_group(stg_setting(table, id))
               ? stg_group_of(stg_setting(table, id))
               : NULL;
}

static stg_nodes_t instances_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const stg_group_t *const group = snapshot ? group_of(snapshot->table, id) : NULL;
    return group ? stg_instances(snapshot, group) : (stg_nodes_t){0};
}

settings_id_t settings_group(const settings_registry_t *registry, size_t index)
{
    const stg_table_t *const table = registry ? stg_table_of(registry) : NULL;
    return table && index < table->group_count ? (settings_id_t)table->groups[index].id
                                               : SETTINGS_NO_ID;
}

settings_id_t settings_member(const settings_registry_t *registry, settings_id_t group,
                              size_t index)
{
    const stg_group_t *const declared = registry ? group_of(stg_table_of(registry), group) : NULL;
    return declared && index < declared->member_count ? group + 1 + (settings_id_t)index
                                                      : SETTINGS_NO_ID;
}

size_t settings_instance_count(const settings_snapshot_t *snapshot, settings_id_t group)
{
    return instances_of(snapshot, group).count;
}

const char *settings_instance_name(const settings_snapshot_t *snapshot, settings_id_t group,
                                   size_t index)
{
    const stg_nodes_t instances = instances_of(snapshot, group);
    return index < instances.count ? instances.items[index]->name : NULL;
}

settings_id_t settings_find_in_instance(const settings_snapshot_t *snapshot, settings_id_t member,
                                        const char *instance)
{
    const stg_group_t *const group =
        snapshot && instance && stg_is_declared(snapshot->table, member)
            ? stg_group_of(stg_setting(snapshot->table, member))
            : NULL;
    const stg_node_t *const found =
        group ? stg_find_instance(snapshot, group,
                                  (stg_slice_t){.text = instance, .length = strlen(instance)})
              : NULL;
    return found ? stg_id_in(found, member) : SETTINGS_NO_ID;
}

const char *settings_instance_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return snapshot && stg_has_id(snapshot, id) ? stg_instance_of(stg_setting_in(snapshot, id)).text
                                                : NULL;
}
