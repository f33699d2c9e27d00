/* The loaded files that samples have pointed into. Only those in scope are read. */
#ifndef PROFCORE_CAUSAL_BINARIES_H
#define PROFCORE_CAUSAL_BINARIES_H

#include "image.h"
#include "scope.h"

typedef struct causal_binary {
    struct causal_binary *next;
    causal_range_t range;
    uintptr_t bias;
    bool in_scope;
    causal_image_t *image; /* NULL if it is out of scope, or can't be read */
    char path[];
} causal_binary_t;

/* Starts zeroed. */
typedef struct causal_binaries {
    causal_binary_t *first;
    unsigned long long closings; /* the loader's count, as last seen */
} causal_binaries_t;

/* NULL if no file holds the address. The profiler's own is never in scope. */
const causal_binary_t *causal_binaries_at(causal_binaries_t *binaries, const causal_scope_t *scope,
                                          uintptr_t address);
/* Forgets the files that the program has closed, and returns whether there were any. */
bool causal_binaries_drop_closed(causal_binaries_t *binaries);
void causal_binaries_clear(causal_binaries_t *binaries);

#endif
