/* Character classes that, unlike <ctype.h>, mean the same in every locale. */
#ifndef LIBENV_ASCII_H
#define LIBENV_ASCII_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

static inline bool envp_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool envp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int envp_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool envp_is_letter(char c)
{
    return envp_lower(c) >= 'a' && envp_lower(c) <= 'z';
}

static inline const char *envp_skip_blanks(const char *text)
{
    while (envp_is_blank(*text))
        text++;
    return text;
}

static inline bool envp_is_at_end(const char *text)
{
    return *envp_skip_blanks(text) == '\0';
}

/* How many letters, digits and underscores `text` starts with. */
static inline size_t envp_word_length(const char *text)
{
    size_t length = 0;
    while (envp_is_letter(text[length]) || envp_is_digit(text[length]) || text[length] == '_')
        length++;
    return length;
}

/* Whether `text` is `word` in any case, blanks after it aside. */
static inline bool envp_spells(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (envp_lower(*text) != envp_lower(*word))
            return false;
    }
    return envp_is_at_end(text);
}

/* The same, but case counts. */
static inline bool envp_spells_exactly(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (*text != *word)
            return false;
    }
    return envp_is_at_end(text);
}

static inline bool envp_is_variable_name(const char *name)
{
    return name && *name && !strchr(name, '=');
}

#endif
