/* --diff: loads each file by itself, and finds the settings whose values differ. */
#include "query/diff.h"

#include "edit/leaves.h"
#include "edit/trial.h"
#include "writers/json.h"

#include <stdlib.h>
#include <string.h>

/* A thousand files that are alike would each draw the same warnings. */
enum { MAX_SHOWN = 10 };

typedef struct diff {
    stg_query_t *query;
    const char **names;
    size_t file, file_count;
    bool *is_chosen; /* by declaration */
    stg_map_t rows_by_path;
    stg_map_t variants; /* by the address of the row and the text of the value */
    stg_row_t *first_row, **last_link;
    const stg_row_t *instance; /* the last that was visited */
    stg_map_t origin_names;
    stg_buffer_t key;
    size_t messages[SETTINGS_SEVERITY_ERROR + 1];
} diff_t;

/* A deprecated name has its value like any other, so it is no news here. */
static void print_diagnostic(const settings_diagnostic_t *diagnostic, void *data)
{
    diff_t *const diff = data;
    if (diagnostic->severity != SETTINGS_SEVERITY_NOTE &&
        diagnostic->code != SETTINGS_CODE_DEPRECATED && diagnostic->code != SETTINGS_CODE_RETIRED &&
        ++diff->messages[diagnostic->severity] <= MAX_SHOWN)
        settings_print_diagnostic(diagnostic, diff->query->err);
}

static stg_row_t *find_row(diff_t *diff, const stg_leaf_t *leaf)
{
    stg_arena_t *const arena = &diff->query->writer.arena;
    const stg_row_t *const known = stg_map_get(&diff->rows_by_path, leaf->path, strlen(leaf->path));
    const char *const path = known ? known->path : stg_arena_string(arena, leaf->path);
    stg_row_t *const row =
        path ? stg_map_get_or_add(&diff->rows_by_path, arena, path, sizeof *row) : NULL;
    if (!row || known)
        return row;
    row->path = path;
    row->is_instance = stg_is_group(leaf->setting);
    row->instance = leaf->setting.node && !row->is_instance ? diff->instance : NULL;
    *diff->last_link = row;
    diff->last_link = &row->next;
    return row;
}

static const char *show_value(stg_query_t *query, const stg_leaf_t *leaf)
{
    stg_writer_t *const writer = &query->writer;
    if (!query->request.given[STG_FLAG_JSON])
        return stg_readable_text(writer, leaf->type, &leaf->value);
    stg_json_value(writer, leaf->type, &leaf->value);
    const char *const shown = stg_format(writer, "%s", stg_buffer_text(&writer->out));
    stg_buffer_cut(&writer->out, 0);
    return shown;
}

static stg_variant_t *find_variant(diff_t *diff, stg_row_t *row, const stg_leaf_t *leaf)
{
    stg_arena_t *const arena = &diff->query->writer.arena;
    stg_buffer_cut(&diff->key, 0);
    stg_buffer_printf(&diff->key, "%p ", (void *)row);
    if (!row->is_instance)
        stg_print_value(&diff->key, leaf->type, &leaf->value);
    const char *key = stg_buffer_text(&diff->key);
    const bool is_new = !stg_map_get(&diff->variants, key, diff->key.length);
    key = is_new ? stg_arena_string(arena, key) : key;
    stg_variant_t *const variant =
        key ? stg_map_get_or_add(&diff->variants, arena, key, sizeof *variant) : NULL;
    if (variant && is_new) {
        *variant =
            (stg_variant_t){.shown = row->is_instance ? "true" : show_value(diff->query, leaf),
                            .next = row->variants};
        row->variants = variant;
        row->variant_count++;
    }
    return variant;
}

static void add_holder(stg_arena_t *arena, stg_variant_t *variant, stg_holder_t holder)
{
    stg_holder_t *const added = stg_arena_copy(arena, &holder, sizeof holder);
    if (!added)
        return;
    *(variant->last ? &variant->last->next : &variant->first) = added;
    variant->last = added;
    variant->count++;
}

