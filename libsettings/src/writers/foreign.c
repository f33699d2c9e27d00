#include "writers/foreign.h"

#include "common/text.h"
#include "sources/dialect.h"
#include "sources/json_reader.h"
#include "sources/keys.h"
#include "sources/sections.h"
#include "support/file.h"
#include "support/ini.h"
#include "writers/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct gatherer {
    stg_writer_t *writer;
    const char *text;   /* the old file */
    bool keeps_unknown; /* the file was loaded, so its unknown keys are tolerated ones */
    size_t key_count;   /* the number of foreign keys found */
    stg_buffer_t kept;
    stg_buffer_t section; /* the present section, or the keys of the enclosing objects, joined */
    stg_report_t report;  /* the old file's mistakes, which are never shown */
} gatherer_t;

static bool names_setting(const stg_table_t *table, const char *section, const char *key,
                          size_t length)
{
    return stg_look_up_key(table, section, key, length).match.name != NULL;
}

static bool is_ignored(const gatherer_t *gatherer, const char *key, size_t length)
{
    return stg_is_ignored_under(gatherer->writer->table, stg_buffer_text(&gatherer->section), key,
                                length);
}

/* ---- Text ---- */

typedef struct text_gatherer {
    gatherer_t *gatherer;
    stg_extent_t comments; /* the comment lines just above the present line */
    stg_extent_t heading;  /* the section's line and its comments, until they have been copied */
    stg_extent_t opener;   /* likewise for the line that has opened an instance */
    bool keeps_variables;
    bool uses_variables;
    bool is_in_section;
} text_gatherer_t;

/* Copies the comments that the lines start with, and returns where the text after them starts. Its
 * indentation is dropped, or it would go on with whatever line comes before it in the new file. */
static uint32_t copy_comments(gatherer_t *gatherer, stg_extent_t lines)
{
    const char *at = stg_skip_space(gatherer->text + lines.start);
    while (at < gatherer->text + lines.end && (*at == '#' || *at == ';')) {
        const size_t length = strcspn(at, "\r\n");
        stg_buffer_printf(&gatherer->kept, "%.*s\n", (int)length, at);
        at = stg_skip_space(at + length);
    }
    const uint32_t start = (uint32_t)(at - gatherer->text);
    return start < lines.end ? start : lines.end;
}

static void copy_lines(gatherer_t *gatherer, stg_extent_t lines)
{
    if (lines.start == lines.end)
        return;
    if (gatherer->writer->table->header.syntax & STG_SYNTAX_INDENTED_LINES)
        lines.start = copy_comments(gatherer, lines);
    stg_buffer_add(&gatherer->kept, gatherer->text + lines.start, lines.end - lines.start);
    if (gatherer->text[lines.end - 1] != '\n')
        stg_buffer_putc(&gatherer->kept, '\n');
}

/* Returns whether a line is a comment, and none of those that a save writes afresh. */
static bool is_users_comment(const gatherer_t *gatherer, stg_extent_t line)
{
    const char *const text =
        gatherer->text + line.start + strspn(gatherer->text + line.start, " \t");
    if (stg_starts_with(text, "# ")) {
        const size_t length = stg_identifier_length(text + 2);
        return !stg_starts_with(text + 2 + length, " =") ||
               !names_setting(gatherer->writer->table, "", text + 2, length);
    }
    return *text == ';' || (*text == '#' && !stg_starts_with(text, "## "));
}

/* Which instance a line is in depends on more than this file, so a member of any group counts. */
static bool is_of_group_or_map(const stg_table_t *table, const char *section,
                               const stg_ini_line_t *line)
{
    const size_t length = strcspn(line->key, "[");
    for (size_t i = 0; i < table->group_count; i++)
        if (stg_find_member(table, &table->groups[i], line->key, length))
            return true;
    return stg_names_map(table, stg_find_section(table, section).match.name) ||
           stg_names_map(table, stg_look_up_key(table, section, line->key, length).match.name) ||
           stg_find_member_variable(table, line->key, length).match.name ||
           stg_find_path(table, line->text, stg_path_length(line->text)).instance.text;
}

static bool opens_instance(const gatherer_t *gatherer, const stg_ini_line_t *line)
{
    const stg_table_t *const table = gatherer->writer->table;
    const char *const section = stg_buffer_text(&gatherer->section);
    return line->kind == STG_INI_KEY && table->group_count &&
           stg_find_in_scope(table, STG_SCOPE_OPENERS, line->key, strlen(line->key)) &&
           !stg_names_map(table, stg_find_section(table, section).match.name);
}

