/* The defaults and the table's constants as C initialisers. */
#include "generate.h"

#include "types/value.h"

#include <inttypes.h>
#include <libenv/env.h>
#include <string.h>

static void write_string(const generator_t *generator, const char *text)
{
    if (!fits_literal(text))
        emit(generator, "(const char[])");
    emit_characters(generator, text);
}

static void write_double(const generator_t *generator, double number)
{
    char text[ENV_DOUBLE_SIZE];
    env_format_double(number, text);
    emit(generator, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void write_list(const generator_t *generator, settings_list_t list)
{
    emit(generator, "{(const char *const[]){");
    for (size_t i = 0; i < list.count; i++) {
        write_string(generator, list.items[i]);
        emit(generator, ", ");
    }
    emit(generator, "NULL}, %zu}", list.count);
}

static void write_ranges(const generator_t *generator, settings_ranges_t ranges)
{
    emit(generator, "{(const settings_interval_t[]){%s", ranges.count ? "" : "{0, 0}");
    for (size_t i = 0; i < ranges.count; i++)
        emit(generator, "%s{%" PRIu64 "U, %" PRIu64 "U}", i ? ", " : "", ranges.intervals[i].first,
             ranges.intervals[i].last);
    emit(generator, "}, %" PRIu32 ", %s}", ranges.count, ranges.blank ? "true" : "false");
}

static void write_value(const generator_t *generator, stg_setting_t setting,
                        const settings_value_t *value);

/* Writes the value as a settings_value_t. */
static void write_union(const generator_t *generator, stg_setting_t setting,
                        const settings_value_t *value)
{
    static const char *const members[] = {
        [STG_STORAGE_BOOL] = "bool",     [STG_STORAGE_INT] = "int",
        [STG_STORAGE_UINT] = "uint",     [STG_STORAGE_DOUBLE] = "double",
        [STG_STORAGE_STRING] = "string", [STG_STORAGE_CHOICE] = "choice",
        [STG_STORAGE_LIST] = "list",     [STG_STORAGE_RANGES] = "ranges",
        [STG_STORAGE_ARRAY] = "array",   [STG_STORAGE_MAP] = "map",
    };
    emit(generator, "{.as_%s = ", members[stg_storage(setting)]);
    write_value(generator, setting, value);
    emit(generator, "}");
}

/* A list's or map's pointer is written as a void pointer, which suits both the generated struct and
 * the library's. */
static void write_array(const generator_t *generator, stg_setting_t setting, settings_array_t array,
                        bool is_typed)
{
    emit(generator, is_typed ? "{.items = (const void *)" : "{.ints = (const void *)");
    if (array.count) {
        emit(generator, "(const ");
        emit_type(generator, stg_items_of(setting));
        emit(generator, "[]){");
    }
    for (size_t i = 0; i < array.count; i++) {
        const settings_value_t item = stg_array_item(setting, array, i);
        write_value(generator, stg_items_of(setting), &item);
        emit(generator, ", ");
    }
    emit(generator, "%s, .count = %zu}", array.count ? "}" : "0", array.count);
}

static void write_map(const generator_t *generator, stg_setting_t setting, settings_map_t map)
{
    emit(generator, "{(const void *)%s", map.count ? "(const settings_entry_t[]){" : "0");
    for (size_t i = 0; i < map.count; i++) {
        emit(generator, "{");
        write_string(generator, map.entries[i].key);
        emit(generator, ", ");
        write_union(generator, stg_items_of(setting), &map.entries[i].value);
        emit(generator, ", NULL}, ");
    }
    emit(generator, "%s, %" PRIu32 ", 0}", map.count ? "}" : "", map.count);
}

static void write_value(const generator_t *generator, stg_setting_t setting,
                        const settings_value_t *value)
{
    switch (stg_storage(setting)) {
    case STG_STORAGE_BOOL:
        emit(generator, value->as_bool ? "true" : "false");
        break;
    case STG_STORAGE_INT:
        if (value->as_int == INT64_MIN)
            emit(generator, "INT64_MIN");
        else
            emit(generator, "%" PRId64, value->as_int);
        break;
    case STG_STORAGE_UINT:
        emit(generator, "%" PRIu64 "U", value->as_uint);
        break;
    case STG_STORAGE_DOUBLE:
        write_double(generator, value->as_double);
        break;
    case STG_STORAGE_STRING:
        write_string(generator, value->as_string);
        break;
    case STG_STORAGE_CHOICE:
        /* The enumerator's name depends on the macros that are defined, but its number does not. */
        emit(generator, "%d", value->as_choice);
        break;
    case STG_STORAGE_LIST:
        write_list(generator, value->as_list);
        break;
    case STG_STORAGE_RANGES:
        write_ranges(generator, value->as_ranges);
        break;
    case STG_STORAGE_ARRAY:
        write_array(generator, setting, value->as_array, false);
        break;
    case STG_STORAGE_MAP:
        write_map(generator, setting, value->as_map);
        break;
    }
}

static void write_default(const generator_t *generator, stg_setting_t setting)
{
    const settings_value_t value = stg_value_load(setting, generator->table->defaults);
    const stg_group_t *const group = stg_group_of(setting);
    emit(generator, "    .");
    if (group)
        emit(generator, "%s_defaults_.", stg_name(stg_group_setting(setting.table, group)));
    if (stg_is_group(setting))
        emit(generator, "name_");
    else
        emit_field(generator, setting);
    emit(generator, " = ");
    if (stg_storage(setting) == STG_STORAGE_ARRAY)
        write_array(generator, setting, value.as_array, true);
    else
        write_value(generator, setting, &value);
    emit(generator, ",\n");
}

void write_defaults(const generator_t *generator)
{
    emit(generator, "static const @_values_t @_table_defaults = {\n");
    for (settings_id_t id = 0; stg_is_declared(generator->table, id); id++)
        write_default(generator, stg_setting(generator->table, id));
    emit(generator, "};\n\n");
}

void write_constants(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit(generator, "static const settings_value_t @_table_constants[] = {\n    {.as_int = 0},\n");
    for (uint32_t i = 1; i < table->constant_count; i++) {
        emit(generator, "    ");
        write_union(generator, stg_setting(table, (settings_id_t)table->constant_owners[i]),
                    &table->constants[i]);
        emit(generator, ",\n");
    }
    emit(generator, "};\n\n");
}
