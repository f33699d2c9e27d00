/* What the user is told once all sets of a run are written: where they are. */
#ifndef PC_RECAP_H
#define PC_RECAP_H

#include "results/profile.h"

/* Starts zeroed. */
typedef struct pc_recap {
    struct pc_recap_entry *entries;
    size_t count;
} pc_recap_t;

/* Takes over the listing, which may be NULL. */
void pc_recap_add(pc_recap_t *recap, const pc_profile_t *profile, char *listing);
/* Releases the recap too. */
void pc_recap_tell(pc_recap_t *recap);

#endif
