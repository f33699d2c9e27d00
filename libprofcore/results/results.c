#include "results/results.h"

#include "base/array.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "results/coverage.h"
#include "results/recap.h"
#include "results/set.h"
#include "results/writers.h"
#include "session/doubts.h"
#include "session/job.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"

#include <dirent.h>
#include <unistd.h>

typedef struct run {
    pc_outcome_t outcome;
    pc_part_t *parts;
    size_t part_count;
    pc_names_t *names;
    pc_recap_t recap;
    bool has_losses;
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
static bool has_findings(pc_part_t *part)
{
    bool found = false;
    for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
        const pc_record_kind_t kind = fact->record.kind;
        found |= kind == PC_RECORD_MENTION || kind == PC_RECORD_LOSS ||
                 (kind == PC_RECORD_TRACK && !fact->record.extra);
    }
    /* Cells that can't be read may have held samples, and that is reported with the results. */
    found |= !pc_part_read_cells(part);
    for (uint32_t i = 0; i < part->cell_count; i++)
        found |= part->cells[i].kind == PC_CELL_FRAME && part->cells[i].weight > 0;
    pc_part_drop_cells(part);
    return found;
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
    return strcmp(left->suffix, right->suffix) == 0 && strcmp(left->stem, right->stem) == 0;
}

static bool describe(pc_profile_t *profile)
{
    const pc_part_t *last = profile->parts[profile->part_count - 1];
    profile->command = pc_command_text((const char *const *)pc_session()->command);
    if (!profile->outcome)
        profile->scope =
            pc_format("process %d, %s", pc_part_pid(last), last->facts[0].texts[PC_TEXT_PROGRAM]);
    return profile->command != NULL;
}

static void add_doubt(const char *text, void *profile)
{
    pc_profile_add_doubt(profile, "%s", text);
}

/* It comes before any set is written, since every set keeps its warning. */
static void check_coverage(run_t *run)
{
    pc_coverage_t coverage = {0};
    for (size_t i = 0; i < run->part_count; i++) {
        if (pc_part_read_cells(&run->parts[i]))
            pc_coverage_add(&coverage, &run->parts[i]);
        pc_part_drop_cells(&run->parts[i]);
    }
    pc_coverage_warn(&coverage, run->outcome.cpu_time);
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
    if (written && pc_profile_finish(&profile) && describe(&profile)) {
        char *listing = NULL;
        run->has_losses |= !pc_set_check(&profile);
        pc_doubts_visit(add_doubt, &profile);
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

static size_t count_missing_journals(void)
{
    FILE *list = fopen(pc_session()->journal_list, "re");
    if (!list)
        return 0;
    size_t count = 0;
    for (pc_journal_id_t id; fread(&id, sizeof id, 1, list) == 1;) {
        char folder[PATH_MAX];
        char facts[PATH_MAX];
        count += id.pid &&
                 !pc_file_has_bytes(pc_join_path(facts, pc_journal_folder(id, folder), "facts"));
    }
    fclose(list);
    /* The journals that are written next are removed, and a second try must not miss them. */
    return truncate(pc_session()->journal_list, 0) == 0 ? count : count + 1;
}

/* Says so, and returns false, if what some process measured never reached us. */
static bool check_session(void)
{
    const bool is_whole = pc_session_is_whole() && count_missing_journals() == 0;
    if (!is_whole)
        pc_loss("samples were lost, since files in %s were removed or emptied during the run; set "
                "tmpdir to "
                "a folder that nothing cleans",
                pc_session()->folder);
    const bool all_profiled = !pc_session_is_claimed(PC_UNPROFILED_CLAIM);
    if (!all_profiled)
        pc_loss(PC_UNSAMPLED_TEXT);
    return is_whole && all_profiled;
}

bool pc_results_write(const pc_outcome_t *outcome)
{
    run_t run = {.outcome = *outcome, .names = pc_names_new()};
    if (!run.names) {
        pc_error("out of memory");
        return false;
    }
    run.has_losses = !check_session();
    visit_journals(read_journal, &run);
    check_coverage(&run);
    bool written = true;
    for (size_t i = 0; i < run.part_count; i++) {
        if (run.parts[i].folder)
            written &= write_set(&run, i);
    }
    if (run.part_count == 0 && !run.has_losses && pc_rank_passes(profcore_get_rank_filter_output()))
        pc_inform("nothing was recorded, so there are no results");
    pc_recap_tell(&run.recap);
    if (!written)
        pc_error("the samples are kept: mend that, and run profcore-run --recover %s",
                 pc_session()->folder);
    pc_names_free(run.names);
    free(run.parts);
    return written && !run.has_losses;
}

bool pc_results_prune(const char *folder)
{
    pc_part_t part;
    if (!pc_part_read(&part, folder))
        return false;
    const pid_t owner = pc_session()->owner;
    const bool is_first = pc_part_pid(&part) == owner || (pid_t)part.facts[0].record.extra == owner;
    const bool is_idle = !is_first && !has_findings(&part);
    if (is_idle)
        pc_remove_folder(folder);
    pc_part_free(&part);
    return is_idle;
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
