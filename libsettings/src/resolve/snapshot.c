/* Reading a snapshot. */
#include "resolve/snapshot.h"

#include "types/value.h"

#include <stdlib.h>
#include <string.h>

/* This origin ends every chain. The default's value is in the table. */
static const settings_origin_t DEFAULT_ORIGIN = {.name = ""};

static bool has_setting(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return snapshot && stg_has_setting(snapshot->table, id);
}

const settings_origin_t *stg_user_origin(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > STG_LAST_USER_RANK)
        origin = origin->shadowed;
    return origin && stg_rank_is_user(origin->rank) ? origin : NULL;
}

settings_value_t stg_snapshot_value(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return stg_value_load(stg_setting(snapshot->table, id), snapshot->values);
}

settings_value_t stg_value_up_to(const settings_snapshot_t *snapshot, settings_id_t id,
                                 stg_rank_t rank)
{
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > rank)
        origin = origin->shadowed;
    return origin ? origin->value
                  : stg_value_load(stg_setting(snapshot->table, id), snapshot->table->defaults);
}

static bool chains_equal(stg_storage_t storage, const settings_origin_t *a,
                         const settings_origin_t *b)
{
    for (; a && b; a = a->shadowed, b = b->shadowed)
        if (a->rank != b->rank || a->line != b->line || a->file_number != b->file_number ||
            strcmp(a->name, b->name) != 0 || !stg_value_equal(storage, &a->value, &b->value) ||
            (storage == STG_STORAGE_RANGES && a->value.as_ranges.blank != b->value.as_ranges.blank))
            return false;
    return !a && !b;
}

static bool exports_equal(const stg_export_t *a, const stg_export_t *b)
{
    return a->buffer == b->buffer && strcmp(a->pair.key, b->pair.key) == 0 &&
           strcmp(a->pair.text, b->pair.text) == 0;
}

/* The lengths don't count, so that a reload after a comment was edited replaces nothing. */
static bool files_equal(const stg_file_record_t *a, const stg_file_record_t *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (strcmp(a->name, b->name) != 0 || a->is_json != b->is_json ||
            a->gave_value != b->gave_value || a->gave_secret != b->gave_secret ||
            a->ends_line != b->ends_line)
            return false;
    return !a && !b;
}

bool stg_snapshots_equal(const settings_snapshot_t *a, const settings_snapshot_t *b)
{
    const stg_table_t *const table = a->table;
    if (!a->fired || !b->fired || memcmp(a->fired, b->fired, table->rule_count) != 0 ||
        a->loaded != b->loaded || a->export_count != b->export_count ||
        a->buffer_count != b->buffer_count || !files_equal(a->files, b->files) ||
        strcmp(a->folder ? a->folder : "", b->folder ? b->folder : "") != 0)
        return false;
    for (size_t i = 0; i < a->export_count; i++)
        if (!exports_equal(&a->exports[i], &b->exports[i]))
            return false;
    for (size_t i = 0; i < a->buffer_count; i++)
        if (strcmp(a->buffers[i], b->buffers[i]) != 0)
            return false;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        if (!chains_equal(stg_storage(stg_setting(table, id)), stg_top_origin(a, id),
                          stg_top_origin(b, id)))
            return false;
    return true;
}

uint64_t settings_generation(const settings_snapshot_t *snapshot)
{
    return snapshot ? snapshot->generation : 0;
}

settings_status_t settings_value_of(const settings_snapshot_t *snapshot, settings_id_t id,
                                    settings_value_t *value)
{
    if (!snapshot || !value)
        return SETTINGS_ERROR_USAGE;
    if (!has_setting(snapshot, id))
        return SETTINGS_ERROR_UNKNOWN;
    *value = stg_snapshot_value(snapshot, id);
    return SETTINGS_OK;
}

char *settings_value_text(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!has_setting(snapshot, id))
        return NULL;
    const settings_value_t value = stg_snapshot_value(snapshot, id);
    stg_buffer_t text = {0};
    stg_print_value(&text, stg_setting(snapshot->table, id), &value);
    char *const copy = text.failed ? NULL : strdup(stg_buffer_text(&text));
    stg_buffer_free(&text);
    return copy;
}

bool settings_is_set(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return has_setting(snapshot, id) && stg_user_origin(snapshot, id);
}

bool settings_is_changed(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!has_setting(snapshot, id))
        return false;
    const settings_origin_t *const top = stg_top_origin(snapshot, id);
    const bool pinned =
        top && top->rank == STG_RANK_PINNED && top->layer != SETTINGS_LAYER_FALLBACK;
    const settings_value_t value =
        stg_value_up_to(snapshot, id, pinned ? STG_RANK_PINNED : STG_RANK_FORCE);
    const settings_value_t usual = stg_value_up_to(snapshot, id, STG_RANK_COMPUTED);
    return !stg_value_equal(stg_storage(stg_setting(snapshot->table, id)), &value, &usual);
}

const settings_origin_t *settings_origin_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!has_setting(snapshot, id))
        return NULL;
    return stg_top_origin(snapshot, id) ? stg_top_origin(snapshot, id) : &DEFAULT_ORIGIN;
}

const settings_origin_t *settings_origin_shadowed(const settings_origin_t *origin)
{
    if (!origin || origin->rank == STG_RANK_DEFAULT)
        return NULL;
    return origin->shadowed ? origin->shadowed : &DEFAULT_ORIGIN;
}

settings_layer_t settings_origin_layer(const settings_origin_t *origin)
{
    return origin ? origin->layer : SETTINGS_LAYER_DEFAULT;
}

const char *settings_origin_name(const settings_origin_t *origin)
{
    return origin ? origin->name : "";
}

uint32_t settings_origin_line(const settings_origin_t *origin)
{
    return origin ? origin->line : 0;
}

const settings_pair_t *settings_exported_variable(const settings_snapshot_t *snapshot, size_t index)
{
    return snapshot && index < snapshot->export_count ? &snapshot->exports[index].pair : NULL;
}
