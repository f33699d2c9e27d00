/* What to try next, and for how long. */
#ifndef PROFCORE_CAUSAL_PLANNER_H
#define PROFCORE_CAUSAL_PLANNER_H

#include "causal_records/curve.h"

#include "registry/speedups.h"

enum { CAUSAL_REMEMBERED = 48, CAUSAL_LARGEST_SCALE = 256 };

typedef struct causal_planner {
    profcore_speedups_t deck; /* the pool without its zeros */
    size_t dealt;
    size_t zeros;
    size_t baseline_due;
    /* Two generators, so that a seed gives the same speed-ups whatever was sampled. */
    unsigned short speedup_random[3];
    unsigned short location_random[3];
} causal_planner_t;

/* What this run's experiments have shown of one location. It starts zeroed. */
typedef struct causal_evidence {
    size_t count;
    double scatter;
    causal_observation_t latest[CAUSAL_REMEMBERED];
} causal_evidence_t;

/* The pool is not empty. */
void causal_planner_init(causal_planner_t *planner, const profcore_speedups_t *pool, uint64_t seed);

/* In percent. Each comes as often as the pool has it: the zeros at even intervals, so that every
 * experiment has baselines near it, and the others shuffled, none again before all were tried. */
unsigned causal_planner_speedup(causal_planner_t *planner);

/* How much one more experiment would tell about a location that runs for `share` of the time.
 * `evidence` is NULL before its first. */
double causal_planner_interest(double share, const causal_evidence_t *evidence);
void causal_evidence_add(causal_evidence_t *evidence, double speedup, double gain);

/* Picks among candidates offered one by one, in proportion to their interest: true if this one
 * replaces the pick so far. `*total` starts at 0. */
bool causal_planner_prefers(causal_planner_t *planner, double interest, double *total);

/* The multiple of the basic length that the next experiment takes, given how often each
 * progress point was visited in the last. It sorts `visits`. */
unsigned causal_planner_rescale(unsigned scale, uint64_t *visits, size_t count);

#endif
