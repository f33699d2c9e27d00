#include "resolve/load.h"

#include "resolve/calls.h"
#include "support/limits.h"
#include "types/home.h"
#include "types/value.h"

#include <string.h>

bool stg_load_start(stg_load_t *load, const settings_snapshot_t *previous, bool reloads)
{
    const stg_table_t *const table = previous->table;
    *load = (stg_load_t){.table = table,
                         .previous = previous,
                         .reloads = reloads,
                         .unknown_allowed = STG_MAX_UNKNOWN};
    stg_arena_t arena = {0};
    settings_snapshot_t *const snapshot = stg_arena_alloc(&arena, sizeof *snapshot);
    if (!snapshot)
        return false;
    load->values = stg_arena_copy(&arena, table->defaults, table->values_size);
    settings_origin_t **const chains =
        stg_arena_zeroed(&arena, table->declaration_count, sizeof(settings_origin_t *));
    const char *const folder = previous->folder ? stg_arena_string(&arena, previous->folder) : NULL;
    *snapshot = (settings_snapshot_t){
        .table = table,
        .values = load->values,
        .chains = chains,
        .folder = folder,
        .generation = previous->generation + 1,
        .loaded = previous->loaded || reloads,
        .arena = arena,
    };
    load->snapshot = snapshot;
    return !arena.failed;
}

void stg_add_export(stg_load_t *load, settings_pair_t pair, uint16_t buffer)
{
    const size_t length = strlen(pair.key);
    if (stg_map_get(&load->export_texts, pair.key, length))
        return;
    stg_arena_t *const arena = &load->snapshot->arena;
    const stg_export_t added = {.pair = {.key = stg_arena_string(arena, pair.key),
                                         .text = stg_arena_string(arena, pair.text)},
                                .buffer = buffer};
    stg_map_put(&load->export_texts, &load->arena, added.pair.key, length, added.pair.text);
    stg_buffer_add(&load->exports, &added, sizeof added);
}

size_t stg_add_file_record(stg_load_t *load, stg_file_record_t record)
{
    stg_arena_t *const arena = &load->snapshot->arena;
    const size_t index = load->files.length / sizeof record;
    const bool is_absolute = record.file.path == record.file.name;
    record.file.name = stg_arena_string(arena, record.file.name);
    record.file.path = is_absolute ? record.file.name : stg_arena_string(arena, record.file.path);
    if (!arena->failed)
        stg_buffer_add(&load->files, &record, sizeof record);
    return index;
}

stg_file_record_t *stg_file_record_at(const stg_load_t *load, size_t index)
{
    stg_file_record_t *const records = (void *)load->files.data;
    return index < load->files.length / sizeof *records ? &records[index] : NULL;
}

bool stg_switch_value(const stg_load_t *load, const char *name, bool otherwise)
{
    const settings_id_t id = stg_find_setting(load->table, name);
    return id < 0 ? otherwise : stg_snapshot_value(load->snapshot, id).as_bool;
}

void stg_check_memory(stg_load_t *load, stg_place_t place, const stg_assignment_t *assignment)
{
    if (load->snapshot->arena.total <= STG_MAX_HELD || load->stopped)
        return;
    load->stopped = true;
    const char *const text = "the values up to here take more memory than the limit of 128 MiB";
    if (assignment)
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_LIMIT, "%s", text);
    else
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, place, "%s", text);
}

static void expand_default_path(stg_load_t *load, stg_setting_t setting, settings_id_t id)
{
    settings_origin_t origin = {.value = stg_value_load(setting, load->table->defaults),
                                .name = "",
                                .lifetime = STG_UNTIL_RELOAD};
    if (setting.record->inherits || !stg_has_home_path(setting, &origin.value))
        return;
    if (stg_expand_home_paths(setting, &origin.value, &load->snapshot->arena))
        stg_add_origin(load, id, &origin);
    else if (!stg_top_origin(load->snapshot, id))
        stg_report(&load->report,
                   (stg_problem_t){.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_UNDEFINED,
                                   .place = {.layer = SETTINGS_LAYER_DEFAULT},
                                   .setting = stg_name(setting)},
                   "%s: ~ stays as it is, since HOME is not set", stg_name(setting));
}

/* Runs the computed default and expands ~ in a default path. Both may read the host, so a change
 * through the API keeps the results of the last load, unless a result follows from other settings.
 */
static void derive_default(stg_load_t *load, stg_setting_t setting, settings_id_t id)
{
    const settings_snapshot_t *const previous = load->previous;
    const settings_id_t declared = stg_declared_id(setting);
    const bool is_due = load->reloads || !previous->generation ||
                        (setting.node && setting.node->is_new) ||
                        stg_is_newcomer(previous, (uint32_t)declared);
    if (setting.record->computed &&
        (is_due || (previous->follows_others && previous->follows_others[declared])))
        stg_run_computed(load, id);
    if (is_due)
        expand_default_path(load, setting, id);
}

