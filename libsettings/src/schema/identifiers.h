/* What a schema may call things, and what they are then called in C. */
#ifndef STG_IDENTIFIERS_H
#define STG_IDENTIFIERS_H

#include "types/table.h"

#define STG_PLAIN_NAME_RULE                                                                        \
    "must be one that C can take: up to 127 lower-case letters, digits and _, starting with a "    \
    "letter and not ending with _"
#define STG_KEY_RULE "takes only letters, digits, _, - and ., and at most 127 of them"

bool stg_is_plain_name(const char *name);
/* Whether a file or an option could hold it as a key. */
bool stg_is_key(const char *name);
bool stg_is_c_keyword(const char *name);
/* Whether a list of words with a space around each holds this one. */
bool stg_is_listed(const char *words, const char *word);

/* Adds the enumerator of a choice, such as DEMO_MODE_FAST. */
void stg_put_enumerator(stg_buffer_t *out, stg_setting_t setting, const char *choice);

#endif
