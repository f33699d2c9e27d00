/* Compares what the sections of a file, and the keys under them, mean. A name that a schema gains
 * can take one of them from its old meaning. */
#include "query/compare.h"

#include "common/text.h"
#include "sources/dialect.h"
#include "sources/keys.h"
#include "sources/sections.h"
#include "types/command_line.h"

#include <string.h>

static bool is_map_section(const stg_table_t *table, const char *section)
{
    return stg_names_map(table, stg_find_section(table, section).match.name);
}

/* Returns whether the key means that setting under the section, and nothing else. */
static bool means(stg_setting_t setting, const char *section, const char *key)
{
    const stg_table_t *const table = setting.table;
    const bool is_main = stg_is_main_section(table, section);
    const stg_lookup_t found = stg_look_up_key(table, is_main ? "" : section, key, strlen(key));
    return (is_main || !is_map_section(table, section)) && found.other_meaning < 0 &&
           stg_name_id(found.match.name) == stg_declared_id(setting);
}

static void compare_key(stg_comparison_t *comparison, stg_setting_t old, const char *section,
                        const char *key)
{
    if (means(old, section, key) && !means(stg_successor(comparison, old), section, key))
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "under [%s], the key %s %s", section,
                        key,
                        is_map_section(comparison->new, section) ? "is now an entry of a map"
                                                                 : "is now ambiguous or unknown");
}

/* A name or a category that is gone has been reported with its setting, and the schema's old name
 * with the header. */
static void compare_name(stg_comparison_t *comparison, stg_setting_t old, const char *name)
{
    const stg_setting_t new = stg_successor(comparison, old);
    if (!new.record || !means(new, "", name))
        return;
    const char *const schema = stg_text(old.table, old.table->header.name);
    if (stg_is_same_name(schema, stg_text(new.table, new.table->header.name)))
        compare_key(comparison, old, schema, name);
    for (size_t i = 0; i < old.record->categories.count; i++) {
        const char *const category = stg_word(old.table, old.record->categories, i);
        if (stg_has_word(new.table, new.record->categories, category))
            compare_key(comparison, old, category, name);
    }
    for (const char *gap = name; (gap = strchr(gap, '_')); gap++)
        compare_key(comparison, old,
                    stg_format(comparison->writer, "%.*s", (int)(gap - name), name), gap + 1);
}

/* After the key that opens an instance, a key is a plain setting's only if it is no member's. */
static void find_new_members(stg_comparison_t *comparison, stg_setting_t old, const char *name)
{
    for (size_t i = 0; i < old.table->group_count; i++) {
        const stg_group_t *const was = &old.table->groups[i];
        const stg_setting_t group = stg_successor(comparison, stg_group_setting(old.table, was));
        if (was->opened_by && group.record &&
            !stg_find_member(old.table, was, name, strlen(name)) &&
            stg_find_member(group.table, stg_group_of(group), name, strlen(name)))
            stg_add_finding(comparison, STG_BREAKS, stg_name(old),
                            "after the key %s, the key %s now sets a member of %s",
                            stg_text(old.table, was->opened_by), name, stg_name(group));
    }
}

static void compare_plain_key(stg_comparison_t *comparison, stg_setting_t old, const char *name)
{
    compare_name(comparison, old, name);
    find_new_members(comparison, old, name);
}

static const stg_group_t *bare_group_of_both(const stg_comparison_t *comparison)
{
    const stg_table_t *const old = comparison->old;
    for (size_t i = 0; i < old->group_count; i++) {
        const stg_setting_t new =
            stg_successor(comparison, stg_group_setting(old, &old->groups[i]));
        if (old->groups[i].bare_sections && new.record && stg_group_of(new)->bare_sections)
            return &old->groups[i];
    }
    return NULL;
}

/* Returns a map whose keys are the names of the sections that open no instance by themselves. */
static stg_map_t list_taken_sections(stg_comparison_t *comparison, const stg_table_t *table)
{
    stg_arena_t *const arena = &comparison->writer->arena;
    stg_map_t taken = stg_list_plain_sections(table, arena);
    for (settings_id_t id = 0; stg_is_declared(table, id); id++) {
        const stg_setting_t setting = stg_setting(table, id);
        if (stg_is_group(setting) ||
            (!setting.record->group && setting.record->type == SETTINGS_TYPE_MAP))
            stg_map_put(&taken, arena, stg_name(setting), strlen(stg_name(setting)), table);
    }
    for (size_t i = 0; i < table->header.main_sections.count; i++) {
        const char *const name = stg_word(table, table->header.main_sections, i);
        stg_map_put(&taken, arena, name, strlen(name), table);
    }
    return taken;
}

static void find_lost_instances(stg_comparison_t *comparison, const stg_group_t *group)
{
    const stg_map_t was = list_taken_sections(comparison, comparison->old);
    const stg_map_t is = list_taken_sections(comparison, comparison->new);
    for (size_t i = 0; i < is.count; i++) {
        const char *const name = stg_map_key_at(&is, i);
        if (!stg_map_get(&was, name, strlen(name)))
            stg_add_finding(comparison, STG_BREAKS,
                            stg_name(stg_group_setting(comparison->old, group)),
                            "the section [%s] no longer opens one", name);
    }
}

void stg_compare_sections(stg_comparison_t *comparison)
{
    const stg_table_t *const table = comparison->old;
    if (!stg_reads_layer(table, SETTINGS_LAYER_FILE) ||
        !stg_reads_layer(comparison->new, SETTINGS_LAYER_FILE))
        return;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_t old = stg_setting(table, id);
        if (stg_is_config_file(old) || !stg_is_settable_in(old, SETTINGS_LAYER_FILE))
            continue;
        compare_plain_key(comparison, old, stg_name(old));
        for (size_t i = 0; i < old.record->aliases.count; i++)
            compare_plain_key(comparison, old, stg_word(table, old.record->aliases, i));
        for (size_t i = 0; i < old.record->other_names.count; i++)
            compare_plain_key(comparison, old, stg_word(table, old.record->other_names, i));
    }
    const stg_group_t *const group = bare_group_of_both(comparison);
    if (group)
        find_lost_instances(comparison, group);
}
