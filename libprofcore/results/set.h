/* One set of result files. */
#ifndef PC_SET_H
#define PC_SET_H

#include "results/profile.h"

/* Writes the files that the settings ask for, and with `listed` names each of them. */
bool pc_set_write(const pc_profile_t *profile, bool listed);

/* Warns of what the profile lacks, and why. */
void pc_set_warn(const pc_profile_t *profile);

#endif
