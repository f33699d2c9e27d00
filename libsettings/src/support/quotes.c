#include "support/quotes.h"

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

/* Counts the backslashes before `at`. The opening quote keeps the search within the text. */
static bool is_escaped(const char *at)
{
    bool escaped = false;
    while (*--at == '\\')
        escaped = !escaped;
    return escaped;
}

const char *stg_closing_quote(const char *open)
{
    const char *close = strchr(open + 1, *open);
    while (close && *open == '"' && is_escaped(close))
        close = strchr(close + 1, '"');
    return close;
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
