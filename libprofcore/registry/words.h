/* Pieces of a text, found without copying or changing it. For the grammars in this folder. */
#ifndef PROFCORE_REGISTRY_WORDS_H
#define PROFCORE_REGISTRY_WORDS_H

#include "problem.h"

#include <string.h>

#define PROFCORE_BLANKS " \t\n\r\f\v"

enum { PROFCORE_QUOTE_LIMIT = 60 };

typedef struct profcore_word {
    const char *start;
    size_t length;
} profcore_word_t;

/* The arguments of a "%.*s%s" that quotes a word, or its start and "..." if it is long. */
#define PROFCORE_QUOTE(word)                                                                       \
    profcore_quoted_length(word), (word).start, (word).length > PROFCORE_QUOTE_LIMIT ? "..." : ""

static inline profcore_word_t profcore_word(const char *text)
{
    return (profcore_word_t){text, strlen(text)};
}

int profcore_quoted_length(profcore_word_t word);

/* Moves the next run of characters that are not `separators` from `rest` to `word`. False if
 * there is none. */
bool profcore_next_word(profcore_word_t *rest, const char *separators, profcore_word_t *word);

/* Splits `text` at every `separator`, keeping empty fields. Stores at most `capacity` of them,
 * and returns how many there are. */
size_t profcore_split_fields(profcore_word_t text, char separator, profcore_word_t *fields,
                             size_t capacity);

/* As env_parse_uint and env_parse_duration. */
bool profcore_word_to_uint(profcore_word_t word, uint64_t *value);
bool profcore_word_to_seconds(profcore_word_t word, double *seconds);

#endif
