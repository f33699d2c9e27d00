#include "session/journal.h"

#include "base/clock.h"
#include "base/file_lock.h"
#include "base/raw_file.h"
#include "session/job.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdalign.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FACTS_SIZE = 1 << 21, MOST_QUEUED = 1 << 16 };

pc_journal_t pc_own_journal;
static pc_journal_t parent_journal;

pc_cell_t *pc_journal_cell(pc_journal_t *journal, uint32_t number)
{
    pc_cell_t *cells = journal->cells_file.bytes;
    const bool exists =
        number < cells[0].life.cell_count &&
        pc_shared_file_reserve(&journal->cells_file, (number + 1UL) * sizeof *cells);
    return &cells[exists ? number : 0];
}

uint32_t pc_journal_new_cell(pc_journal_t *journal, pc_cell_kind_t kind, uint32_t parent)
{
    pc_cell_t *cells = journal->cells_file.bytes;
    uint32_t number = cells[0].life.cell_count;
    do {
        if (!pc_shared_file_reserve(&journal->cells_file, (number + 1UL) * sizeof *cells)) {
            pc_journal_note_loss(journal, PC_LOSS_CALLS);
            return 0;
        }
    } while (!atomic_compare_exchange_weak(&cells[0].life.cell_count, &number, number + 1));
    cells[number].parent = parent;
    cells[number].kind = kind;
    return number;
}

bool pc_journal_note(pc_journal_t *journal, pc_record_t record, const char *const *texts)
{
    size_t size = sizeof record;
    for (const char *const *text = texts; *text; text++)
        size += strlen(*text) + 1;
    size = roundup(size, alignof(pc_record_t));
    uint64_t offset = journal->queue->facts_size;
    do {
        if (!pc_shared_file_reserve(&journal->facts_file, offset + size))
            return false;
    } while (!atomic_compare_exchange_weak(&journal->queue->facts_size, &offset, offset + size));
    /* With its size first and its kind last, a record that a crash cuts short can be skipped. */
    pc_record_t *note = (void *)((char *)journal->facts_file.bytes + offset);
    const pc_record_kind_t kind = record.kind;
    record.kind = PC_RECORD_NONE;
    record.texts_size = (uint32_t)(size - sizeof record);
    *note = record;
    for (char *end = (char *)(note + 1); *texts; texts++)
        end = stpcpy(end, *texts) + 1;
    atomic_thread_fence(memory_order_release);
    note->kind = kind;
    return true;
}

void pc_journal_note_loss(pc_journal_t *journal, pc_loss_t loss)
{
    if (!atomic_exchange(&journal->queue->lost[loss], true))
        pc_journal_note(journal, (pc_record_t){.kind = PC_RECORD_LOSS, .id = loss},
                        (const char *[]){NULL});
}

const char *pc_journal_folder(pc_journal_id_t id, char folder[PATH_MAX])
{
    /* In the order of their names, journals are in the order of time. */
    snprintf(folder, PATH_MAX, "%s/" PC_JOURNAL_PREFIX "%020" PRIu64 "-%" PRId64,
             pc_session()->folder, id.start, id.pid);
    return folder;
}

bool pc_journal_is_live(const char *folder)
{
    char path[PATH_MAX];
    return access(pc_join_path(path, folder, "cells"), F_OK) == 0 && pc_is_file_locked(path);
}

static bool map_files(pc_journal_t *journal, bool creating)
{
    const struct {
        pc_shared_file_t *file;
        const char *name;
        size_t size, least_size;
    } files[] = {
        {&journal->queue_file, "queue", sizeof(pc_queue_t) + MOST_QUEUED * sizeof(pc_sample_t),
         sizeof(pc_queue_t) + sizeof(pc_sample_t)},
        {&journal->cells_file, "cells", PC_MOST_CELLS * sizeof(pc_cell_t), sizeof(pc_cell_t)},
        {&journal->facts_file, "facts", FACTS_SIZE, sizeof(pc_record_t)},
    };
    char path[PATH_MAX];
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        pc_join_path(path, journal->folder, files[i].name);
        if (!pc_shared_file_map(files[i].file, path, creating ? files[i].size : 0) ||
            !pc_shared_file_reserve(files[i].file, files[i].least_size))
            return false;
    }
    journal->queue = journal->queue_file.bytes;
    return true;
}

static bool create(pc_journal_t *journal)
{
    const pc_journal_id_t id = {.start = pc_now(), .pid = getpid()};
    const pc_output_names_t *names = pc_output_names();
    if (!names || mkdir(pc_journal_folder(id, journal->folder), 0700) != 0 ||
        !map_files(journal, true))
        return false;
    *(pc_cell_t *)journal->cells_file.bytes =
        (pc_cell_t){.kind = PC_CELL_LIFE, .weight = id.start, .life.cell_count = 1};
    pc_process_stat_t stat = {0};
    pc_read_process_stat(0, &stat);
    journal->cpu_clock = CLOCK_PROCESS_CPUTIME_ID;
    journal->queue->process_start = stat.start_time;
    journal->queue->cpu_time_at_start = pc_read_clock(journal->cpu_clock);
    const pc_record_t process = {.kind = PC_RECORD_PROCESS,
                                 .id = (uint32_t)id.pid,
                                 .extra = (uint32_t)getppid(),
                                 .first = id.start,
                                 .second = (uint64_t)(names->rank + 1)};
    return pc_journal_note(journal, process,
                           (const char *[]){names->stem, names->suffix, names->timeline,
                                            program_invocation_short_name, names->job_size,
                                            NULL}) &&
           pc_append_bytes(pc_session()->journal_list, &id, sizeof id);
}

bool pc_journal_open(void)
{
    static pid_t failed_in;
    if (pc_own_journal.queue || failed_in == getpid() || !pc_session()->folder)
        return pc_own_journal.queue != NULL;
    if (create(&pc_own_journal))
        return true;
    const int error = errno;
    failed_in = getpid();
    pc_journal_close(&pc_own_journal);
    /* A process that finds no folder may have outlived its run, and so it prints nothing. */
    if (error == ENOENT)
        pc_journal_note_unsampled();
    else
        pc_report_unprofiled("a process is not profiled, since it can't write in tmpdir", error);
    return false;
}

bool pc_journal_attach(pc_journal_t *journal, pc_journal_id_t id)
{
    pc_journal_folder(id, journal->folder);
    clock_getcpuclockid((pid_t)id.pid, &journal->cpu_clock);
    if (!map_files(journal, false))
        pc_journal_close(journal);
    return journal->queue != NULL;
}

void pc_journal_close(pc_journal_t *journal)
{
    journal->queue = NULL;
    journal->buffered = 0;
    pc_shared_file_unmap(&journal->cells_file);
    pc_shared_file_unmap(&journal->facts_file);
    pc_shared_file_unmap(&journal->queue_file);
}

void pc_journal_begin_child(void)
{
    pc_journal_t *own = &pc_own_journal;
    parent_journal.queue = own->queue;
    parent_journal.queue_file = own->queue_file;
    parent_journal.facts_file = own->facts_file;
    own->queue_file = own->facts_file = (pc_shared_file_t){0};
    pc_journal_close(own);
}

void pc_journal_close_parent(void)
{
    pc_journal_close(&parent_journal);
}

bool pc_journal_note_unsampled(void)
{
    pc_journal_t *journal = pc_own_journal.queue ? &pc_own_journal : &parent_journal;
    if (journal->queue)
        pc_journal_note_loss(journal, PC_LOSS_UNSAMPLED);
    return journal->queue != NULL;
}
