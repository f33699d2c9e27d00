/* Running totals of durations, in constant memory for each name. */
#ifndef PC_GPU_STATS_H
#define PC_GPU_STATS_H

#include "record.h"

typedef struct gpu_stat {
    const char *name;
    gpu_domain_t domain;
    uint64_t calls;
    uint64_t total_ns;
    uint64_t min_ns;
    uint64_t max_ns;
    double squares; /* the sum of squared distances from the mean */
} gpu_stat_t;

/* Starts zeroed. */
typedef struct gpu_stats {
    gpu_stat_t domains[GPU_DOMAIN_COUNT];
    gpu_stat_t *names; /* the directions, then the kernels by id; unused ones have no calls */
    size_t count;
} gpu_stats_t;

/* False without memory. */
bool pc_gpu_stats_add(gpu_stats_t *stats, const gpu_record_t *record);
/* Copies the names that have calls, the largest total first. Release `ranked->names` with free.
 * False without memory. */
bool pc_gpu_stats_rank(const gpu_stats_t *stats, gpu_stats_t *ranked);

double pc_gpu_stat_mean(const gpu_stat_t *stat);
/* The sample standard deviation; 0 for one call. */
double pc_gpu_stat_deviation(const gpu_stat_t *stat);
/* Its percentage of `whole_ns`. */
double pc_gpu_stat_share(const gpu_stat_t *stat, uint64_t whole_ns);

#endif
