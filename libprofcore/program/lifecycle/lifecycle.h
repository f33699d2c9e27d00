/* Starts and stops the backends. Any thread may call these. */
#ifndef PC_LIFECYCLE_H
#define PC_LIFECYCLE_H

#include "program/threads/backend.h"

#include <libprofcore/profcore.h>

typedef enum pc_role {
    PC_ROLE_LINKED,   /* the program calls profcore_start; threads are only ever found */
    PC_ROLE_PRELOADED /* pthread_create is wrapped, and a launcher may have made the session */
} pc_role_t;

/* The backends end with NULL. They start in order and stop in reverse. */
profcore_status_t pc_start(pc_role_t role, const pc_backend_t *const *backends);
profcore_status_t pc_stop(void);
bool pc_is_running(void);

/* When profiling started, on the clock of pc_now. Safe in a signal handler. */
uint64_t pc_start_time(void);

/* For a backend that finds out only as the program runs that it needs the service thread. */
void pc_need_service(void);

/* For the end of the process, where it stops only what this very process started. */
void pc_stop_at_exit(void);

/* Around a call that the kernel refuses to a process with more than one thread. The first returns
 * whether the second is due. */
bool pc_suspend_own_thread(void);
void pc_restore_own_thread(void);

/* A preloaded library exports one of these, and a linked libprofcore defers to it. */
#define PC_CONTROL_NAME "profcore_preloaded_control_1"
typedef struct pc_control {
    profcore_status_t (*start)(void);
    profcore_status_t (*stop)(void);
    bool (*is_running)(void);
} pc_control_t;

#endif
