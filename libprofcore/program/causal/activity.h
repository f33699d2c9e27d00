/*
 * What a thread did since it last looked: ran, or blocked where no wrapper saw it, as on a pipe or
 * on OpenMP's futexes. The kernel is asked only about long intervals, since a thread looks at every
 * lock. Times are in nanoseconds, and all of it is safe in a signal handler.
 */
#ifndef PROFCORE_CAUSAL_ACTIVITY_H
#define PROFCORE_CAUSAL_ACTIVITY_H

#include <stdint.h>

/* Nothing that takes less than this can have blocked for long enough to matter. */
enum { CAUSAL_BRIEF_NS = 30000 };

/* It belongs to the calling thread, and starts zeroed, with a call of causal_activity_skip. */
typedef struct causal_activity {
    int64_t mark;
    int64_t cpu_time;
    long blockings;
    long disk_reads;
} causal_activity_t;

/* A wait for the disk is in neither: no speed-up shortens it, and no other thread ends it. */
typedef struct causal_interval {
    int64_t busy; /* running, or waiting for a CPU */
    int64_t blocked;
} causal_interval_t;

causal_interval_t causal_activity_take(causal_activity_t *activity, int64_t now);
/* Passes over an interval that the caller accounts for itself. */
void causal_activity_skip(causal_activity_t *activity, int64_t now);

#endif
