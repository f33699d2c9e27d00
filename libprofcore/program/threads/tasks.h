/* The kernel's list of this process's threads. */
#ifndef PC_TASKS_H
#define PC_TASKS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct pc_task {
    pid_t tid;
    bool marked;
} pc_task_t;

/* Sorted by tid. Release `items` with free. Empty without /proc. */
typedef struct pc_tasks {
    pc_task_t *items;
    size_t count;
} pc_tasks_t;

pc_tasks_t pc_tasks_list(void);
/* Marks the thread, and returns whether it is in the list. */
bool pc_tasks_mark(pc_tasks_t *tasks, pid_t tid);

bool pc_task_exists(pid_t tid);
/* The first thread exists, and is listed, until the whole process ends. */
bool pc_main_task_ended(void);

#endif
