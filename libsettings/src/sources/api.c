#include "sources/keys.h"
#include "sources/sources.h"

#include <string.h>

static void unset(stg_load_t *load, settings_id_t id)
{
    settings_origin_t **const top = &load->snapshot->chains[id];
    if (*top && (*top)->rank == STG_RANK_API)
        stg_unlink(load, id, top);
}

bool stg_read_pairs(stg_load_t *load, const settings_pair_t *pairs, size_t count)
{
    static const stg_source_t source = {.rank = STG_RANK_API, .layer = SETTINGS_LAYER_API};
    bool all_known = true;
    load->report.position = STG_STAGE_API;
    for (size_t i = 0; i < count && !stg_load_is_over(load); i++) {
        const size_t length = strlen(pairs[i].key);
        const stg_assignment_t assignment = {
            &source,       stg_match_key(load->table, pairs[i].key, length),
            pairs[i].key,  length,
            pairs[i].text, 0};
        all_known &= assignment.match.name != NULL;
        if (!assignment.match.name)
            stg_report_unknown(load, &assignment, "", STG_ERROR);
        else if (assignment.text)
            stg_assign(load, &assignment);
        else if (stg_accept_key(load, &assignment))
            unset(load, stg_name_id(assignment.match.name));
    }
    return all_known;
}
