#include "sources/keys.h"

#include "common/text.h"
#include "support/quotes.h"

#include <string.h>

void stg_join(stg_joined_t *joined, const char *section, const char *key, size_t length)
{
    const size_t lead = strnlen(section, sizeof joined->text);
    joined->length = lead + 1 + length <= sizeof joined->text ? lead + 1 + length : 0;
    if (!joined->length)
        return;
    memcpy(joined->text, section, lead);
    joined->text[lead] = '_';
    memcpy(joined->text + lead + 1, key, length);
}

bool stg_belongs_under(const stg_table_t *table, settings_id_t id, const char *section)
{
    if (id < 0 || stg_is_same_name(section, stg_text(table, table->header.name)))
        return true;
    const stg_setting_t setting = stg_setting(table, id);
    for (size_t i = 0; i < setting.record->categories.count; i++)
        if (stg_is_same_name(section, stg_word(table, setting.record->categories, i)))
            return true;
    /* A setting leaves an inactive category once it takes effect, and old files must still load. */
    for (size_t i = 0; i < table->header.inactive.count; i++)
        if (stg_is_same_name(section, stg_word(table, table->header.inactive, i)))
            return true;
    return strcmp(stg_name(setting), STG_CONFIG_FILE) == 0;
}

stg_lookup_t stg_look_up_key(const stg_table_t *table, const char *section, const char *key,
                             size_t length)
{
    stg_lookup_t plain = {.match = stg_match_key(table, key, length),
                          .other_meaning = SETTINGS_NO_ID};
    if (!*section)
        return plain;
    const settings_id_t plain_id = stg_name_id(plain.match.name);
    if (!stg_belongs_under(table, plain_id, section))
        plain.match = (stg_match_t){0};

    stg_joined_t joined;
    stg_join(&joined, section, key, length);
    const stg_match_t match = stg_match_key(table, joined.text, joined.length);
    const settings_id_t id = stg_name_id(match.name);
    if (!match.name || (plain.match.name && (id == plain_id || id < 0)))
        return plain;
    return (stg_lookup_t){.match = match,
                          .other_meaning = plain.match.name ? plain_id : SETTINGS_NO_ID};
}

stg_match_t stg_look_up_json_key(const stg_table_t *table, const char *section, const char *key,
                                 size_t length)
{
    const stg_match_t match = stg_look_up_key(table, section, key, length).match;
    const char *const name = stg_text(table, table->header.name);
    const size_t lead = strlen(name);
    if (match.name || strnlen(section, lead + 1) <= lead || section[lead] != '_' ||
        !stg_folds_alike(section, name, lead))
        return match;
    return stg_look_up_key(table, section + lead + 1, key, length).match;
}

bool stg_is_ignored_under(const stg_table_t *table, const char *section, const char *key,
                          size_t length)
{
    if (stg_is_ignored(table, key, length))
        return true;
    stg_joined_t joined = {.length = 0};
    if (*section)
        stg_join(&joined, section, key, length);
    return joined.length && stg_is_ignored(table, joined.text, joined.length);
}

stg_path_t stg_look_up_path(const stg_table_t *table, const char *section, const char *key,
                            size_t length)
{
    if (table->record_count == table->setting_count)
        return (stg_path_t){0};
    stg_path_t path = {0};
    const size_t name_length = stg_split_entry(key, length, &path.entry);
    if (path.entry.text)
        path.match = stg_look_up_key(table, section, key, name_length).match;
    if (stg_names_map(table, path.match.name))
        return path;
    path = stg_find_path(table, key, length);
    return path.instance.text ? path : (stg_path_t){0};
}

stg_path_t stg_look_up_member(const stg_table_t *table, const stg_group_t *group, const char *key,
                              size_t length)
{
    stg_path_t path = {0};
    path.match.name = stg_find_member(table, group, key, stg_split_entry(key, length, &path.entry));
    if (path.entry.text ? stg_names_map(table, path.match.name) : path.match.name != NULL)
        return path;
    const stg_match_t plain =
        stg_look_up_key(table, stg_name(stg_group_setting(table, group)), key, length).match;
    const settings_id_t id = stg_name_id(plain.name);
    if (plain.name && (id < 0 || id == stg_find_setting(table, STG_CONFIG_FILE)))
        return (stg_path_t){.match = plain};
    path = stg_find_path(table, key, length);
    return path.instance.text ? path : (stg_path_t){0};
}

/* Returns where the quoted instance of GROUP."INSTANCE".MEMBER ends, or else the key's start. */
static const char *skip_quoted_instance(const char *key)
{
    const char *const dot = key + strcspn(key, ".[=: \t");
    const char *const close =
        *dot == '.' && stg_is_quote(dot[1]) ? stg_closing_quote(dot + 1) : NULL;
    return close && close[1] == '.' ? close : key;
}

size_t stg_path_length(const char *text)
{
    const char *at = skip_quoted_instance(text);
    at += strcspn(at, "[=: \t");
    while (*at == '[') {
        const char *const inside = stg_skip_space(at + 1);
        const char *const quote = stg_is_quote(*inside) ? stg_closing_quote(inside) : inside;
        const char *const close = quote ? strchr(quote, ']') : NULL;
        if (!close)
            break;
        at = close + strcspn(close, "[=: \t");
    }
    return (size_t)(at - text) - (at > text && stg_starts_with(at - 1, "+="));
}