static bool is_foreign_line(text_gatherer_t *lines, const stg_ini_line_t *line)
{
    gatherer_t *const gatherer = lines->gatherer;
    if (line->kind != STG_INI_KEY)
        return line->kind == STG_INI_EXPORT ||
               (line->kind == STG_INI_VARIABLE && lines->keeps_variables);
    const size_t length = strlen(line->key);
    const bool is_foreign =
        !names_setting(gatherer->writer->table, stg_buffer_text(&gatherer->section), line->key,
                       length) &&
        !is_of_group_or_map(gatherer->writer->table, stg_buffer_text(&gatherer->section), line) &&
        !stg_inclusion_by(gatherer->writer->table, line->key, false) &&
        (gatherer->keeps_unknown || is_ignored(gatherer, line->key, length));
    gatherer->key_count += is_foreign;
    return is_foreign;
}

static bool gather_line(const stg_ini_line_t *line, void *data)
{
    text_gatherer_t *const lines = data;
    gatherer_t *const gatherer = lines->gatherer;
    stg_extent_t extent = line->extents.line;
    if (lines->comments.end == extent.start)
        extent.start = lines->comments.start;
    if (line->kind == STG_INI_BLANK) {
        if (is_users_comment(gatherer, line->extents.line))
            lines->comments = extent;
    } else if (line->kind == STG_INI_SECTION) {
        stg_buffer_cut(&gatherer->section, 0);
        if (!stg_is_main_section(gatherer->writer->table, line->key))
            stg_buffer_puts(&gatherer->section, line->key);
        lines->heading = extent;
        lines->opener = (stg_extent_t){0};
        lines->is_in_section = true;
    } else if (opens_instance(gatherer, line)) {
        lines->opener = extent;
        lines->is_in_section = true;
    } else if (is_foreign_line(lines, line)) {
        if (lines->heading.end && gatherer->kept.length)
            stg_buffer_putc(&gatherer->kept, '\n');
        copy_lines(gatherer, lines->heading);
        copy_lines(gatherer, lines->opener);
        copy_lines(gatherer, extent);
        const stg_extent_t opener = lines->opener;
        lines->uses_variables |=
            memchr(gatherer->text + opener.start, '$', opener.end - opener.start) != NULL;
        lines->heading = lines->opener = (stg_extent_t){0};
        if (!lines->is_in_section)
            gatherer->writer->foreign.sectionless = gatherer->kept.length;
        lines->uses_variables |= strchr(line->value, '$') != NULL;
    }
    return true;
}

/* Returns whether a line that it kept may use a $variable. */
static bool gather_text(gatherer_t *gatherer, bool keeps_variables)
{
    text_gatherer_t lines = {.gatherer = gatherer, .keeps_variables = keeps_variables};
    char *const copy = stg_arena_string(&gatherer->writer->arena, gatherer->text);
    stg_buffer_cut(&gatherer->kept, 0);
    stg_buffer_cut(&gatherer->section, 0);
    if (copy)
        stg_ini_read(copy, "", stg_syntax_of(gatherer->writer->table), &gatherer->report,
                     gather_line, &lines);
    return lines.uses_variables;
}

/* ---- JSON ---- */

static void copy_extent(gatherer_t *gatherer, stg_extent_t extent)
{
    stg_buffer_add(&gatherer->kept, gatherer->text + extent.start, extent.end - extent.start);
}

static void start_member(gatherer_t *gatherer, const stg_json_value_t *member, size_t depth)
{
    stg_buffer_t *const kept = &gatherer->kept;
    stg_buffer_puts(kept, !kept->length || kept->data[kept->length - 1] == '{' ? "\n" : ",\n");
    stg_buffer_repeat(kept, ' ', 2 * depth);
    copy_extent(gatherer, member->node->key);
    stg_buffer_puts(kept, ": ");
}

static void note_outer_key(gatherer_t *gatherer, const stg_json_value_t *member)
{
    stg_writer_t *const writer = gatherer->writer;
    const char *const key = stg_arena_text(&writer->arena, member->key, member->key_length);
    stg_map_put(&writer->foreign.outer_keys, &writer->arena, key, member->key_length, key);
}

