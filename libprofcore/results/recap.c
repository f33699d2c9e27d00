#include "results/recap.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/text.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/session.h"

#include <inttypes.h>

enum { MOST_RANKED = 8, NOTABLE_CPU_NS = 500000000 };

typedef struct pc_recap_entry {
    char *listing;
    char *program;
    pid_t pid;
    uint64_t samples;
    bool has_own_files; /* such as a GPU trace */
} entry_t;

void pc_recap_add(pc_recap_t *recap, const pc_profile_t *profile, char *listing)
{
    const pc_part_t *last = profile->parts[profile->part_count - 1];
    entry_t entry = {.listing = listing, .pid = pc_part_pid(last)};
    for (size_t i = 0; i < profile->tree_count; i++) {
        const pc_tree_t *tree = &profile->trees[i];
        const uint64_t samples = pc_profile_samples(profile, tree);
        entry.samples += samples;
        if (!recap->has_timer || tree->delay < recap->least_delay)
            recap->least_delay = tree->delay;
        recap->has_timer = true;
        if (tree->measure == PC_MEASURE_CPU_TIME) {
            recap->has_cpu_timer = true;
            recap->sampled_cpu_time += samples * tree->period;
        }
    }
    recap->samples += entry.samples;
    recap->end = profile->end > recap->end ? profile->end : recap->end;
    if (!listing || !PC_MAKE_ROOM(recap->entries, recap->count)) {
        free(listing);
        return;
    }
    entry.program = pc_format("%s", last->facts[0].texts[PC_TEXT_PROGRAM]);
    entry.has_own_files = pc_part_find(last, PC_RECORD_MENTION, 0) != NULL;
    recap->entries[recap->count++] = entry;
}

static int by_interest(const void *left, const void *right)
{
    const entry_t *a = left;
    const entry_t *b = right;
    if (a->has_own_files != b->has_own_files)
        return PC_COMPARE(b->has_own_files, a->has_own_files);
    return a->samples != b->samples ? PC_COMPARE(b->samples, a->samples)
                                    : PC_COMPARE(a->pid, b->pid);
}

static bool put_ranking(FILE *stream, const void *data)
{
    const pc_recap_t *recap = data;
    fprintf(stream, "%zu processes have results like those below; --no-use-pid merges them",
            recap->count);
    for (size_t i = 0; i < recap->count && i < MOST_RANKED; i++) {
        const entry_t *entry = &recap->entries[i];
        fprintf(stream, "\n  %7" PRIu64 " samples in %d, %s", entry->samples, entry->pid,
                entry->program ? entry->program : "");
    }
    return true;
}

static void name_results(pc_recap_t *recap)
{
    pc_sort(recap->entries, recap->count, sizeof *recap->entries, by_interest);
    char *ranking = recap->count > 1 ? pc_render(put_ranking, recap) : NULL;
    if (ranking)
        pc_inform("%s", ranking);
    free(ranking);
    if (recap->count > 0)
        pc_inform("%s", recap->entries[0].listing);
}

static void explain_no_samples(const pc_recap_t *recap)
{
    if (recap->least_delay > 0 &&
        recap->end < pc_session()->start_time + recap->least_delay + PC_SECOND / 10)
        pc_warning("there are no samples, since sampling starts only after %g s; "
                   "set sampling_delay to 0 (--wait 0) for a short program",
                   pc_seconds(recap->least_delay));
    else
        pc_warning("there are no samples: the chosen threads ran too little while sampling was on; "
                   "sampling_realtime (--realtime) shows where they wait");
}

static bool samples_a_part_only(void)
{
    return profcore_get_sampling_duration() > 0 ||
           !settings_ranges_is_all(profcore_get_sampling_cputime_tids());
}

static void explain_few_samples(const pc_recap_t *recap, uint64_t cpu_time)
{
    if (!recap->has_cpu_timer || cpu_time < NOTABLE_CPU_NS ||
        2 * recap->sampled_cpu_time > cpu_time || samples_a_part_only())
        return;
    pc_warning("the samples cover only %.2f s of the run's %.2f s of CPU time; %s",
               pc_seconds(recap->sampled_cpu_time), pc_seconds(cpu_time),
               recap->least_delay > 0
                   ? "sampling_delay (--wait) leaves out the start"
                   : "a CPU timer misses much of a thread or process that lives for milliseconds, "
                     "and --sample-overflow PERF_COUNT_SW_TASK_CLOCK 5000 less");
}

void pc_recap_tell(pc_recap_t *recap, const pc_outcome_t *outcome)
{
    name_results(recap);
    if (recap->samples > 0)
        explain_few_samples(recap, outcome->cpu_time);
    else if (recap->has_timer)
        explain_no_samples(recap);
    for (size_t i = 0; i < recap->count; i++) {
        free(recap->entries[i].listing);
        free(recap->entries[i].program);
    }
    free(recap->entries);
}
