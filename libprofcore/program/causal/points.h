/* The program's progress points. Any thread may add one, and none is ever removed. */
#ifndef PROFCORE_CAUSAL_POINTS_H
#define PROFCORE_CAUSAL_POINTS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The numbers and the counter's layout are those that coz.h expects. */
typedef enum causal_kind { CAUSAL_THROUGHPUT = 1, CAUSAL_ARRIVAL, CAUSAL_DEPARTURE } causal_kind_t;

typedef struct causal_counter {
    _Atomic size_t count;
    size_t unused;
} causal_counter_t;

/* What a point saw during one measurement. */
typedef struct causal_tally {
    uint64_t visits; /* for a latency point, the departures */
    uint64_t arrivals;
    uint64_t unfinished; /* requests in flight at the end */
    double in_flight;    /* their mean number, over virtual time */
} causal_tally_t;

typedef struct causal_point causal_point_t;

/* NULL for an unknown kind, or without memory. */
causal_counter_t *causal_points_counter(int kind, const char *name);

/* In order of first use; NULL after the last. */
causal_point_t *causal_points_first(void);
causal_point_t *causal_point_next(const causal_point_t *point);

const char *causal_point_name(const causal_point_t *point);
bool causal_point_is_latency(const causal_point_t *point);
/* Since the program started. */
uint64_t causal_point_visits(const causal_point_t *point);

/* A measurement belongs to one thread. It begins, polls at random times if the first call says
 * that some point measures latency, and ends with the real and the inserted time that it took. */
bool causal_points_begin(void);
void causal_points_poll(void);
void causal_points_end(int64_t elapsed, int64_t inserted);
/* Of the last measurement that ended. */
causal_tally_t causal_point_tally(const causal_point_t *point);

/* Notes how many requests are in flight while selected code runs. Safe in a signal handler. */
void causal_points_note_hit(void);

#endif
