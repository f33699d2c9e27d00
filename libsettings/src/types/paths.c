#include "types/paths.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/suggest.h"

#include <string.h>

static stg_slice_t between(const char *start, const char *end)
{
    return (stg_slice_t){.text = start, .length = (size_t)(end - start)};
}

const stg_group_t *stg_find_group(const stg_table_t *table, const char *name, size_t length)
{
    const stg_name_record_t *const found =
        table->group_count ? stg_find_in_scope(table, STG_SCOPE_GROUPS, name, length) : NULL;
    return found ? stg_group_of(stg_setting(table, stg_name_id(found))) : NULL;
}

const stg_name_record_t *stg_find_member(const stg_table_t *table, const stg_group_t *group,
                                         const char *name, size_t length)
{
    return stg_find_in_scope(table, (uint32_t)(group - table->groups) + 1, name, length);
}

const stg_name_record_t *stg_find_declared_member(const stg_table_t *table, const char *name,
                                                  size_t length)
{
    const char *const dot = memchr(name, '.', length);
    const stg_group_t *const group = dot ? stg_find_group(table, name, (size_t)(dot - name)) : NULL;
    return group ? stg_find_member(table, group, dot + 1, length - (size_t)(dot + 1 - name)) : NULL;
}

size_t stg_split_entry(const char *key, size_t length, stg_slice_t *entry)
{
    const char *const open = length && key[length - 1] == ']' ? memchr(key, '[', length) : NULL;
    *entry = open ? between(open + 1, key + length - 1) : (stg_slice_t){0};
    return open ? (size_t)(open - key) : length;
}

bool stg_names_map(const stg_table_t *table, const stg_name_record_t *name)
{
    return stg_name_id(name) >= 0 && table->settings[stg_name_id(name)].type == SETTINGS_TYPE_MAP;
}

/* Reads INSTANCE.MEMBER, which lies between `start` and `end`. */
static stg_path_t find_in_group(const stg_table_t *table, const stg_group_t *group,
                                const char *start, const char *end)
{
    const char *member = end;
    while (member > start && member[-1] != '.' && stg_is_word(stg_fold(member[-1])))
        member--;
    if (member == start || member[-1] != '.')
        return (stg_path_t){0};
    return (stg_path_t){.match.name = stg_find_member(table, group, member, (size_t)(end - member)),
                        .instance = between(start, member - 1)};
}

/* An instance's name and an entry's key may both hold dots and brackets. The key starts at the
 * first bracket that follows the name of a map. */
static stg_path_t find_member_path(const stg_table_t *table, const stg_group_t *group,
                                   const char *start, const char *end)
{
    if (end == start || end[-1] != ']')
        return find_in_group(table, group, start, end);
    for (const char *open = start; (open = memchr(open, '[', (size_t)(end - open))); open++) {
        stg_path_t path = find_in_group(table, group, start, open);
        path.entry = between(open + 1, end - 1);
        if (stg_names_map(table, path.match.name))
            return path;
    }
    return (stg_path_t){0};
}

stg_path_t stg_find_path(const stg_table_t *table, const char *key, size_t length)
{
    stg_path_t path = {0};
    const size_t name_length = stg_split_entry(key, length, &path.entry);
    path.match = stg_match_key(table, key, name_length);
    if (path.entry.text ? stg_names_map(table, path.match.name) : path.match.name != NULL)
        return path;
    const stg_name_record_t *const group_name =
        path.entry.text ? stg_find_in_scope(table, STG_SCOPE_GROUPS, key, name_length) : NULL;
    if (group_name)
        return (stg_path_t){.match.name = group_name, .instance = path.entry};
    const char *const dot = memchr(key, '.', length);
    const stg_group_t *const group = dot ? stg_find_group(table, key, (size_t)(dot - key)) : NULL;
    path = group ? find_member_path(table, group, dot + 1, key + length) : (stg_path_t){0};
    return path.match.name ? path : (stg_path_t){0};
}

/* The names of groups and members hold no __, and start with a letter. An instance's may hold any.
 */
bool stg_split_variable(const char *name, size_t length, stg_variable_parts_t *parts)
{
    const char *const end = name + length;
    const char *const first = memmem(name, length, "__", strlen("__"));
    const char *member = end;
    while (first && member > first + strlen("__X__") && (member[-1] != '_' || member[-2] != '_'))
        member--;
    if (!first || member < first + strlen("__X__") || member[-1] != '_' || member[-2] != '_')
        return false;
    *parts =
        (stg_variable_parts_t){.group = between(name, first),
                               .instance = between(first + strlen("__"), member - strlen("__")),
                               .member = between(member, end)};
    return true;
}

const stg_name_record_t *stg_find_variable_member(const stg_table_t *table,
                                                  const stg_variable_parts_t *parts)
{
    const stg_group_t *const group = stg_find_group(table, parts->group.text, parts->group.length);
    return group ? stg_find_member(table, group, parts->member.text, parts->member.length) : NULL;
}

const char *stg_member_name(stg_setting_t member)
{
    const char *const dot = strchr(stg_name(member), '.');
    return dot ? dot + 1 : stg_name(member);
}

settings_id_t stg_nearest_member(const stg_table_t *table, const stg_group_t *group,
                                 const char *name, size_t length)
{
    stg_slice_t entry;
    stg_suggestion_t suggestion = stg_suggestion_for(name, stg_split_entry(name, length, &entry));
    for (uint32_t i = 1; i <= group->member_count; i++) {
        const stg_setting_t member = stg_setting(table, (settings_id_t)(group->id + i));
        stg_suggestion_offer(&suggestion, stg_member_name(member));
        for (size_t j = 0; j < member.record->aliases.count; j++)
            stg_suggestion_offer(&suggestion, stg_word(table, member.record->aliases, j));
        for (size_t j = 0; j < member.record->other_names.count; j++)
            stg_suggestion_offer(&suggestion, stg_word(table, member.record->other_names, j));
    }
    const char *const best = suggestion.best;
    return best ? stg_name_id(stg_find_member(table, group, best, strlen(best))) : SETTINGS_NO_ID;
}

