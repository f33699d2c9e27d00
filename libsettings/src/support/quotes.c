/* The quoting that config files, list items and schemas share. */
#include "support/text.h"

#include <string.h>

static const char ESCAPED[] = "\n\t\"\\$";
static const char ESCAPES[] = "nt\"\\$";

char stg_unescape(char c)
{
    const char *const escape = strchr(ESCAPES, c);
    return (char)(escape ? ESCAPED[escape - ESCAPES] : '\0');
}

void stg_put_escaped(stg_buffer_t *out, const char *text)
{
    for (;;) {
        const size_t plain = strcspn(text, ESCAPED);
        stg_buffer_add(out, text, plain);
        text += plain;
        if (!*text)
            return;
        stg_buffer_putc(out, '\\');
        stg_buffer_putc(out, ESCAPES[strchr(ESCAPED, *text++) - ESCAPED]);
    }
}

void stg_put_quoted(stg_buffer_t *out, const char *text)
{
    stg_buffer_putc(out, '"');
    stg_put_escaped(out, text);
    stg_buffer_putc(out, '"');
}

const char *stg_closing_quote(const char *open)
{
    for (const char *at = open + 1; *at; at++) {
        if (*at == *open)
            return at;
        if (*open == '"' && at[0] == '\\' && at[1])
            at++;
    }
    return NULL;
}

size_t stg_unquote(const char *open, const char *close, char *out)
{
    size_t length = 0;
    for (const char *at = open + 1; at < close; at++) {
        if (*open == '"' && *at == '\\' && stg_unescape(at[1]))
            out[length++] = stg_unescape(*++at);
        else
            out[length++] = *at;
    }
    return length;
}
