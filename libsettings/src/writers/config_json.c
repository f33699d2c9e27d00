/* Writes a config file as JSON. */
#include "writers/formats.h"

#include "common/text.h"
#include "support/limits.h"
#include "writers/config.h"
#include "writers/json.h"

#include <string.h>

static bool is_foreign_key(const stg_writer_t *writer, const char *key)
{
    return stg_map_get(&writer->foreign.outer_keys, key, strlen(key)) != NULL;
}

static void put_flat(stg_writer_t *writer)
{
    writer->style.plain_keys = true;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        settings_value_t value;
        if (setting.record->group || !stg_live_value(writer, setting, &value))
            continue;
        stg_json_next(writer, 1);
        /* An object of foreign keys may bear the setting's name, and JSON keys can't repeat. */
        const char *const key = stg_key_of(writer, setting);
        stg_put(writer, "\"%s\": ", is_foreign_key(writer, key) ? stg_variable(setting) : key);
        stg_json_saved_value(writer, setting, &value);
    }
}

static void put_annotated(stg_writer_t *writer, stg_setting_t setting)
{
    const bool *const wanted = writer->style.columns;
    settings_value_t value;
    const bool live = stg_live_value(writer, setting, &value);
    stg_json_next(writer, 3);
    stg_put(writer, "\"%s\": {\n        \"value\": %s", stg_variable(setting), live ? "" : "null");
    if (live)
        stg_json_saved_value(writer, setting, &value);
    if (wanted[STG_COLUMN_DESCRIPTION])
        stg_put(writer, ",\n        \"description\": \"%s\"", stg_help_of(setting));
    if (wanted[STG_COLUMN_CATEGORIES]) {
        stg_put_raw(writer, ",\n        \"categories\": ");
        stg_json_words(writer, setting.record->categories);
    }
    if (wanted[STG_COLUMN_TYPE] && setting.record->choices.count) {
        stg_put_raw(writer, ",\n        \"choices\": ");
        stg_json_words(writer, setting.record->choices);
    }
    stg_json_close(writer, 3, "}");
}

static void put_foreign_members(stg_writer_t *writer, const stg_node_t *instance)
{
    stg_foreign_t *const foreign = &writer->foreign;
    if (!foreign->in_instances.count)
        return;
    const char *const path = stg_format(
        writer, "%s.%s", stg_name(stg_setting(writer->table, instance->head)), instance->name);
    const char *const members = stg_map_get(&foreign->in_instances, path, strlen(path));
    if (!members)
        return;
    stg_json_next(writer, 3);
    stg_put_raw(writer, stg_skip_space(members));
    foreign->instances_written++;
}

/* Adds the instance whose first chosen member is at `index`, and returns the index after its last.
 */
static size_t put_instance(stg_writer_t *writer, size_t index)
{
    const stg_node_t *const instance = stg_chosen(writer, index).node;
    stg_json_next(writer, 2);
    stg_put(writer, "\"%s\": {", instance->name);
    for (; index < writer->count && stg_chosen(writer, index).node == instance; index++) {
        const stg_setting_t member = stg_chosen(writer, index);
        settings_value_t value;
        if (!stg_live_value(writer, member, &value))
            continue;
        stg_json_next(writer, 3);
        stg_put(writer, "\"%s\": ", stg_member_name(member));
        stg_json_saved_value(writer, member, &value);
    }
    put_foreign_members(writer, instance);
    stg_json_close(writer, 2, "}");
    return index;
}

static void put_groups(stg_writer_t *writer)
{
    for (size_t i = 0; i < writer->count;) {
        const stg_node_t *const first = stg_chosen(writer, i).node;
        if (!first) {
            i++;
            continue;
        }
        stg_json_next(writer, 1);
        stg_put(writer, "\"%s\": {", stg_name(stg_setting(writer->table, first->head)));
        while (i < writer->count && stg_chosen(writer, i).node &&
               stg_chosen(writer, i).node->head == first->head)
            i = put_instance(writer, i);
        stg_json_close(writer, 1, "}");
    }
}

/* JSON has no comments; only the layout under a root has room for what describes a setting. */
void stg_write_config_json(stg_writer_t *writer)
{
    const bool *const wanted = writer->style.columns;
    const stg_table_t *const table = writer->table;
    writer->markup.text = stg_escape_json;
    stg_choose_instances(writer, true);
    stg_put_raw(writer, "{");
    if (table->header.json_roots.count &&
        !is_foreign_key(writer, stg_word(table, table->header.json_roots, 0)) &&
        (wanted[STG_COLUMN_TYPE] || wanted[STG_COLUMN_DESCRIPTION] ||
         wanted[STG_COLUMN_CATEGORIES])) {
        stg_put(writer, "\n  \"%s\": {\n    \"settings\": {",
                stg_word(table, table->header.json_roots, 0));
        for (size_t i = 0; i < writer->count; i++)
            if (stg_is_settable_in(stg_chosen(writer, i), SETTINGS_LAYER_FILE) &&
                !stg_chosen(writer, i).record->group)
                put_annotated(writer, stg_chosen(writer, i));
        stg_json_close(writer, 2, "}\n  }");
    } else {
        put_flat(writer);
    }
    put_groups(writer);
    if (writer->foreign.text) {
        stg_json_next(writer, 1);
        stg_put_raw(writer, stg_skip_space(writer->foreign.text));
    }
    stg_json_close(writer, 0, "}\n");
    stg_check_length(writer, writer->out.length, STG_MAX_FILE);
    if (writer->foreign.instances_written < writer->foreign.in_instances.count)
        writer->status = SETTINGS_ERROR_FOREIGN_KEYS;
    if (writer->has_lost_bytes) {
        writer->status = SETTINGS_ERROR_INVALID;
        writer->why_invalid = "JSON can't hold a path that is not UTF-8; write a text file instead";
    }
}
