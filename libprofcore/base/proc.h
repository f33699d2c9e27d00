/* What /proc says of a process. A pid of 0 is the caller. Safe in the child of any fork. */
#ifndef PC_PROC_H
#define PC_PROC_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Times are in clock ticks. The counts take in the threads that have ended. */
typedef struct pc_process_stat {
    char name[16];
    bool is_zombie;
    uint64_t faults;
    uint64_t user_time;
    uint64_t kernel_time;
    uint64_t start_time; /* from the boot; it tells apart two processes that have one pid */
} pc_process_stat_t;

bool pc_read_process_stat(pid_t pid, pc_process_stat_t *stat);
/* The same for one thread of the process. */
bool pc_read_thread_stat(pid_t pid, pid_t tid, pc_process_stat_t *stat);

/* In bytes. All are 0 if unknown, as they are once the first thread has ended. */
typedef struct pc_memory_use {
    uint64_t virtual_size;
    uint64_t resident;
    uint64_t peak_resident;
} pc_memory_use_t;

pc_memory_use_t pc_read_memory_use(pid_t pid);

uint64_t pc_read_context_switches(pid_t pid, pid_t tid);

#endif
