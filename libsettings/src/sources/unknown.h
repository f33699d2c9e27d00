/* Keys that name nothing, and what they may have been meant for. */
#ifndef STG_UNKNOWN_H
#define STG_UNKNOWN_H

#include "sources/keys.h"

typedef struct stg_near_key {
    settings_id_t id; /* SETTINGS_NO_ID if no setting is near */
    bool fits_section;
    stg_slice_t instance; /* the instance that a mistyped path names, or none */
} stg_near_key_t;

/* Finds the setting that a mistyped key stands for, in an instance unless that is NULL. Spaces and
 * typographic dashes count as _. This takes time in proportion to the number of settings. */
stg_near_key_t stg_find_near_key(const stg_table_t *table, const stg_node_t *instance,
                                 const char *section, const char *key, size_t length);

/* Adds the key in quotes, without any part of it that may be a secret. */
void stg_put_unknown_key(stg_buffer_t *out, stg_load_t *load, const char *key, size_t length,
                         bool has_value);

/* Reports the assignment's key, with a suggestion, unless the schema ignores it. */
void stg_report_unknown(stg_load_t *load, const stg_assignment_t *assignment, const char *section,
                        stg_severity_t severity);

/* Returns the map that a mistyped section's name stands for, or SETTINGS_NO_ID. */
settings_id_t stg_find_near_map(const stg_table_t *table, const char *section);

#endif
