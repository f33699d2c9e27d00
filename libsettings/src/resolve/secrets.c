#include "resolve/secrets.h"

#include "common/text.h"
#include "resolve/load.h"

#include <string.h>

static void add_name(stg_load_t *load, const char *name)
{
    stg_secret_names_t *const secrets = &load->secret_names;
    char *const folded = stg_arena_string(&load->arena, name);
    for (char *at = folded; at && *at; at++)
        *at = stg_fold(*at);
    for (const char *ending = folded; ending;) {
        const size_t length = strlen(ending);
        if (length && length <= STG_MAX_NAME) {
            stg_map_put(&secrets->names, &load->arena, ending, length, ending);
            secrets->has_length[length] = true;
        }
        ending = strchr(ending, '_');
        ending = ending ? ending + 1 : NULL;
    }
}

static void add_secret(stg_load_t *load, stg_setting_t setting)
{
    add_name(load, stg_name(setting));
    add_name(load, stg_variable(setting));
    for (size_t i = 0; i < setting.record->aliases.count; i++)
        add_name(load, stg_word(setting.table, setting.record->aliases, i));
    for (size_t i = 0; i < setting.record->other_names.count; i++)
        add_name(load, stg_word(setting.table, setting.record->other_names, i));
    load->secret_names.has_letter[(unsigned char)stg_lower((char)setting.record->short_option)] =
        true;
}

bool stg_has_secrets(stg_load_t *load)
{
    stg_secret_names_t *const secrets = &load->secret_names;
    for (settings_id_t id = 0; !secrets->is_filled && stg_is_declared(load->table, id); id++)
        if (stg_is_secret(stg_setting(load->table, id)))
            add_secret(load, stg_setting(load->table, id));
    secrets->is_filled = true;
    return secrets->names.count > 0;
}

static bool is_secret_name(const stg_secret_names_t *secrets, const char *text, size_t length)
{
    if (length > STG_MAX_NAME || !secrets->has_length[length])
        return false;
    char folded[STG_MAX_NAME];
    for (size_t i = 0; i < length; i++)
        folded[i] = stg_fold(text[i]);
    return stg_map_get(&secrets->names, folded, length) != NULL;
}

bool stg_is_secret_key(stg_load_t *load, const char *key, size_t length)
{
    return stg_has_secrets(load) && is_secret_name(&load->secret_names, key, length);
}

static bool is_name_character(char c)
{
    return stg_is_word(stg_fold(c));
}

/* Returns whether the word ends in a secret's name and has a value or a map's entry after it.
 * Before an =, the name may be stuck to the value of a line that lost its end. Before a space, it
 * must be a word of its own, or "spin off" would give the secret "pin". */
static bool is_followed_by_value(const stg_secret_names_t *secrets, const char *start,
                                 const char *end)
{
    const char *const after = end + (*end == '"' || *end == '\'');
    const char next = *stg_skip_space(after);
    const bool has_separator = next == '=' || next == ':' || *end == '[';
    if (!has_separator && (!next || (!stg_is_space(*after) && (unsigned char)*after <= '~')))
        return false;
    for (const char *at = end - 1; at >= start && end - at <= STG_MAX_NAME; at--)
        if ((has_separator || at == start || !stg_is_letter(at[-1])) &&
            is_secret_name(secrets, at, (size_t)(end - at)))
            return true;
    return false;
}

/* Matches joined short options in which text follows a secret's letter. */
static bool has_secret_letter(const stg_secret_names_t *secrets, const char *word)
{
    if (*word != '-')
        return false;
    for (const char *at = word + 1; stg_is_word(*at) && at[1]; at++)
        if (secrets->has_letter[(unsigned char)stg_lower(*at)])
            return true;
    return false;
}

bool stg_gives_secret(stg_load_t *load, const char *text)
{
    if (!stg_has_secrets(load))
        return false;
    while (*text) {
        const char *end = text;
        while (is_name_character(*end))
            end++;
        if (end > text && (is_followed_by_value(&load->secret_names, text, end) ||
                           has_secret_letter(&load->secret_names, text)))
            return true;
        text = end > text ? end : text + 1;
    }
    return false;
}

/* People write the rest of a longer name, such as password_file, in letters of one case. */
static bool looks_like_name(const char *rest, size_t length, bool has_value)
{
    bool has_lower = false;
    bool has_upper = false;
    for (size_t i = 0; i < length; i++) {
        if (!stg_is_letter(rest[i]) && stg_fold(rest[i]) != '_')
            return false;
        has_lower |= rest[i] != stg_upper(rest[i]);
        has_upper |= rest[i] != stg_lower(rest[i]);
    }
    return !(has_lower && has_upper) && (has_value || !length || stg_fold(*rest) == '_');
}

size_t stg_quotable_length(stg_load_t *load, const char *key, size_t length, bool has_value)
{
    if (!stg_has_secrets(load))
        return length;
    /* A message quotes less of a key than this, so the search can stop here. */
    const size_t searched = length < STG_MAX_NAME ? length : STG_MAX_NAME;
    for (size_t end = 1; end <= searched; end++)
        for (size_t start = 0; start < end; start++)
            if ((!start || !stg_is_letter(key[start - 1])) &&
                is_secret_name(&load->secret_names, key + start, end - start) &&
                !looks_like_name(key + end, searched - end, has_value))
                return end;
    return length;
}
