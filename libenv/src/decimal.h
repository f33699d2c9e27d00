/* A decimal number as it was written, so that a unit can scale it before anything is rounded. */
#ifndef LIBENV_DECIMAL_H
#define LIBENV_DECIMAL_H

#include <libenv/env.h>

/* The value is the digits, read as an integer, times ten to the `exponent`. */
typedef struct envp_decimal {
    bool negative;
    const char *digits;  /* The first and last digit are not 0. A point may be among them. */
    size_t count;        /* The number zero has no digits. */
    size_t before_point; /* So many digits precede that point, or all of them without one. */
    int64_t exponent;
} envp_decimal_t;

/* Reads the number that `*text` starts with, and moves `*text` past it. */
env_status_t envp_decimal_scan(const char **text, envp_decimal_t *number);

/* Gives the magnitude. Fails unless that is whole and fits. */
env_status_t envp_decimal_to_whole(const envp_decimal_t *number, uint64_t *value);
/* Gives the whole number nearest to the magnitude times `factor` (at most 2^60). A half goes up. */
env_status_t envp_decimal_to_nearest(const envp_decimal_t *number, uint64_t factor,
                                     uint64_t *value);

/* Gives the double nearest to the number times `factor` (below 10,000). */
env_status_t envp_decimal_to_double(const envp_decimal_t *number, unsigned factor, double *value);

#endif
