/* What a schema may call things, and what they are then called in C. */
#ifndef STG_IDENTIFIERS_H
#define STG_IDENTIFIERS_H

#include "types/table.h"

#define STG_PLAIN_NAME_RULE                                                                        \
    "must be one that C can take: up to 127 lower-case letters, digits and _, starting with a "    \
    "letter and not ending with _"
#define STG_KEY_RULE "takes only letters, digits, _, - and ., and at most 127 of them"

bool stg_is_plain_name(const char *name);
/* Returns whether a file or an option could use the name as a key. */
bool stg_is_key(const char *name);
bool stg_is_c_keyword(const char *name);
/* Returns whether `word` is among `words`, where each word has a space on both sides. */
bool stg_is_listed(const char *words, const char *word);

/* Adds the enumerator of a choice, such as DEMO_MODE_FAST. */
void stg_put_enumerator(stg_buffer_t *out, stg_setting_t setting, const char *choice);

#endif
