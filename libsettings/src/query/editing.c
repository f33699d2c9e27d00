/* --edit and --upgrade. */
#include "query/query.h"

#include "edit/edit.h"
#include "types/paths.h"

#include <string.h>

/* The name of an instance and the key of an entry may hold an =, so the name ends at the first one
 * that leaves a known name before it. */
static const char *find_equals(const stg_table_t *table, const char *word)
{
    enum { MAX_TRIES = 16 };
    const char *equals = strchr(word, '=');
    for (int tries = 0; equals && tries < MAX_TRIES; tries++, equals = strchr(equals + 1, '='))
        if (stg_find_path(table, word, (size_t)(equals - word)).match.name)
            return equals;
    return strchr(word, '=');
}

/* A word without an = is not quoted, since it may be a secret that has lost its name. */
static bool read_pairs(stg_query_t *query, stg_edit_request_t *request)
{
    stg_writer_t *const writer = &query->writer;
    size_t count = 0;
    for (const stg_use_t *use = query->request.uses; use->word; use++)
        count++;
    settings_pair_t *const pairs = stg_arena_zeroed(&writer->arena, count + 1, sizeof *pairs);
    request->pairs = pairs;
    for (const stg_use_t *use = query->request.uses; pairs && use->word; use++) {
        const char *const equals = find_equals(writer->table, use->word);
        if (use->flag == STG_FLAG_SET && !equals)
            return stg_query_report(query, STG_EXIT_USAGE, "--set takes NAME=VALUE");
        if (use->flag == STG_FLAG_UNSET && equals &&
            !stg_find_path(writer->table, use->word, strlen(use->word)).match.name)
            return stg_query_report(query, STG_EXIT_USAGE, "--unset takes a name alone");
        if (use->flag == STG_FLAG_SET)
            pairs[request->pair_count++] = (settings_pair_t){
                .key = stg_format(writer, "%.*s", (int)(equals - use->word), use->word),
                .text = equals + 1};
        else if (use->flag == STG_FLAG_UNSET)
            pairs[request->pair_count++].key = use->word;
    }
    return stg_query_check(query, stg_writer_status(writer)) &&
           (request->pair_count || request->upgrades ||
            stg_query_report(query, STG_EXIT_USAGE, "--edit needs --set or --unset"));
}

bool stg_query_edit(stg_query_t *query)
{
    const stg_flag_t action = query->request.action;
    stg_edit_request_t request = {
        .path = query->request.last[action],
        .upgrades = action == STG_FLAG_UPGRADE,
        .preview = query->request.given[STG_FLAG_DRY_RUN] ? &query->writer.out : NULL,
    };
    if (!*request.path)
        return stg_query_report(query, STG_EXIT_USAGE, "the file's name is empty");
    if (!read_pairs(query, &request))
        return false;
    request.options.words = stg_query_arguments(query, &request.options.count);
    if (!request.options.words)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);
    const settings_status_t status = stg_edit_file(query->registry, &request);
    if (status != SETTINGS_OK)
        query->status = status == SETTINGS_ERROR_UNKNOWN ? STG_EXIT_USAGE : STG_EXIT_FAILED;
    return status == SETTINGS_OK && request.preview;
}
