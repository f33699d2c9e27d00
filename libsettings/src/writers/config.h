/* Config files that load back to the same values. Only what users set is live: policies, rules
 * and fallbacks work the rest out again, and would be pinned if their results were written. */
#ifndef STG_CONFIG_H
#define STG_CONFIG_H

#include "types/command_line.h"
#include "writers/writer.h"

/* Gives the value to write, and returns whether there is one. Of a map, that is the entries that
 * users gave to it. */
bool stg_live_value(stg_writer_t *writer, stg_setting_t setting, settings_value_t *value);
/* Returns the value as a line of text must have it. `text` is how a variable would have it. */
const char *stg_spell_value(stg_writer_t *writer, stg_setting_t setting,
                            const settings_value_t *value, const char *text);
/* Returns the name of an instance or the key of an entry, in quotes unless it is plain. */
const char *stg_spell_name(stg_writer_t *writer, const char *name);
/* Fails the writer if a file with this length could not be loaded. */
void stg_check_length(stg_writer_t *writer, size_t length, size_t limit);

#endif
