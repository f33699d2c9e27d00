/* Splits a command line into operands, options and joined letters. It knows the form of words and
 * no option's name, so every reader of a command line in the project rests on it. */
#ifndef STG_TOKENS_H
#define STG_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum stg_token_kind {
    STG_TOKEN_END,
    STG_TOKEN_OPERAND,
    STG_TOKEN_DIVIDER, /* the first "--" */
    STG_TOKEN_LONG,    /* --name or --name=value */
    STG_TOKEN_DASHED,  /* a word with one dash, such as -v, -j=3, -vj3 or -5, taken as a whole */
    STG_TOKEN_LETTER   /* one letter of such a word, after stg_split_letters */
} stg_token_kind_t;

typedef struct stg_token {
    stg_token_kind_t kind;
    const char *text;   /* the word; for a letter, a dash and the letter, until the next token */
    size_t length;      /* of an option's dashes and name, which end at any = */
    const char *joined; /* what follows the =, or the letter; NULL if there is none */
} stg_token_t;

typedef struct stg_tokenizer {
    char *const *words;
    int count;
    int next;            /* the index of the first word that has not been started */
    const char *letters; /* those that are left of the word at hand, or NULL */
    bool has_only_operands;
    char letter[sizeof "-\xf0\x9f\x98\x80"]; /* room for a dash and any one character */
} stg_tokenizer_t;

/* Starts after the program's name. */
stg_tokenizer_t stg_tokenize(int argc, char *const *argv);
/* Returns what the word is by itself, where options are still read. */
stg_token_t stg_token_of(const char *word);

stg_token_t stg_next_token(stg_tokenizer_t *tokenizer);
/* Makes the letters of the last word, which had one dash, the next tokens. */
void stg_split_letters(stg_tokenizer_t *tokenizer);
/* Skips the letters that are left, as when they were the value of the last one. */
void stg_skip_letters(stg_tokenizer_t *tokenizer);

/* Returns the next whole word without taking it, or NULL at the end. */
const char *stg_peek_word(const stg_tokenizer_t *tokenizer);

#endif
