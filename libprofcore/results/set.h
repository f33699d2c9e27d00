/* One set of result files. */
#ifndef PC_SET_H
#define PC_SET_H

#include "results/profile.h"

/* Writes the files that the settings ask for. `listing` gets a message that names them, or NULL;
 * release it with free. */
bool pc_set_write(const pc_profile_t *profile, char **listing);

/* Warns of what the profile lacks, and why. */
void pc_set_warn(const pc_profile_t *profile);

#endif