/* The name must outlast its snapshot, and most origins share a few names. */
static stg_place_t keep_origin(diff_t *diff, const settings_origin_t *origin)
{
    stg_arena_t *const arena = &diff->query->writer.arena;
    stg_place_t place = stg_place_of(origin);
    const char *const name = place.name ? place.name : "";
    place.name = *name ? stg_map_get(&diff->origin_names, name, strlen(name)) : "";
    if (!place.name) {
        place.name = stg_format(&diff->query->writer, "%s", name);
        stg_map_put(&diff->origin_names, arena, place.name, strlen(place.name), place.name);
    }
    return place;
}

static void note_leaf(const stg_leaf_t *leaf, void *data)
{
    diff_t *const diff = data;
    stg_row_t *const row =
        diff->is_chosen[stg_declared_id(leaf->setting)] ? find_row(diff, leaf) : NULL;
    stg_variant_t *const variant = row ? find_variant(diff, row, leaf) : NULL;
    if (!variant)
        return;
    diff->instance = row->is_instance ? row : diff->instance;
    add_holder(&diff->query->writer.arena, variant,
               (stg_holder_t){.file = diff->file, .origin = keep_origin(diff, leaf->origin)});
    row->holder_count++;
}

static settings_status_t load_file(diff_t *diff, stg_lone_loader_t *loader)
{
    stg_load_t load;
    settings_status_t status = stg_load_alone(loader, &load, (stg_input_t){.shows_records = true},
                                              diff->names[diff->file]);
    if (status != SETTINGS_ERROR_MEMORY)
        stg_report_deliver(&load.report, (stg_sink_t){.call = print_diagnostic, .data = diff});
    if (status == SETTINGS_OK &&
        (!stg_visit_leaves(load.snapshot, false, note_leaf, diff) || diff->key.failed))
        status = SETTINGS_ERROR_MEMORY;
    stg_end_trial(&load);
    return status;
}

static bool load_files(diff_t *diff)
{
    stg_query_t *const query = diff->query;
    stg_lone_loader_t loader;
    bool has_memory = stg_open_lone_loader(&loader, settings_defaults(query->registry));
    for (; has_memory && diff->file < diff->file_count; diff->file++)
        has_memory = load_file(diff, &loader) != SETTINGS_ERROR_MEMORY;
    stg_close_lone_loader(&loader);
    for (int severity = SETTINGS_SEVERITY_WARNING; severity <= SETTINGS_SEVERITY_ERROR; severity++)
        if (diff->messages[severity] > MAX_SHOWN)
            stg_query_report(query, STG_EXIT_OK, "%zu more %s; --check shows all of one file's",
                             diff->messages[severity] - MAX_SHOWN,
                             severity == SETTINGS_SEVERITY_ERROR ? "errors" : "warnings");
    if (diff->messages[SETTINGS_SEVERITY_ERROR])
        query->status = STG_EXIT_FAILED;
    return stg_query_check(query, has_memory ? stg_writer_status(&query->writer)
                                             : SETTINGS_ERROR_MEMORY) &&
           !diff->messages[SETTINGS_SEVERITY_ERROR];
}

static void mark_holders(const stg_row_t *row, bool *has_row, bool mark)
{
    for (const stg_variant_t *variant = row->variants; variant; variant = variant->next)
        for (const stg_holder_t *at = variant->first; variant->shown && at; at = at->next)
            has_row[at->file] = mark;
}

