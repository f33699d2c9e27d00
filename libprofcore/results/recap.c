#include "results/recap.h"

#include "base/array.h"
#include "base/text.h"
#include "session/log.h"

#include <inttypes.h>

enum { MOST_RANKED = 8 };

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
    for (size_t i = 0; i < profile->tree_count; i++)
        entry.samples += pc_profile_samples(profile, &profile->trees[i]);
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

void pc_recap_tell(pc_recap_t *recap)
{
    name_results(recap);
    for (size_t i = 0; i < recap->count; i++) {
        free(recap->entries[i].listing);
        free(recap->entries[i].program);
    }
    free(recap->entries);
}
