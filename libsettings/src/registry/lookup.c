/* Declarations and values, by name and by number. Nothing here locks or allocates. */
#include "registry/holds.h"

#include "common/text.h"
#include "types/map.h"

#include <string.h>

/* Returns the declaration, whose record is NULL for an unknown id. */
static stg_setting_t setting_of(const settings_registry_t *registry, settings_id_t id)
{
    const settings_snapshot_t *const snapshot =
        id < STG_FIRST_NODE_ID ? settings_defaults(registry) : stg_hold(registry);
    stg_setting_t setting =
        stg_has_id(snapshot, id) ? stg_setting_in(snapshot, id) : (stg_setting_t){0};
    setting.node = NULL;
    settings_release(snapshot);
    return setting;
}

static const char *word_of(stg_setting_t setting, stg_span_t span, size_t index)
{
    return index < span.count ? stg_word(setting.table, span, index) : NULL;
}

settings_id_t settings_count(const settings_registry_t *registry)
{
    return registry ? (settings_id_t)stg_table_of(registry)->setting_count : 0;
}

static settings_id_t find_in_groups(const settings_snapshot_t *snapshot, const char *name,
                                    size_t length)
{
    const stg_table_t *const table = snapshot->table;
    const stg_path_t path = stg_find_path(table, name, length);
    if (path.instance.text && !path.entry.text)
        return stg_id_of_path(snapshot, path);
    const stg_group_t *const group = stg_find_group(table, name, length);
    return group ? (settings_id_t)group->id
                 : stg_name_id(stg_find_declared_member(table, name, length));
}

static settings_id_t find_in(const settings_snapshot_t *snapshot, const char *name)
{
    const size_t length = strlen(name);
    const stg_name_record_t *const plain = stg_match_key(snapshot->table, name, length).name;
    return plain || !snapshot->table->group_count ? stg_name_id(plain)
                                                  : find_in_groups(snapshot, name, length);
}

settings_id_t settings_find(const settings_registry_t *registry, const char *name)
{
    const settings_snapshot_t *const snapshot = stg_hold(registry);
    const settings_id_t id = snapshot && name ? find_in(snapshot, name) : SETTINGS_NO_ID;
    settings_release(snapshot);
    return id;
}

const char *settings_name(const settings_registry_t *registry, settings_id_t id)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? stg_text(setting.table, setting.record->name) : NULL;
}

const char *settings_variable(const settings_registry_t *registry, settings_id_t id)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? stg_text(setting.table, setting.record->variable) : NULL;
}

const char *settings_help(const settings_registry_t *registry, settings_id_t id)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? stg_text(setting.table, setting.record->help) : NULL;
}

settings_type_t settings_type(const settings_registry_t *registry, settings_id_t id)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? (settings_type_t)setting.record->type : SETTINGS_TYPE_NONE;
}

settings_type_t settings_item_type(const settings_registry_t *registry, settings_id_t id)
{
    const stg_setting_t setting = setting_of(registry, id);
    if (setting.record && setting.record->items)
        return (settings_type_t)setting.table->settings[setting.record->items].type;
    return setting.record && setting.record->type == SETTINGS_TYPE_LIST ? SETTINGS_TYPE_STRING
                                                                        : SETTINGS_TYPE_NONE;
}

bool settings_has_flag(const settings_registry_t *registry, settings_id_t id, settings_flag_t flag)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record && (setting.record->flags & flag);
}

const char *settings_category(const settings_registry_t *registry, settings_id_t id, size_t index)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? word_of(setting, setting.record->categories, index) : NULL;
}

const char *settings_choice(const settings_registry_t *registry, settings_id_t id, size_t index)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? word_of(setting, setting.record->choices, index) : NULL;
}

const char *settings_alias(const settings_registry_t *registry, settings_id_t id, size_t index)
{
    const stg_setting_t setting = setting_of(registry, id);
    return setting.record ? word_of(setting, setting.record->aliases, index) : NULL;
}

bool settings_in_category(const settings_registry_t *registry, settings_id_t id,
                          const char *category)
{
    const char *own;
    for (size_t i = 0; category && (own = settings_category(registry, id, i)); i++)
        if (stg_is_same_name(own, category))
            return true;
    return false;
}

/* Where a value lies in a snapshot, and the record that describes it. */
typedef struct field {
    stg_setting_t setting;
    const void *bytes; /* NULL if there is no such value */
} field_t;

