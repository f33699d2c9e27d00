/* The effective values and their origins as JSON: for scripts, and for the record of a run. */
#include "writers/formats.h"

#include "resolve/load.h"
#include "writers/json.h"

static void put_source(stg_writer_t *writer, settings_id_t id)
{
    stg_put_raw(writer, "\"source\": ");
    stg_json_source(writer, stg_place_of(stg_top_origin(writer->snapshot, id)));
}

static void put_entry(stg_writer_t *writer, stg_setting_t setting)
{
    const settings_id_t id = stg_id(setting);
    const settings_value_t value = stg_value_of(writer, setting);
    const settings_value_t initial = stg_value_up_to(writer->snapshot, id, STG_RANK_COMPUTED);
    stg_put(writer,
            "{\n      \"name\": \"%s\",\n      \"env\": \"%s\",\n      \"type\": \"%s\","
            "\n      \"value\": ",
            stg_path_of(writer, setting), stg_variable_of(writer, setting),
            stg_type_of(setting)->name);
    stg_json_value(writer, setting, &value);
    stg_put_raw(writer, ",\n      \"default\": ");
    stg_json_value(writer, setting, &initial);
    stg_json_next(writer, 3);
    put_source(writer, id);
    if (setting.record->items)
        stg_put(writer, ",\n      \"items\": \"%s\"", stg_type_of(stg_items_of(setting))->name);
    stg_put_raw(writer, ",\n      \"categories\": ");
    stg_json_words(writer, setting.record->categories);
    stg_put_raw(writer, ",\n      \"choices\": ");
    stg_json_words(writer, setting.record->choices);
    stg_put(writer, ",\n      \"help\": \"%s\"\n    }", stg_help_of(setting));
}

/* A member has a value only in an instance. */
static bool has_value(stg_setting_t setting)
{
    return !setting.record->group || setting.node;
}

void stg_write_json(stg_writer_t *writer)
{
    writer->markup.text = stg_escape_json;
    stg_put_raw(writer, "{\n  \"settings\": [");
    stg_choose_instances(writer, false);
    for (size_t i = 0; i < writer->count; i++) {
        if (!has_value(stg_chosen(writer, i)))
            continue;
        stg_json_next(writer, 2);
        put_entry(writer, stg_chosen(writer, i));
    }
    stg_json_close(writer, 1, "]\n}\n");
}

void stg_write_record(stg_writer_t *writer)
{
    writer->markup.text = stg_escape_json;
    stg_put_raw(writer, "{");
    stg_choose_instances(writer, false);
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        const settings_id_t id = writer->ids[i];
        if (stg_is_secret(setting) || !has_value(setting))
            continue;
        const settings_value_t value = stg_value_of(writer, setting);
        stg_json_next(writer, 1);
        /* A variable can't spell every name of an instance. */
        stg_put(writer, "\"%s\": {\"value\": ",
                setting.node ? stg_path_of(writer, setting) : stg_variable(setting));
        stg_json_saved_value(writer, setting, &value);
        const settings_origin_t *const origin = stg_top_origin(writer->snapshot, id);
        if (origin && origin->rank == STG_RANK_FALLBACK && setting.record->inherits) {
            stg_put_raw(writer, ", \"before_fallback\": null");
        } else if (origin && origin->rank == STG_RANK_FALLBACK) {
            const settings_value_t own = stg_value_up_to(writer->snapshot, id, STG_RANK_FORCE);
            stg_put_raw(writer, ", \"before_fallback\": ");
            stg_json_saved_value(writer, setting, &own);
        }
        stg_put_raw(writer, ", ");
        put_source(writer, id);
        stg_put_raw(writer, "}");
    }
    stg_json_close(writer, 0, "}\n");
}
