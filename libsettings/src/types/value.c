#include "types/value.h"

#include "types/map.h"

#include <string.h>

size_t stg_storage_size(stg_storage_t storage)
{
    static const size_t sizes[] = {
        [STG_STORAGE_BOOL] = sizeof(bool),
        [STG_STORAGE_INT] = sizeof(int64_t),
        [STG_STORAGE_UINT] = sizeof(uint64_t),
        [STG_STORAGE_DOUBLE] = sizeof(double),
        [STG_STORAGE_STRING] = sizeof(const char *),
        [STG_STORAGE_CHOICE] = sizeof(int),
        [STG_STORAGE_LIST] = sizeof(settings_list_t),
        [STG_STORAGE_RANGES] = sizeof(settings_ranges_t),
        [STG_STORAGE_ARRAY] = sizeof(settings_array_t),
        [STG_STORAGE_MAP] = sizeof(settings_map_t),
    };
    return sizes[storage];
}

bool stg_storage_is_ordered(stg_storage_t storage)
{
    return storage == STG_STORAGE_INT || storage == STG_STORAGE_UINT ||
           storage == STG_STORAGE_DOUBLE;
}

bool stg_storage_can_be_empty(stg_storage_t storage)
{
    return storage == STG_STORAGE_STRING || storage == STG_STORAGE_LIST ||
           storage == STG_STORAGE_RANGES || storage == STG_STORAGE_ARRAY ||
           storage == STG_STORAGE_MAP;
}

settings_value_t stg_value_load(stg_setting_t setting, const void *values)
{
    settings_value_t value = {.as_list = {0}};
    memcpy(&value, (const char *)values + setting.record->offset,
           stg_storage_size(stg_storage(setting)));
    return value;
}

void stg_value_store(stg_setting_t setting, void *values, const settings_value_t *value)
{
    memcpy((char *)values + setting.record->offset, value, stg_storage_size(stg_storage(setting)));
}

settings_value_t stg_array_item(stg_setting_t setting, settings_array_t array, size_t index)
{
    const size_t size = stg_storage_size(stg_storage(stg_items_of(setting)));
    settings_value_t item = {.as_list = {0}};
    memcpy(&item, (const char *)array.bools + index * size, size);
    return item;
}

settings_value_t stg_value_zero(stg_storage_t storage)
{
    static const char *const no_items[] = {NULL};
    static const settings_interval_t everything = {.first = 0, .last = UINT64_MAX};
    switch (storage) {
    case STG_STORAGE_STRING:
        return (settings_value_t){.as_string = ""};
    case STG_STORAGE_LIST:
        return (settings_value_t){.as_list = {no_items, 0}};
    case STG_STORAGE_RANGES:
        return (settings_value_t){.as_ranges = {&everything, 1, true}};
    default:
        return (settings_value_t){.as_list = {0}};
    }
}

static bool lists_equal(settings_list_t a, settings_list_t b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (strcmp(a.items[i], b.items[i]) != 0)
            return false;
    return a.count == b.count;
}

static bool ranges_equal(settings_ranges_t a, settings_ranges_t b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.intervals, b.intervals, a.count * sizeof *a.intervals) == 0);
}

static bool arrays_equal(stg_setting_t setting, settings_array_t a, settings_array_t b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++) {
        const settings_value_t first = stg_array_item(setting, a, i);
        const settings_value_t second = stg_array_item(setting, b, i);
        if (!stg_value_equal(stg_items_of(setting), &first, &second))
            return false;
    }
    return a.count == b.count;
}

static bool maps_equal(stg_setting_t setting, settings_map_t a, settings_map_t b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (strcmp(a.entries[i].key, b.entries[i].key) != 0 ||
            !stg_value_equal(stg_items_of(setting), &a.entries[i].value, &b.entries[i].value))
            return false;
    return a.count == b.count;
}

bool stg_value_equal(stg_setting_t setting, const settings_value_t *a, const settings_value_t *b)
{
    const stg_storage_t storage = stg_storage(setting);
    switch (storage) {
    case STG_STORAGE_ARRAY:
        return arrays_equal(setting, a->as_array, b->as_array);
    case STG_STORAGE_MAP:
        return maps_equal(setting, a->as_map, b->as_map);
    case STG_STORAGE_BOOL:
        return a->as_bool == b->as_bool;
    case STG_STORAGE_STRING:
        return strcmp(a->as_string, b->as_string) == 0;
    case STG_STORAGE_CHOICE:
        return a->as_choice == b->as_choice;
    case STG_STORAGE_LIST:
        return lists_equal(a->as_list, b->as_list);
    case STG_STORAGE_RANGES:
        return ranges_equal(a->as_ranges, b->as_ranges);
    default:
        return stg_value_order(storage, a, b) == 0;
    }
}

