/* The tests and assignments that rules and fallbacks are made of. */
#ifndef STG_CLAUSES_H
#define STG_CLAUSES_H

#include "schema/compiler.h"

/* Returns the key's value without its comment. Quotes stay, since they mark off constants. */
const char *stg_clause_text(stg_compiler_t *compiler, const stg_key_t *key);

/* Returns the setting whose name starts `*text`, and moves `*text` to the next word. Returns
 * SETTINGS_NO_ID after a mistake, or if the setting has no valid type. */
settings_id_t stg_read_setting_name(stg_compiler_t *compiler, const stg_key_t *key,
                                    const char **text);

/* Reads "OP VALUE" about the setting into the clause's operator and constant. */
bool stg_read_comparison(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                         const char *text, stg_clause_t *clause);

/* These two add the clauses of the key and of its repeats to the table, and return their span. */
stg_span_t stg_read_tests(stg_compiler_t *compiler, const stg_key_t *key);
stg_span_t stg_read_assignments(stg_compiler_t *compiler, const stg_key_t *key);

#endif
