#ifndef RUN_OPTIONS_H
#define RUN_OPTIONS_H

#include "launcher.h"

/* The launcher's `data`. */
typedef struct request {
    bool recover;
    const char *session; /* for --recover; NULL for every abandoned one */
    char **merged;       /* the paths of --merge, which end with NULL; NULL without it */
    size_t merged_count;
} request_t;

extern const launcher_tool_t run_tool;

#endif
