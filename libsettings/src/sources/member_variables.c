#include "sources/member_variables.h"

#include "common/text.h"

#include <string.h>

/* The instances whose names a variable spells alike. */
typedef struct namesakes {
    const char *first, *second;
} namesakes_t;

struct stg_group_spellings {
    stg_map_t namesakes;    /* by the spelling in a variable */
    const stg_node_t *last; /* the last instance that has been looked at */
};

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

static void list_new_instances(stg_load_t *load, const stg_group_t *group,
                               stg_group_spellings_t *spellings)
{
    const stg_owner_t *const owner = stg_find_owner(load, (settings_id_t)group->id);
    const stg_node_t *node = spellings->last ? spellings->last->next : owner ? owner->first : NULL;
    for (; node; node = node->next) {
        const stg_slice_t name = {.text = node->name, .length = strlen(node->name)};
        namesakes_t *const found =
            has_user(load, node) ? find_namesakes(load, &spellings->namesakes, name) : NULL;
        if (found && !(found->first && strcmp(found->first, node->name) == 0))
            *(found->first ? &found->second : &found->first) = node->name;
        spellings->last = node;
    }
}

static stg_map_t *spellings_of(stg_load_t *load, stg_instance_spellings_t *all,
                               const stg_group_t *group)
{
    const stg_table_t *const table = load->table;
    if (!all->by_group)
        all->by_group = stg_arena_zeroed(&load->arena, table->group_count, sizeof *all->by_group);
    if (!all->by_group)
        return NULL;
    stg_group_spellings_t *const spellings = &all->by_group[group - table->groups];
    list_new_instances(load, group, spellings);
    return &spellings->namesakes;
}

static const char *in_lower_case(stg_load_t *load, stg_slice_t name)
{
    char *const copy = stg_arena_text(&load->arena, name.text, name.length);
    for (char *at = copy; at && *at; at++)
        *at = stg_lower(*at);
    return copy;
}

static void choose_instance(stg_load_t *load, stg_map_t *spellings, stg_assignment_t *assignment,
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
    if (found && found->first)
        assignment->instance = (stg_slice_t){.text = found->first, .length = strlen(found->first)};
}

static bool is_in_capitals(stg_slice_t name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!stg_is_word(name.text[i]) || name.text[i] != stg_upper(name.text[i]))
            return false;
    return true;
}

/* Returns the member that the variable names after this prefix, or NULL. */
static const stg_name_record_t *find_after(const stg_table_t *table, stg_slice_t key,
                                           const char *prefix, stg_slice_t *instance)
{
    const size_t skipped = strlen(prefix);
    stg_variable_parts_t parts;
    if (key.length < skipped || !stg_starts_with(key.text, prefix) ||
        !stg_split_variable(key.text + skipped, key.length - skipped, &parts) ||
        !is_in_capitals(parts.group) || !is_in_capitals(parts.member))
        return NULL;
    *instance = parts.instance;
    return stg_find_variable_member(table, &parts);
}

stg_path_t stg_find_member_variable(const stg_table_t *table, const char *text, size_t length)
{
    const stg_slice_t key = {.text = text, .length = length};
    stg_path_t path = {0};
    if (!table->group_count)
        return path;
    path.match.name =
        find_after(table, key, stg_text(table, table->header.env_prefix), &path.instance);
    for (size_t i = 0; !path.match.name && i < table->header.old_env_prefixes.count; i++) {
        path.match.old_prefix = stg_word(table, table->header.old_env_prefixes, i);
        path.match.name = find_after(table, key, path.match.old_prefix, &path.instance);
    }
    return path;
}

bool stg_match_member_variable(stg_load_t *load, stg_instance_spellings_t *spellings,
                               stg_assignment_t *assignment)
{
    const stg_table_t *const table = load->table;
    const stg_path_t path =
        stg_find_member_variable(table, assignment->key, assignment->key_length);
    if (!path.match.name)
        return false;
    assignment->match = path.match;
    stg_set_instance(assignment, NULL);
    const stg_group_t *const group = stg_group_of(stg_setting(table, stg_name_id(path.match.name)));
    choose_instance(load, spellings_of(load, spellings, group), assignment, path.instance);
    return true;
}
