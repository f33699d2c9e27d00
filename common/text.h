/* Characters and strings, the same in every locale. */
#ifndef STG_TEXT_H
#define STG_TEXT_H

#include "common/buffer.h"

#define STG_BYTE_ORDER_MARK "\xef\xbb\xbf"

static inline bool stg_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool stg_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char stg_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char stg_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline bool stg_is_letter(char c)
{
    return stg_lower(c) >= 'a' && stg_lower(c) <= 'z';
}

/* Names ignore case, and treat '-', '_' and '.' alike. */
static inline char stg_fold(char c)
{
    return (char)(c == '-' || c == '.' ? '_' : stg_lower(c));
}

/* What a C identifier is made of. */
static inline bool stg_is_word(char c)
{
    return stg_is_letter(c) || stg_is_digit(c) || c == '_';
}

static inline const char *stg_skip_space(const char *text)
{
    while (stg_is_space(*text))
        text++;
    return text;
}

/* The length of the text without the white space at its end. */
size_t stg_trimmed_length(const char *text, size_t length);
/* The length of the identifier that the text starts with; 0 if there is none. */
size_t stg_identifier_length(const char *text);
/* Whether `text` is `word`, ASCII case aside. */
bool stg_is_spelt(const char *text, size_t length, const char *word);
bool stg_starts_with(const char *text, const char *prefix);
/* Whether the two have the same first `length` characters, once folded. */
bool stg_folds_alike(const char *a, const char *b, size_t length);
bool stg_is_same_name(const char *a, const char *b);

/* The length of the longest start of the text that is UTF-8 and holds no NUL. */
size_t stg_utf8_valid_length(const char *text, size_t length);
/* Decodes one character and returns its length in bytes; 0 if it is not UTF-8. */
size_t stg_utf8_decode(const char *text, size_t length, uint32_t *character);

/* Controls, look-alikes of a space, and marks that reorder what a terminal shows. */
bool stg_is_invisible(uint32_t c);
/* Adds the text for a terminal: controls, invisible characters and bad UTF-8 become escapes. */
void stg_put_printable(stg_buffer_t *out, const char *text, size_t length);
void stg_put_upper(stg_buffer_t *out, const char *text);

#endif
