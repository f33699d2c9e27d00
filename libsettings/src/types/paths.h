/* The names of groups' members and maps' entries: GROUP.INSTANCE.MEMBER and NAME[KEY]. Nothing that
 * looks one up allocates. */
#ifndef STG_PATHS_H
#define STG_PATHS_H

#include "types/names.h"

/* How a source spells a setting's name. A message that suggests a name spells it in the same way.
 */
typedef enum stg_key_style { STG_KEY_NAME, STG_KEY_VARIABLE, STG_KEY_OPTION } stg_key_style_t;

/* What a key names. */
typedef struct stg_path {
    stg_match_t match;    /* a plain setting or a member; in GROUP[INSTANCE], the group */
    stg_slice_t instance; /* none for a plain setting */
    stg_slice_t entry;    /* the KEY of NAME[KEY], or none */
} stg_path_t;

/* These two return NULL if there is no such group or member. */
const stg_group_t *stg_find_group(const stg_table_t *table, const char *name, size_t length);
const stg_name_record_t *stg_find_member(const stg_table_t *table, const stg_group_t *group,
                                         const char *name, size_t length);
/* Finds the declaration that GROUP.MEMBER names. Returns NULL if there is none. */
const stg_name_record_t *stg_find_declared_member(const stg_table_t *table, const char *name,
                                                  size_t length);

/* Returns whether the name, which may be NULL, is that of a map. */
bool stg_names_map(const stg_table_t *table, const stg_name_record_t *name);

/* Splits NAME[KEY]. Returns the length of NAME, or `length` if the key is not of that form. */
size_t stg_split_entry(const char *key, size_t length, stg_slice_t *entry);

/* Finds what a whole key names, plain or not. The result has no match if that is nothing. */
stg_path_t stg_find_path(const stg_table_t *table, const char *key, size_t length);

/* The parts of a member's variable, GROUP__INSTANCE__MEMBER. */
typedef struct stg_variable_parts {
    stg_slice_t group, instance, member;
} stg_variable_parts_t;

/* Splits a variable that has no prefix. Returns false if it is not of that form. */
bool stg_split_variable(const char *name, size_t length, stg_variable_parts_t *parts);
/* Returns the member that the parts name, or NULL. */
const stg_name_record_t *stg_find_variable_member(const stg_table_t *table,
                                                  const stg_variable_parts_t *parts);

/* Returns the member whose name or alias is nearest to a mistyped one, or SETTINGS_NO_ID. */
settings_id_t stg_nearest_member(const stg_table_t *table, const stg_group_t *group,
                                 const char *name, size_t length);
/* Returns the group that has the name or is nearest to it, or NULL. */
const stg_group_t *stg_nearest_group(const stg_table_t *table, const char *name, size_t length);
/* Returns the member that a mistyped path or variable stands for, or SETTINGS_NO_ID. `instance` is
 * set to the instance that the path names, or to none if it lacks one. */
settings_id_t stg_nearest_path(const stg_table_t *table, const char *key, size_t length,
                               stg_slice_t *instance);

/* Returns a member's name without its group's. */
const char *stg_member_name(stg_setting_t member);
/* Adds a setting's name as a source spells it. For a member, NAME stands in for a missing instance.
 */
void stg_put_path(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance,
                  stg_key_style_t style);
/* Adds the option that turns a bool off, such as --no-pool.www.verbose. */
void stg_put_negated_path(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance);
/* Adds an instance's name as a variable spells it: in capitals, with _ for every other sign. */
void stg_put_in_variable(stg_buffer_t *out, stg_slice_t instance);

#endif