/* Adds the variant of the files that could have the instance or the entry, and do not. */
static void add_lack(diff_t *diff, stg_row_t *row, bool *lacks)
{
    stg_arena_t *const arena = &diff->query->writer.arena;
    stg_variant_t *const lack = stg_arena_zeroed(arena, 1, sizeof *lack);
    memset(lacks, !row->instance, diff->file_count);
    if (row->instance)
        mark_holders(row->instance, lacks, true);
    mark_holders(row, lacks, false);
    for (size_t file = 0; lack && file < diff->file_count; file++)
        if (lacks[file])
            add_holder(arena, lack, (stg_holder_t){.file = file});
    if (lack && !arena->failed) {
        lack->next = row->variants;
        row->variants = lack;
        row->variant_count++;
    }
}

static int by_count(const void *left, const void *right)
{
    const stg_variant_t *const a = *(const stg_variant_t *const *)left;
    const stg_variant_t *const b = *(const stg_variant_t *const *)right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->first->file > b->first->file) - (a->first->file < b->first->file);
}

static void sort_variants(stg_arena_t *arena, stg_row_t *row)
{
    stg_variant_t **const sorted =
        stg_arena_zeroed(arena, row->variant_count + 1, sizeof(stg_variant_t *));
    if (!sorted || arena->failed)
        return;
    for (size_t i = 0; i < row->variant_count; i++)
        sorted[i] = i ? sorted[i - 1]->next : row->variants;
    qsort(sorted, row->variant_count, sizeof(stg_variant_t *), by_count);
    for (size_t i = 0; i < row->variant_count; i++)
        sorted[i]->next = sorted[i + 1];
    row->variants = sorted[0];
}

static void drop_rows_that_agree(diff_t *diff)
{
    stg_arena_t *const arena = &diff->query->writer.arena;
    bool *const lacks = stg_arena_alloc(arena, diff->file_count);
    for (stg_row_t **link = &diff->first_row; lacks && *link;) {
        stg_row_t *const row = *link;
        if (row->holder_count < (row->instance ? row->instance->holder_count : diff->file_count))
            add_lack(diff, row, lacks);
        if (row->variant_count > 1) {
            sort_variants(arena, row);
            link = &row->next;
        } else {
            *link = row->next;
        }
    }
}

/* An instance is compared if any of its members has passed the filters. */
static bool prepare(diff_t *diff)
{
    stg_query_t *const query = diff->query;
    stg_writer_t *const writer = &query->writer;
    for (const stg_use_t *use = query->request.uses; use->word; use++)
        diff->file_count += use->flag == STG_FLAG_DIFF;
    if (diff->file_count < 2) {
        stg_query_report(query, STG_EXIT_USAGE, "--diff needs two files or more");
        return false;
    }
    diff->names = stg_arena_zeroed(&writer->arena, diff->file_count, sizeof *diff->names);
    diff->is_chosen = stg_arena_zeroed(&writer->arena, writer->table->declaration_count, 1);
    if (!diff->names || !diff->is_chosen) {
        stg_query_check(query, SETTINGS_ERROR_MEMORY);
        return false;
    }
    size_t count = 0;
    for (const stg_use_t *use = query->request.uses; use->word; use++)
        if (use->flag == STG_FLAG_DIFF)
            diff->names[count++] = use->word;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_group_t *const group = stg_group_of(stg_chosen(writer, i));
        diff->is_chosen[writer->ids[i]] = true;
        if (group)
            diff->is_chosen[group->id] = true;
    }
    return true;
}

bool stg_diff(stg_query_t *query)
{
    const bool as_json = query->request.given[STG_FLAG_JSON];
    diff_t diff = {.query = query};
    diff.last_link = &diff.first_row;
    if (as_json)
        query->writer.markup.text = stg_escape_json;
    const bool has_loaded = prepare(&diff) && load_files(&diff);
    stg_buffer_free(&diff.key);
    if (!has_loaded)
        return false;
    drop_rows_that_agree(&diff);
    if (!stg_query_check(query, stg_writer_status(&query->writer)))
        return false;
    stg_write_differences(&query->writer, diff.first_row, diff.names, as_json);
    query->status = diff.first_row ? STG_EXIT_DIFFERENT : STG_EXIT_OK;
    return true;
}
