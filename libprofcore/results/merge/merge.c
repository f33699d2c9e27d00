#include "results/merge/merge.h"

#include "base/array.h"
#include "results/merge/doubts.h"
#include "session/log.h"

static char *command_of(const json_t *info)
{
    const json_t *command = json_object_get(info, "command");
    const char **words = calloc(json_array_size(command) + 1, sizeof *words);
    for (size_t i = 0; words && i < json_array_size(command); i++)
        words[i] = json_string_value(json_array_get(command, i));
    char *text = words ? pc_command_text(words) : NULL;
    free(words);
    return text;
}

/* Such as "4 ranks, from 0 to 3". */
static char *describe_scope(const pc_rank_t *first, const pc_rank_t *last, size_t count)
{
    if (!first->is_rank)
        return pc_format("%zu process%s", count, count == 1 ? "" : "es");
    return pc_format("%zu rank%s, from %ld to %ld", count, count == 1 ? "" : "s", first->number,
                     last->number);
}

/* Returns false if no rank could be read. Counts the others as damaged. */
static bool read_ranks(pc_job_t *job, pc_ranks_t *ranks)
{
    char **files = calloc(ranks->count, sizeof *files);
    const pc_rank_t *first = NULL;
    const pc_rank_t *last = NULL;
    json_t *first_settings = NULL;
    bool are_alike = true;
    pc_job_doubts_t doubts = {0};
    job->unit = ranks->items[0].is_rank ? "rank" : "process";
    job->periods = ranks->periods;
    for (const pc_rank_t *rank = ranks->items; files && rank < ranks->items + ranks->count;
         rank++) {
        json_t *metadata = pc_rank_read_metadata(rank);
        const json_t *info = json_object_get(metadata, "info");
        json_t *settings = json_object_get(metadata, "settings");
        if (info && pc_job_add_stacks(job, rank, info)) {
            files[job->rank_count - 1] = rank->metadata;
            pc_job_doubts_add(&doubts, rank, info);
            last = rank;
            if (!first) {
                first = rank;
                job->profile.command = command_of(info);
                first_settings = json_incref(settings);
            }
            are_alike &= json_equal(settings, first_settings) != 0;
        }
        json_decref(metadata);
    }
    ranks->damaged += ranks->count - job->rank_count;
    if (ranks->damaged > 0)
        pc_profile_add_doubt(&job->profile,
                             "results that are missing or damaged, and left out: %zu",
                             ranks->damaged);
    if (ranks->others > 0)
        pc_profile_add_doubt(&job->profile, "processes that have no rank, and are left out: %zu",
                             ranks->others);
    pc_job_name_missing_ranks(job, ranks);
    pc_job_doubts_finish(&doubts, job);
    /* The comparison takes memory for each rank, so it is spared where the records are the same. */
    if (!are_alike)
        pc_job_compare_settings(job, files, job->rank_count);
    json_decref(first_settings);
    free(files);
    job->profile.scope = first ? describe_scope(first, last, job->rank_count) : NULL;
    return job->profile.command && job->profile.scope && pc_profile_finish(&job->profile);
}

/* Takes over the path. */
static bool write_view(char *path, pc_write_fn *write, const void *data)
{
    const bool written = path && pc_write_file(path, write, data);
    if (written)
        pc_inform("wrote %s", path);
    free(path);
    return written;
}

static bool write_views(const pc_job_t *job, const char *stem)
{
    bool written = write_view(pc_format("%smerged-summary.txt", stem), pc_write_job_summary, job);
    for (size_t i = 0; written && i < job->profile.tree_count; i++) {
        const pc_subject_t subject = {.profile = &job->profile, .tree = &job->profile.trees[i]};
        const char *timer = subject.tree->timer;
        written =
            write_view(pc_format("%smerged-%s.svg", stem, timer), pc_write_flame_graph, &subject) &&
            write_view(pc_format("%smerged-%s.folded", stem, timer), pc_write_folded, &subject);
    }
    return written;
}

bool pc_merge(char *const *paths, const char *stem)
{
    pc_ranks_t ranks;
    pc_job_t job = {.profile.names = pc_names_new()};
    bool done = pc_ranks_find(&ranks, paths) && job.profile.names && read_ranks(&job, &ranks);
    if (done && (!pc_write_job_summary(stdout, &job) || fflush(stdout) != 0)) {
        pc_error("can't print the summary");
        done = false;
    }
    done = done && write_views(&job, stem) && ranks.damaged == 0;
    pc_job_free(&job);
    pc_ranks_free(&ranks);
    return done;
}
