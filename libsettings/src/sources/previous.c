#include "sources/sources.h"

#include <string.h>

typedef struct filter {
    stg_carried_t carried;
    uint16_t dropped; /* the replaced buffer's source number; else past them all */
} filter_t;

/* Closes the gap that the replaced buffer leaves among the numbers. */
static bool keep_buffer(const filter_t *filter, uint16_t *number)
{
    if (*number == filter->dropped)
        return false;
    *number = (uint16_t)(*number - (*number > filter->dropped));
    return true;
}

static bool keep(settings_origin_t *origin, const void *data)
{
    const filter_t *const filter = data;
    if (stg_rank_is_buffer(origin->rank))
        return keep_buffer(filter, &origin->source);
    if (origin->rank == STG_RANK_API || origin->rank == STG_RANK_ARGV)
        return origin->rank == STG_RANK_API || filter->carried.argv;
    return filter->carried.rest &&
           (stg_rank_is_user(origin->rank) || origin->rank <= STG_RANK_COMPUTED);
}

static void carry_buffer_names(stg_load_t *load, filter_t *filter)
{
    const settings_snapshot_t *const previous = load->previous;
    settings_snapshot_t *const snapshot = load->snapshot;
    const char *const replaced = filter->carried.replaced;
    if (!previous->buffer_count && !replaced)
        return;
    const char **const names =
        stg_arena_zeroed(&snapshot->arena, previous->buffer_count + 1, sizeof *names);
    if (!names)
        return;
    snapshot->buffers = names;
    for (size_t i = 0; i < previous->buffer_count; i++) {
        if (replaced && strcmp(previous->buffers[i], replaced) == 0)
            filter->dropped = (uint16_t)(i + 1);
        else
            names[snapshot->buffer_count++] =
                stg_arena_string(&snapshot->arena, previous->buffers[i]);
    }
    if (replaced)
        names[snapshot->buffer_count++] = stg_arena_string(&snapshot->arena, replaced);
}

void stg_read_previous(stg_load_t *load, stg_carried_t carried)
{
    const settings_snapshot_t *const previous = load->previous;
    filter_t filter = {carried, UINT16_MAX};
    carry_buffer_names(load, &filter);
    for (size_t i = 0; i < previous->export_count; i++) {
        stg_export_t old = previous->exports[i];
        if (old.buffer ? keep_buffer(&filter, &old.buffer) : carried.rest)
            stg_add_export(load, old.pair, old.buffer);
    }
    for (const stg_secret_file_t *old = previous->secret_files; old; old = old->next) {
        uint16_t buffer = old->buffer;
        if (buffer ? keep_buffer(&filter, &buffer) : carried.rest)
            stg_add_secret_file(load, old->name, buffer);
    }
    for (settings_id_t id = 0; previous->chains && stg_has_setting(load->table, id); id++)
        if (previous->chains[id])
            stg_carry(load, id, keep, &filter);
}
