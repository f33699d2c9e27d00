/* What an expander was told: its command, its own keys and its families. */
#ifndef LIBENV_EXPANDER_H
#define LIBENV_EXPANDER_H

#include "table.h"

#include <libenv/env.h>

typedef struct envp_family {
    struct envp_family *next; /* one defined earlier, which this hides if the names agree */
    env_lookup_fn *lookup;
    void *data;
    char name[];
} envp_family_t;

struct env_expander {
    char *program;        /* the command's first word as it was given */
    envp_table_t words;   /* "arg0", "arg1" and so on, in order, made fit for file names */
    envp_table_t defined; /* by env_expander_define */
    envp_family_t *families;
};

#endif
