#include "results/merge/ranks.h"

#include "base/array.h"
#include "base/json.h"
#include "common/text.h"
#include "results/writers.h"
#include "session/log.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>

#define NAME "metadata"

/* Where NAME is in the path of STEM + NAME + SUFFIX.json. The stem may hold that word too. */
static const char *name_in(const char *path)
{
    const char *last = strstr(path, NAME);
    for (const char *next; (next = strstr(last + 1, NAME));)
        last = next;
    return last;
}

char *pc_rank_stacks_path(const pc_rank_t *rank, const char *timer)
{
    const char *name = name_in(rank->metadata);
    const char *suffix = name + strlen(NAME);
    return pc_format("%.*ssampling-%s%.*s.folded", (int)(name - rank->metadata), rank->metadata,
                     timer, (int)(strlen(suffix) - strlen(".json")), suffix);
}

/* Gives json_null() for a JSON file of another program's. */
static json_t *read_metadata(const char *path)
{
    json_error_t error;
    json_t *root = pc_json_read(path, &error);
    if (!root && error.line > 0)
        pc_error("%s:%d: %s", path, error.line, error.text);
    else if (!root)
        pc_error("can't read %s: %s", path, strerror(errno));
    if (!root)
        return NULL;
    json_t *metadata =
        json_incref(json_object_get(json_object_get(root, PC_METADATA_ROOT), "metadata"));
    json_decref(root);
    const json_t *info = json_object_get(metadata, "info");
    const json_int_t format = json_integer_value(json_object_get(info, "format_version"));
    if (format == PC_RESULTS_FORMAT && json_is_array(json_object_get(info, "timers")))
        return metadata;
    const bool is_ours = json_object_get(info, "profcore_version") != NULL;
    json_decref(metadata);
    if (is_ours)
        pc_error("%s is damaged, or is the metadata of a later release", path);
    return is_ours ? NULL : json_null();
}

json_t *pc_rank_read_metadata(const pc_rank_t *rank)
{
    return read_metadata(rank->metadata);
}

static pc_rank_t identify(const char *path, const json_t *info)
{
    const json_t *rank = json_object_get(info, "rank");
    if (json_is_integer(rank))
        return (pc_rank_t){.number = (long)json_integer_value(rank),
                           .job_size = (long)json_integer_value(json_object_get(info, "job_size")),
                           .is_rank = true};
    const json_t *process = json_array_get(json_object_get(info, "processes"), 0);
    const long pid = (long)json_integer_value(json_object_get(process, "pid"));
    /* Release 1.0 noted the launcher's rank. Under one launcher for all, only the name has it. */
    const char *suffix = name_in(path) + strlen(NAME);
    const long named = *suffix == '-' ? strtol(suffix + 1, NULL, 10) : pid;
    return (pc_rank_t){.number = named, .is_rank = named != pid};
}

static void note_periods(pc_ranks_t *ranks, const json_t *info)
{
    size_t index;
    json_t *timer;
    json_array_foreach (json_object_get(info, "timers"), index, timer) {
        const char *name = json_string_value(json_object_get(timer, "name"));
        json_t *period = json_object_get(timer, "period");
        const json_t *shortest = json_object_get(ranks->periods, name);
        if (json_integer_value(period) > 0 &&
            (!shortest || json_integer_value(period) < json_integer_value(shortest)))
            json_object_set(ranks->periods, name, period);
    }
}

static void add_file(pc_ranks_t *ranks, const char *path)
{
    json_t *metadata = read_metadata(path);
    char *copy = json_is_object(metadata) ? pc_format("%s", path) : NULL;
    if (copy && PC_MAKE_ROOM(ranks->items, ranks->count)) {
        ranks->items[ranks->count] = identify(path, json_object_get(metadata, "info"));
        ranks->items[ranks->count++].metadata = copy;
        note_periods(ranks, json_object_get(metadata, "info"));
    } else {
        ranks->damaged += !json_is_null(metadata);
        free(copy);
    }
    json_decref(metadata);
}

static void add_path(pc_ranks_t *ranks, char *path)
{
    const size_t before = ranks->count + ranks->damaged;
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS) {
            pc_error("can't read %s: %s", entry->fts_path, strerror(entry->fts_errno));
            ranks->damaged++;
        } else if (entry->fts_info == FTS_F &&
                   fnmatch("*" NAME "*.json", stg_base_name(entry->fts_path), 0) == 0) {
            add_file(ranks, entry->fts_path);
        }
    }
    if (walk)
        fts_close(walk);
    if (ranks->count + ranks->damaged == before) {
        pc_error("%s holds no results of profcore-run: it has no metadata file of a run", path);
        ranks->damaged++;
    }
}

static int ranks_first_by_number(const void *left_item, const void *right_item)
{
    const pc_rank_t *left = left_item;
    const pc_rank_t *right = right_item;
    if (left->is_rank != right->is_rank)
        return right->is_rank - left->is_rank;
    return left->number != right->number ? PC_COMPARE(left->number, right->number)
                                         : strcmp(left->metadata, right->metadata);
}

/* A smaller job that reuses a folder leaves the higher ranks of the earlier one in place. */
static bool find_job_size(pc_ranks_t *ranks)
{
    const pc_rank_t *first = NULL;
    for (const pc_rank_t *rank = ranks->items; rank < ranks->items + ranks->count; rank++) {
        if (rank->job_size <= 0)
            continue;
        if (!first)
            first = rank;
        if (rank->job_size != first->job_size) {
            pc_error("%s is of a job of %ld ranks, and %s of a job of %ld; name the folders, or "
                     "the metadata files, of one job",
                     first->metadata, first->job_size, rank->metadata, rank->job_size);
            return false;
        }
    }
    ranks->job_size = first ? first->job_size : 0;
    return true;
}

bool pc_ranks_find(pc_ranks_t *ranks, char *const *paths)
{
    *ranks = (pc_ranks_t){.periods = json_object()};
    while (*paths)
        add_path(ranks, *paths++);
    pc_rank_t *items = ranks->items;
    pc_sort(items, ranks->count, sizeof *items, ranks_first_by_number);
    for (; ranks->count > 0 && items[ranks->count - 1].is_rank != items[0].is_rank; ranks->others++)
        free(items[--ranks->count].metadata);
    for (size_t i = 1; i < ranks->count; i++) {
        if (items[i].is_rank && items[i].number == items[i - 1].number) {
            pc_error("rank %ld has results in both %s and %s; name the folders, or the metadata "
                     "files, of one job",
                     items[i].number, items[i - 1].metadata, items[i].metadata);
            return false;
        }
    }
    return ranks->count > 0 && find_job_size(ranks);
}

void pc_ranks_free(pc_ranks_t *ranks)
{
    for (size_t i = 0; i < ranks->count; i++)
        free(ranks->items[i].metadata);
    free(ranks->items);
    json_decref(ranks->periods);
}
