/* Lists of GPU hardware counters. Names split at white space and most punctuation, and # starts a
 * comment. A failed parse leaves an empty result, which needs no release. */
#ifndef PROFCORE_REGISTRY_COUNTERS_H
#define PROFCORE_REGISTRY_COUNTERS_H

#include "problem.h"

enum { PROFCORE_COUNTERS_LIMIT = 4096 };

/* Counters that are read together: sorted, and each once. */
typedef struct profcore_counters {
    const char **names; /* one block with the texts: release it with free */
    size_t count;
} profcore_counters_t;

/* "pmc: A B". A text that is blank or only a comment gives no counters. */
bool profcore_counters_parse(const char *text, profcore_counters_t *counters,
                             profcore_problem_t *problem);

typedef struct profcore_att_counter {
    const char *name;
    uint32_t simd_mask;
} profcore_att_counter_t;

/* The counters of a thread trace: in the order written, and each pair of name and mask once. */
typedef struct profcore_att_counters {
    profcore_att_counter_t *items; /* one block with the texts: release it with free */
    size_t count;
} profcore_att_counters_t;

/* "A B:3": NAME[:MASK], with the mask in hex and 0xf if left out. */
bool profcore_att_counters_parse(const char *text, profcore_att_counters_t *counters,
                                 profcore_problem_t *problem);

#endif