const stg_group_t *stg_nearest_group(const stg_table_t *table, const char *name, size_t length)
{
    stg_suggestion_t suggestion = stg_suggestion_for(name, length);
    for (size_t i = 0; i < table->group_count; i++)
        stg_suggestion_offer(&suggestion, stg_name(stg_group_setting(table, &table->groups[i])));
    return suggestion.best ? stg_find_group(table, suggestion.best, strlen(suggestion.best)) : NULL;
}

/* Returns the member with the longest name that ends `INSTANCE_MEMBER`, or SETTINGS_NO_ID. */
static settings_id_t find_at_end(const stg_table_t *table, const stg_group_t *group,
                                 stg_slice_t rest, stg_slice_t *instance)
{
    for (size_t i = 1; i + 1 < rest.length; i++) {
        const stg_name_record_t *const member =
            rest.text[i] == '_'
                ? stg_find_member(table, group, rest.text + i + 1, rest.length - i - 1)
                : NULL;
        if (member) {
            *instance = between(rest.text, rest.text + i);
            return stg_name_id(member);
        }
    }
    return SETTINGS_NO_ID;
}

/* Finds the member of GROUP_INSTANCE_MEMBER, a variable that lacks its double underscores. */
static settings_id_t find_with_single_underscores(const stg_table_t *table, const char *name,
                                                  size_t length, stg_slice_t *instance)
{
    for (size_t i = 1; i < length && length <= STG_MAX_NAME; i++) {
        const stg_group_t *const group = name[i] == '_' ? stg_find_group(table, name, i) : NULL;
        if (group)
            return find_at_end(table, group, between(name + i + 1, name + length), instance);
    }
    return SETTINGS_NO_ID;
}

settings_id_t stg_nearest_path(const stg_table_t *table, const char *key, size_t length,
                               stg_slice_t *instance)
{
    const size_t prefix = stg_prefix_length(table, key, length);
    stg_variable_parts_t parts;
    if (stg_split_variable(key + prefix, length - prefix, &parts)) {
        const stg_group_t *const named =
            stg_nearest_group(table, parts.group.text, parts.group.length);
        *instance = parts.instance;
        if (named)
            return stg_nearest_member(table, named, parts.member.text, parts.member.length);
    }
    const settings_id_t joined =
        prefix ? find_with_single_underscores(table, key + prefix, length - prefix, instance)
               : SETTINGS_NO_ID;
    if (joined >= 0)
        return joined;
    length = stg_split_entry(key, length, instance);
    const char *const first = memchr(key, '.', length);
    const char *const last = memrchr(key, '.', length);
    const stg_group_t *const group =
        first ? stg_nearest_group(table, key, (size_t)(first - key)) : NULL;
    *instance = last > first ? between(first + 1, last) : (stg_slice_t){0};
    return group ? stg_nearest_member(table, group, last + 1, length - (size_t)(last + 1 - key))
                 : SETTINGS_NO_ID;
}

void stg_put_in_variable(stg_buffer_t *out, stg_slice_t instance)
{
    for (size_t i = 0; i < instance.length; i++)
        if (!stg_utf8_is_continuation(instance.text[i]))
            stg_buffer_putc(
                out, (char)(stg_is_word(instance.text[i]) ? stg_upper(instance.text[i]) : '_'));
}

static void put_member_variable(stg_buffer_t *out, stg_setting_t member, const char *group,
                                stg_slice_t instance)
{
    stg_buffer_puts(out, stg_text(member.table, member.table->header.env_prefix));
    stg_put_upper(out, group);
    stg_buffer_puts(out, "__");
    stg_put_in_variable(out, instance);
    stg_buffer_puts(out, "__");
    stg_put_upper(out, stg_member_name(member));
}

/* Adds what follows the group's name. */
static void put_member(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance,
                       char underscore)
{
    if (!setting.record->group)
        return;
    stg_buffer_printf(out, stg_is_group(setting) ? "[%.*s]" : ".%.*s.", (int)instance.length,
                      instance.text);
    for (const char *at = stg_member_name(setting); *at && !stg_is_group(setting); at++)
        stg_buffer_putc(out, (char)(*at == '_' ? underscore : *at));
}

static const char *first_name(stg_setting_t setting)
{
    const stg_group_t *const group = stg_group_of(setting);
    return stg_name(group ? stg_group_setting(setting.table, group) : setting);
}

static stg_slice_t or_placeholder(stg_slice_t instance)
{
    return instance.text ? instance : (stg_slice_t){.text = "NAME", .length = strlen("NAME")};
}

void stg_put_path(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance,
                  stg_key_style_t style)
{
    if (style == STG_KEY_NAME) {
        stg_buffer_puts(out, first_name(setting));
        put_member(out, setting, or_placeholder(instance), '_');
    } else if (style == STG_KEY_OPTION) {
        stg_put_option(out, setting.table, first_name(setting));
        put_member(out, setting, or_placeholder(instance), '-');
    } else if (setting.record->group) {
        put_member_variable(out, setting, first_name(setting), or_placeholder(instance));
    } else {
        stg_buffer_puts(out, stg_variable(setting));
    }
}

void stg_put_negated_path(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance)
{
    stg_put_negation(out, setting.table, first_name(setting));
    put_member(out, setting, or_placeholder(instance), '-');
}
