/* How the samples of some things, such as functions, are spread over ranks that come in turn. */
#ifndef PC_SPREAD_H
#define PC_SPREAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pc_spread {
    uint64_t sum;
    uint64_t least; /* among the ranks that have any */
    uint64_t most;
    uint64_t next_most;
    long rank_of_most;
    double scale_of_most; /* how many samples each of that rank's own counts for */
    size_t rank_count;    /* those that have any */
    uint64_t present;     /* of the rank that is being read */
} pc_spread_t;

/* Starts zeroed. Things are known by small numbers. */
typedef struct pc_spreads {
    pc_spread_t *items;
    size_t count;
    uint32_t *touched; /* the things that the present rank has, so that its end is quick */
    size_t touched_count;
} pc_spreads_t;

/* Adds to the present rank's samples. False without memory. */
bool pc_spreads_add(pc_spreads_t *spreads, uint32_t thing, uint64_t samples);
void pc_spreads_end_rank(pc_spreads_t *spreads, long rank, double scale);
/* Its `least` is 0 unless all `rank_count` ranks have the thing. */
pc_spread_t pc_spreads_get(const pc_spreads_t *spreads, uint32_t thing, size_t rank_count);
void pc_spreads_free(pc_spreads_t *spreads);

#endif
