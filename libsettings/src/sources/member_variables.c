#include "sources/member_variables.h"

#include "common/text.h"

#include <string.h>

/* The instances whose names a variable spells alike. */
typedef struct namesakes {
    const char *first, *second;
} namesakes_t;

static namesakes_t *find_namesakes(stg_load_t *load, stg_map_t *spellings, stg_slice_t name)
{
    stg_buffer_cut(&load->scratch, 0);
    stg_put_in_variable(&load->scratch, name);
    const char *const key = stg_arena_string(&load->arena, stg_buffer_text(&load->scratch));
    return key ? stg_map_get_or_add(spellings, &load->arena, key, sizeof(namesakes_t)) : NULL;
}

static bool has_user(const stg_load_t *load, const stg_node_t *node)
{
    for (settings_id_t id = node->id; (uint32_t)(id - node->id) < node->id_count; id++)
        if (stg_user_origin(load->snapshot, id) || stg_find_owner(load, id))
            return true;
    return false;
}

static void list_instances(stg_load_t *load, const stg_group_t *group, stg_map_t *spellings)
{
    const stg_owner_t *const owner = stg_find_owner(load, (settings_id_t)group->id);
    for (const stg_node_t *node = owner ? owner->first : NULL; node; node = node->next) {
        const stg_slice_t name = {.text = node->name, .length = strlen(node->name)};
        namesakes_t *const found =
            has_user(load, node) ? find_namesakes(load, spellings, name) : NULL;
        if (found)
            *(found->first ? &found->second : &found->first) = node->name;
    }
}

static stg_map_t *spellings_of(stg_load_t *load, stg_instance_spellings_t *all,
                               const stg_group_t *group)
{
    const stg_table_t *const table = load->table;
    if (!all->by_group) {
        all->by_group = stg_arena_zeroed(&load->arena, table->group_count, sizeof *all->by_group);
        for (size_t i = 0; all->by_group && i < table->group_count; i++)
            list_instances(load, &table->groups[i], &all->by_group[i]);
    }
    return all->by_group ? &all->by_group[group - table->groups] : NULL;
}

static const char *in_lower_case(stg_load_t *load, stg_slice_t name)
{
    char *const copy = stg_arena_text(&load->arena, name.text, name.length);
    for (char *at = copy; at && *at; at++)
        *at = stg_lower(*at);
    return copy;
}

static void assign(stg_load_t *load, stg_map_t *spellings, stg_assignment_t *assignment,
                   stg_slice_t instance)
{
    namesakes_t *const found = spellings ? find_namesakes(load, spellings, instance) : NULL;
    if (found && found->second) {
        stg_report_key(
            load, assignment, STG_ERROR, SETTINGS_CODE_AMBIGUOUS,
            "it fits two instances, \"%s\" and \"%s\"; rename one, or use an option or a file",
            stg_excerpt_of(found->first).text, stg_excerpt_of(found->second).text);
        return;
    }
    if (found && !found->first)
        found->first = in_lower_case(load, instance);
    if (!found || !found->first)
        return;
    assignment->instance = (stg_slice_t){.text = found->first, .length = strlen(found->first)};
    stg_assign(load, assignment);
}

static bool is_in_capitals(stg_slice_t name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!stg_is_word(name.text[i]) || name.text[i] != stg_upper(name.text[i]))
            return false;
    return true;
}

/* Returns the member that the variable names after this prefix, or NULL. */
static const stg_name_record_t *find_member(const stg_table_t *table,
                                            const stg_assignment_t *assignment, const char *prefix,
                                            stg_slice_t *instance)
{
    const size_t skipped = strlen(prefix);
    stg_variable_parts_t parts;
    if (!stg_starts_with(assignment->key, prefix) ||
        !stg_split_variable(assignment->key + skipped, assignment->key_length - skipped, &parts) ||
        !is_in_capitals(parts.group) || !is_in_capitals(parts.member))
        return NULL;
    *instance = parts.instance;
    return stg_find_variable_member(table, &parts);
}

bool stg_assign_member_variable(stg_load_t *load, stg_instance_spellings_t *spellings,
                                stg_assignment_t assignment)
{
    const stg_table_t *const table = load->table;
    stg_match_t *const match = &assignment.match;
    stg_slice_t instance;
    match->name =
        find_member(table, &assignment, stg_text(table, table->header.env_prefix), &instance);
    for (size_t i = 0; !match->name && i < table->header.old_env_prefixes.count; i++) {
        match->old_prefix = stg_word(table, table->header.old_env_prefixes, i);
        match->name = find_member(table, &assignment, match->old_prefix, &instance);
    }
    if (!match->name)
        return false;
    const stg_group_t *const group = stg_group_of(stg_setting(table, stg_name_id(match->name)));
    assign(load, spellings_of(load, spellings, group), &assignment, instance);
    return true;
}
