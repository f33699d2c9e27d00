/* UTF-8, and making any bytes safe to show. mbrtowc would tie this to the program's locale. */
#include "common/text.h"

size_t stg_utf8_decode(const char *text, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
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
        if (i >= length || (bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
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

void stg_put_printable(stg_buffer_t *out, const char *text, size_t length)
{
    size_t plain = 0;
    for (size_t at = 0; at < length;) {
        uint32_t c = 0;
        const size_t size = stg_utf8_decode(text + at, length - at, &c);
        if (size && !stg_is_invisible(c)) {
            at += size;
            continue;
        }
        stg_buffer_add(out, text + plain, at - plain);
        if (c == '\n' || c == '\t' || c == '\r')
            stg_buffer_puts(out, c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
        else if (size > 1)
            stg_buffer_printf(out, "\\u%04x", (unsigned)c);
        else
            stg_buffer_printf(out, "\\x%02x", (unsigned char)text[at]);
        at += size ? size : 1;
        plain = at;
    }
    stg_buffer_add(out, text + plain, length - plain);
}
