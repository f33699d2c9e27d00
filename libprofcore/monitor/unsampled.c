#include "monitor/unsampled.h"

#include "base/clock.h"
#include "session/log.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { CHECK_NS = 100000000, NOTABLE_CPU_NS = 100000000 };

static bool has_samples(pc_process_t *process, pid_t tid)
{
    for (size_t i = 0; i < process->thread_count; i++) {
        if (pc_journal_cell(&process->journal, process->threads[i])->thread.tid == tid)
            return true;
    }
    return false;
}

/* The thread may have run for all the time before sampling began, and for all the time since the
 * sampled threads were listed, so neither counts. */
static bool deserves_samples(const pc_queue_t *queue, const pc_process_stat_t *thread,
                             uint64_t listed_at)
{
    const uint64_t tick = PC_SECOND / (uint64_t)sysconf(_SC_CLK_TCK);
    const uint64_t age = pc_read_clock(CLOCK_BOOTTIME) - thread->start_time * tick;
    const uint64_t excused = age - MIN(age, listed_at - queue->sampling_start);
    return (thread->user_time + thread->kernel_time) * tick >
           MAX(excused, pc_now() - listed_at) + NOTABLE_CPU_NS + 2 * queue->sampling_period;
}

void pc_warn_of_unsampled_threads(pc_process_t *process, uint64_t now)
{
    const pc_queue_t *queue = process->journal.queue;
    if (!process->is_in_proc || now < process->next_thread_check || !queue->sampling_period ||
        now < queue->sampling_start || now >= queue->sampling_end)
        return;
    process->next_thread_check = now + CHECK_NS;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process->pid);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        const pid_t tid = (pid_t)strtol(entry->d_name, NULL, 10);
        pc_process_stat_t thread;
        /* The profiler's own threads are known by their names. */
        if (tid <= 0 || has_samples(process, tid) ||
            !pc_read_thread_stat(process->pid, tid, &thread) ||
            strncmp(thread.name, "profcore", strlen("profcore")) == 0 ||
            !deserves_samples(queue, &thread, now))
            continue;
        pc_warning("a thread named \"%s\" used CPU time and has no samples: it keeps the timer's "
                   "signal blocked, or was started past the profiler, as by glibc's timers and "
                   "asynchronous I/O or a library opened with RTLD_DEEPBIND",
                   thread.name);
        process->next_thread_check = PC_NEVER;
        break;
    }
    closedir(threads);
}
