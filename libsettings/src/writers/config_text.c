/* Writes a config file as text. */
#include "writers/formats.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/quotes.h"
#include "support/typography.h"
#include "types/ambiguity.h"
#include "types/list.h"
#include "types/value.h"
#include "writers/config.h"
#include "writers/describe.h"
#include "writers/layout.h"

#include <string.h>

static bool needs_quotes(const char *text, size_t length)
{
    return strpbrk(text, "\"'$#;\n\r\t") || stg_is_space(*text) || stg_is_lookalike(text) ||
           strstr(text, STG_NO_BREAK_SPACE) || stg_trimmed_length(text, length) < length;
}

static const char *text_of(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value)
{
    const stg_storage_t storage = stg_storage(setting);
    if (stg_is_config_file(setting) || (storage == STG_STORAGE_RANGES && value->as_ranges.blank))
        return "";
    return stg_spell_value(writer, setting, value, stg_readable_text(writer, setting, value));
}

static const char *plain_value(stg_writer_t *writer, const char *text, bool would_go_on)
{
    const size_t length = strlen(text);
    if (!would_go_on && !strpbrk(text, "\r\n") && !stg_is_space(*text) &&
        stg_trimmed_length(text, length) == length)
        return text;
    writer->status = SETTINGS_ERROR_INVALID;
    writer->why_invalid =
        "a value needs quotes, which this program's text files don't have; use JSON";
    return "";
}

const char *stg_spell_value(stg_writer_t *writer, stg_setting_t setting,
                            const settings_value_t *value, const char *text)
{
    const stg_storage_t storage = stg_storage(setting);
    const size_t length = strlen(text);
    const stg_written_t written = {.start = text, .end = text + length};
    const bool would_go_on = writer->table->header.syntax & STG_SYNTAX_BACKSLASH_LINES && length &&
                             text[length - 1] == '\\';
    if (writer->table->header.syntax & STG_SYNTAX_PLAIN_VALUES && !stg_is_split(setting))
        return plain_value(writer, text, would_go_on);
    const bool is_ambiguous = would_go_on || stg_find_ambiguity(setting, text, written);
    if (!is_ambiguous && (stg_is_split(setting) || !needs_quotes(text, length)))
        return text;
    if (storage == STG_STORAGE_LIST)
        stg_print_quoted_list(&writer->scratch, setting,
                              stg_expanded_value(writer, setting, *value).as_list);
    else
        stg_put_quoted(&writer->scratch, text);
    return stg_take_scratch(writer);
}

/* Adds the comments that the style asks for, and returns whether there were any. */
static bool put_comments(stg_writer_t *writer, stg_setting_t setting)
{
    const bool *const wanted = writer->style.columns;
    const size_t before = writer->out.length;
    if (wanted[STG_COLUMN_DESCRIPTION])
        stg_put_paragraph(writer, stg_help_of(setting), "## ", 0);
    if (wanted[STG_COLUMN_TYPE]) {
        const size_t start = writer->out.length;
        stg_put_raw(writer, "## Takes ");
        stg_put_accepted(writer, setting);
        stg_put_raw(writer, ".");
        stg_wrap(writer, start, "## ", 0);
    }
    if (wanted[STG_COLUMN_CATEGORIES] && setting.record->categories.count)
        stg_put_paragraph(
            writer,
            stg_format(writer, "Categories: %s", stg_joined(writer, setting.record->categories)),
            "## ", 0);
    return writer->out.length > before;
}

/* The format has no escape for most controls, so a file must hold them as they are. */
static void put_live(stg_writer_t *writer, const char *text)
{
    (writer->style.on_terminal ? stg_put_plain : stg_put_raw)(writer, text);
}

static void put_live_line(stg_writer_t *writer, const char *key, const char *text)
{
    /* A list of one empty item may need a blank after it, which the end of a line would lose. */
    if (stg_trimmed_length(text, strlen(text)) < strlen(text)) {
        if (writer->table->header.syntax & STG_SYNTAX_NO_VARIABLES) {
            writer->status = SETTINGS_ERROR_INVALID;
            writer->why_invalid = "a list of one empty item can't be written as text; use JSON";
        }
        stg_put_raw(writer, "$NOTHING =\n");
        text = "\"\" $NOTHING";
    }
    const size_t start = writer->out.length;
    put_live(writer, key);
    stg_put_raw(writer, *text ? " = " : " =");
    put_live(writer, text);
    stg_check_length(writer, writer->out.length - start, STG_MAX_LINE);
    stg_put_raw(writer, "\n");
}

const char *stg_spell_name(stg_writer_t *writer, const char *name)
{
    const char *at = name;
    while (stg_is_word(stg_fold(*at)) || (*at && strchr("/*@", *at)))
        at++;
    if (!*at)
        return name;
    stg_put_quoted(&writer->scratch, name);
    return stg_take_scratch(writer);
}

