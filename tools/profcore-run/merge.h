#ifndef RUN_MERGE_H
#define RUN_MERGE_H

#include <stdbool.h>

/* For --merge, once the settings are loaded. The paths end with NULL. */
bool merge_results(char *const *paths);

#endif
