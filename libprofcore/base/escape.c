#include "base/escape.h"

#include "base/text.h"
#include "common/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* `escape` returns whether it wrote something in place of the character. */
static void put_text(FILE *stream, const char *text, bool (*escape)(FILE *, uint32_t))
{
    const char *const end = strchr(text, '\0');
    while (text < end) {
        uint32_t code = 0;
        const size_t size = stg_utf8_decode(text, (size_t)(end - text), &code);
        /* XML allows neither U+FFFE nor U+FFFF. */
        if (!size || code == 0xfffe || code == 0xffff)
            fputs(REPLACEMENT, stream);
        else if (!escape || !escape(stream, code))
            for (size_t i = 0; i < size; i++)
                putc_unlocked(text[i], stream);
        text += size ? size : 1;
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
