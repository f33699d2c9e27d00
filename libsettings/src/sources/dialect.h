/* What a schema says of the way in which its text files are written. */
#ifndef STG_DIALECT_H
#define STG_DIALECT_H

#include "support/syntax.h"
#include "types/table.h"

typedef enum stg_inclusion {
    STG_INCLUDES_NOTHING,
    STG_INCLUDES,
    STG_INCLUDES_IF_PRESENT
} stg_inclusion_t;

stg_syntax_t stg_syntax_of(const stg_table_t *table);
bool stg_is_main_section(const stg_table_t *table, const char *name);
/* Returns whether the key is one of the `include_keys`. In a map's section, a key that is a plain
 * word is an entry's, whatever it is. */
stg_inclusion_t stg_inclusion_by(const stg_table_t *table, const char *key, bool is_in_map);

#endif
