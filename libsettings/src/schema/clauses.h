/* The tests and assignments that rules and fallbacks are made of. */
#ifndef STG_CLAUSES_H
#define STG_CLAUSES_H

#include "schema/compiler.h"

/* The key's value, without its comment and with its quotes. */
const char *stg_clause_text(stg_compiler_t *compiler, const stg_key_t *key);

/* The setting that `*text` starts with, which moves on to the next word. SETTINGS_NO_ID after a
 * mistake, or if the setting itself is too wrong to judge anything by. */
settings_id_t stg_take_setting(stg_compiler_t *compiler, const stg_key_t *key, const char **text);

/* Reads "OP VALUE" about the setting into the clause's operator and constant. */
bool stg_read_comparison(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                         const char *text, stg_clause_t *clause);

/* Each adds what the key and its repeats hold. */
stg_span_t stg_read_tests(stg_compiler_t *compiler, const stg_key_t *key);
stg_span_t stg_read_assignments(stg_compiler_t *compiler, const stg_key_t *key);

#endif
