/* Decodes UTF-8, and makes any bytes safe to show. */
#include "common/text.h"

#include <stdio.h>
#include <string.h>

size_t stg_utf8_decode(const char *text, size_t length, uint32_t *character)
{
    /* A character that fits in fewer bytes must not take more. */
    static const uint32_t smallest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *const bytes = (const unsigned char *)text;
    if (length && bytes[0] < 0x80) {
        *character = bytes[0];
        return 1;
    }
    if (!length || bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return 0;
    const size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t value = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (i >= length || !stg_utf8_is_continuation(text[i]))
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    if (value < smallest_of_size[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *character = value;
    return size;
}

size_t stg_utf8_valid_length(const char *text, size_t length)
{
    size_t valid = 0;
    while (valid < length) {
        uint32_t character = (unsigned char)text[valid];
        const size_t size =
            character < 0x80 ? 1 : stg_utf8_decode(text + valid, length - valid, &character);
        if (!size || !character)
            break;
        valid += size;
    }
    return valid;
}

bool stg_is_invisible(uint32_t c)
{
    return c < ' ' || (c >= 0x7f && c <= 0xa0) || c == 0x200b || (c >= 0x2028 && c <= 0x202f) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

size_t stg_next_printable(const char *text, size_t length, char printable[STG_PRINTABLE_SIZE])
{
    uint32_t c = 0;
    const size_t size = stg_utf8_decode(text, length, &c);
    if (size && !stg_is_invisible(c)) {
        memcpy(printable, text, size);
        printable[size] = '\0';
    } else if (c == '\n' || c == '\t' || c == '\r') {
        snprintf(printable, STG_PRINTABLE_SIZE, "\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : 'r');
    } else if (size > 1) {
        /* Every invisible character fits in 16 bits. */
        snprintf(printable, STG_PRINTABLE_SIZE, "\\u%04x", (uint16_t)c);
    } else {
        snprintf(printable, STG_PRINTABLE_SIZE, "\\x%02x", (unsigned char)*text);
    }
    return size ? size : 1;
}

/* Returns how many bytes at the start of the text need no escape. */
static size_t visible_length(const char *text, size_t length)
{
    for (size_t at = 0;;) {
        uint32_t c = 0;
        const size_t size = stg_utf8_decode(text + at, length - at, &c);
        if (!size || stg_is_invisible(c))
            return at;
        at += size;
    }
}

void stg_put_printable(stg_buffer_t *out, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        const size_t visible = visible_length(text + at, length - at);
        stg_buffer_add(out, text + at, visible);
        at += visible;
        if (at < length) {
            char escape[STG_PRINTABLE_SIZE];
            at += stg_next_printable(text + at, length - at, escape);
            stg_buffer_puts(out, escape);
        }
    }
}
