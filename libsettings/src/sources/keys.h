/* Keys under sections, and keys that name nothing. */
#ifndef STG_KEYS_H
#define STG_KEYS_H

#include "resolve/load.h"

typedef struct stg_lookup {
    stg_match_t match;
    settings_id_t other_meaning; /* what the key could mean instead; else SETTINGS_NO_ID */
} stg_lookup_t;

/* Returns what the key means under the section, which is "" outside any section. */
stg_lookup_t stg_look_up_key(const stg_table_t *table, const char *section, const char *key,
                             size_t length);

/* Reports the assignment's key, with a suggestion, unless the schema ignores it. Returns whether
 * it did. */
bool stg_report_unknown(stg_load_t *load, const stg_assignment_t *assignment, const char *section,
                        stg_severity_t severity);

#endif