/* The maps come first, so that they are whole when another default is computed from them. */
static void prepare_map(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    if (stg_storage(setting) == STG_STORAGE_MAP)
        derive_default(load, setting, id);
}

static void prepare_other(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    if (stg_storage(setting) != STG_STORAGE_MAP)
        derive_default(load, setting, id);
}

static void finish_after_rules(stg_load_t *load, settings_id_t id)
{
    stg_resolve_fallback(load, id);
    stg_check_required(load, id);
}

/* Takes the step for each setting that needs work even if no one sets it, in each instance. */
static void for_each_derived(stg_load_t *load, void (*step)(stg_load_t *load, settings_id_t id))
{
    const stg_table_t *const table = load->table;
    for (size_t i = 0; i < table->header.derived.count && !stg_load_must_stop(load); i++) {
        const settings_id_t id = (settings_id_t)table->words[table->header.derived.first + i];
        const stg_group_t *const group = stg_group_of(stg_setting(table, id));
        if (!group) {
            step(load, id);
            continue;
        }
        const stg_nodes_t instances = stg_instances(load->snapshot, group);
        for (size_t j = 0; j < instances.count && !stg_load_must_stop(load); j++) {
            step(load, stg_id_in(instances.items[j], id));
            stg_check_memory(load, stg_place_of(instances.items[j]->chains[0]), NULL);
        }
    }
}

void stg_load_resolve(stg_load_t *load)
{
    load->report.position = STG_RANK_FORCE;
    if (stg_load_must_stop(load))
        return;
    stg_assemble_groups(load);
    if (!stg_load_must_stop(load))
        stg_check_instance_counts(load);
    if (load->table->header.item_records)
        for_each_derived(load, prepare_map);
    stg_assemble_maps(load);
    for_each_derived(load, prepare_other);
    for (settings_id_t id = 0; load->has_additions && id >= 0; id = stg_next_id(load->snapshot, id))
        stg_add_up(load, id);
    for_each_derived(load, stg_keep_fixed_inputs);
    if (stg_load_must_stop(load))
        return;
    stg_warn_of_policy(load);
    stg_run_rules(load);
    for_each_derived(load, finish_after_rules);
    load->report.lenient = !stg_switch_value(load, STG_STRICT_CONFIG, true);
    if (load->table->plugins && !stg_load_must_stop(load))
        load->table->plugins->make_views(load);
    stg_validate(load);
}

/* Copies the exports into the snapshot, those of files before those of buffers. They were gathered
 * in another order, because a reload carries over the buffers' exports before it reads the files.
 */
static void store_exports(stg_load_t *load)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    const stg_export_t *const found = (const void *)load->exports.data;
    stg_export_t *const kept = stg_arena_alloc(&snapshot->arena, load->exports.length);
    snapshot->exports = kept;
    for (int of_buffers = 0; kept && of_buffers <= 1; of_buffers++)
        for (size_t i = 0; i < load->exports.length / sizeof *found; i++)
            if ((found[i].buffer != 0) == of_buffers)
                kept[snapshot->export_count++] = found[i];
}

/* Copies the records of files into the snapshot by rank, which is not the order of the sources. */
static void store_files(stg_load_t *load)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    const stg_file_record_t *const found = (const void *)load->files.data;
    stg_file_record_t *const kept = stg_arena_alloc(&snapshot->arena, load->files.length);
    snapshot->files = kept;
    for (stg_rank_t rank = STG_FIRST_USER_RANK; kept && rank <= STG_LAST_USER_RANK; rank++)
        for (size_t i = 0; i < load->files.length / sizeof *found; i++)
            if (found[i].rank == rank)
                kept[snapshot->file_count++] = found[i];
}

settings_status_t stg_load_finish(stg_load_t *load)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    if (snapshot && load->exports.length)
        store_exports(load);
    if (snapshot && load->files.length)
        store_files(load);
    load->report.out_of_memory |= !snapshot || snapshot->arena.failed || load->arena.failed ||
                                  load->why.failed || load->scratch.failed ||
                                  load->exports.failed || load->files.failed;
    return stg_report_finish(&load->report);
}

void stg_load_free(stg_load_t *load)
{
    if (load->snapshot)
        stg_arena_free(&load->snapshot->arena);
    stg_arena_free(&load->arena);
    stg_buffer_free(&load->why);
    stg_buffer_free(&load->scratch);
    stg_buffer_free(&load->exports);
    stg_buffer_free(&load->files);
}
