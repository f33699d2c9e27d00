/* What one word of a command line is, taken by itself. */
#ifndef STG_OPTION_WORDS_H
#define STG_OPTION_WORDS_H

#include "resolve/load.h"

typedef enum stg_meaning {
    STG_WORD_OPERAND,
    STG_WORD_FOREIGN, /* an option without the schema's `option_prefix` */
    STG_WORD_UNKNOWN,
    STG_WORD_SETTING,
    STG_WORD_NEGATION,
    STG_WORD_CONFIG,
    STG_WORD_HELP,
    STG_WORD_VERSION
} stg_meaning_t;

typedef struct stg_word {
    stg_meaning_t meaning;
    const char *word;
    size_t length;    /* up to any = */
    const char *name; /* after the dashes and the prefix */
    const stg_name_record_t *found;
    stg_slice_t instance, entry; /* as in stg_path_t */
} stg_word_t;

static inline bool stg_is_our_option(const stg_word_t *option)
{
    return option->meaning > STG_WORD_UNKNOWN;
}

stg_word_t stg_identify_word(const stg_table_t *table, const char *word);
size_t stg_name_length(const stg_word_t *option);
bool stg_is_switch(const stg_table_t *table, const stg_name_record_t *name);

/* Returns whether an unknown word is short options joined, as in -vj3, and not a long option that
 * lacks a dash. */
bool stg_is_bundle(const stg_table_t *table, const stg_word_t *option);
/* Returns whether every letter of a bundle is ours, up to the first that takes a value. `last` is
 * set to the setting of the last letter. */
bool stg_is_valid_bundle(const stg_table_t *table, const stg_word_t *option, settings_id_t *last);

/* Returns the option that the word would be with plain dashes in place of its typographic ones. The
 * result is an operand if the word has no such dash at its start, or if memory runs out. */
stg_word_t stg_identify_pasted(stg_load_t *load, const char *word);

#endif
