/* Calling the program's own functions. */
#ifndef STG_CALLS_H
#define STG_CALLS_H

#include "resolve/load.h"

struct settings_call {
    stg_role_t role;
    void *data; /* the pointer that was bound with the function */
    stg_load_t *load;
    const stg_assignment_t *assignment; /* the assignment that messages name */
    stg_buffer_t *answer;               /* the reason for a refusal, or a computed default */
    bool answered;
    bool refused;
    bool has_read_candidate;
    const stg_layout_t *plugin; /* the one whose function this is, or NULL for the host's */
    stg_buffer_t blamed;        /* the ids that the next verdict names */
};

/* Prepares a call of the table's function at `index`. */
settings_call_t stg_new_call(stg_load_t *load, stg_index_t index,
                             const stg_assignment_t *assignment, stg_buffer_t *answer);

/* Returns false, with the reason in load->why, if the setting's check refuses the value. */
bool stg_run_check(stg_load_t *load, const stg_assignment_t *assignment,
                   const settings_value_t *value);
void stg_run_computed(stg_load_t *load, settings_id_t id);

/* ---- validate.c ---- */

/* Calls the schema's `validate` and those of its plug-ins, if nothing has failed so far. */
void stg_validate(stg_load_t *load);
/* These two begin and end a message of a validating function. The first may return NULL, and sets
 * `*is_withheld` if the function's own words may hold a secret. */
stg_buffer_t *stg_open_verdict(settings_call_t *call, stg_severity_t severity, bool *is_withheld);
void stg_close_verdict(settings_call_t *call, stg_buffer_t *text);

#endif
