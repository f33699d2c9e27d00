#include "monitor/monitor.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/raw_file.h"
#include "monitor/metrics.h"
#include "monitor/unsampled.h"
#include "results/results.h"
#include "session/samples.h"
#include "session/session.h"

#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

/* A queue then holds out at a million samples a second. */
enum { DRAIN_NS = 50000000, FIRST_LOOK_NS = 2000000 };

static pc_process_t *processes;
static off_t list_offset; /* how much of the session's list of journals has been read */
static uint64_t next_drain;

static void follow(pc_journal_id_t id)
{
    pc_process_t *process = calloc(1, sizeof *process);
    if (!process || !pc_journal_attach(&process->journal, id)) {
        free(process);
        return;
    }
    process->pid = (pid_t)id.pid;
    process->list_offset = list_offset;
    process->is_in_proc = pc_read_process_stat(process->pid, &process->stat) &&
                          process->stat.start_time == process->journal.queue->process_start;
    process->next = processes;
    processes = process;
}

static void follow_new_processes(void)
{
    const int list = pc_raw_open(pc_session()->journal_list, O_RDONLY);
    pc_journal_id_t id;
    for (; pread(list, &id, sizeof id, list_offset) == sizeof id; list_offset += (off_t)sizeof id)
        follow(id);
    pc_raw_close(list);
}

static void list_new_cells(pc_process_t *process)
{
    pc_journal_t *journal = &process->journal;
    const pc_cell_t *life = pc_journal_cell(journal, 0);
    for (; process->cells_seen < MIN(life->life.cell_count, PC_MOST_CELLS); process->cells_seen++) {
        const pc_cell_kind_t kind = pc_journal_cell(journal, process->cells_seen)->kind;
        if (kind == PC_CELL_UNUSED)
            break; /* it is being filled in */
        if (kind == PC_CELL_WAIT && PC_MAKE_ROOM(process->waits, process->wait_count))
            process->waits[process->wait_count++] = process->cells_seen;
        if (kind == PC_CELL_THREAD && PC_MAKE_ROOM(process->threads, process->thread_count))
            process->threads[process->thread_count++] = process->cells_seen;
    }
}

/* A wait may last until the process ends, so it is counted as it goes. */
static void count_waits(pc_process_t *process)
{
    pc_journal_t *journal = &process->journal;
    const pc_cell_t *life = pc_journal_cell(journal, 0);
    for (size_t i = 0; i < process->wait_count; i++)
        pc_samples_count_wait(journal, process->waits[i], life->weight);
}

/* Returns whether the process goes on. */
static bool drain(pc_process_t *process)
{
    pc_journal_t *journal = &process->journal;
    const uint64_t now = pc_now();
    const bool is_live = pc_journal_is_live(journal->folder);
    if (is_live)
        pc_journal_cell(journal, 0)->weight = now;
    else
        pc_metrics_note_exit(process);
    list_new_cells(process);
    count_waits(process);
    if (is_live)
        pc_warn_of_unsampled_threads(process, now);
    pc_samples_drain(journal, !is_live);
    return is_live;
}

/* Takes the process out of the list, in which `link` points to it. */
static void forget(pc_process_t **link)
{
    pc_process_t *process = *link;
    *link = process->next;
    pc_journal_close(&process->journal);
    free(process->tracks);
    free(process->waits);
    free(process->threads);
    free(process);
}

/* Keeps tmpdir small under a script that runs many short commands. */
static bool prune(const pc_process_t *process)
{
    if (!pc_results_prune(process->journal.folder))
        return false;
    const int list = pc_raw_open(pc_session()->journal_list, O_WRONLY);
    const pc_journal_id_t removed = {0};
    const bool unlisted = pwrite(list, &removed, sizeof removed, process->list_offset) > 0;
    pc_raw_close(list);
    return unlisted;
}

uint64_t pc_monitor_step(void)
{
    follow_new_processes();
    if (!processes)
        return pc_now() + (list_offset > 0 ? DRAIN_NS : FIRST_LOOK_NS);
    const uint64_t next_poll = pc_metrics_poll(processes);
    if (pc_now() < next_drain)
        return MIN(next_poll, next_drain);
    next_drain = pc_now() + DRAIN_NS;
    for (pc_process_t **link = &processes; *link;) {
        const bool is_live = drain(*link);
        if (is_live || !prune(*link))
            pc_timeline_flush(&(*link)->journal);
        if (is_live)
            link = &(*link)->next;
        else
            forget(link);
    }
    return MIN(next_poll, next_drain);
}

void pc_monitor_finish(void)
{
    follow_new_processes();
    while (processes) {
        drain(processes);
        pc_timeline_flush(&processes->journal);
        forget(&processes);
    }
    pc_metrics_close();
    pc_monitor_forget();
}

void pc_monitor_forget(void)
{
    processes = NULL;
    list_offset = 0;
    next_drain = 0;
}
