#include "support/typography.h"

#include "common/text.h"

#include <string.h>

bool stg_is_lookalike(const char *text)
{
    return (unsigned char)*text > '~' &&
           (stg_starts_with(text, STG_NO_BREAK_SPACE) || stg_starts_with(text, "\u201c") ||
            stg_starts_with(text, "\u2018"));
}

bool stg_is_curly_quoted(const char *text)
{
    return (stg_starts_with(text, "\u201c") && strstr(text, "\u201d")) ||
           (stg_starts_with(text, "\u2018") && strstr(text, "\u2019"));
}

size_t stg_dash_length(const char *text)
{
    if ((unsigned char)*text <= '~')
        return 0;
    uint32_t c = 0;
    const size_t length = stg_utf8_decode(text, strnlen(text, sizeof c), &c);
    const bool is_dash = (c >= 0x2010 && c <= 0x2015) || c == 0x2212 || c == 0xff0d;
    return is_dash ? length : 0;
}
