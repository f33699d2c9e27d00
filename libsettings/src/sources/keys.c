#include "sources/keys.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/typography.h"

#include <string.h>

/* Room for a prefix and a name. */
typedef struct joined {
    char text[2 * STG_MAX_NAME + 2];
    size_t length; /* 0 if it would be too long to be anyone's name */
} joined_t;

static void join(joined_t *joined, const char *section, const char *key, size_t length)
{
    const size_t lead = strnlen(section, sizeof joined->text);
    joined->length = lead + 1 + length <= sizeof joined->text ? lead + 1 + length : 0;
    if (!joined->length)
        return;
    memcpy(joined->text, section, lead);
    joined->text[lead] = '_';
    memcpy(joined->text + lead + 1, key, length);
}

static bool belongs_under(const stg_table_t *table, settings_id_t id, const char *section)
{
    if (id < 0 || stg_is_same_name(section, stg_text(table, table->header.name)))
        return true;
    const stg_setting_t setting = stg_setting(table, id);
    for (size_t i = 0; i < setting.record->categories.count; i++)
        if (stg_is_same_name(section, stg_word(table, setting.record->categories, i)))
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
    if (!belongs_under(table, plain_id, section))
        plain.match = (stg_match_t){0};

    joined_t joined;
    join(&joined, section, key, length);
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
    joined_t joined = {.length = 0};
    if (*section)
        join(&joined, section, key, length);
    return joined.length && stg_is_ignored(table, joined.text, joined.length);
}

/* Copies the key with one _ for each run of spaces and typographic dashes. */
static void respell(joined_t *respelt, const char *key, size_t length)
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

stg_near_key_t stg_find_near_key(const stg_table_t *table, const char *section, const char *key,
                                 size_t length)
{
    joined_t plain;
    respell(&plain, key, length);
    if (*section && !stg_match_key(table, key, length).name) {
        joined_t joined;
        join(&joined, section, plain.text, plain.length);
        const settings_id_t id = stg_nearest_setting(table, joined.text, joined.length);
        if (id >= 0)
            return (stg_near_key_t){.id = id, .fits_section = true};
    }
    const settings_id_t id = stg_nearest_setting(table, plain.text, plain.length);
    return (stg_near_key_t){
        .id = id, .fits_section = id >= 0 && (!*section || belongs_under(table, id, section))};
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
    joined_t joined = {.length = 0};
    if (*section)
        join(&joined, section, assignment->key, assignment->key_length);
    if (policy == STG_UNKNOWN_KEYS_WARN_IF_PREFIXED &&
        !stg_has_any_prefix(table, assignment->key, assignment->key_length) &&
        !stg_has_any_prefix(table, joined.text, joined.length))
        return false;
    load->unknown_allowed--;
    return stg_find_near_key(table, section, assignment->key, assignment->key_length).id < 0;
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
    return starts_with_word(key, length, "export") ? "write KEY = value, without export" : NULL;
}

static void suggest(stg_buffer_t *text, const stg_table_t *table,
                    const stg_assignment_t *assignment, const char *section)
{
    const char *const key = assignment->key;
    const size_t length = assignment->key_length;
    const stg_near_key_t near = stg_find_near_key(table, section, key, length);
    const char *const advice = advice_for(key, length);
    if (advice && !(near.id >= 0 && memchr(key, ' ', length))) {
        stg_buffer_printf(text, "; %s", advice);
    } else if (near.id >= 0 && *section && stg_match_key(table, key, length).name) {
        stg_buffer_puts(text, "; move it out of that section, which is none of its categories");
    } else if (near.id >= 0) {
        stg_buffer_puts(text, "; did you mean \"");
        stg_put_name_like(text, stg_setting(table, near.id), assignment->source->key_style, key,
                          length);
        stg_buffer_puts(text, "\"?");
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
    if (*section)
        stg_buffer_printf(text, " under \"%s\"", stg_excerpt_of(section).text);
    stg_buffer_puts(text, passes ? ", which has no effect" : "");
    suggest(text, load->table, assignment, section);
}
