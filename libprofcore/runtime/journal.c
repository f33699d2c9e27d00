#include "runtime/journal.h"

#include "runtime/clock.h"
#include "runtime/log.h"
#include "runtime/output.h"
#include "runtime/private_file.h"
#include "runtime/session.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CELLS = 400 };

static struct {
    char *folder;
    char *cells_path;
    char *facts_path;
    pc_private_file_t cells_file;
    pc_private_file_t facts_file;
    pc_cell_t *cells;
    _Atomic uint32_t used;
    _Atomic uint32_t reserved;
    bool refused; /* it could not be opened, which has been said */
    atomic_bool growing;
    atomic_bool lost[PC_LOSS_COUNT];
} journal;

/* A write to a mapped page that has no room on the disk would kill the program. */
static bool reserve(uint32_t count)
{
    const size_t before = journal.reserved * sizeof(pc_cell_t);
    const size_t after = count * sizeof(pc_cell_t);
    if (!pc_file_may_reach(after))
        return false;
    errno = posix_fallocate(pc_private_file_descriptor(&journal.cells_file), (off_t)before,
                            (off_t)(after - before));
    if (errno == 0)
        journal.reserved = count;
    return errno == 0;
}

/* It grows well ahead of need, since a handler can't wait for another thread to do so. */
static void grow_if_short(void)
{
    if (journal.used < journal.reserved / 2 || journal.reserved == PC_MOST_CELLS ||
        atomic_exchange(&journal.growing, true))
        return;
    const uint32_t wanted = 2 * journal.reserved;
    /* After a failure it stays marked as growing, and so is not tried at every sample. */
    journal.growing = !reserve(wanted < PC_MOST_CELLS ? wanted : PC_MOST_CELLS);
}

uint32_t pc_journal_new_cell(void)
{
    grow_if_short();
    uint32_t number = journal.used;
    do {
        if (number >= journal.reserved) {
            pc_journal_note_loss(PC_LOSS_CALLS);
            return 0;
        }
    } while (!atomic_compare_exchange_weak(&journal.used, &number, number + 1));
    return number;
}

pc_cell_t *pc_journal_cell(uint32_t number)
{
    return &journal.cells[number];
}

bool pc_journal_note_whole(const pc_record_t *record)
{
    return pc_private_file_append(&journal.facts_file, record, sizeof *record + record->texts_size);
}

void pc_journal_note_loss(pc_loss_t loss)
{
    if (!atomic_exchange(&journal.lost[loss], true))
        pc_journal_note_whole(&(pc_record_t){.kind = PC_RECORD_LOSS, .id = loss});
}

bool pc_journal_note(pc_record_t record, const char *const *texts)
{
    for (const char *const *text = texts; *text; text++)
        record.texts_size += (uint32_t)strlen(*text) + 1;
    pc_record_t *whole = malloc(sizeof record + record.texts_size);
    if (!whole)
        return false;
    *whole = record;
    for (char *end = (char *)(whole + 1); *texts; texts++)
        end = stpcpy(end, *texts) + 1;
    const bool noted = pc_journal_note_whole(whole);
    free(whole);
    return noted;
}

static bool note_process(uint64_t start)
{
    char *stem = pc_output_stem(NULL);
    if (!stem)
        return false;
    char suffix[PC_SUFFIX_SIZE];
    pc_output_unused_suffix(stem, suffix);
    char *timeline = pc_output_timeline(stem, suffix);
    const pc_record_t record = {.kind = PC_RECORD_PROCESS,
                                .id = (uint32_t)getpid(),
                                .extra = (uint32_t)getppid(),
                                .first = start};
    const bool noted =
        timeline && pc_journal_note(record, (const char *[]){stem, suffix, timeline,
                                                             program_invocation_short_name, NULL});
    free(stem);
    free(timeline);
    return noted;
}

static bool map_cells(void)
{
    if (!pc_private_file_open(&journal.cells_file, journal.cells_path, O_RDWR | O_CREAT | O_EXCL) ||
        !reserve(FIRST_CELLS))
        return false;
    flock(pc_private_file_descriptor(&journal.cells_file), LOCK_EX);
    void *cells = mmap(NULL, PC_MOST_CELLS * sizeof(pc_cell_t), PROT_READ | PROT_WRITE, MAP_SHARED,
                       pc_private_file_descriptor(&journal.cells_file), 0);
    if (cells == MAP_FAILED)
        return false;
    /* Reading ahead would only fill memory with zeros. */
    madvise(cells, PC_MOST_CELLS * sizeof(pc_cell_t), MADV_RANDOM);
    journal.cells = cells;
    journal.used = 1;
    journal.cells[0].kind = PC_CELL_LIFE;
    journal.cells[0].weight = pc_now();
    return true;
}

bool pc_journal_open(void)
{
    const char *session = pc_session()->folder;
    if (journal.folder || journal.refused || !session)
        return journal.folder != NULL;
    /* In the order of their names, journals are in the order of time. */
    const uint64_t start = pc_now();
    journal.folder =
        pc_format("%s/" PC_JOURNAL_PREFIX "%020" PRIu64 "-%d", session, start, getpid());
    if (journal.folder) {
        journal.cells_path = pc_format("%s/cells", journal.folder);
        journal.facts_path = pc_format("%s/facts", journal.folder);
    }
    if (journal.folder && journal.cells_path && journal.facts_path &&
        mkdir(journal.folder, 0700) == 0 && map_cells() &&
        pc_private_file_open(&journal.facts_file, journal.facts_path,
                             O_WRONLY | O_APPEND | O_CREAT) &&
        note_process(start))
        return true;
    const int error = errno;
    /* A process that outlives its run has nobody to tell. */
    if (access(session, F_OK) == 0 || errno != ENOENT)
        pc_warning("a process is not profiled, since it can't write in %s: %s", session,
                   strerror(error));
    if (journal.folder)
        pc_remove_folder(journal.folder);
    pc_journal_close();
    journal.refused = true;
    return false;
}

const char *pc_journal_folder(void)
{
    return journal.folder;
}

void pc_journal_close(void)
{
    if (journal.cells)
        munmap(journal.cells, PC_MOST_CELLS * sizeof(pc_cell_t));
    pc_private_file_close(&journal.cells_file);
    pc_private_file_close(&journal.facts_file);
    free(journal.folder);
    free(journal.cells_path);
    free(journal.facts_path);
    memset(&journal, 0, sizeof journal);
}