/* Returns whether to keep a key that names no setting. */
static bool keeps_key(const gatherer_t *gatherer, const stg_json_value_t *member)
{
    const stg_table_t *const table = gatherer->writer->table;
    /* Any other unknown key may be one that the program's function has turned into a setting. */
    const bool is_untranslated =
        !table->header.translate_json || stg_has_any_prefix(table, member->key, member->key_length);
    return (gatherer->keeps_unknown && is_untranslated) ||
           is_ignored(gatherer, member->key, member->key_length);
}

static bool is_foreign_member(const gatherer_t *gatherer, const stg_json_value_t *member)
{
    const stg_table_t *const table = gatherer->writer->table;
    const char *const section = stg_buffer_text(&gatherer->section);
    return !stg_look_up_json_key(table, section, member->key, member->key_length).name &&
           !stg_look_up_path(table, section, member->key, member->key_length).match.name &&
           keeps_key(gatherer, member);
}

/* The record of a run is replaced as a whole, so its ignored entries become flat keys. */
static void gather_recorded(gatherer_t *gatherer, stg_document_t *document,
                            const stg_json_value_t *settings)
{
    const stg_writer_t *const writer = gatherer->writer;
    for (stg_json_value_t entry = {0}; stg_document_next(document, settings, &entry);) {
        const stg_json_value_t value =
            entry.kind == STG_JSON_OBJECT ? stg_document_member(document, &entry, "value") : entry;
        if (!entry.key || value.kind == STG_JSON_NONE ||
            names_setting(writer->table, "", entry.key, entry.key_length) ||
            !is_ignored(gatherer, entry.key, entry.key_length) ||
            stg_map_get(&writer->foreign.outer_keys, entry.key, entry.key_length))
            continue;
        start_member(gatherer, &entry, 1);
        copy_extent(gatherer, value.node->value);
        note_outer_key(gatherer, &entry);
        gatherer->key_count++;
    }
}

static const stg_group_t *group_named_by(const gatherer_t *gatherer, const stg_json_value_t *object)
{
    const stg_table_t *const table = gatherer->writer->table;
    const char *const section = stg_buffer_text(&gatherer->section);
    const bool is_outermost =
        !*section || stg_is_same_name(section, stg_text(table, table->header.name));
    return is_outermost ? stg_find_group(table, object->key, object->key_length) : NULL;
}

static bool is_map(const gatherer_t *gatherer, const stg_json_value_t *object)
{
    const stg_table_t *const table = gatherer->writer->table;
    const char *const section = stg_buffer_text(&gatherer->section);
    return stg_names_map(
               table, stg_look_up_json_key(table, section, object->key, object->key_length).name) ||
           stg_look_up_path(table, section, object->key, object->key_length).match.name;
}

/* A JSON key can't repeat, so what an instance holds for others is kept apart, to be written inside
 * that instance. */
static void gather_instance(gatherer_t *gatherer, stg_document_t *document,
                            const stg_group_t *group, const stg_json_value_t *instance)
{
    stg_writer_t *const writer = gatherer->writer;
    const char *const path = stg_format(writer, "%s.%.*s", stg_group_name(writer, group),
                                        (int)instance->key_length, instance->key);
    const char *const earlier = stg_map_get(&writer->foreign.in_instances, path, strlen(path));
    const stg_buffer_t outside = gatherer->kept;
    gatherer->kept = (stg_buffer_t){0};
    stg_buffer_puts(&gatherer->kept, earlier ? earlier : "");
    for (stg_json_value_t member = {0}; stg_document_next(document, instance, &member);) {
        if (!member.key || !keeps_key(gatherer, &member) ||
            stg_look_up_member(writer->table, group, member.key, member.key_length).match.name)
            continue;
        start_member(gatherer, &member, 3);
        copy_extent(gatherer, member.node->value);
    }
    if (gatherer->kept.length)
        stg_map_put(&writer->foreign.in_instances, &writer->arena, path, strlen(path),
                    stg_arena_string(&writer->arena, gatherer->kept.data));
    writer->arena.failed |= gatherer->kept.failed;
    stg_buffer_free(&gatherer->kept);
    gatherer->kept = outside;
}

