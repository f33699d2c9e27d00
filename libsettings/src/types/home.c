#include "types/home.h"

#include "common/text.h"
#include "support/file.h"
#include "support/limits.h"
#include "types/map.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with_home(const char *path)
{
    return path[0] == '~' && (!path[1] || path[1] == '/');
}

const char *stg_expand_home(const char *path, stg_arena_t *arena)
{
    if (!starts_with_home(path))
        return path;
    const char *const home = secure_getenv("HOME");
    if (!home || !*home)
        return NULL;
    const size_t length = strlen(home) - (path[1] && home[strlen(home) - 1] == '/');
    char *const expanded = stg_arena_alloc(arena, length + strlen(path));
    if (!expanded)
        return "";
    memcpy(mempcpy(expanded, home, length), path + 1, strlen(path + 1) + 1);
    return expanded;
}

static bool has_path_items(stg_setting_t setting)
{
    return setting.record->items && stg_items_of(setting).record->type == SETTINGS_TYPE_PATH;
}

bool stg_has_home_path(stg_setting_t setting, const settings_value_t *value)
{
    if (!has_path_items(setting))
        return setting.record->type == SETTINGS_TYPE_PATH && starts_with_home(value->as_string);
    const bool is_map = setting.record->type == SETTINGS_TYPE_MAP;
    for (size_t i = 0; i < (is_map ? value->as_map.count : value->as_list.count); i++)
        if (starts_with_home(is_map ? value->as_map.entries[i].value.as_string
                                    : value->as_list.items[i]))
            return true;
    return false;
}

/* `folder` is NULL if relative paths stay as they are. */
static const char *expand(const char *path, const char *folder, stg_arena_t *arena)
{
    if (!folder || !*path || *path == '/')
        return stg_expand_home(path, arena);
    while (stg_starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    return stg_join_path(arena, folder, strcmp(path, ".") == 0 ? "" : path);
}

static void expand_items(settings_list_t *list, const char *folder, stg_arena_t *arena)
{
    const char **const items = stg_arena_zeroed(arena, list->count + 1, sizeof *items);
    /* The resolver refuses a load that has grown this large, so the rest is never used. */
    for (size_t i = 0; items && i < list->count; i++)
        items[i] = arena->total > STG_MAX_HELD ? "" : expand(list->items[i], folder, arena);
    list->items = items ? items : list->items;
}

static void expand_entries(settings_map_t *map, const char *folder, stg_arena_t *arena)
{
    settings_entry_t *const entries = stg_new_entries(arena, map->count);
    if (!entries)
        return;
    for (size_t i = 0; i < map->count; i++) {
        entries[i] = map->entries[i];
        entries[i].value.as_string = expand(entries[i].value.as_string, folder, arena);
    }
    *map = stg_make_map(entries, map->count);
}

static void expand_paths(stg_setting_t setting, settings_value_t *value, const char *folder,
                         stg_arena_t *arena)
{
    if (setting.record->type == SETTINGS_TYPE_PATH)
        value->as_string = expand(value->as_string, folder, arena);
    else if (setting.record->type == SETTINGS_TYPE_MAP)
        expand_entries(&value->as_map, folder, arena);
    else
        expand_items(&value->as_list, folder, arena);
}

bool stg_expand_home_paths(stg_setting_t setting, settings_value_t *value, stg_arena_t *arena)
{
    if (!stg_has_home_path(setting, value))
        return true;
    const char *const home = secure_getenv("HOME");
    if (!home || !*home)
        return false;
    expand_paths(setting, value, NULL, arena);
    return true;
}

void stg_expand_relative_paths(stg_setting_t setting, settings_value_t *value, const char *folder,
                               stg_arena_t *arena)
{
    if (folder && setting.record->is_relative_to_file && !stg_has_home_path(setting, value))
        expand_paths(setting, value, folder, arena);
}
