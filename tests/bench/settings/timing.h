/* What the measuring programs share. Each prints its results as lines of "NAME NUMBER". */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

double now_ns(void);

/* The value that `percent` of them lie below. Sorts the values. */
double percentile(double *values, size_t count, size_t percent);

/* What malloc has handed out and not got back, with its own overhead. */
size_t heap_bytes(void);

#endif
