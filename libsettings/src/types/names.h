/* Which setting a key names. Nothing here allocates. */
#ifndef STG_NAMES_H
#define STG_NAMES_H

#include "types/table.h"

/* These flags say how a key was spelt. Within one source, the lowest number wins. */
typedef enum stg_spelling {
    STG_SPELT_CURRENT = 0,
    STG_SPELT_OLD_PREFIX = 1,
    STG_SPELT_ALIAS = 2
} stg_spelling_t;

typedef struct stg_match {
    const stg_name_record_t *name; /* NULL if the key is unknown */
    const char *old_prefix;        /* the one that the key carries, or NULL */
} stg_match_t;

/* The settings with these names steer the loader itself. */
#define STG_CONFIG_FILE "config_file"
#define STG_STRICT_CONFIG "strict_config"
#define STG_SUPPRESS_CONFIG "suppress_config"
#define STG_SUPPRESS_PARSING "suppress_parsing"

/* A secret's variable with this at its end names a file that holds the secret. */
#define STG_FILE_SUFFIX "_FILE"

/* Returns the setting that a name stands for, or SETTINGS_NO_ID for NULL or a retired name. */
static inline settings_id_t stg_name_id(const stg_name_record_t *name)
{
    return name && name->kind != STG_NAME_RETIRED ? (settings_id_t)name->target : SETTINGS_NO_ID;
}

static inline stg_spelling_t stg_spelling_of(stg_match_t match)
{
    return (match.name->kind == STG_NAME_ALIAS ? STG_SPELT_ALIAS : STG_SPELT_CURRENT) |
           (match.old_prefix ? STG_SPELT_OLD_PREFIX : STG_SPELT_CURRENT);
}

/* Returns the unit that an alias gives to bare numbers, or NULL if it has none of its own. */
const char *stg_alias_unit(stg_setting_t setting, const char *alias);
/* Works as stg_alias_unit does, for a name of any kind. */
const char *stg_unit_of_name(const stg_table_t *table, const stg_name_record_t *name);

bool stg_is_config_file(stg_setting_t setting);

/* Returns the slot that holds a folded name, or the free one where it belongs. */
size_t stg_name_slot(const stg_table_t *table, uint32_t scope, const char *folded, size_t length);
/* Finds a name in any spelling within a scope. Returns NULL if it is unknown. */
const stg_name_record_t *stg_find_in_scope(const stg_table_t *table, uint32_t scope,
                                           const char *name, size_t length);
/* Finds a name in any spelling, given without a prefix. Returns NULL if it is unknown. */
const stg_name_record_t *stg_find_name(const stg_table_t *table, const char *name, size_t length);
/* Finds a setting by its current name, and by no alias. */
settings_id_t stg_find_setting(const stg_table_t *table, const char *name);
/* Finds a key as a file may spell it: with the prefix, with an old prefix or with none. */
stg_match_t stg_match_key(const stg_table_t *table, const char *key, size_t length);

/* Returns the length of the current or old prefix that the key starts with, or 0. */
size_t stg_prefix_length(const stg_table_t *table, const char *key, size_t length);
/* Whether the key carries any of the schema's prefixes, `extra_env_prefixes` included. */
bool stg_has_any_prefix(const stg_table_t *table, const char *key, size_t length);
/* Whether the schema's `ignored` leaves the key to someone else. */
bool stg_is_ignored(const stg_table_t *table, const char *key, size_t length);
/* Returns the setting whose name, alias or variable is nearest to the key, or SETTINGS_NO_ID. */
settings_id_t stg_nearest_setting(const stg_table_t *table, const char *key, size_t length);

#endif
