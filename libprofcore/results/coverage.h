/* How much of a run its samples cover, over all its processes. */
#ifndef PC_COVERAGE_H
#define PC_COVERAGE_H

#include "results/part.h"

/* Starts zeroed. */
typedef struct pc_coverage {
    uint64_t samples;
    uint64_t sampled_cpu_time;
    bool has_timer, has_cpu_timer;
    uint64_t least_delay; /* of any timer */
    uint64_t end;
} pc_coverage_t;

/* Adds a part whose cells have been read. */
void pc_coverage_add(pc_coverage_t *coverage, const pc_part_t *part);
/* Warns if there are no samples, or too few for the run's CPU time, which is 0 if unknown. */
void pc_coverage_warn(const pc_coverage_t *coverage, uint64_t cpu_time);

#endif
