#include "writers/json_paths.h"

#include "types/paths.h"
#include "writers/json_property.h"

#include <string.h>

#define ANY_TEXT "[\\s\\S]+"
#define ENTRY "\\[" ANY_TEXT "\\]$"

/* Starts a pattern with the group's name, and then `rest`. */
static void start_pattern(stg_writer_t *writer, const stg_group_t *group, const char *rest,
                          size_t depth)
{
    stg_json_next(writer, depth);
    stg_put_raw(writer, "\"^");
    stg_json_path_pattern(writer, stg_group_name(writer, group));
    stg_put(writer, "%s", rest);
}

static void admit_group(stg_writer_t *writer, const stg_group_t *group, size_t depth)
{
    start_pattern(writer, group, "\\.", depth);
    stg_put_raw(writer, "\": true");
}

/* Ends a pattern that has the name of a map. */
static void put_entry(stg_writer_t *writer, stg_setting_t map)
{
    stg_put(writer, "%s\": ", ENTRY);
    stg_json_entry_reference(writer, map);
}

static void put_plain_map(const stg_json_keys_t *keys, const stg_name_record_t *name, size_t depth)
{
    stg_writer_t *const writer = keys->writer;
    const stg_table_t *const table = writer->table;
    for (size_t i = 0; i < keys->prefix_count; i++) {
        const char *const key =
            stg_format(writer, "%s%s", keys->leads[i], stg_text(table, name->text));
        if (stg_match_key(table, key, strlen(key)).name != name)
            continue;
        stg_json_next(writer, depth);
        stg_put_raw(writer, "\"^");
        stg_json_pattern(writer, key, true);
        put_entry(writer, stg_setting(table, stg_name_id(name)));
    }
}

static void put_member(stg_writer_t *writer, const stg_name_record_t *name, size_t depth)
{
    const stg_setting_t member = stg_setting(writer->table, stg_name_id(name));
    const char *const text = stg_text(writer->table, name->text);
    start_pattern(writer, stg_group_of(member), "\\." ANY_TEXT "\\.", depth);
    stg_json_path_pattern(writer, text);
    if (stg_storage(member) != STG_STORAGE_MAP) {
        /* The loader takes the key of an object for a section. */
        stg_put_raw(writer, "$\": {\"if\": {\"type\": \"object\"}, \"else\": ");
        stg_json_reference(writer, member);
        stg_put_raw(writer, "}");
        return;
    }
    stg_put_raw(writer, "$\": ");
    stg_json_reference(writer, member);
    start_pattern(writer, stg_group_of(member), "\\.[^\\[]+\\.", depth);
    stg_json_path_pattern(writer, text);
    put_entry(writer, member);
}

/* A plain name may be spelt with dots too, and then it beats the path that it looks like. Returns
 * for each group whether it has such a path, or NULL without memory. */
static bool *find_contested_groups(const stg_json_keys_t *keys)
{
    stg_writer_t *const writer = keys->writer;
    const stg_table_t *const table = writer->table;
    bool *const is_contested =
        stg_arena_zeroed(&writer->arena, table->group_count + 1, sizeof(bool));
    for (size_t slot = 0; is_contested && slot < table->name_slots; slot++) {
        const stg_name_record_t *const name = &table->names[slot];
        for (size_t i = 0; stg_is_plain_record(name) && i < keys->prefix_count; i++) {
            const char *const key =
                stg_format(writer, "%s%s", keys->leads[i], stg_text(table, name->text));
            for (size_t group = 0; group < table->group_count; group++)
                is_contested[group] |= stg_may_be_path(table, &table->groups[group], key);
        }
    }
    return is_contested;
}

void stg_json_put_paths(const stg_json_keys_t *keys, size_t depth)
{
    stg_writer_t *const writer = keys->writer;
    const stg_table_t *const table = writer->table;
    const bool *const is_contested = find_contested_groups(keys);
    for (size_t slot = 0; is_contested && slot < table->name_slots; slot++) {
        const stg_name_record_t *const name = &table->names[slot];
        const settings_id_t id = name->text ? stg_name_id(name) : SETTINGS_NO_ID;
        if (id < 0 || !keys->chosen[id] || stg_is_group(stg_setting(table, id)))
            continue;
        const uint32_t group = table->settings[id].group;
        if (!group && stg_names_map(table, name))
            put_plain_map(keys, name, depth);
        else if (group && !is_contested[group - 1])
            put_member(writer, name, depth);
    }
    for (size_t i = 0; is_contested && i < table->group_count; i++) {
        if (!keys->chosen[table->groups[i].id])
            continue;
        if (is_contested[i])
            admit_group(writer, &table->groups[i], depth);
        /* These are GROUP[INSTANCE], and an entry in an instance whose name holds a bracket. */
        start_pattern(writer, &table->groups[i], "(\\.[\\s\\S]*\\[" ANY_TEXT ")?" ENTRY, depth);
        stg_put_raw(writer, "\": true");
    }
}

void stg_json_admit_paths(const stg_json_keys_t *keys, size_t depth)
{
    stg_writer_t *const writer = keys->writer;
    const stg_table_t *const table = writer->table;
    if (!keys->has_paths)
        return;
    stg_json_next(writer, depth);
    stg_put(writer, "\"%s\": true", "\\]$");
    for (size_t i = 0; i < table->group_count; i++)
        if (keys->chosen[table->groups[i].id])
            admit_group(writer, &table->groups[i], depth);
}
