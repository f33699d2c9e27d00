/* What a JSON Schema says of one setting, and the patterns that it spells words with. */
#ifndef STG_JSON_PROPERTY_H
#define STG_JSON_PROPERTY_H

#include "writers/json.h"

/* Adds a pattern that matches the text in any case. In a key, '-', '_' and '.' match each other. */
void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key);
/* Adds a pattern for the name of a group or a member in a path, where a dot is no '_'. */
void stg_json_path_pattern(stg_writer_t *writer, const char *name);

/* The definition that holds the properties of a group's members is named this and the group. */
#define STG_INSTANCE_OF "instance_of_"

/* Adds a member of the JSON Schema's "properties". The first schema of its "anyOf" describes the
 * setting's values. The second allows an object, since nested keys may start with any name. */
void stg_json_property(stg_writer_t *writer, stg_setting_t setting, size_t depth);
/* These two add a reference into a setting's property: to its values, or to those of one entry. */
void stg_json_reference(stg_writer_t *writer, stg_setting_t setting);
void stg_json_entry_reference(stg_writer_t *writer, stg_setting_t map);

#endif
