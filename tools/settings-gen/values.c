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
    }
}

void write_defaults(const generator_t *generator)
{
    emit(generator, "static const @_values_t @_table_defaults = {\n");
    for (settings_id_t id = 0; stg_has_setting(generator->table, id); id++) {
        const stg_setting_t setting = stg_setting(generator->table, id);
        const settings_value_t value = stg_value_load(setting, generator->table->defaults);
        emit(generator, "    .");
        emit_field(generator, setting);
        emit(generator, " = ");
        write_value(generator, setting, &value);
        emit(generator, ",\n");
    }
    emit(generator, "};\n\n");
}

/* A constant has the type of the setting that it is used with. */
static void write_constant(const generator_t *generator, settings_id_t id, stg_index_t index)
{
    static const char *const members[] = {
        [STG_STORAGE_BOOL] = "bool",     [STG_STORAGE_INT] = "int",
        [STG_STORAGE_UINT] = "uint",     [STG_STORAGE_DOUBLE] = "double",
        [STG_STORAGE_STRING] = "string", [STG_STORAGE_CHOICE] = "choice",
        [STG_STORAGE_LIST] = "list",     [STG_STORAGE_RANGES] = "ranges",
    };
    if (!index)
        return;
    const stg_setting_t setting = stg_setting(generator->table, id);
    emit(generator, "    [%" PRIu32 "] = {.as_%s = ", index, members[stg_storage(setting)]);
    write_value(generator, setting, &generator->table->constants[index]);
    emit(generator, "},\n");
}

static void write_clause_constants(const generator_t *generator, stg_span_t span)
{
    for (size_t i = 0; i < span.count; i++) {
        const stg_clause_t *const clause = &generator->table->clauses[span.first + i];
        write_constant(generator, (settings_id_t)clause->setting, clause->constant);
    }
}

void write_constants(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit(generator, "static const settings_value_t @_table_constants[] = {\n"
                    "    [0] = {.as_int = 0},\n");
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_record_t *const record = &table->settings[id];
        write_constant(generator, id, record->min);
        write_constant(generator, id, record->max);
        write_constant(generator, id, record->fallback_max);
        write_constant(generator, id, table->clauses[record->fallback].constant);
    }
    for (size_t i = 0; i < table->rule_count; i++) {
        write_clause_constants(generator, table->rules[i].when);
        write_clause_constants(generator, table->rules[i].prefer);
        write_clause_constants(generator, table->rules[i].force);
    }
    emit(generator, "};\n\n");
}
