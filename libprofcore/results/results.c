#include "results/results.h"

#include "profcore_settings.h"
#include "results/recap.h"
#include "results/set.h"
#include "runtime/array.h"
#include "runtime/file_lock.h"
#include "runtime/job.h"
#include "runtime/log.h"
#include "runtime/output.h"
#include "runtime/session.h"

#include <dirent.h>
#include <unistd.h>

typedef struct run {
    pc_outcome_t outcome;
    pc_part_t *parts;
    size_t part_count;
    pc_names_t *names;
    pc_recap_t recap;
} run_t;

static int is_journal(const struct dirent *entry)
{
    return strncmp(entry->d_name, PC_JOURNAL_PREFIX, strlen(PC_JOURNAL_PREFIX)) == 0;
}

/* In the order of time. */
static void visit_journals(void (*visit)(const char *folder, run_t *run), run_t *run)
{
    struct dirent **entries = NULL;
    const int count = scandir(pc_session()->folder, &entries, is_journal, versionsort);
    for (int i = 0; i < count; i++) {
        char *folder = pc_format("%s/%s", pc_session()->folder, entries[i]->d_name);
        if (folder)
            visit(folder, run);
        free(folder);
        free(entries[i]);
    }
    free(entries);
}

/* A script's many short commands get no files: only a process with more than its metrics does. */
static bool has_findings(const pc_part_t *part)
{
    for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
        const pc_record_t *record = &fact->record;
        if (record->kind == PC_RECORD_OBJECT || record->kind == PC_RECORD_MENTION ||
            (record->kind == PC_RECORD_TRACK && !record->extra))
            return true;
    }
    return false;
}

static void read_journal(const char *folder, run_t *run)
{
    if (!PC_MAKE_ROOM(run->parts, run->part_count))
        return;
    pc_part_t *part = &run->parts[run->part_count];
    if (pc_part_read(part, folder)) {
        if (!run->outcome.pid)
            run->outcome.pid = pc_part_pid(part);
        if (pc_part_pid(part) == run->outcome.pid || has_findings(part)) {
            run->part_count++;
            return;
        }
        pc_part_free(part);
    }
    pc_remove_folder(folder);
}

static bool share_names(const pc_part_t *left, const pc_part_t *right)
{
    const char *const *first = left->facts[0].texts;
    const char *const *second = right->facts[0].texts;
    return strcmp(first[PC_TEXT_SUFFIX], second[PC_TEXT_SUFFIX]) == 0 &&
           strcmp(first[PC_TEXT_STEM], second[PC_TEXT_STEM]) == 0;
}

/* Writes the set of parts[first], and releases every part that belongs to it. */
static bool write_set(run_t *run, size_t first)
{
    pc_profile_t profile = {.names = run->names};
    bool written = true;
    for (size_t i = first; written && i < run->part_count; i++) {
        pc_part_t *part = &run->parts[i];
        if (!part->folder || !share_names(part, &run->parts[first]))
            continue;
        written = pc_part_read_cells(part) && pc_profile_add(&profile, part);
        if (pc_part_pid(part) == run->outcome.pid)
            profile.outcome = &run->outcome;
    }
    if (written && pc_profile_finish(&profile)) {
        char *listing = NULL;
        pc_set_warn(&profile);
        written = pc_set_write(&profile, &listing);
        pc_recap_add(&run->recap, &profile, listing);
    } else {
        pc_error("can't read the samples in %s", run->parts[first].folder);
        written = false;
    }
    pc_profile_free(&profile);
    for (size_t i = run->part_count; i-- > first;) {
        if (!run->parts[i].folder || !share_names(&run->parts[i], &run->parts[first]))
            continue;
        if (written)
            pc_remove_folder(run->parts[i].folder);
        pc_part_free(&run->parts[i]);
    }
    return written;
}

bool pc_results_write(const pc_outcome_t *outcome)
{
    run_t run = {.outcome = *outcome, .names = pc_names_new()};
    if (!run.names) {
        pc_error("out of memory");
        return false;
    }
    visit_journals(read_journal, &run);
    bool written = true;
    for (size_t i = 0; i < run.part_count; i++) {
        if (run.parts[i].folder)
            written &= write_set(&run, i);
    }
    if (run.part_count == 0 && pc_rank_passes(profcore_get_rank_filter_output()))
        pc_inform("nothing was recorded, so there are no results");
    pc_recap_tell(&run.recap, outcome);
    if (!written)
        pc_error("the samples are kept: mend that, and run profcore-run --recover %s",
                 pc_session()->folder);
    pc_names_free(run.names);
    free(run.parts);
    return written;
}

static void prune_journal(const char *folder, run_t *unused)
{
    (void)unused;
    char *facts = pc_format("%s/facts", folder);
    char *cells = pc_format("%s/cells", folder);
    pc_part_t part;
    if (facts && cells && access(facts, F_OK) == 0 && !pc_is_file_locked(cells) &&
        pc_part_read(&part, folder)) {
        const pid_t parent = (pid_t)part.facts[0].record.extra;
        if (parent != pc_session()->owner && !has_findings(&part))
            pc_remove_folder(folder);
        pc_part_free(&part);
    }
    free(facts);
    free(cells);
}

void pc_results_prune(void)
{
    visit_journals(prune_journal, NULL);
}

static void remove_journal(const char *folder, run_t *unused)
{
    (void)unused;
    pc_remove_folder(folder);
}

void pc_results_discard(void)
{
    if (pc_session()->owner == getpid())
        visit_journals(remove_journal, NULL);
}
