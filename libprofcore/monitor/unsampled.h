/* Finds the threads that use the CPU and get no samples, which the program itself can't know of. */
#ifndef PC_UNSAMPLED_H
#define PC_UNSAMPLED_H

#include "monitor/metrics.h"

/* The process's `threads` must have been listed at `now` or later. It warns once for a process. */
void pc_warn_of_unsampled_threads(pc_process_t *process, uint64_t now);

#endif
