/* The pool of virtual speed-ups that causal experiments draw from. */
#ifndef PROFCORE_REGISTRY_SPEEDUPS_H
#define PROFCORE_REGISTRY_SPEEDUPS_H

#include "problem.h"

enum { PROFCORE_SPEEDUPS_LIMIT = 4096 };

/* In the order written. A repeat is kept: it adds weight. */
typedef struct profcore_speedups {
    size_t count;
    uint8_t percent[PROFCORE_SPEEDUPS_LIMIT];
} profcore_speedups_t;

/* Reads N, A-B (in steps of 5) and A-B:STEP, each from 0 to 100. An item may hold several, split
 * at commas, semicolons and white space. With none, the pool is the multiples of
 * causal_speedup_divisions, such as 5, 10 ... 100, after a zero for every four of them. */
bool profcore_speedups_parse(settings_list_t items, profcore_speedups_t *speedups,
                             profcore_problem_t *problem);

#endif
