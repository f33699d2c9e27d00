#include "program/threads/tasks.h"

#include "base/array.h"
#include "base/raw_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <unistd.h>

static int by_tid(const void *left, const void *right)
{
    return PC_COMPARE(((const pc_task_t *)left)->tid, ((const pc_task_t *)right)->tid);
}

pc_tasks_t pc_tasks_list(void)
{
    pc_tasks_t tasks = {0};
    const int descriptor = pc_raw_open("/proc/self/task", O_RDONLY | O_DIRECTORY);
    alignas(struct dirent64) char buffer[4096];
    for (ssize_t size; (size = getdents64(descriptor, buffer, sizeof buffer)) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const struct dirent64 *entry = (const void *)(buffer + offset);
            offset += entry->d_reclen;
            const pid_t tid = (pid_t)strtol(entry->d_name, NULL, 10);
            if (tid > 0 && PC_MAKE_ROOM(tasks.items, tasks.count))
                tasks.items[tasks.count++] = (pc_task_t){.tid = tid};
        }
    }
    pc_raw_close(descriptor);
    pc_sort(tasks.items, tasks.count, sizeof *tasks.items, by_tid);
    return tasks;
}

bool pc_tasks_mark(pc_tasks_t *tasks, pid_t tid)
{
    if (!tasks->count)
        return false;
    pc_task_t *task =
        bsearch(&(pc_task_t){.tid = tid}, tasks->items, tasks->count, sizeof *task, by_tid);
    if (task)
        task->marked = true;
    return task != NULL;
}

bool pc_task_exists(pid_t tid)
{
    return tgkill(getpid(), tid, 0) == 0 || errno != ESRCH;
}

bool pc_main_task_ended(void)
{
    /* Its link to the program goes with it. */
    char first_letter = 0;
    return readlink("/proc/self/exe", &first_letter, 1) < 0 && errno == ENOENT &&
           access("/proc/self", F_OK) == 0;
}
