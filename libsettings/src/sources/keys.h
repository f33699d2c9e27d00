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
/* Returns what the key means inside JSON objects, whose keys `section` joins. A key that could be
 * joined to its section or stand alone is joined. The outermost key may be the schema's name. */
stg_match_t stg_look_up_json_key(const stg_table_t *table, const char *section, const char *key,
                                 size_t length);

/* Returns whether the schema's `ignored` leaves the key to someone else. */
bool stg_is_ignored_under(const stg_table_t *table, const char *section, const char *key,
                          size_t length);

typedef struct stg_near_key {
    settings_id_t id; /* SETTINGS_NO_ID if no setting is near */
    bool fits_section;
} stg_near_key_t;

/* Finds the setting that a mistyped key stands for. Spaces and typographic dashes count as _. This
 * takes time in proportion to the number of settings. */
stg_near_key_t stg_find_near_key(const stg_table_t *table, const char *section, const char *key,
                                 size_t length);

/* Adds the key in quotes, without any part of it that may be a secret. */
void stg_put_unknown_key(stg_buffer_t *out, stg_load_t *load, const char *key, size_t length,
                         bool has_value);

/* Reports the assignment's key, with a suggestion, unless the schema ignores it. */
void stg_report_unknown(stg_load_t *load, const stg_assignment_t *assignment, const char *section,
                        stg_severity_t severity);

#endif
