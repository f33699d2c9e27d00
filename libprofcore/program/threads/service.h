/* The profiler's background thread, for a process that can't do without one. It makes glibc take
 * the locks that it skips in a single-threaded program, so a sampled program has none. */
#ifndef PC_SERVICE_H
#define PC_SERVICE_H

#include <stdbool.h>
#include <stdint.h>

/* Returns when it is to run again, on the clock of pc_now. */
typedef uint64_t pc_job_fn(void);

/* Calls must take turns. Starting warns if it fails, and does nothing if the thread is running.
 * Stopping returns whether it was. */
void pc_service_start(pc_job_fn *job);
bool pc_service_stop(void);

/* Keep the thread from being within its job, and so within the allocator, when the program forks.
 */
void pc_service_pause(void);
void pc_service_resume(void);
/* In the child of a fork, which has no such thread. */
void pc_service_forget(void);

#endif
