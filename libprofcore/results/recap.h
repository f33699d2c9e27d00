/* What the user is told once all sets of a run are written: where they are, and what they lack. */
#ifndef PC_RECAP_H
#define PC_RECAP_H

#include "results/profile.h"

/* Starts zeroed. */
typedef struct pc_recap {
    struct pc_recap_entry *entries;
    size_t count;
    uint64_t samples;
    uint64_t sampled_cpu_time;
    bool has_timer, has_cpu_timer;
    uint64_t least_delay; /* of any timer */
    uint64_t end;
} pc_recap_t;

/* Takes over the listing, which may be NULL. */
void pc_recap_add(pc_recap_t *recap, const pc_profile_t *profile, char *listing);
/* Releases the recap too. */
void pc_recap_tell(pc_recap_t *recap, const pc_outcome_t *outcome);

#endif