int stg_value_order(stg_storage_t storage, const settings_value_t *a, const settings_value_t *b)
{
    if (storage == STG_STORAGE_INT)
        return (a->as_int > b->as_int) - (a->as_int < b->as_int);
    if (storage == STG_STORAGE_UINT)
        return (a->as_uint > b->as_uint) - (a->as_uint < b->as_uint);
    return (a->as_double > b->as_double) - (a->as_double < b->as_double);
}

static bool is_zero(stg_setting_t setting, const settings_value_t *value)
{
    const stg_storage_t storage = stg_storage(setting);
    const settings_value_t zero = stg_value_zero(storage);
    return storage == STG_STORAGE_RANGES ? value->as_ranges.blank
                                         : stg_value_equal(setting, value, &zero);
}

static bool is_true(stg_setting_t setting, const settings_value_t *value)
{
    return !is_zero(setting, value) &&
           (stg_storage(setting) != STG_STORAGE_RANGES || value->as_ranges.count);
}

bool stg_value_test(stg_setting_t setting, const settings_value_t *value, stg_operator_t op,
                    const settings_value_t *operand)
{
    const stg_storage_t storage = stg_storage(setting);
    switch (op) {
    case STG_OP_EQUAL:
        return stg_value_equal(setting, value, operand);
    case STG_OP_NOT_EQUAL:
        return !stg_value_equal(setting, value, operand);
    case STG_OP_LESS:
        return stg_value_order(storage, value, operand) < 0;
    case STG_OP_LESS_OR_EQUAL:
        return stg_value_order(storage, value, operand) <= 0;
    case STG_OP_GREATER:
        return stg_value_order(storage, value, operand) > 0;
    case STG_OP_GREATER_OR_EQUAL:
        return stg_value_order(storage, value, operand) >= 0;
    case STG_OP_TRUE:
        return is_true(setting, value);
    case STG_OP_FALSE:
        return !is_true(setting, value);
    case STG_OP_EMPTY:
        return is_zero(setting, value);
    case STG_OP_OPERAND:
    case STG_OP_ASSIGN:
        break;
    }
    return false;
}

static const char *const *copy_items(settings_list_t list, stg_arena_t *arena)
{
    const char **const items = stg_arena_zeroed(arena, list.count + 1, sizeof *items);
    for (size_t i = 0; items && i < list.count; i++)
        items[i] = stg_arena_string(arena, list.items[i]);
    return items;
}

/* The copies have no origins, since those belong to the snapshot of the original. */
static settings_map_t copy_map(stg_setting_t setting, settings_map_t map, stg_arena_t *arena)
{
    settings_entry_t *const entries = stg_new_entries(arena, map.count);
    for (size_t i = 0; entries && i < map.count; i++)
        entries[i] = (settings_entry_t){
            .key = stg_arena_string(arena, map.entries[i].key),
            .value = stg_value_copy(stg_items_of(setting), &map.entries[i].value, arena)};
    return entries && !arena->failed ? stg_make_map(entries, map.count) : (settings_map_t){0};
}

settings_value_t stg_value_copy(stg_setting_t setting, const settings_value_t *value,
                                stg_arena_t *arena)
{
    const stg_storage_t storage = stg_storage(setting);
    settings_value_t copy = *value;
    if (storage == STG_STORAGE_STRING)
        copy.as_string = stg_arena_string(arena, value->as_string);
    else if (storage == STG_STORAGE_LIST)
        copy.as_list.items = copy_items(value->as_list, arena);
    else if (storage == STG_STORAGE_RANGES)
        copy.as_ranges.intervals =
            stg_arena_copy(arena, value->as_ranges.intervals,
                           value->as_ranges.count * sizeof(settings_interval_t));
    else if (storage == STG_STORAGE_ARRAY && value->as_array.count)
        copy.as_array.bools = stg_arena_copy(
            arena, value->as_array.bools,
            value->as_array.count * stg_storage_size(stg_storage(stg_items_of(setting))));
    else if (storage == STG_STORAGE_ARRAY)
        copy = stg_value_zero(storage);
    else if (storage == STG_STORAGE_MAP)
        copy.as_map = copy_map(setting, value->as_map, arena);
    return arena->failed ? stg_value_zero(storage) : copy;
}
