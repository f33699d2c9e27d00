/* An expander holds a command line, and the keys and families that its user defined. */
#ifndef LIBENV_EXPANDER_H
#define LIBENV_EXPANDER_H

#include "string_map.h"

#include <libenv/env.h>

typedef struct envp_family {
    struct envp_family *next; /* The newest family comes first, and hides others of its name. */
    env_lookup_fn *lookup;
    void *data;
    char name[];
} envp_family_t;

struct env_expander {
    char *program;        /* This is argv[0], unchanged. */
    envp_map_t arguments; /* "arg0", "arg1" and so on lead to text that is fit for a file name. */
    envp_map_t defined;   /* These keys come from env_expander_define. */
    envp_family_t *families;
};

#endif
