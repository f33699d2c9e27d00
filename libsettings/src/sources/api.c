/* What the program itself sets and unsets. */
#include "sources/sources.h"
#include "sources/unknown.h"

#include <string.h>

static void unset_id(stg_load_t *load, const stg_source_t *source, settings_id_t id)
{
    settings_origin_t **link = stg_chain_of(load->snapshot, id);
    while (*link && (*link)->rank != source->rank)
        link = &(*link)->shadowed;
    if (*link)
        stg_remove_origin(load, id, link);
    const stg_owner_t *const map = stg_find_owner(load, id);
    for (const stg_node_t *entry = map ? map->first : NULL; entry; entry = entry->next)
        unset_id(load, source, entry->id);
}

/* To unset what does not exist is no error, as it is none for a setting that was never set. */
static void unset(stg_load_t *load, const stg_assignment_t *assignment)
{
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment->match.name));
    const stg_group_t *const group = stg_group_of(setting);
    const stg_node_t *node =
        group ? stg_find_node(load, (settings_id_t)group->id, assignment->instance) : NULL;
    if (group && !node)
        return;
    const settings_id_t id = stg_id_in(node, stg_declared_id(setting));
    if (!stg_is_group(setting) && !assignment->entry.text) {
        unset_id(load, assignment->source, id);
        return;
    }
    if (assignment->entry.text)
        node = stg_find_node(load, id, assignment->entry);
    for (uint32_t index = 0; node && index < node->id_count; index++)
        unset_id(load, assignment->source, node->id + (settings_id_t)index);
}

static void read_pairs(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    for (size_t i = 0; i < input->pair_count && !stg_load_must_stop(load); i++) {
        const settings_pair_t pair = input->pairs[i];
        stg_assignment_t assignment = {
            .source = source, .key = pair.key, .key_length = strlen(pair.key), .text = pair.text};
        stg_set_target(&assignment, stg_find_path(load->table, pair.key, assignment.key_length));
        input->has_unknown_name |= !assignment.match.name;
        if (!assignment.match.name)
            stg_report_unknown(load, &assignment, "", STG_ERROR);
        else if (assignment.text)
            stg_assign(load, &assignment);
        else if (stg_accept_key(load, &assignment))
            unset(load, &assignment);
    }
}

const stg_source_reader_t stg_api_reader = {
    .source = {.rank = STG_RANK_API,
               .layer = SETTINGS_LAYER_API,
               .lifetime = STG_UNTIL_UNSET,
               .repeats = STG_REPEATS_LAST_WINS,
               .name = ""},
    .read = read_pairs,
};
