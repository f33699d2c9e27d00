/* The locations in scope that samples have shown: functions or lines, as the mode says. A catalog
 * belongs to one thread at a time. Without memory, it misses samples. */
#ifndef PROFCORE_CAUSAL_CATALOG_H
#define PROFCORE_CAUSAL_CATALOG_H

#include "inbox.h"
#include "planner.h"
#include "scope.h"
#include "selection.h"

typedef struct causal_catalog causal_catalog_t;

/* It lives as long as its catalog. */
typedef struct causal_location {
    char *name; /* FUNCTION or FILE:LINE */
    struct causal_location *next;

    /* Where it was first seen. Addresses are those of the binary, and unknown texts are empty. */
    char *binary;
    char *function;
    char *symbol;
    char *file;
    uint32_t line;
    uint64_t address;
    uint64_t symbol_address;

    uint64_t samples;     /* whose stack held it */
    uint64_t own_samples; /* whose stack held nothing in scope below it */
    uint64_t last_stack;  /* the number of the last that held it, from 1 */

    /* The catalog's own. */
    causal_range_t *ranges;
    size_t range_count;
    bool searched;

    /* The experimenter's own; the catalog frees the evidence. */
    int64_t active_time;
    causal_evidence_t *evidence;
} causal_location_t;

/* The scope must outlive the catalog. NULL without memory. */
causal_catalog_t *causal_catalog_new(const causal_scope_t *scope);
void causal_catalog_free(causal_catalog_t *catalog);

/* Reads the symbols of the binary that holds the address now, rather than at its first sample. */
void causal_catalog_prepare(causal_catalog_t *catalog, uintptr_t address);
/* Counts what the inbox holds, and returns the number of the last stack so far. */
uint64_t causal_catalog_collect(causal_catalog_t *catalog);

causal_location_t *causal_catalog_first(const causal_catalog_t *catalog);
causal_location_t *causal_catalog_find(const causal_catalog_t *catalog, const char *name);
/* The best verdict that any sampled address got. */
causal_verdict_t causal_catalog_verdict(const causal_catalog_t *catalog);
/* The share of the samples that only main, which is never tried, could account for. */
double causal_catalog_share_of_main(const causal_catalog_t *catalog);

/* Makes the location's code the selection: all that the binaries list under its name, and the
 * code inlined from it or at it that samples have shown so far. */
void causal_catalog_select(causal_catalog_t *catalog, causal_location_t *location);

#endif
