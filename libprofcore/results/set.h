/* One set of result files. */
#ifndef PC_SET_H
#define PC_SET_H

#include "results/profile.h"

#define PC_UNSAMPLED_TEXT "the results lack a process or a thread that could not be sampled"

/* Writes the files that the settings ask for, and replaces no other run's. `listing` gets a message
 * that names them, or NULL; release it with free. */
bool pc_set_write(const pc_profile_t *profile, char **listing);

/* Says what the profile lacks, and why, and adds that to its doubts. Returns false if that is more
 * than the settings asked for.
 */
bool pc_set_check(pc_profile_t *profile);

#endif
