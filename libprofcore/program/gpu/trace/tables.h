/* The text of the trace's files. The CSV has rocprofv3's column names and quoting. */
#ifndef PC_GPU_TABLES_H
#define PC_GPU_TABLES_H

#include "stats.h"

#include "session/output.h"

typedef struct gpu_table {
    gpu_domain_t domain;
    gpu_batch_t batch;
    const gpu_stats_t *ranked;
} gpu_table_t;

/* Each takes a gpu_table_t, of which it reads the members named here. */
pc_write_fn pc_gpu_put_trace_header; /* domain */
pc_write_fn pc_gpu_put_trace_rows;   /* domain, batch */
pc_write_fn pc_gpu_put_stats;        /* domain, ranked */
pc_write_fn pc_gpu_put_summary;      /* ranked */

#endif
