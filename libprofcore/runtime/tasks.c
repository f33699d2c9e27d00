#include "runtime/tasks.h"

#include "runtime/array.h"
#include "runtime/private_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pc_private_file_t folder;

static int by_tid(const void *left, const void *right)
{
    return PC_COMPARE(((const pc_task_t *)left)->tid, ((const pc_task_t *)right)->tid);
}

pc_tasks_t pc_tasks_list(void)
{
    pc_tasks_t tasks = {0};
    if (!folder.path)
        pc_private_file_open(&folder, "/proc/self/task", O_RDONLY | O_DIRECTORY);
    const int descriptor = pc_private_file_descriptor(&folder);
    if (lseek(descriptor, 0, SEEK_SET) != 0)
        return tasks;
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
    pc_sort(tasks.items, tasks.count, sizeof *tasks.items, by_tid);
    return tasks;
}

bool pc_tasks_tick_off(pc_tasks_t *tasks, pid_t tid)
{
    if (!tasks->count)
        return false;
    pc_task_t *task =
        bsearch(&(pc_task_t){.tid = tid}, tasks->items, tasks->count, sizeof *task, by_tid);
    if (task)
        task->ticked = true;
    return task != NULL;
}

void pc_tasks_close(void)
{
    pc_private_file_close(&folder);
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

bool pc_process_runs(pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    char text[512];
    const char *name_end = pc_read_once(path, text, sizeof text) ? strrchr(text, ')') : NULL;
    return name_end && strncmp(name_end, ") Z", 3) != 0;
}
