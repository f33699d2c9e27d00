/* Windows of time in which data is collected. Periods run in turn, and each is: wait for its
 * delay, collect for its duration, and do both as often as it repeats. */
#ifndef PROFCORE_REGISTRY_PERIODS_H
#define PROFCORE_REGISTRY_PERIODS_H

#include "problem.h"

#include <sys/types.h>

typedef struct profcore_period {
    uint64_t delay_ns;
    uint64_t duration_ns; /* 0: until the program ends */
    uint64_t repeat;      /* 0: for ever */
    clockid_t clock;
} profcore_period_t;

/* With no period at all, collection is always on. */
typedef struct profcore_periods {
    profcore_period_t *items; /* release it with free */
    size_t count;
} profcore_periods_t;

/* The timeline's periods: trace_delay and trace_duration if either is set, then trace_periods,
 * with trace_period_clock_id where they name no clock. False without memory. */
bool profcore_trace_periods(profcore_periods_t *periods);
/* The GPU's periods, from gpu_collection_period, on CLOCK_MONOTONIC. False without memory. */
bool profcore_gpu_periods(profcore_periods_t *periods);

/* Whether data is collected this long after the start, taking all clocks to run alike. The cost
 * grows with the periods but not with their repeats. It is safe in a signal handler. */
bool profcore_periods_cover(profcore_periods_t periods, uint64_t elapsed_ns);
/* The same, and how long the answer holds: `*until_ns` gets the end of the present delay or
 * window, which is after `elapsed_ns`; or UINT64_MAX if it has no end that can be counted. */
bool profcore_periods_cover_until(profcore_periods_t periods, uint64_t elapsed_ns,
                                  uint64_t *until_ns);

/* DELAY[:DURATION[:REPEAT[:CLOCK]]], in seconds. A field that is empty or left out keeps what
 * `*period` holds. A clock is its number, or its name in any case, with or without CLOCK_. */
bool profcore_trace_period_parse(const char *text, profcore_period_t *period,
                                 profcore_problem_t *problem);
/* DELAY:DURATION:REPEAT, in whole nanoseconds. */
bool profcore_gpu_period_parse(const char *text, profcore_period_t *period,
                               profcore_problem_t *problem);

#endif
