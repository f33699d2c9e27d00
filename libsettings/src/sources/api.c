/* What the program itself sets and unsets. */
#include "sources/keys.h"
#include "sources/sources.h"

#include <string.h>

static void unset(stg_load_t *load, const stg_source_t *source, settings_id_t id)
{
    settings_origin_t **link = &load->snapshot->chains[id];
    while (*link && (*link)->rank != source->rank)
        link = &(*link)->shadowed;
    if (*link)
        stg_remove_origin(load, id, link);
}

static void read_pairs(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    for (size_t i = 0; i < input->pair_count && !stg_load_must_stop(load); i++) {
        const settings_pair_t pair = input->pairs[i];
        const size_t length = strlen(pair.key);
        const stg_assignment_t assignment = {
            .source = source,
            .match = stg_match_key(load->table, pair.key, length),
            .key = pair.key,
            .key_length = length,
            .text = pair.text,
        };
        input->has_unknown_name |= !assignment.match.name;
        if (!assignment.match.name)
            stg_report_unknown(load, &assignment, "", STG_ERROR);
        else if (assignment.text)
            stg_assign(load, &assignment);
        else if (stg_accept_key(load, &assignment))
            unset(load, source, stg_name_id(assignment.match.name));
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
