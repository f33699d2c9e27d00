#include "sources/sections.h"

#include "common/text.h"
#include "sources/keys.h"

#include <string.h>

stg_path_t stg_find_section(const stg_table_t *table, const char *name)
{
    const size_t word = strcspn(name, ". \t");
    const stg_path_t map =
        stg_is_space(name[word]) ? (stg_path_t){0} : stg_find_path(table, name, strlen(name));
    if (stg_names_map(table, map.match.name) && !map.entry.text)
        return map;
    if (!name[word])
        return (stg_path_t){0};
    const char *const instance = stg_skip_space(name + word + 1);
    return (stg_path_t){.match.name = stg_find_in_scope(table, STG_SCOPE_GROUPS, name, word),
                        .instance = {.text = instance, .length = strlen(instance)}};
}

/* Adds the name and, with `with_starts`, each part of it that comes before a _. */
static void add_section(stg_map_t *sections, stg_arena_t *arena, const char *name, bool with_starts)
{
    char *const folded = stg_arena_string(arena, name);
    for (char *at = folded; at && *at; at++) {
        *at = stg_fold(*at);
        const size_t length = (size_t)(at - folded);
        if (with_starts && *at == '_' && !stg_map_get(sections, folded, length))
            stg_map_put(sections, arena, stg_arena_text(arena, folded, length), length, folded);
    }
    if (!with_starts)
        stg_map_put(sections, arena, folded, strlen(name), folded);
}

stg_map_t stg_list_plain_sections(const stg_table_t *table, stg_arena_t *arena)
{
    stg_map_t sections = {0};
    add_section(&sections, arena, stg_text(table, table->header.name), false);
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_record_t *const record = &table->settings[id];
        /* config_file may stand under any section, so it claims none. */
        if (stg_is_config_file(stg_setting(table, id)))
            continue;
        add_section(&sections, arena, stg_text(table, record->name), true);
        for (size_t i = 0; i < record->aliases.count; i++)
            add_section(&sections, arena, stg_word(table, record->aliases, i), true);
        for (size_t i = 0; i < record->other_names.count; i++)
            add_section(&sections, arena, stg_word(table, record->other_names, i), true);
        for (size_t i = 0; i < record->categories.count; i++)
            add_section(&sections, arena, stg_word(table, record->categories, i), false);
    }
    for (size_t i = 0; i < table->header.ignored.count; i++)
        add_section(&sections, arena, stg_word(table, table->header.ignored, i), true);
    return sections;
}

bool stg_is_plain_section(stg_files_t *files, const char *name, size_t length)
{
    if (length > STG_MAX_NAME)
        return false;
    if (!files->plain_sections.count)
        files->plain_sections = stg_list_plain_sections(files->load->table, &files->load->arena);
    char folded[STG_MAX_NAME];
    for (size_t i = 0; i < length; i++)
        folded[i] = stg_fold(name[i]);
    return stg_map_get(&files->plain_sections, folded, length) != NULL;
}

bool stg_refuse_mistyped_group(stg_files_t *files, stg_slice_t word, stg_place_t place)
{
    stg_load_t *const load = files->load;
    const stg_group_t *const group = stg_nearest_group(load->table, word.text, word.length);
    if (!group || stg_is_plain_section(files, word.text, word.length))
        return false;
    /* A word that is so near to a name of ours is no part of a secret. */
    const stg_secrecy_t secrecy = load->report.secrecy;
    load->report.secrecy = STG_PUBLIC;
    const stg_problem_t problem = {
        .severity = STG_ERROR_IF_STRICT, .code = SETTINGS_CODE_UNKNOWN_KEY, .place = place};
    const char *const name = stg_name(stg_group_setting(load->table, group));
    if (stg_find_group(load->table, word.text, word.length))
        stg_report(&load->report, problem, "an instance's section is written [%s NAME]", name);
    else
        stg_report(&load->report, problem, "unknown group \"%s\"; did you mean \"%s\"?",
                   stg_excerpt(word.text, word.length).text, name);
    load->report.secrecy = secrecy;
    return true;
}
