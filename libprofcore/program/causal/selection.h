/* The code that is being sped up. One thread sets it, and signal handlers read it. */
#ifndef PROFCORE_CAUSAL_SELECTION_H
#define PROFCORE_CAUSAL_SELECTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CAUSAL_SELECTION_LIMIT = 8192 };

/* Addresses in memory, from `start` up to `end`. */
typedef struct causal_range {
    uintptr_t start;
    uintptr_t end;
} causal_range_t;

/* Sorts the ranges, which may overlap. Past the limit, the highest are left out. */
void causal_selection_set(causal_range_t *ranges, size_t count);
bool causal_selection_holds_any(const uintptr_t *addresses, size_t count);

#endif
