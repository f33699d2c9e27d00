/* A decimal number as it was written, so that a unit can scale it before anything is rounded. */
#ifndef LIBENV_DECIMAL_H
#define LIBENV_DECIMAL_H

#include <libenv/env.h>

/* The value is the digits, read as an integer, times ten to the `exponent`. */
typedef struct envp_decimal {
    bool negative;
    const char *digits; /* from the first to the last that isn't 0; a point may be among them */
    size_t count;       /* 0 for the number zero */
    size_t point;       /* how many of them precede that point; `count` without one */
    int64_t exponent;
} envp_decimal_t;

/* Reads the number that `*text` starts with, and moves `*text` past it. */
env_status_t envp_decimal_scan(const char **text, envp_decimal_t *number);

/* The magnitude times `factor` (at most 2^60), if that is whole and fits. */
env_status_t envp_decimal_to_whole(const envp_decimal_t *number, uint64_t factor, uint64_t *value);

/* The double nearest to the number times `factor` (below 100). */
env_status_t envp_decimal_to_double(const envp_decimal_t *number, unsigned factor, double *value);

#endif
