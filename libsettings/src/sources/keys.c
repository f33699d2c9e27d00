#include "sources/keys.h"

#include "common/text.h"
#include "support/limits.h"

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

/* The setting that an unknown key may be a slip for, with or without its section. */
static settings_id_t nearest_setting(const stg_table_t *table, const stg_assignment_t *assignment,
                                     const joined_t *joined)
{
    const bool exists = stg_match_key(table, assignment->key, assignment->key_length).name != NULL;
    const settings_id_t near = joined->length && !exists
                                   ? stg_nearest_setting(table, joined->text, joined->length)
                                   : SETTINGS_NO_ID;
    return near >= 0 ? near : stg_nearest_setting(table, assignment->key, assignment->key_length);
}

/* Whether the schema's `unknown_keys` lets a file's key pass with a warning. Each search for a near
 * name counts towards the limit, which so bounds the time that a foreign file can take. */
static bool may_pass(stg_load_t *load, const stg_assignment_t *assignment, const joined_t *joined)
{
    const stg_table_t *const table = load->table;
    const stg_unknown_keys_t policy = table->header.unknown_keys;
    if (policy == STG_UNKNOWN_KEYS_ERROR || !load->unknown_allowed)
        return false;
    if (policy == STG_UNKNOWN_KEYS_WARN_IF_PREFIXED &&
        !stg_has_any_prefix(table, assignment->key, assignment->key_length) &&
        !stg_has_any_prefix(table, joined->text, joined->length))
        return false;
    load->unknown_allowed--;
    return nearest_setting(table, assignment, joined) < 0;
}

static void suggest(stg_buffer_t *text, const stg_table_t *table,
                    const stg_assignment_t *assignment, const char *section, const joined_t *joined)
{
    const char *const key = assignment->key;
    const size_t length = assignment->key_length;
    if (length && (*key == '/' || *key == '{' || *key == '"')) {
        stg_buffer_puts(text, "; a comment starts with #, and a JSON file with {");
        return;
    }
    if (stg_is_spelt(key, length, "include") || stg_is_spelt(key, length, "export")) {
        stg_buffer_puts(text, stg_lower(*key) == 'i'
                                  ? "; to include a file, write config_file = FILE"
                                  : "; write KEY = value, without export");
        return;
    }
    const bool exists = stg_match_key(table, key, length).name != NULL;
    const settings_id_t near = nearest_setting(table, assignment, joined);
    if (near < 0)
        return;
    if (exists && *section) {
        stg_buffer_puts(text, "; move it out of that section, which is none of its categories");
        return;
    }
    stg_buffer_puts(text, "; did you mean \"");
    stg_put_name_like(text, stg_setting(table, near), assignment->source->layer, key, length);
    stg_buffer_puts(text, "\"?");
}

bool stg_report_unknown(stg_load_t *load, const stg_assignment_t *assignment, const char *section,
                        stg_severity_t severity)
{
    const stg_table_t *const table = load->table;
    const stg_source_t *const source = assignment->source;
    joined_t joined = {.length = 0};
    if (*section)
        join(&joined, section, assignment->key, assignment->key_length);
    if (source->layer != SETTINGS_LAYER_API &&
        (stg_is_ignored(table, assignment->key, assignment->key_length) ||
         (joined.length && stg_is_ignored(table, joined.text, joined.length))))
        return false;

    const bool passes = severity == STG_ERROR_IF_STRICT && may_pass(load, assignment, &joined);
    stg_buffer_t *const text =
        stg_report_open(&load->report, (stg_problem_t){.severity = passes ? STG_WARNING : severity,
                                                       .code = SETTINGS_CODE_UNKNOWN_KEY,
                                                       .place = {.layer = source->layer,
                                                                 .name = source->name,
                                                                 .line = assignment->line}});
    if (text) {
        stg_buffer_printf(text, "unknown %s \"%s\"",
                          source->layer == SETTINGS_LAYER_ENV ? "variable" : "setting",
                          stg_excerpt(assignment->key, assignment->key_length).text);
        if (*section)
            stg_buffer_printf(text, " under \"%s\"", stg_excerpt_of(section).text);
        stg_buffer_puts(text, passes ? ", which has no effect" : "");
        suggest(text, table, assignment, section, &joined);
    }
    return true;
}
