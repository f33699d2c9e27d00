#include "sources/unknown.h"

#include "common/text.h"
#include "support/suggest.h"
#include "support/typography.h"

#include <string.h>

/* Copies the key with one _ for each run of spaces and typographic dashes. */
static void respell(stg_joined_t *respelt, const char *key, size_t length)
{
    respelt->length = 0;
    bool in_gap = false;
    for (const char *const end = key + length; key < end && length <= sizeof respelt->text;) {
        const size_t gap = stg_is_space(*key)                         ? 1
                           : stg_starts_with(key, STG_NO_BREAK_SPACE) ? strlen(STG_NO_BREAK_SPACE)
                                                                      : stg_dash_length(key);
        if (!gap || !in_gap)
            respelt->text[respelt->length++] = (char)(gap ? '_' : *key);
        in_gap = gap > 0;
        key += gap ? gap : 1;
    }
}

stg_near_key_t stg_find_near_key(const stg_table_t *table, const stg_node_t *instance,
                                 const char *section, const char *key, size_t length)
{
    stg_joined_t plain;
    stg_near_key_t near = {.id = SETTINGS_NO_ID, .fits_section = true};
    if (table->group_count)
        near.id = stg_nearest_path(table, key, length, &near.instance);
    if (near.id >= 0)
        return near;
    respell(&plain, key, stg_split_entry(key, length, &(stg_slice_t){0}));
    if (instance) {
        const stg_group_t *const group = stg_group_of(stg_setting(table, instance->head));
        const settings_id_t member = stg_nearest_member(table, group, plain.text, plain.length);
        return (stg_near_key_t){.id = member, .fits_section = member >= 0};
    }
    if (*section && !stg_match_key(table, key, length).name) {
        stg_joined_t joined;
        stg_join(&joined, section, plain.text, plain.length);
        const settings_id_t id = stg_nearest_setting(table, joined.text, joined.length);
        if (id >= 0)
            return (stg_near_key_t){.id = id, .fits_section = true};
    }
    const settings_id_t id = stg_nearest_setting(table, plain.text, plain.length);
    return (stg_near_key_t){
        .id = id, .fits_section = id >= 0 && (!*section || stg_belongs_under(table, id, section))};
}

/* Returns whether the schema's `unknown_keys` lets a file's key pass with a warning. Each search
 * for a near name counts towards the limit, which so bounds the time that a foreign file can take.
 */
static bool may_pass(stg_load_t *load, const stg_assignment_t *assignment, const char *section)
{
    const stg_table_t *const table = load->table;
    const stg_unknown_keys_t policy = table->header.unknown_keys;
    if (policy == STG_UNKNOWN_KEYS_ERROR || !load->unknown_allowed)
        return false;
    stg_joined_t joined = {.length = 0};
    if (*section)
        stg_join(&joined, section, assignment->key, assignment->key_length);
    if (policy == STG_UNKNOWN_KEYS_WARN_IF_PREFIXED &&
        !stg_has_any_prefix(table, assignment->key, assignment->key_length) &&
        !stg_has_any_prefix(table, joined.text, joined.length))
        return false;
    load->unknown_allowed--;
    return stg_find_near_key(table, assignment->node, section, assignment->key,
                             assignment->key_length)
               .id < 0;
}

static bool starts_with_word(const char *key, size_t length, const char *word)
{
    const size_t end = strlen(word);
    return length >= end && stg_is_spelt(key, end, word) &&
           (length == end || stg_is_space(key[end]));
}

/* Returns advice for a key that is the syntax of another format, or NULL. */
static const char *advice_for(const char *key, size_t length)
{
    if (length && (*key == '/' || *key == '{' || *key == '"'))
        return "a comment starts with #, and a JSON file with {";
    if (starts_with_word(key, length, "include"))
        return "to include a file, write config_file = FILE";
    return starts_with_word(key, length, "export") ? "export may stand only before KEY=value"
                                                   : NULL;
}

/* Says where a key belongs that is right in another place. Returns whether there is such a place.
 */
static bool say_where(stg_buffer_t *text, const stg_table_t *table,
                      const stg_assignment_t *assignment, const char *section)
{
    const char *const key = assignment->key;
    const size_t length = assignment->key_length;
    const stg_path_t path = stg_find_path(table, key, length);
    if (*section && stg_name_id(path.match.name) >= 0 && !path.instance.text) {
        stg_buffer_puts(text,
                        assignment->node
                            ? "; it is no member, so move it out of the instance"
                            : "; move it out of that section, which is none of its categories");
        return true;
    }
    for (size_t i = 0; i < table->group_count && !assignment->node; i++) {
        const stg_group_t *const group = &table->groups[i];
        const stg_name_record_t *const member = stg_find_member(table, group, key, length);
        if (!member && stg_find_group(table, key, length) != group)
            continue;
        stg_buffer_printf(text, "; it %s, as in ",
                          member ? "belongs in an instance of a group"
                                 : "is a group, whose instances have names");
        stg_put_path(
            text, stg_setting(table, member ? stg_name_id(member) : (settings_id_t)group->id + 1),
            (stg_slice_t){0}, STG_KEY_NAME);
        return true;
    }
    return false;
}

