/* Characters and strings. Unlike <ctype.h> and mbrtowc, nothing here depends on the locale. */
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

/* Folds a character of a setting's name: names ignore case, and treat '-', '_' and '.' alike. */
static inline char stg_fold(char c)
{
    return (char)(c == '-' || c == '.' ? '_' : stg_lower(c));
}

/* Returns whether a C identifier may hold the character. */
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

/* Returns the length of the text without the white space at its end. */
size_t stg_trimmed_length(const char *text, size_t length);
/* Returns the length of the C identifier that the text starts with, or 0 if there is none. */
size_t stg_identifier_length(const char *text);
/* Returns whether the `length` bytes at `text` equal `word`, ignoring ASCII case. */
bool stg_is_spelt(const char *text, size_t length, const char *word);
bool stg_starts_with(const char *text, const char *prefix);
/* Returns what follows the last slash, which may be nothing. Only glibc's basename does that:
 * musl's cuts final slashes off its argument, and turns an empty path into ".". */
const char *stg_base_name(const char *path);
/* Returns whether the first `length` characters of both are equal after stg_fold. */
bool stg_folds_alike(const char *a, const char *b, size_t length);
/* Returns whether both strings are equal after stg_fold. */
bool stg_is_same_name(const char *a, const char *b);
void stg_put_upper(stg_buffer_t *out, const char *text);

/* Returns whether the byte is the second or a later one of a UTF-8 character. */
static inline bool stg_utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Returns the greatest length, up to `limit`, at which a cut splits no character. The byte
 * text[limit] must exist, though it may be the final NUL. */
static inline size_t stg_utf8_cut_length(const char *text, size_t limit)
{
    while (limit > 0 && stg_utf8_is_continuation(text[limit]))
        limit--;
    return limit;
}

/* Returns how many bytes at the start of the text are UTF-8 without a NUL. */
size_t stg_utf8_valid_length(const char *text, size_t length);
/* Decodes one character and returns its length in bytes, or 0 if it is not UTF-8. */
size_t stg_utf8_decode(const char *text, size_t length, uint32_t *character);

/* Returns whether the character is a control, looks like a space, or reorders nearby text. */
bool stg_is_invisible(uint32_t c);
/* Adds the text in a form that stays on its line and can't steer a terminal: invisible characters
 * and bytes that are not UTF-8 become escapes such as \n, \u200b and \xff. */
void stg_put_printable(stg_buffer_t *out, const char *text, size_t length);

enum { STG_PRINTABLE_SIZE = sizeof "\\u0000" };

/* Writes the first character of a text that is not empty as stg_put_printable would, but allocates
 * nothing. Returns how many bytes of the text it has read. */
size_t stg_next_printable(const char *text, size_t length, char printable[STG_PRINTABLE_SIZE]);

#endif
