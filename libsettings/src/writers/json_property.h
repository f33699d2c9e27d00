/* What a JSON Schema says of one setting, and the patterns that it spells words with. */
#ifndef STG_JSON_PROPERTY_H
#define STG_JSON_PROPERTY_H

#include "writers/json.h"

/* Adds a pattern for the text in any case; for a key, with '-', '_' and '.' alike. */
void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key);
/* Adds '|' and the pattern for every `step`th word. */
void stg_json_alternatives(stg_writer_t *writer, stg_span_t words, size_t step, bool is_key);
/* Adds a member of the schema's "properties". If its key may also hold an object, the value is
 * described by the first of an "anyOf". */
void stg_json_property(stg_writer_t *writer, stg_setting_t setting, bool nests);

#endif
