/* Changing a user's config file in place. */
#ifndef STG_EDIT_H
#define STG_EDIT_H

#include "sources/sources.h"

typedef struct stg_edit_request {
    const char *path;
    const settings_pair_t *pairs;
    size_t pair_count;
    bool upgrades;         /* old names give way to the current ones */
    stg_options_t options; /* the program's command line, if it is not the registry's last one */
    stg_buffer_t *preview; /* gets the lines that would change, and nothing is saved; or NULL */
} stg_edit_request_t;

/* Makes all of the changes or none, and sends what it has to say to the registry's sink. */
settings_status_t stg_edit_file(settings_registry_t *registry, const stg_edit_request_t *request);

#endif
