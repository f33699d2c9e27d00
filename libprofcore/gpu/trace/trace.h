/*
 * The trace of one run, as an API's layer sees it. The program's threads open a record for each
 * selected command, the driver's threads close it, and the service thread writes it. Any thread may
 * call these, and none of them waits for another.
 */
#ifndef PC_GPU_TRACE_H
#define PC_GPU_TRACE_H

#include "record.h"

/* It is never freed, since a driver may report a command after profiling has stopped. */
typedef struct gpu_trace gpu_trace_t;

/* NULL unless that domain is being traced. */
gpu_trace_t *pc_gpu_trace(gpu_domain_t domain);
profcore_gpu_selection_t *pc_gpu_trace_selection(const gpu_trace_t *trace);
/* Counts a dispatch, collected or not, and gives its id. */
uint64_t pc_gpu_trace_count_dispatch(gpu_trace_t *trace);

/* A copy of `launched` with its correlation id, to be closed once. NULL without memory. */
gpu_record_t *pc_gpu_record_open(gpu_trace_t *trace, const gpu_record_t *launched);
/* A record that the device did not time is dropped, and the user is told how many were. */
void pc_gpu_record_close(gpu_record_t *record, bool timed);

#endif
