/* What a JSON Schema says of the keys that are paths: GROUP.INSTANCE.MEMBER and MAP[KEY]. */
#ifndef STG_JSON_PATHS_H
#define STG_JSON_PATHS_H

#include "writers/json_keys.h"

/* Adds to the "patternProperties" of the outermost object a pattern for each path. */
void stg_json_put_paths(const stg_json_keys_t *keys, size_t depth);
/* Adds to those of any other object the patterns that let every path pass. Judging them there too
 * would make the JSON Schema grow with objects times members. */
void stg_json_admit_paths(const stg_json_keys_t *keys, size_t depth);

#endif
