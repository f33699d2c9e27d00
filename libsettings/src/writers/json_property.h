/* What a JSON Schema says of one setting, and the patterns that it spells words with. */
#ifndef STG_JSON_PROPERTY_H
#define STG_JSON_PROPERTY_H

#include "writers/json.h"

/* Adds a pattern that matches the text in any case. In a key, '-', '_' and '.' match each other. */
void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key);
/* Adds a member of the JSON Schema's "properties". The first schema of its "anyOf" describes the
 * setting's values. The second allows an object, since nested keys may start with any name. */
void stg_json_property(stg_writer_t *writer, stg_setting_t setting);

#endif
