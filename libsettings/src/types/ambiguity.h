/* Finds the strings, lists and maps that are read one way, and may have been meant another. Files,
 * variables and options share this, and the writer of config files avoids what it finds. */
#ifndef STG_AMBIGUITY_H
#define STG_AMBIGUITY_H

#include "support/syntax.h"
#include "types/map.h"
#include "types/types.h"

/* A value as it stands in a text file: with its quotes and $variables, and without its comment. */
typedef struct stg_written {
    const char *start; /* NULL if the value is not from a text file */
    const char *end;
    stg_syntax_t syntax; /* the file's */
} stg_written_t;

/* Returns the warning for a text that is about to be parsed, or NULL. No warning quotes the text.
 */
const char *stg_find_ambiguity(stg_setting_t setting, const char *text, stg_written_t written);

/* Returns the warning for one pair of a map that is written on one line, or NULL. */
const char *stg_find_pair_ambiguity(const stg_map_pair_t *pair);

/* Returns the warning for a JSON string in which a Windows path has turned into escapes, or NULL.
 */
const char *stg_find_decoded_path(const char *decoded);

#endif
