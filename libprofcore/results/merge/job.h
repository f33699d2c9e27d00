/* The profile of a whole job, which grows by one rank at a time. */
#ifndef PC_MERGE_JOB_H
#define PC_MERGE_JOB_H

#include "results/merge/ranks.h"
#include "results/merge/spread.h"
#include "results/writers.h"

/* cputime, realtime and overflow. */
enum { PC_MOST_JOB_TIMERS = 3 };

typedef struct pc_job_timer {
    json_t *about; /* the first rank's description, which holds the tree's texts */
    size_t rank_count;
    pc_spreads_t self; /* by function */
    pc_spreads_t work; /* by function: its total, less the time in MPI's calls */
} pc_job_timer_t;

/* Starts zeroed, but for the profile's `names`. */
typedef struct pc_job {
    pc_profile_t profile;                      /* the sum of the ranks */
    pc_job_timer_t timers[PC_MOST_JOB_TIMERS]; /* one for each of its trees */
    pc_spreads_t totals;                       /* by node */
    const json_t *periods;                     /* those of pc_ranks_t, in which the trees count */
    size_t rank_count;
    const char *unit; /* "rank", or "process" where there are none */
    char *settings;   /* the lines that show which settings differ, or NULL */
    /* The last stack that held each function, so that a recursive one counts once in it. */
    uint64_t *last_stacks;
    size_t last_stack_count;
    uint64_t stack_count;
} pc_job_t;

/* Adds all of the rank's stacks or, if a file is damaged, none. Says why it returns false. */
bool pc_job_add_stacks(pc_job_t *job, const pc_rank_t *rank, const json_t *info);
void pc_job_free(pc_job_t *job);

/* A pc_write_fn for a pc_job_t whose profile is finished. */
pc_write_fn pc_write_job_summary;

#endif
