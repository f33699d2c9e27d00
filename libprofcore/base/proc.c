#include "base/proc.h"

#include "base/raw_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 64, STATUS_SIZE = 8192 };

static bool read_file_of(pid_t pid, const char *name, char *text, size_t size)
{
    char path[2 * PATH_SIZE];
    if (pid)
        snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    else
        snprintf(path, sizeof path, "/proc/self/%s", name);
    return pc_read_text(path, text, size);
}

static bool read_stat(pid_t pid, const char *file, pc_process_stat_t *stat)
{
    /* The fields, as proc(5) numbers them. */
    enum { STATE = 3, MINOR_FAULTS = 10, MAJOR_FAULTS = 12, USER = 14, KERNEL = 15, START = 22 };
    char text[512];
    /* The name before the state may hold spaces and brackets, so the count starts at its end. */
    const char *name_end = read_file_of(pid, file, text, sizeof text) ? strrchr(text, ')') : NULL;
    uint64_t fields[START + 1] = {0};
    int field = STATE;
    for (const char *at = name_end; field <= START && at && (at = strchr(at + 1, ' ')); field++)
        fields[field] = strtoull(at, NULL, 10);
    if (field <= START)
        return false;
    *stat = (pc_process_stat_t){.is_zombie = name_end[2] == 'Z',
                                .faults = fields[MINOR_FAULTS] + fields[MAJOR_FAULTS],
                                .user_time = fields[USER],
                                .kernel_time = fields[KERNEL],
                                .start_time = fields[START]};
    const char *name = strchr(text, '(');
    if (name)
        snprintf(stat->name, sizeof stat->name, "%.*s", (int)(name_end - name - 1), name + 1);
    return true;
}

bool pc_read_process_stat(pid_t pid, pc_process_stat_t *stat)
{
    return read_stat(pid, "stat", stat);
}

bool pc_read_thread_stat(pid_t pid, pid_t tid, pc_process_stat_t *stat)
{
    char file[PATH_SIZE];
    snprintf(file, sizeof file, "task/%d/stat", tid);
    return read_stat(pid, file, stat);
}

static uint64_t number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

pc_memory_use_t pc_read_memory_use(pid_t pid)
{
    char text[STATUS_SIZE / 2];
    read_file_of(pid, "status", text, sizeof text);
    return (pc_memory_use_t){.virtual_size = 1024 * number_after(text, "\nVmSize:"),
                             .resident = 1024 * number_after(text, "\nVmRSS:"),
                             .peak_resident = 1024 * number_after(text, "\nVmHWM:")};
}

uint64_t pc_read_context_switches(pid_t pid, pid_t tid)
{
    char name[PATH_SIZE];
    char text[STATUS_SIZE];
    snprintf(name, sizeof name, "task/%d/status", tid);
    read_file_of(pid, name, text, sizeof text);
    return number_after(text, "\nvoluntary_ctxt_switches:") +
           number_after(text, "\nnonvoluntary_ctxt_switches:");
}