static void suggest_opener(stg_buffer_t *text, const stg_table_t *table, const char *key,
                           size_t length)
{
    stg_suggestion_t suggestion = stg_suggestion_for(key, length);
    for (size_t i = 0; i < table->group_count; i++)
        if (table->groups[i].opened_by)
            stg_suggestion_offer(&suggestion, stg_text(table, table->groups[i].opened_by));
    if (suggestion.best && !stg_is_spelt(key, length, suggestion.best))
        stg_buffer_printf(text, "; did you mean \"%s\"?", suggestion.best);
}

settings_id_t stg_find_near_map(const stg_table_t *table, const char *section)
{
    const settings_id_t id = *section && table->record_count > table->setting_count
                                 ? stg_nearest_setting(table, section, strlen(section))
                                 : SETTINGS_NO_ID;
    return id >= 0 && table->settings[id].type == SETTINGS_TYPE_MAP ? id : SETTINGS_NO_ID;
}

/* The keys under the mistyped name of a map are the user's own, so none is near a setting. Returns
 * whether a map was suggested. */
static bool suggest_map(stg_buffer_t *text, const stg_table_t *table, const char *section)
{
    const settings_id_t id = stg_find_near_map(table, section);
    if (id >= 0)
        stg_buffer_printf(text, "; did you mean the map \"%s\"?", stg_name(stg_setting(table, id)));
    return id >= 0;
}

/* Other programs write an entry as MAP.KEY. Returns whether the key is of that form. */
static bool suggest_brackets(stg_buffer_t *text, const stg_table_t *table,
                             const stg_assignment_t *assignment)
{
    const char *const key = assignment->key;
    const char *const dot = memrchr(key, '.', assignment->key_length);
    if (!dot)
        return false;
    const size_t length = (size_t)(dot - key);
    const stg_node_t *const instance = assignment->node;
    const stg_path_t path =
        instance ? stg_look_up_member(table, stg_group_of(stg_setting(table, instance->head)), key,
                                      length)
                 : stg_find_path(table, key, length);
    if (!stg_names_map(table, path.match.name))
        return false;
    stg_buffer_printf(text, "; an entry is written %s[KEY]", stg_excerpt(key, length).text);
    return true;
}

static void suggest(stg_buffer_t *text, const stg_table_t *table,
                    const stg_assignment_t *assignment, const char *section)
{
    const char *const key = assignment->key;
    const size_t length = assignment->key_length;
    const stg_near_key_t near = stg_find_near_key(table, assignment->node, section, key, length);
    const char *const advice = advice_for(key, length);
    if (advice && !(near.id >= 0 && memchr(key, ' ', length))) {
        stg_buffer_printf(text, "; %s", advice);
    } else if (say_where(text, table, assignment, section) ||
               suggest_brackets(text, table, assignment)) {
        return;
    } else if (near.id >= 0) {
        stg_assignment_t like = *assignment;
        if (near.instance.text)
            stg_set_target(&like, (stg_path_t){.instance = near.instance});
        stg_buffer_puts(text, "; did you mean \"");
        stg_put_name_like(text, stg_setting(table, near.id), &like);
        stg_buffer_puts(text, "\"?");
    } else if (!suggest_map(text, table, assignment->node ? assignment->node->name : section)) {
        suggest_opener(text, table, key, length);
    }
}

void stg_put_unknown_key(stg_buffer_t *out, stg_load_t *load, const char *key, size_t length,
                         bool has_value)
{
    const size_t quotable = stg_quotable_length(load, key, length, has_value);
    stg_buffer_printf(out, "\"%s%s", stg_excerpt(key, quotable).text,
                      quotable < length ? "...\" (the rest may be a secret)" : "\"");
}

void stg_report_unknown(stg_load_t *load, const stg_assignment_t *assignment, const char *section,
                        stg_severity_t severity)
{
    const stg_source_t *const source = assignment->source;
    if (load->awaits_plugins && source->lifetime == STG_UNTIL_RELOAD)
        return;
    if (source->is_shared &&
        stg_is_ignored_under(load->table, section, assignment->key, assignment->key_length))
        return;
    const bool passes = severity == STG_ERROR_IF_STRICT && may_pass(load, assignment, section);
    const stg_problem_t problem = {
        .severity = passes ? STG_WARNING : severity,
        .code = SETTINGS_CODE_UNKNOWN_KEY,
        .place = {.layer = source->layer, .name = source->name, .line = assignment->line},
    };
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_buffer_printf(text, "unknown %s ",
                      source->key_style == STG_KEY_VARIABLE ? "variable" : "setting");
    stg_put_unknown_key(text, load, assignment->key, assignment->key_length,
                        !assignment->text || *assignment->text);
    if (assignment->node) {
        stg_buffer_puts(text, " in ");
        stg_put_instance(text, load->table, assignment->node);
    } else if (*section) {
        stg_buffer_printf(text, " under \"%s\"", stg_excerpt_of(section).text);
    }
    stg_buffer_puts(text, passes ? ", which has no effect" : "");
    suggest(text, load->table, assignment, section);
}
