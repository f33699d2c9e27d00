/*
 * Finds and replaces the placeholders in a text. A scan that starts at a % or $ stops at the next
 * one, unless that closes the placeholder, so the work is linear in the length of any text.
 */
#include "common/buffer.h"
#include "keys.h"
#include "syntax.h"

/* `value` replaces the first `length` bytes of a text. If it is NULL, those bytes stay. */
typedef struct match {
    size_t length; /* The length is 0 if nothing matched. */
    const char *value;
} match_t;

static const match_t no_match = {0};

/* Matches %family{NAME}%, $family{NAME} and %q{NAME}. */
static match_t match_family(envp_expansion_t *expansion, const char *text)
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
    if (expansion->expander && strncmp(text, "%q{", strlen("%q{")) == 0) {
        family = "env";
        family_length = strlen(family);
    } else if (*text == '%' && *end++ != '%') {
        return no_match;
    }

    const char *const value =
        envp_family_value(expansion, family, family_length, name, name_length);
    return (match_t){.length = (size_t)(end - text), .value = value};
}

/* Matches %key%, whether the key is known or not. */
static match_t match_key(envp_expansion_t *expansion, const char *text)
{
    const char *const key = text + 1;
    const size_t length = envp_word_length(key);
    if (length == 0 || key[length] != '%')
        return no_match;
    match_t match = {.length = length + 2, .value = envp_key_value(expansion, key, length)};
    if (!match.value && envp_is_argument_key(key, length)) {
        /* An argument that the command lacks is dropped, with the separators after it. */
        match.length += strspn(text + match.length, "-/_");
        match.value = "";
    }
    return match;
}

/* Returns whether a % that could close an unknown key opens another placeholder instead. */
static bool starts_placeholder(envp_expansion_t *expansion, const char *text)
{
    return match_key(expansion, text).value || text[1 + envp_word_length(text + 1)] == '{' ||
           (envp_short_key_value(expansion, text[1]) && !stg_is_letter(text[2]));
}

/* The longest match wins, so "%hostnme%" is an unknown key and not %h; "%p_%r" is two keys. */
static match_t match_percent(envp_expansion_t *expansion, const char *text)
{
    const match_t key = match_key(expansion, text);
    if (key.value)
        return key;
    const char *const short_value = envp_short_key_value(expansion, text[1]);
    const bool unknown = key.length > 0 && (!short_value || stg_is_letter(text[2])) &&
                         !starts_placeholder(expansion, text + key.length - 1);
    if (unknown)
        return key;
    return short_value ? (match_t){.length = 2, .value = short_value} : no_match;
}

/* Matches a placeholder or a run of plain text, and always at least one byte. */
static match_t match_next(envp_expansion_t *expansion, const char *text)
{
    const char *const openers = expansion->expander ? "%$" : "%";
    match_t match = strchr(openers, *text) ? match_family(expansion, text) : no_match;
    if (match.length == 0 && *text == '%' && expansion->expander)
        match = match_percent(expansion, text);
    return match.length > 0 ? match : (match_t){.length = 1 + strcspn(text + 1, openers)};
}

env_status_t env_expand(const env_expander_t *expander, const char *text, char **expanded)
{
    *expanded = NULL;
    if (!text)
        return ENV_ERROR_SYNTAX;
    envp_expansion_t expansion = {.expander = expander};
    stg_buffer_t out = {0};
    bool too_long = false;
    while (*text && !out.failed) {
        const match_t match = match_next(&expansion, text);
        const size_t length = match.value ? strlen(match.value) : match.length;
        too_long = length > ENV_EXPAND_LIMIT - out.length;
        out.failed |= too_long || expansion.out_of_memory;
        stg_buffer_add(&out, match.value ? match.value : text, length);
        text += match.length;
    }
    envp_expansion_free(&expansion);

    *expanded = stg_buffer_detach(&out);
    if (!*expanded)
        return too_long ? ENV_ERROR_LIMIT : ENV_ERROR_MEMORY;
    return ENV_OK;
}