/* Returns whether a user has set the setting, so that it has live lines. */
static bool put_live_lines(stg_writer_t *writer, stg_setting_t setting, const char *key)
{
    settings_value_t value;
    if (!stg_live_value(writer, setting, &value))
        return false;
    if (stg_storage(setting) != STG_STORAGE_MAP) {
        put_live_line(writer, key, text_of(writer, setting, &value));
        return true;
    }
    for (size_t i = 0; i < value.as_map.count; i++) {
        const settings_entry_t *const entry = &value.as_map.entries[i];
        const char *const name = stg_spell_name(writer, entry->key);
        const char *const whole_key = stg_format(writer, "%s[%s]", key, name);
        put_live_line(writer, whole_key, text_of(writer, stg_items_of(setting), &entry->value));
    }
    return true;
}

/* Adds a plain setting, or a member's declaration. Returns whether it had comments. */
static bool put_setting(stg_writer_t *writer, stg_setting_t setting)
{
    const char *const key =
        setting.record->group ? stg_member_name(setting) : stg_key_of(writer, setting);
    const bool has_comments = put_comments(writer, setting);
    if (stg_is_secret(setting)) {
        stg_put(writer, "## %s is a secret, and is left out.\n", key);
    } else if (!put_live_lines(writer, setting, key)) {
        const settings_value_t value =
            stg_value_up_to(writer->snapshot, stg_id(setting), STG_RANK_COMPUTED);
        const bool is_required = stg_has_flag(setting, SETTINGS_FLAG_REQUIRED);
        const char *const text = is_required ? "" : text_of(writer, setting, &value);
        if (is_required)
            stg_put(writer, "## %s is required.\n", key);
        stg_put(writer, "# %s =%s%s\n", key, *text ? " " : "", text);
    }
    return has_comments;
}

/* Starts an instance's section, or a commented one that shows how to write an instance. */
static void put_heading(stg_writer_t *writer, stg_setting_t member)
{
    const stg_setting_t group = stg_group_setting(writer->table, stg_group_of(member));
    stg_put_raw(writer, "\n");
    if (member.node) {
        const char *const name = stg_spell_name(writer, member.node->name);
        put_live(writer, stg_format(writer, "[%s %s]", stg_name(group), name));
        stg_put_raw(writer, "\n");
        return;
    }
    if (writer->style.columns[STG_COLUMN_DESCRIPTION])
        stg_put_paragraph(writer, stg_help_of(group), "## ", 0);
    stg_put(writer, "# [%s NAME]\n", stg_name(group));
}

static void put_members(stg_writer_t *writer, size_t first)
{
    stg_setting_t last = {0};
    for (size_t i = first; i < writer->count; i++) {
        const stg_setting_t member = stg_chosen(writer, i);
        if (!last.record || last.record->group != member.record->group || last.node != member.node)
            put_heading(writer, member);
        last = member;
        if (member.node)
            put_live_lines(writer, member, stg_member_name(member));
        else if (stg_is_settable_in(member, SETTINGS_LAYER_FILE))
            put_setting(writer, member);
    }
}

void stg_write_config_text(stg_writer_t *writer)
{
    writer->style.width = STG_USUAL_WIDTH;
    /* A record of a run names settings by their variables, so a schema with json_roots does too. */
    writer->style.plain_keys = !writer->table->header.json_roots.count;
    stg_choose_instances(writer, true);
    if (writer->style.alphabetical)
        stg_sort_chosen(writer);
    stg_put(writer, "## Settings for %s. A line with one # shows a default.\n",
            writer->command.name);
    const stg_span_t main_sections = writer->table->header.main_sections;
    if (main_sections.count)
        stg_put(writer, "[%s]\n", stg_word(writer->table, main_sections, 0));
    size_t i = 0;
    for (bool spaced = true; i < writer->count && !stg_chosen(writer, i).record->group; i++) {
        if (!stg_is_settable_in(stg_chosen(writer, i), SETTINGS_LAYER_FILE))
            continue;
        stg_put_raw(writer, spaced ? "\n" : "");
        spaced = put_setting(writer, stg_chosen(writer, i));
    }
    /* Foreign keys that have no section must not come to stand in an instance's, and a foreign
     * key's section must not change the order of the instances. */
    const stg_foreign_t *const foreign = &writer->foreign;
    if (foreign->sectionless)
        stg_buffer_printf(&writer->out, "\n%.*s", (int)foreign->sectionless, foreign->text);
    put_members(writer, i);
    if (foreign->text)
        stg_buffer_printf(&writer->out, "%s%s", foreign->sectionless ? "" : "\n",
                          foreign->text + foreign->sectionless);
    stg_check_length(writer, writer->out.length, STG_MAX_FILE);
}
