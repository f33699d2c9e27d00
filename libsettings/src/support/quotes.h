/* The quoting that config files, list items and schemas share. */
#ifndef STG_QUOTES_H
#define STG_QUOTES_H

#include "common/buffer.h"

static inline bool stg_is_quote(char c)
{
    return c == '"' || c == '\'';
}

/* Adds the text in double quotes, as config files and list items read them. */
void stg_put_quoted(stg_buffer_t *out, const char *text);
/* Adds the text with the escapes that it would need between double quotes. */
void stg_put_escaped(stg_buffer_t *out, const char *text);

/* Returns the quote that closes the one at `open`, or NULL. */
const char *stg_closing_quote(const char *open);
/* Returns what a backslash before `c` stands for in double quotes, or 0 if both stay as text. */
char stg_unescape(char c);
/* Copies what lies between two quotes to `out`, which has room, and returns its length. */
size_t stg_unquote(const char *open, const char *close, char *out);

#endif
