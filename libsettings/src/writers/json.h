/* Writes the pieces of JSON text. jansson is not used, because it would print 0.1 as
 * 0.10000000000000001, refuse a file name that is not UTF-8, and leave the control characters above
 * ASCII unescaped. */
#ifndef STG_JSON_WRITER_H
#define STG_JSON_WRITER_H

#include "support/report.h"
#include "writers/writer.h"

/* Escapes the text that stands between the quotes of a JSON string. */
void stg_escape_json(stg_writer_t *writer, const char *text);
/* Starts a member or an element on a new line, after a comma unless it is the first. */
void stg_json_next(stg_writer_t *writer, size_t depth);
/* Ends an object or array whose members are deeper than `depth`. */
void stg_json_close(stg_writer_t *writer, size_t depth, const char *bracket);
void stg_json_words(stg_writer_t *writer, stg_span_t words);
/* Adds where a value came from, as an object. */
void stg_json_source(stg_writer_t *writer, stg_place_t origin);
/* Adds the value in its native JSON form, or null for a secret. */
void stg_json_value(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *value);
/* Works as stg_json_value does, for a file that is loaded again, where blank ranges must stay
 * blank. */
void stg_json_saved_value(stg_writer_t *writer, stg_setting_t setting,
                          const settings_value_t *value);

#endif
