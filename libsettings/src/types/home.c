#include "types/home.h"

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

static void expand_items(settings_list_t *list, stg_arena_t *arena)
{
    const char **const items = stg_arena_zeroed(arena, list->count + 1, sizeof *items);
    for (size_t i = 0; items && i < list->count; i++)
        items[i] = stg_expand_home(list->items[i], arena);
    list->items = items ? items : list->items;
}

static void expand_entries(settings_map_t *map, stg_arena_t *arena)
{
    settings_entry_t *const entries = stg_new_entries(arena, map->count);
    if (!entries)
        return;
    for (size_t i = 0; i < map->count; i++) {
        entries[i] = map->entries[i];
        entries[i].value.as_string = stg_expand_home(entries[i].value.as_string, arena);
    }
    *map = stg_make_map(entries, map->count);
}

bool stg_expand_home_paths(stg_setting_t setting, settings_value_t *value, stg_arena_t *arena)
{
    if (!stg_has_home_path(setting, value))
        return true;
    const char *const home = secure_getenv("HOME");
    if (!home || !*home)
        return false;
    if (setting.record->type == SETTINGS_TYPE_PATH)
        value->as_string = stg_expand_home(value->as_string, arena);
    else if (setting.record->type == SETTINGS_TYPE_MAP)
        expand_entries(&value->as_map, arena);
    else
        expand_items(&value->as_list, arena);
    return true;
}
