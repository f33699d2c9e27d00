/* What a key means under a section. */
#ifndef STG_KEYS_H
#define STG_KEYS_H

#include "resolve/load.h"
#include "support/limits.h"

/* A section's name and a key, joined by a _. It has room for a prefix and a name. */
typedef struct stg_joined {
    char text[2 * STG_MAX_NAME + 2];
    size_t length; /* 0 if it would be too long to be anyone's name */
} stg_joined_t;

void stg_join(stg_joined_t *joined, const char *section, const char *key, size_t length);
/* Returns whether the setting's own name means it under the section. */
bool stg_belongs_under(const stg_table_t *table, settings_id_t id, const char *section);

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

/* Returns the length of the key that starts a line of text. In it, a quoted instance, brackets, and
 * quotes inside those, may hold any character. */
size_t stg_path_length(const char *text);
/* Returns what a key that is no plain setting means: an entry of a map, or a member with its
 * instance. */
stg_path_t stg_look_up_path(const stg_table_t *table, const char *section, const char *key,
                            size_t length);
/* Returns what a key means inside an instance. Besides a member, it may be a retired name, an
 * include, or a whole path. */
stg_path_t stg_look_up_member(const stg_table_t *table, const stg_group_t *group, const char *key,
                              size_t length);

#endif
