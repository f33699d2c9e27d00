/* The tests of text that libenv's parsers share. */
#ifndef LIBENV_SYNTAX_H
#define LIBENV_SYNTAX_H

#include "common/text.h"

#include <string.h>

#define ENVP_COUNT(array) (sizeof(array) / sizeof *(array))

/* Returns whether the text is empty or all white space. */
static inline bool envp_is_blank(const char *text)
{
    return *stg_skip_space(text) == '\0';
}

/* Returns how many letters, digits and underscores the text starts with. */
static inline size_t envp_word_length(const char *text)
{
    size_t length = 0;
    while (stg_is_word(text[length]))
        length++;
    return length;
}

/* Returns whether the text is `word` followed by nothing but white space. */
static inline bool envp_equals(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (*text != *word)
            return false;
    }
    return envp_is_blank(text);
}

/* Compares as envp_equals does, but ignores ASCII case. */
static inline bool envp_equals_any_case(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (stg_lower(*text) != stg_lower(*word))
            return false;
    }
    return envp_is_blank(text);
}

static inline bool envp_is_variable_name(const char *name)
{
    return name && *name && !strchr(name, '=');
}

#endif
