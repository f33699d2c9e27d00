#include "common/text.h"

#include <string.h>

size_t stg_trimmed_length(const char *text, size_t length)
{
    while (length && stg_is_space(text[length - 1]))
        length--;
    return length;
}

size_t stg_identifier_length(const char *text)
{
    size_t length = 0;
    if (!stg_is_digit(*text))
        while (stg_is_word(text[length]))
            length++;
    return length;
}

bool stg_is_spelt(const char *text, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] || stg_lower(text[i]) != stg_lower(word[i]))
            return false;
    return !word[length];
}

bool stg_starts_with(const char *text, const char *prefix)
{
    while (*prefix && *text == *prefix)
        text++, prefix++;
    return !*prefix;
}

const char *stg_base_name(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool stg_folds_alike(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i] && stg_fold(a[i]) != stg_fold(b[i]))
            return false;
    return true;
}

bool stg_is_same_name(const char *a, const char *b)
{
    while (*a && stg_fold(*a) == stg_fold(*b))
        a++, b++;
    return !*a && !*b;
}

void stg_put_upper(stg_buffer_t *out, const char *text)
{
    for (; *text; text++)
        stg_buffer_putc(out, stg_upper(*text));
}
