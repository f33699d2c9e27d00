/* The ~/ that a path may start with, and the folder of a relative one. They depend on the host, so
 * they are put in after parsing. */
#ifndef STG_HOME_H
#define STG_HOME_H

#include "types/types.h"

/* Returns the path with the home folder in place of a leading ~/, or NULL if HOME is not set. */
const char *stg_expand_home(const char *path, stg_arena_t *arena);

/* Returns whether the value is a path that starts with ~/, or a list or map that holds one. */
bool stg_has_home_path(stg_setting_t setting, const settings_value_t *value);
/* Expands every such path. Returns false, and leaves the value as it is, if HOME is not set. */
bool stg_expand_home_paths(stg_setting_t setting, settings_value_t *value, stg_arena_t *arena);
/* Puts the relative paths of a setting with `relative = file` into the folder, unless that is NULL.
 */
void stg_expand_relative_paths(stg_setting_t setting, settings_value_t *value, const char *folder,
                               stg_arena_t *arena);

#endif
