/*
 * Finds the placeholders in a text. No scan that starts at one % or $ passes the next, but to
 * close a placeholder, which keeps the work linear whatever the text is.
 */
#include "ascii.h"
#include "buffer.h"
#include "keys.h"

/* The first `length` bytes of a text give way to `value`, or stay if it is NULL. */
typedef struct match {
    size_t length; /* 0 for no match */
    const char *value;
} match_t;

static const match_t no_match = {0};

/* %family{NAME}%, $family{NAME} and %q{NAME}. */
static match_t match_family(envp_keys_t *keys, const char *text)
{
    const char *family = text + 1;
    size_t family_length = envp_word_length(family);
    if (family_length == 0 || family[family_length] != '{')
        return no_match;
    const char *const name = family + family_length + 1;
    const size_t name_length = strcspn(name, "{}%$");
    if (name_length == 0 || name[name_length] != '}')
        return no_match;

    const char *end = name + name_length + 1;
    if (keys->expander && strncmp(text, "%q{", strlen("%q{")) == 0) {
        family = "env";
        family_length = strlen(family);
    } else if (*text == '%' && *end++ != '%') {
        return no_match;
    }

    const char *const value = envp_family_value(keys, family, family_length, name, name_length);
    return (match_t){(size_t)(end - text), value};
}

/* %key%, whether it is known or not. */
static match_t match_key(envp_keys_t *keys, const char *text)
{
    const char *const key = text + 1;
    const size_t length = envp_word_length(key);
    if (length == 0 || key[length] != '%')
        return no_match;
    match_t match = {length + 2, envp_key_value(keys, key, length)};
    if (!match.value && envp_key_names_word(key, length)) {
        /* A word that the command lacks takes the separators after it along. */
        match.length += strspn(text + match.length, "-/_");
        match.value = "";
    }
    return match;
}

/* Whether a % that could close an unknown key is better read as the start of the next. */
static bool starts_placeholder(envp_keys_t *keys, const char *text)
{
    return match_key(keys, text).value || text[1 + envp_word_length(text + 1)] == '{' ||
           (envp_short_key_value(keys, text[1]) && !envp_is_letter(text[2]));
}

/* The longest reading wins, so "%hostnme%" is an unknown key and not %h; "%p_%r" is two keys. */
static match_t match_percent(envp_keys_t *keys, const char *text)
{
    const match_t key = match_key(keys, text);
    if (key.value)
        return key;
    const char *const short_value = envp_short_key_value(keys, text[1]);
    const bool unknown = key.length > 0 && (!short_value || envp_is_letter(text[2])) &&
                         !starts_placeholder(keys, text + key.length - 1);
    if (unknown)
        return key;
    return short_value ? (match_t){2, short_value} : no_match;
}

/* Takes at least one byte from a text that is not empty. */
static match_t match_next(envp_keys_t *keys, const char *text)
{
    const char *const sigils = keys->expander ? "%$" : "%";
    match_t match = strchr(sigils, *text) ? match_family(keys, text) : no_match;
    if (match.length == 0 && *text == '%' && keys->expander)
        match = match_percent(keys, text);
    return match.length > 0 ? match : (match_t){1 + strcspn(text + 1, sigils), NULL};
}

env_status_t env_expand(const env_expander_t *expander, const char *text, char **expanded)
{
    *expanded = NULL;
    if (!text)
        return ENV_ERROR_SYNTAX;
    envp_keys_t keys = {.expander = expander};
    envp_buffer_t out = {0};
    bool too_long = false;
    while (*text && !out.failed) {
        const match_t match = match_next(&keys, text);
        const size_t length = match.value ? strlen(match.value) : match.length;
        too_long = length > ENV_EXPAND_LIMIT - out.length;
        out.failed |= too_long || keys.out_of_memory;
        envp_buffer_add(&out, match.value ? match.value : text, length);
        text += match.length;
    }
    envp_keys_release(&keys);

    *expanded = envp_buffer_finish(&out);
    if (!*expanded)
        return too_long ? ENV_ERROR_LIMIT : ENV_ERROR_MEMORY;
    return ENV_OK;
}
