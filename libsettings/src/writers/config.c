/* Config files that load back to the same values. Only what users set is live: the rules and
 * fallbacks work the rest out again, and would be pinned if their results were written. */
#include "writers/formats.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/quotes.h"
#include "support/typography.h"
#include "types/ambiguity.h"
#include "types/list.h"
#include "types/value.h"
#include "writers/describe.h"
#include "writers/json.h"
#include "writers/layout.h"

#include <string.h>

/* Returns the assignment to write, or NULL. config_file is left out, because the values of the
 * files that it names are written instead. */
static const settings_origin_t *live_origin(const stg_writer_t *writer, stg_setting_t setting)
{
    return stg_is_secret(setting) || stg_is_config_file(setting)
               ? NULL
               : stg_user_origin(writer->snapshot, stg_id(setting));
}

static void check_limit(stg_writer_t *writer, size_t length, size_t limit)
{
    if (length > limit)
        writer->status = SETTINGS_ERROR_INVALID;
}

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
    const char *const text = stg_readable_text(writer, setting, value);
    const size_t length = strlen(text);
    const stg_written_t written = {.start = text, .end = text + length};
    const bool is_ambiguous = stg_find_ambiguity(setting, text, written) != NULL;
    if (!is_ambiguous && (storage == STG_STORAGE_LIST || !needs_quotes(text, length)))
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

static void put_line(stg_writer_t *writer, stg_setting_t setting)
{
    const char *const key = stg_key_of(writer, setting);
    if (stg_is_secret(setting)) {
        stg_put(writer, "## %s is a secret, and is left out.\n", key);
        return;
    }
    const settings_origin_t *const live = live_origin(writer, setting);
    const settings_value_t value =
        live ? live->value : stg_value_up_to(writer->snapshot, stg_id(setting), STG_RANK_COMPUTED);
    const char *const text = text_of(writer, setting, &value);
    /* A list of one empty item may need a blank after it, which the end of a line would lose. */
    if (live && stg_trimmed_length(text, strlen(text)) < strlen(text)) {
        stg_put(writer, "$NOTHING =\n%s = \"\" $NOTHING\n", key);
        return;
    }
    const size_t start = writer->out.length;
    stg_put(writer, "%s%s =%s", live ? "" : "# ", key, *text ? " " : "");
    /* The format has no escape for most controls, so a file must hold them as they are. */
    if (live && !writer->style.on_terminal)
        stg_put_raw(writer, text);
    else
        stg_put_plain(writer, text);
    check_limit(writer, writer->out.length - start, STG_MAX_LINE);
    stg_put_raw(writer, "\n");
}

void stg_write_config_text(stg_writer_t *writer)
{
    writer->style.width = STG_USUAL_WIDTH;
    /* A record of a run names settings by their variables, so a schema with json_roots does too. */
    writer->style.plain_keys = !writer->table->header.json_roots.count;
    if (writer->style.alphabetical)
        stg_sort_chosen(writer);
    stg_put(writer, "## Settings for %s. A line with one # shows a default.\n",
            writer->command.name);
    bool spaced = true;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
            continue;
        if (spaced)
            stg_put_raw(writer, "\n");
        spaced = put_comments(writer, setting);
        put_line(writer, setting);
    }
    if (writer->foreign.text)
        stg_buffer_printf(&writer->out, "\n%s", writer->foreign.text);
    check_limit(writer, writer->out.length, STG_MAX_FILE);
}

static bool is_foreign_key(const stg_writer_t *writer, const char *key)
{
    return stg_map_get(&writer->foreign.outer_keys, key, strlen(key)) != NULL;
}

static void put_flat(stg_writer_t *writer)
{
    writer->style.plain_keys = true;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        const settings_origin_t *const live = live_origin(writer, setting);
        if (!live)
            continue;
        stg_json_next(writer, 1);
        /* An object of foreign keys may bear the setting's name, and JSON keys can't repeat. */
        const char *const key = stg_key_of(writer, setting);
        stg_put(writer, "\"%s\": ", is_foreign_key(writer, key) ? stg_variable(setting) : key);
        stg_json_saved_value(writer, setting, &live->value);
    }
}

static void put_annotated(stg_writer_t *writer, stg_setting_t setting)
{
    const bool *const wanted = writer->style.columns;
    const settings_origin_t *const live = live_origin(writer, setting);
    stg_json_next(writer, 3);
    stg_put(writer, "\"%s\": {\n        \"value\": %s", stg_variable(setting), live ? "" : "null");
    if (live)
        stg_json_saved_value(writer, setting, &live->value);
    if (wanted[STG_COLUMN_DESCRIPTION])
        stg_put(writer, ",\n        \"description\": \"%s\"", stg_help_of(setting));
    if (wanted[STG_COLUMN_CATEGORIES]) {
        stg_put_raw(writer, ",\n        \"categories\": ");
        stg_json_words(writer, setting.record->categories);
    }
    if (wanted[STG_COLUMN_TYPE] && setting.record->choices.count) {
        stg_put_raw(writer, ",\n        \"choices\": ");
        stg_json_words(writer, setting.record->choices);
    }
    stg_json_close(writer, 3, "}");
}

/* JSON has no comments; only the layout under a root has room for what describes a setting. */
void stg_write_config_json(stg_writer_t *writer)
{
    const bool *const wanted = writer->style.columns;
    const stg_table_t *const table = writer->table;
    writer->markup.text = stg_escape_json;
    stg_put_raw(writer, "{");
    if (table->header.json_roots.count &&
        !is_foreign_key(writer, stg_word(table, table->header.json_roots, 0)) &&
        (wanted[STG_COLUMN_TYPE] || wanted[STG_COLUMN_DESCRIPTION] ||
         wanted[STG_COLUMN_CATEGORIES])) {
        stg_put(writer, "\n  \"%s\": {\n    \"settings\": {",
                stg_word(table, table->header.json_roots, 0));
        for (size_t i = 0; i < writer->count; i++)
            if (!stg_has_flag(stg_chosen(writer, i), SETTINGS_FLAG_READONLY))
                put_annotated(writer, stg_chosen(writer, i));
        stg_json_close(writer, 2, "}\n  }");
    } else {
        put_flat(writer);
    }
    if (writer->foreign.text) {
        stg_json_next(writer, 1);
        stg_put_raw(writer, stg_skip_space(writer->foreign.text));
    }
    stg_json_close(writer, 0, "}\n");
    check_limit(writer, writer->out.length, STG_MAX_FILE);
}
