/* Compares the values of two registries through the public API alone. */
#include "fuzz.h"

static void require_same_scalar(settings_type_t type, settings_value_t x, settings_value_t y)
{
    switch (type) {
    case SETTINGS_TYPE_BOOL:
        require(x.as_bool == y.as_bool);
        break;
    case SETTINGS_TYPE_CHOICE:
        require(x.as_choice == y.as_choice);
        break;
    case SETTINGS_TYPE_DOUBLE:
    case SETTINGS_TYPE_DURATION:
        require(x.as_double == y.as_double);
        break;
    case SETTINGS_TYPE_STRING:
    case SETTINGS_TYPE_PATH:
        require(strcmp(x.as_string, y.as_string) == 0);
        break;
    case SETTINGS_TYPE_INT:
    case SETTINGS_TYPE_UINT:
    case SETTINGS_TYPE_SIZE:
    case SETTINGS_TYPE_OCTAL:
        require(x.as_uint == y.as_uint);
        break;
    default:
        broken("the comparison knows every type", __FILE__, __LINE__);
    }
}

static settings_value_t item_of(settings_type_t type, settings_array_t array, size_t index)
{
    switch (type) {
    case SETTINGS_TYPE_BOOL:
        return (settings_value_t){.as_bool = array.bools[index]};
    case SETTINGS_TYPE_CHOICE:
        return (settings_value_t){.as_choice = array.choices[index]};
    case SETTINGS_TYPE_DOUBLE:
    case SETTINGS_TYPE_DURATION:
        return (settings_value_t){.as_double = array.doubles[index]};
    case SETTINGS_TYPE_INT:
        return (settings_value_t){.as_int = array.ints[index]};
    default:
        return (settings_value_t){.as_uint = array.uints[index]};
    }
}

static void require_same_entries(settings_type_t type, settings_map_t x, settings_map_t y)
{
    require(x.count == y.count);
    for (size_t i = 0; i < x.count; i++) {
        const char *const key = x.entries[i].key;
        require(settings_map_find(x, key) == &x.entries[i]);
        require(settings_map_find(y, key) == &y.entries[i]);
        require_same_scalar(type, x.entries[i].value, y.entries[i].value);
    }
}

/* A member of an instance may have another id in each registry. */
static void require_same_at(const settings_registry_t *a, settings_id_t in_a,
                            const settings_registry_t *b, settings_id_t in_b)
{
    settings_value_t x;
    settings_value_t y;
    require(settings_value_of(settings_current(a), in_a, &x) == SETTINGS_OK);
    require(settings_value_of(settings_current(b), in_b, &y) == SETTINGS_OK);
    const settings_type_t items = settings_item_type(a, in_a);
    switch (settings_type(a, in_a)) {
    case SETTINGS_TYPE_LIST:
        require(x.as_list.count == y.as_list.count && !x.as_list.items[x.as_list.count]);
        for (size_t i = 0; i < x.as_list.count; i++)
            require(strcmp(x.as_list.items[i], y.as_list.items[i]) == 0);
        break;
    case SETTINGS_TYPE_RANGES:
        require(x.as_ranges.count == y.as_ranges.count);
        require(memcmp(x.as_ranges.intervals, y.as_ranges.intervals,
                       x.as_ranges.count * sizeof(settings_interval_t)) == 0);
        break;
    case SETTINGS_TYPE_ARRAY:
        require(x.as_array.count == y.as_array.count);
        for (size_t i = 0; i < x.as_array.count; i++)
            require_same_scalar(items, item_of(items, x.as_array, i),
                                item_of(items, y.as_array, i));
        break;
    case SETTINGS_TYPE_MAP:
        require_same_entries(items, x.as_map, y.as_map);
        break;
    default:
        require_same_scalar(settings_type(a, in_a), x, y);
    }
}

void require_same_value(const settings_registry_t *a, const settings_registry_t *b,
                        settings_id_t id)
{
    require_same_at(a, id, b, id);
}

static void require_same_instances(const settings_registry_t *a, const settings_registry_t *b,
                                   settings_id_t group)
{
    const settings_snapshot_t *const x = settings_current(a);
    const settings_snapshot_t *const y = settings_current(b);
    require(settings_instance_count(x, group) == settings_instance_count(y, group));
    for (size_t i = 0; i < settings_instance_count(x, group); i++) {
        const char *const name = settings_instance_name(x, group, i);
        require(strcmp(name, settings_instance_name(y, group, i)) == 0);
        settings_id_t member;
        for (size_t j = 0; (member = settings_member(a, group, j)) != SETTINGS_NO_ID; j++)
            if (!settings_has_flag(a, member, SETTINGS_FLAG_SECRET))
                require_same_at(a, settings_find_in_instance(x, member, name), b,
                                settings_find_in_instance(y, member, name));
    }
}

void require_same_values(const settings_registry_t *a, const settings_registry_t *b)
{
    for (settings_id_t id = 0; id < settings_count(a); id++)
        if (!settings_has_flag(a, id, SETTINGS_FLAG_SECRET))
            require_same_value(a, b, id);
    for (size_t i = 0; settings_group(a, i) != SETTINGS_NO_ID; i++)
        require_same_instances(a, b, settings_group(a, i));
}
