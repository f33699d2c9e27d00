/* What the MPI ranks of one job agree on. */
#ifndef PC_JOB_H
#define PC_JOB_H

#include <libsettings/settings.h>

#include <time.h>

/* The rank of this process, or -1. */
long pc_rank(void);
/* The number of ranks in this process's job, or 0 if it has no rank or the number is unknown. */
long pc_job_size(void);
/* The rank in the variable that rank_filter_id names, or -1 if that holds none. */
long pc_named_rank(void);
/* Whether a rank filter lets this process through. Only `none` stops one that has no rank. */
bool pc_rank_passes(settings_ranges_t filter);

/* True for the first process to ask with this key, among those that share the folder. */
bool pc_claim_in(const char *folder, const char *key);
bool pc_is_claimed_in(const char *folder, const char *key);
/* As pc_claim_in, among the ranks on this machine; for rank 0 alone if they share no folder. */
bool pc_job_claim(const char *key);

/* Now, or the time of the first rank on this machine. */
time_t pc_job_launch_time(void);

#endif
