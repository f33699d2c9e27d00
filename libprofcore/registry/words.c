#include "words.h"

#include "common/text.h"

#include <libenv/env.h>

enum { NUMBER_SIZE = 64 };

int profcore_quoted_length(profcore_word_t word)
{
    if (word.length <= PROFCORE_QUOTE_LIMIT)
        return (int)word.length;
    return (int)stg_utf8_cut_length(word.start, PROFCORE_QUOTE_LIMIT);
}

bool profcore_next_word(profcore_word_t *rest, const char *separators, profcore_word_t *word)
{
    const char *const end = rest->start + rest->length;
    const char *first = rest->start;
    while (first < end && strchr(separators, *first))
        first++;
    const char *after = first;
    while (after < end && !strchr(separators, *after))
        after++;
    *word = (profcore_word_t){first, (size_t)(after - first)};
    *rest = (profcore_word_t){after, (size_t)(end - after)};
    return word->length > 0;
}

size_t profcore_split_fields(profcore_word_t text, char separator, profcore_word_t *fields,
                             size_t capacity)
{
    const char *const end = text.start + text.length;
    const char *first = text.start;
    for (size_t count = 0;; count++) {
        const char *const found = memchr(first, separator, (size_t)(end - first));
        if (count < capacity)
            fields[count] = (profcore_word_t){first, (size_t)((found ? found : end) - first)};
        if (!found)
            return count + 1;
        first = found + 1;
    }
}

static bool copy_number(profcore_word_t word, char text[NUMBER_SIZE])
{
    if (word.length >= NUMBER_SIZE)
        return false;
    memcpy(text, word.start, word.length);
    text[word.length] = '\0';
    return true;
}

bool profcore_word_to_uint(profcore_word_t word, uint64_t *value)
{
    char text[NUMBER_SIZE];
    return copy_number(word, text) && env_parse_uint(text, value) == ENV_OK;
}

bool profcore_word_to_seconds(profcore_word_t word, double *seconds)
{
    char text[NUMBER_SIZE];
    return copy_number(word, text) && env_parse_duration(text, seconds) == ENV_OK;
}
