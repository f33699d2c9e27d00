#include "support/excerpt.h"

#include <string.h>

stg_excerpt_t stg_excerpt(const char *text, size_t length)
{
    static const char ELLIPSIS[] = "...";
    stg_excerpt_t excerpt = {{0}};
    if (length >= sizeof excerpt.text) {
        length = sizeof excerpt.text - sizeof ELLIPSIS;
        while (length && ((unsigned char)text[length] & 0xc0) == 0x80)
            length--;
        memcpy(excerpt.text + length, ELLIPSIS, sizeof ELLIPSIS);
    }
    memcpy(excerpt.text, text, length);
    return excerpt;
}

stg_excerpt_t stg_excerpt_of(const char *text)
{
    return stg_excerpt(text, strnlen(text, sizeof(stg_excerpt_t)));
}
