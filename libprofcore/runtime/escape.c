#include "runtime/escape.h"

#include "runtime/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

enum { INVALID = 0xffff };

/* Steps over one character, or over one byte if no valid character starts there. */
static uint32_t next_character(const char **text)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return INVALID;
    const int more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t code = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return INVALID;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return INVALID;
    *text += more;
    return code == 0xfffe ? INVALID : code; /* XML has neither U+FFFE nor U+FFFF */
}

/* `escape` returns whether it wrote something in place of the character. */
static void put_text(FILE *stream, const char *text, bool (*escape)(FILE *, uint32_t))
{
    while (*text) {
        const char *start = text;
        const uint32_t code = next_character(&text);
        if (code == INVALID)
            fputs(REPLACEMENT, stream);
        else if (!escape || !escape(stream, code))
            while (start < text)
                putc_unlocked(*start++, stream);
    }
}

static bool escape_control(FILE *stream, uint32_t code)
{
    if (code >= 0x20 && (code < 0x7f || code >= 0xa0))
        return false;
    fputs(REPLACEMENT, stream);
    return true;
}

static bool escape_xml(FILE *stream, uint32_t code)
{
    if (code != '<' && code != '>' && code != '&' && code != '"' && code != '\'')
        return escape_control(stream, code);
    fprintf(stream, "&#%u;", code);
    return true;
}

static bool escape_json(FILE *stream, uint32_t code)
{
    if (code == '"' || code == '\\')
        fprintf(stream, "\\%c", (int)code);
    else if (code < 0x20)
        fprintf(stream, "\\u%04x", code);
    else
        return false;
    return true;
}

void pc_put_xml(FILE *stream, const char *text)
{
    put_text(stream, text, escape_xml);
}

void pc_put_json(FILE *stream, const char *text)
{
    putc('"', stream);
    put_text(stream, text, escape_json);
    putc('"', stream);
}

void pc_put_plain(FILE *stream, const char *text)
{
    put_text(stream, text, escape_control);
}

static bool escape_csv(FILE *stream, uint32_t code)
{
    if (code == '"')
        fputs("\"\"", stream);
    return code == '"';
}

void pc_put_csv(FILE *stream, const char *text)
{
    putc_unlocked('"', stream);
    if (*text && strchr("=+-@\t\r", *text))
        putc_unlocked('\'', stream);
    put_text(stream, text, escape_csv);
    putc_unlocked('"', stream);
}

static bool put_valid(FILE *stream, const void *text)
{
    put_text(stream, text, NULL);
    return true;
}

json_t *pc_json_text(const char *text)
{
    char *valid = pc_render(put_valid, text);
    json_t *string = json_string(valid);
    free(valid);
    return string;
}
