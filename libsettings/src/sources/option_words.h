/* What one token of a command line means in a schema, taken by itself. */
#ifndef STG_OPTION_WORDS_H
#define STG_OPTION_WORDS_H

#include "support/tokens.h"
#include "types/command_line.h"

typedef enum stg_meaning {
    STG_WORD_OPERAND,
    STG_WORD_FOREIGN, /* an option without the schema's `option_prefix` */
    STG_WORD_UNKNOWN,
    STG_WORD_SETTING,
    STG_WORD_NEGATION,
    STG_WORD_FLAG,
    STG_WORD_CONFIG,
    STG_WORD_HELP,
    STG_WORD_VERSION
} stg_meaning_t;

typedef struct stg_word {
    stg_meaning_t meaning;
    stg_token_t token;
    const char *name; /* after the dashes and the prefix */
    const stg_name_record_t *found;
    const stg_flag_record_t *flag;
    stg_slice_t instance, entry; /* as in stg_path_t */
} stg_word_t;

/* The option that a letter stands for. */
typedef struct stg_letter {
    stg_meaning_t meaning;
    uint32_t index; /* of the setting or the flag */
} stg_letter_t;

/* The options of a schema, as they are under one command. */
typedef struct stg_vocabulary {
    const stg_table_t *table;
    int command;
    bool has_letters; /* they are listed when the first is needed */
    stg_letter_t letters['z' + 1];
} stg_vocabulary_t;

void stg_choose_command(stg_vocabulary_t *vocabulary, int command);

/* Finds the options of other commands too, so that a message can say where they belong. */
stg_word_t stg_identify(stg_vocabulary_t *vocabulary, stg_token_t token);
stg_word_t stg_identify_word(stg_vocabulary_t *vocabulary, const char *word);

static inline bool stg_is_our_option(const stg_word_t *option)
{
    return option->meaning > STG_WORD_UNKNOWN;
}

size_t stg_name_length(const stg_word_t *option);
/* Returns the commands that have the option. None stands for all. */
stg_span_t stg_commands_of(const stg_table_t *table, const stg_word_t *option);

/* Returns whether an unknown word is short options joined, as in -vj3, and not a long option that
 * lacks a dash. */
bool stg_is_bundle(stg_vocabulary_t *vocabulary, const stg_word_t *option);
/* Returns whether every letter of a bundle is ours, up to the first that takes a value. `last` is
 * set to the setting of the last letter, or to SETTINGS_NO_ID. */
bool stg_is_valid_bundle(stg_vocabulary_t *vocabulary, const stg_word_t *option,
                         settings_id_t *last);

/* Returns the option that the word would be with plain dashes in place of its typographic ones. The
 * result is an operand if the word has no such dash at its start, or if memory runs out. */
stg_word_t stg_identify_pasted(stg_vocabulary_t *vocabulary, stg_arena_t *arena, const char *word);

/* ---- long_options.c ---- */

/* Fills in what a long option means, whose `name` has been set. */
void stg_identify_long(const stg_vocabulary_t *vocabulary, stg_word_t *option);

/* Is called with the name of a long option, without its dashes and prefix. With `is_negation`, the
 * option is that name after "no_". */
typedef void stg_long_option_fn(const char *name, bool is_negation, void *data);
/* Calls `visit` for each long option that --help would name under the vocabulary's command. */
void stg_visit_long_options(const stg_vocabulary_t *vocabulary, stg_long_option_fn *visit,
                            void *data);
/* Returns whether the option's name is the start of the one that `name` and `is_negation` give. */
bool stg_abbreviates(const stg_word_t *option, const char *name, bool is_negation);

/* Returns whether the word's setting takes the next word when no value is joined to it. */
static inline bool stg_word_needs_value(stg_setting_t setting, const stg_word_t *word)
{
    return stg_needs_value(setting) ||
           (setting.record->letter_needs_value && word->token.kind != STG_TOKEN_LONG);
}

#endif