static void gather_member(gatherer_t *gatherer, stg_document_t *document,
                          const stg_json_value_t *member, size_t depth)
{
    stg_buffer_t *const kept = &gatherer->kept;
    if (member->kind != STG_JSON_OBJECT) {
        const bool names_schema =
            depth == 1 && stg_is_spelt(member->key, member->key_length, "$schema");
        if (names_schema || is_foreign_member(gatherer, member)) {
            start_member(gatherer, member, depth);
            copy_extent(gatherer, member->node->value);
            gatherer->key_count += !names_schema;
        }
        return;
    }
    const stg_group_t *const group = group_named_by(gatherer, member);
    for (stg_json_value_t inner = {0}; group && stg_document_next(document, member, &inner);)
        if (inner.key && inner.kind == STG_JSON_OBJECT)
            gather_instance(gatherer, document, group, &inner);
    if (group || is_map(gatherer, member))
        return;
    const size_t start = kept->length;
    const size_t outer = gatherer->section.length;
    const size_t key_count = gatherer->key_count;
    start_member(gatherer, member, depth);
    stg_buffer_putc(kept, '{');
    stg_buffer_add(&gatherer->section, "_", outer > 0);
    stg_buffer_add(&gatherer->section, member->key, member->key_length);
    for (stg_json_value_t inner = {0}; stg_document_next(document, member, &inner);)
        if (inner.key)
            gather_member(gatherer, document, &inner, depth + 1);
    stg_buffer_cut(&gatherer->section, outer);
    stg_buffer_printf(kept, "\n%*s}", (int)(2 * depth), "");
    if (gatherer->key_count == key_count)
        stg_buffer_cut(kept, start);
}

static void gather_json(gatherer_t *gatherer)
{
    stg_document_t document;
    const stg_json_value_t root =
        stg_document_open(&document, gatherer->text, "", &gatherer->report);
    for (stg_json_value_t member = {0};
         root.kind == STG_JSON_OBJECT && stg_document_next(&document, &root, &member);) {
        const stg_json_value_t settings =
            stg_json_recorded_settings(gatherer->writer->table, &document, &member);
        const size_t length = gatherer->kept.length;
        if (settings.kind != STG_JSON_NONE) {
            gather_recorded(gatherer, &document, &settings);
            continue;
        }
        gather_member(gatherer, &document, &member, 1);
        if (gatherer->kept.length > length)
            note_outer_key(gatherer, &member);
    }
    stg_document_close(&document, &gatherer->report);
}

/* ---- Either format ---- */

/* Returns the file's text, or NULL if it can't be read as a config file. */
static const char *read_old_file(const char *path, stg_buffer_t *contents, stg_report_t *report)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    const int error =
        fstat(descriptor, &status) ? errno : stg_read_all(descriptor, &status, contents);
    close(descriptor);
    report->out_of_memory |= error == ENOMEM;
    const char *const text = error ? NULL : stg_accept_text(report, path, contents);
    return text ? stg_skip_byte_order_marks(text) : NULL;
}

void stg_gather_foreign(stg_writer_t *writer, const char *path, settings_format_t format)
{
    const bool writes_json = format == SETTINGS_FORMAT_CONFIG_JSON;
    writer->foreign = (stg_foreign_t){0};
    if ((!writes_json && format != SETTINGS_FORMAT_CONFIG_TEXT) || !stg_would_replace(path))
        return;
    gatherer_t gatherer = {.writer = writer,
                           .keeps_unknown = stg_was_loaded(path, writer->snapshot)};
    stg_buffer_t contents = {0};
    gatherer.text = read_old_file(path, &contents, &gatherer.report);
    const bool is_json = gatherer.text && stg_is_json(gatherer.text);
    if (is_json)
        gather_json(&gatherer);
    else if (gatherer.text && gather_text(&gatherer, false))
        gather_text(&gatherer, true);

    if (gatherer.kept.failed || gatherer.section.failed || gatherer.report.out_of_memory)
        writer->status = SETTINGS_ERROR_MEMORY;
    else if (is_json != writes_json && (gatherer.key_count || writer->foreign.in_instances.count))
        writer->status = SETTINGS_ERROR_FOREIGN_KEYS;
    else if (is_json == writes_json && gatherer.kept.length)
        writer->foreign.text = stg_arena_string(&writer->arena, gatherer.kept.data);
    if (!writer->foreign.text)
        writer->foreign.sectionless = 0;
    stg_report_free(&gatherer.report);
    stg_buffer_free(&gatherer.kept);
    stg_buffer_free(&gatherer.section);
    stg_buffer_free(&contents);
}
