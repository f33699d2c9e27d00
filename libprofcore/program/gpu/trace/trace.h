/*
 * The trace of one run, as an API's layer sees it. The program's threads open a record for each
 * selected command, the driver's threads close it, and the service thread writes it.
 */
#ifndef PC_GPU_TRACE_H
#define PC_GPU_TRACE_H

#include "exchange.h"

/* It is never freed, since other threads may still use it when profiling stops. */
typedef struct gpu_trace {
    profcore_gpu_selection_t *selection;
    _Atomic uint64_t dispatches; /* collected or not */
    gpu_exchange_t exchange;
} gpu_trace_t;

/* NULL unless that domain is being traced. Any thread may call it. */
gpu_trace_t *pc_gpu_trace(gpu_domain_t domain);
/* Waits up to a second for the driver to report the commands that are still open. */
void pc_gpu_trace_wait(void);

#endif