static field_t field_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(snapshot, id);
    if (setting.node)
        return (field_t){.setting = setting,
                         .bytes =
                             (const char *)setting.node->values + stg_offset_in_instance(setting)};
    /* A member has a value only in an instance. */
    return (field_t){.setting = setting,
                     .bytes = setting.record->group
                                  ? NULL
                                  : (const char *)snapshot->values + setting.record->offset};
}

/* Finds the value that NAME[KEY] names. */
static field_t find_entry(const settings_snapshot_t *snapshot, const char *name)
{
    const stg_path_t path = stg_find_path(snapshot->table, name, strlen(name));
    const settings_id_t id = path.entry.text ? stg_id_of_path(snapshot, path) : SETTINGS_NO_ID;
    const settings_entry_t *const entry =
        id < 0 ? NULL : stg_find_entry(stg_snapshot_value(snapshot, id).as_map, path.entry);
    return entry ? (field_t){.setting = stg_items_of(stg_setting_in(snapshot, id)),
                             .bytes = &entry->value}
                 : (field_t){0};
}

/* Copies the value, which has `size` bytes, if its storage is the one that the caller asks for. */
static settings_status_t copy_value(const settings_snapshot_t *snapshot, const char *name,
                                    stg_storage_t storage, void *value, size_t size)
{
    const settings_id_t id = find_in(snapshot, name);
    const field_t field = id < 0 ? find_entry(snapshot, name) : field_of(snapshot, id);
    if (!field.bytes)
        return SETTINGS_ERROR_UNKNOWN;
    const stg_setting_t setting = field.setting;
    if (stg_storage(setting) == storage) {
        memcpy(value, field.bytes, size);
    } else if (storage == STG_STORAGE_STRING && stg_storage(setting) == STG_STORAGE_CHOICE) {
        int choice;
        memcpy(&choice, field.bytes, sizeof choice);
        *(const char **)value = stg_word(setting.table, setting.record->choices, (size_t)choice);
    } else {
        return SETTINGS_ERROR_TYPE;
    }
    return SETTINGS_OK;
}

static settings_status_t get_value(const settings_registry_t *registry, const char *name,
                                   stg_storage_t storage, void *value, size_t size)
{
    if (!registry || !name || !value)
        return SETTINGS_ERROR_USAGE;
    const settings_snapshot_t *const snapshot = stg_hold(registry);
    const settings_status_t status = copy_value(snapshot, name, storage, value, size);
    settings_release(snapshot);
    return status;
}

settings_status_t settings_get_bool(const settings_registry_t *registry, const char *name,
                                    bool *value)
{
    return get_value(registry, name, STG_STORAGE_BOOL, value, sizeof *value);
}

settings_status_t settings_get_int(const settings_registry_t *registry, const char *name,
                                   int64_t *value)
{
    return get_value(registry, name, STG_STORAGE_INT, value, sizeof *value);
}

settings_status_t settings_get_uint(const settings_registry_t *registry, const char *name,
                                    uint64_t *value)
{
    return get_value(registry, name, STG_STORAGE_UINT, value, sizeof *value);
}

settings_status_t settings_get_double(const settings_registry_t *registry, const char *name,
                                      double *value)
{
    return get_value(registry, name, STG_STORAGE_DOUBLE, value, sizeof *value);
}

settings_status_t settings_get_string(const settings_registry_t *registry, const char *name,
                                      const char **value)
{
    return get_value(registry, name, STG_STORAGE_STRING, value, sizeof *value);
}

settings_status_t settings_get_list(const settings_registry_t *registry, const char *name,
                                    settings_list_t *value)
{
    return get_value(registry, name, STG_STORAGE_LIST, value, sizeof *value);
}

settings_status_t settings_get_ranges(const settings_registry_t *registry, const char *name,
                                      settings_ranges_t *value)
{
    return get_value(registry, name, STG_STORAGE_RANGES, value, sizeof *value);
}

settings_status_t settings_get_array(const settings_registry_t *registry, const char *name,
                                     settings_array_t *value)
{
    return get_value(registry, name, STG_STORAGE_ARRAY, value, sizeof *value);
}

settings_status_t settings_get_map(const settings_registry_t *registry, const char *name,
                                   settings_map_t *value)
{
    return get_value(registry, name, STG_STORAGE_MAP, value, sizeof *value);
}
