/* What qualifies the profile of a job: its ranks' own warnings, and how the ranks differ. */
#ifndef PC_MERGE_DOUBTS_H
#define PC_MERGE_DOUBTS_H

#include "results/merge/job.h"

/* Starts zeroed. */
typedef struct pc_job_doubts {
    json_t *warnings; /* by their text without its numbers: [text, first rank, count] */
    json_t *first_command;
    long first_rank;
    size_t other_commands; /* the number of ranks whose command is not the first one's */
    long first_other_rank;
    double last_start;
    double first_end;
} pc_job_doubts_t;

void pc_job_doubts_add(pc_job_doubts_t *doubts, const pc_rank_t *rank, const json_t *info);
/* Gives them to the job's profile, and releases them. */
void pc_job_doubts_finish(pc_job_doubts_t *doubts, pc_job_t *job);

/* Names the ranks that have no metadata, up to the job's size or else the highest rank. */
void pc_job_name_missing_ranks(pc_job_t *job, const pc_ranks_t *ranks);

/* Sets the job's `settings`, if those of the metadata files differ. */
void pc_job_compare_settings(pc_job_t *job, char *const *files, size_t count);

#endif
