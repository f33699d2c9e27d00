/* The profiler's one background thread: process sampling and the backends' ticks. */
#ifndef PC_SERVICE_H
#define PC_SERVICE_H

#include <stdbool.h>
#include <stdint.h>

/* From a backend's `start`: runs `job` at `first`, and then at the time that it returns, or never
 * again if that is PC_NEVER. Times are pc_now's. */
typedef uint64_t pc_job_fn(uint64_t now);
void pc_service_schedule(pc_job_fn *job, uint64_t first);

/* Keep the thread from being within a job, and so within the allocator, when the program forks. */
void pc_service_pause(void);
void pc_service_resume(void);

/* For the life cycle. Stopping keeps the jobs, and returns whether the thread was running. */
bool pc_service_start(void);
bool pc_service_stop(void);
/* Drops the jobs, and in the child of a fork the thread too. */
void pc_service_forget(void);

#endif
