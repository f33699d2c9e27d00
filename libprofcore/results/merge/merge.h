/* One summary and one flame graph for a job, from the stored results of its ranks. */
#ifndef PC_MERGE_H
#define PC_MERGE_H

#include <stdbool.h>

/* Merges the results under the paths, which end with NULL, and prints the summary. The names of the
 * files start with `stem`. Returns false, once it has said why, if anything was left out or could
 * not be written. */
bool pc_merge(char *const *paths, const char *stem);

#endif
