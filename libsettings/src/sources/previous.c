/* Carries the assignments of the previous snapshot over to the next. */
#include "sources/sources.h"

#include <string.h>

typedef struct filter {
    const stg_input_t *input;
    uint16_t dropped; /* the number of the replaced buffer, or UINT16_MAX */
} filter_t;

/* Returns false for the replaced buffer. The later buffers move down one number, to close the gap.
 */
static bool keep_buffer(const filter_t *filter, uint16_t *number)
{
    if (*number == filter->dropped)
        return false;
    *number = (uint16_t)(*number - (*number > filter->dropped));
    return true;
}

static bool keep_origin(settings_origin_t *origin, const void *data)
{
    const filter_t *const filter = data;
    switch (origin->lifetime) {
    case STG_UNTIL_RELOAD:
        return !filter->input->reloads;
    case STG_UNTIL_NEW_ARGV:
        return !filter->input->options.words;
    case STG_UNTIL_BUFFER_REPLACED:
        return keep_buffer(filter, &origin->file_number);
    case STG_UNTIL_UNSET:
        return true;
    case STG_UNTIL_NEXT_CHANGE:
        break;
    }
    return false;
}

static void carry_buffer_names(stg_load_t *load, filter_t *filter)
{
    const settings_snapshot_t *const previous = load->previous;
    settings_snapshot_t *const snapshot = load->snapshot;
    const char *const replaced = filter->input->buffer_name;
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

void stg_carry_previous(stg_load_t *load, const stg_input_t *input)
{
    const settings_snapshot_t *const previous = load->previous;
    filter_t filter = {.input = input, .dropped = UINT16_MAX};
    carry_buffer_names(load, &filter);
    for (size_t i = 0; i < previous->export_count; i++) {
        stg_export_t old = previous->exports[i];
        if (old.buffer ? keep_buffer(&filter, &old.buffer) : !input->reloads)
            stg_add_export(load, old.pair, old.buffer);
    }
    for (size_t i = 0; i < previous->file_count; i++) {
        stg_file_record_t record = previous->files[i];
        if (record.buffer ? keep_buffer(&filter, &record.buffer) : !input->reloads)
            stg_add_file_record(load, record);
    }
    for (settings_id_t id = 0; previous->chains && stg_has_setting(load->table, id); id++)
        if (previous->chains[id])
            stg_carry_origins(load, id, id, keep_origin, &filter);
    stg_carry_nodes(load, keep_origin, &filter);
}
