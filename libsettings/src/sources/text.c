/* Reads the sections and keys of a text config file. */
#include "sources/dialect.h"
#include "sources/text_reader.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/list.h"

#include <string.h>

static void report_ambiguous(const stg_text_reader_t *reader, const stg_assignment_t *assignment,
                             const char *why)
{
    stg_report_key(reader->load, assignment, STG_ERROR, SETTINGS_CODE_AMBIGUOUS, "%s", why);
}

/* Returns the length of the words before the = in `log file = x`, or 0 for any other line. */
static size_t spaced_key_length(const stg_ini_line_t *line)
{
    if (line->has_separator)
        return 0;
    const char *end = line->text;
    while (stg_is_word(stg_fold(*end)) || stg_is_space(*end))
        end++;
    const size_t length = stg_trimmed_length(line->text, (size_t)(end - line->text));
    const bool has_separator = *end == '=' || (*end == ':' && stg_is_space(end[1]));
    return has_separator && length > strlen(line->key) && length <= STG_MAX_NAME ? length : 0;
}

/* The search for a near key is slow, so it is left out once messages are only counted. */
static settings_id_t find_near(const stg_text_reader_t *reader, size_t length)
{
    const stg_report_t *const report = &reader->load->report;
    for (stg_severity_t severity = STG_WARNING; severity < STG_SEVERITIES; severity++)
        if (stg_report_is_full(report, severity))
            return SETTINGS_NO_ID;
    return stg_find_near_key(reader->load->table, reader->scope.instance, reader->section,
                             reader->line->text, length)
        .id;
}

/* Returns the length by which a message names an unknown key. In `name value=x`, and after a
 * mistyped secret, the second word is more likely a value. */
static size_t unknown_key_length(const stg_text_reader_t *reader, size_t first_word)
{
    const size_t length = spaced_key_length(reader->line);
    if (!length ||
        stg_is_ignored_under(reader->load->table, reader->section, reader->line->key, first_word))
        return first_word;
    if (find_near(reader, length) >= 0)
        return length;
    const settings_id_t near = find_near(reader, first_word);
    const bool is_secret = stg_is_secret_id(reader->load->table, near);
    return !is_secret && stg_is_space(reader->line->text[length]) ? length : first_word;
}

/* `log level = 3` is more likely a key with a space than log set to "level = 3". */
static bool has_second_word(const stg_ini_line_t *line)
{
    const char *const word = stg_skip_space(line->value);
    const size_t length = stg_identifier_length(word);
    return !line->has_separator && length && stg_is_space(word[length]) &&
           *stg_skip_space(word + length) == '=';
}

static void report_second_word(const stg_text_reader_t *reader, const stg_assignment_t *assignment)
{
    const stg_table_t *const table = reader->load->table;
    const size_t length = spaced_key_length(reader->line);
    const settings_id_t near = find_near(reader, length);
    stg_buffer_t *const text =
        stg_open_key_problem(reader->load, assignment, STG_ERROR, SETTINGS_CODE_AMBIGUOUS);
    if (!text)
        return;
    stg_buffer_puts(text, "a second word comes before the =");
    if (length && !reader->in_secret) {
        stg_buffer_puts(text, " in ");
        stg_put_unknown_key(text, reader->load, reader->line->text, length, true);
    }
    if (near >= 0 && near != stg_name_id(assignment->match.name))
        stg_buffer_printf(text, "; did you mean \"%s\"?",
                          stg_member_name(stg_setting(table, near)));
    else
        stg_buffer_puts(text, "; a key has no spaces, and a value follows the =");
}

/* `log file=x` sets log, though it may have been meant for log_file. */
static void warn_of_longer_key(const stg_text_reader_t *reader, const stg_assignment_t *assignment)
{
    const stg_table_t *const table = reader->load->table;
    const size_t length = spaced_key_length(reader->line);
    char name[STG_MAX_NAME];
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(stg_is_space(reader->line->text[i]) ? '_' : reader->line->text[i]);
    const settings_id_t id =
        length ? stg_name_id(stg_look_up_key(table, reader->section, name, length).match.name)
               : SETTINGS_NO_ID;
    if (id >= 0)
        stg_report_key(reader->load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS,
                       "its value starts after the first word; did you mean \"%s\"?",
                       stg_name(stg_setting(table, id)));
}

/* Returns the value as it stands in the line, with its quotes and variables. */
static stg_written_t written_value(const stg_text_reader_t *reader, const char *comment)
{
    const char *const start = stg_skip_space(reader->line->value);
    const size_t length = comment ? (size_t)(comment - start) : strlen(start);
    return (stg_written_t){
        .start = start, .end = start + stg_trimmed_length(start, length), .syntax = reader->syntax};
}

/* Every listing shows the value, so a forgotten quote, a stray indentation or a final backslash
 * must not take a secret's line into it. */
static bool has_swallowed_secret(const stg_text_reader_t *reader)
{
    const stg_ini_line_t *const line = reader->line;
    const char *const later_lines = line->part_count ? line->parts[0] : strchr(line->value, '\n');
    if (!later_lines || reader->in_secret || !stg_gives_secret(reader->load, later_lines))
        return false;
    stg_report_error(&reader->load->report, SETTINGS_CODE_SYNTAX, line->place,
                     "a secret seems to stand in the later lines of this value; %s",
                     line->part_count
                         ? "remove the indentation or the backslash that joins them to it"
                         : "close its quote, or write \\n for its line ends");
    return true;
}

/* Where a line end divides items, each of a value's lines is one. */
static void divide_lines(const stg_ini_line_t *line, stg_setting_t setting)
{
    for (size_t i = 0; i < line->part_count; i++)
        if (line->parts[i][-1] == ' ' && line->parts[i] > line->value && stg_is_split(setting) &&
            strchr(stg_separators(setting), '\n'))
            line->parts[i][-1] = '\n';
}

static void read_setting(stg_text_reader_t *reader, stg_assignment_t *assignment)
{
    const stg_ini_line_t *const line = reader->line;
    const stg_setting_t setting = stg_value_setting(reader->load->table, assignment);
    const stg_storage_t storage = stg_storage(setting);
    reader->in_secret = stg_is_secret(setting);
    if (has_swallowed_secret(reader))
        return;
    divide_lines(line, setting);
    if (!assignment->entry.text && has_second_word(line)) {
        report_second_word(reader, assignment);
        return;
    }
    if (!line->has_separator && !assignment->entry.text)
        warn_of_longer_key(reader, assignment);
    stg_ini_value_t value = stg_ini_value_for(setting);
    assignment->text = stg_read_value(reader, &value);
    if (!assignment->text)
        return;
    assignment->written = written_value(reader, value.comment);
    if (reader->file->mentions)
        stg_mention_value(reader, assignment, value.comment);
    if (line->has_separator || assignment->written.end > assignment->written.start) {
        stg_warn_of_line_syntax(reader, assignment, value.comment);
    } else if (storage == STG_STORAGE_BOOL) {
        assignment->text = "true";
    } else {
        report_ambiguous(
            reader, assignment,
            "it needs a value; write KEY = value, in quotes if that starts with # or ;");
        return;
    }
    stg_file_assign(reader->file, assignment);
}

/* For any type but a list or a map, a += stays a part of the value. */
static void read_addition_or_setting(stg_text_reader_t *reader, stg_assignment_t *assignment)
{
    const stg_setting_t setting = stg_value_setting(reader->load->table, assignment);
    const stg_ini_line_t *const line = reader->line;
    stg_ini_line_t split;
    assignment->adds = stg_is_split(setting) && stg_ini_split_addition(line, &split);
    reader->line = assignment->adds ? &split : line;
    /* A member's variable that fits two instances has been reported. */
    if (assignment->instance.text ||
        !reader->load->table->settings[assignment->match.name->target].group)
        read_setting(reader, assignment);
    reader->line = line;
}

static void report_two_meanings(const stg_text_reader_t *reader, const stg_assignment_t *assignment,
                                settings_id_t other_meaning)
{
    const stg_table_t *const table = reader->load->table;
    stg_buffer_t *const text =
        stg_open_key_problem(reader->load, assignment, STG_ERROR, SETTINGS_CODE_AMBIGUOUS);
    if (text)
        stg_buffer_printf(
            text, "under [%s] it could be %s or %s; write the full name under [%s]",
            reader->section, stg_name(stg_setting(table, stg_name_id(assignment->match.name))),
            stg_name(stg_setting(table, other_meaning)), stg_text(table, table->header.name));
}

static void report_unknown(stg_text_reader_t *reader, const stg_assignment_t *assignment)
{
    const stg_table_t *const table = reader->load->table;
    const char *const key = reader->line->key;
    const char *const section = assignment->node && !reader->scope.takes_plain_keys
                                    ? stg_name(stg_setting(table, assignment->node->head))
                                    : reader->section;
    if (stg_is_ignored_under(table, section, key, strlen(key)))
        return;
    stg_report_unknown(reader->load, assignment, section, STG_ERROR_IF_STRICT);
    stg_export_unknown(reader);
}

static void read_key(stg_text_reader_t *reader)
{
    stg_load_t *const load = reader->load;
    const stg_ini_line_t *const line = reader->line;
    const size_t length = line->extents.key.end - line->extents.key.start;
    stg_assignment_t assignment = {.source = &reader->file->source,
                                   .key = line->text,
                                   .key_length = length,
                                   .line = line->place.line};
    stg_ini_line_t split;
    settings_id_t other_meaning = SETTINGS_NO_ID;
    if (!stg_look_up_in_scope(reader, &assignment, &split)) {
        const stg_lookup_t found =
            stg_look_up_key(load->table, reader->section, line->text, length);
        assignment.match = found.match;
        other_meaning = found.other_meaning;
    }
    if (!assignment.match.name)
        assignment.key_length = unknown_key_length(reader, length);
    assignment.text = line->has_separator || assignment.key_length > length ? line->value : "";
    load->report.secrecy = stg_track_secrets(reader, &assignment);
    if (reader->file->mentions)
        stg_mention_key(reader, &assignment);
    if (!assignment.match.name)
        report_unknown(reader, &assignment);
    else if (other_meaning >= 0)
        report_two_meanings(reader, &assignment, other_meaning);
    else if (stg_name_id(assignment.match.name) < 0)
        stg_accept_key(load, &assignment);
    else
        read_addition_or_setting(reader, &assignment);
    reader->line = line;
}

/* Reads the file that the line names if its key is one of the `include_keys`, and returns whether
 * it is. Unlike that of config_file, the value is one name, which may hold a colon. */
static bool read_include(stg_text_reader_t *reader)
{
    const stg_ini_line_t *const line = reader->line;
    stg_load_t *const load = reader->load;
    const stg_inclusion_t inclusion =
        stg_inclusion_by(load->table, line->key, reader->scope.map.match.name != NULL);
    if (inclusion == STG_INCLUDES_NOTHING)
        return false;
    stg_mention_t *const mention = stg_last_mention(load, reader->file->mentions);
    if (mention)
        mention->kind = STG_MENTION_INCLUDE;
    const stg_assignment_t key = {
        .match.name = stg_find_name(load->table, STG_CONFIG_FILE, strlen(STG_CONFIG_FILE)),
        .key = line->key,
        .text = ""};
    load->report.secrecy = stg_track_secrets(reader, &key);
    reader->in_secret = false;
    const char *const text =
        has_swallowed_secret(reader) ? NULL : stg_read_value(reader, &(stg_ini_value_t){0});
    const char *const name = text ? stg_arena_string(&load->arena, text) : NULL;
    if (name && !*name && !line->has_separator)
        stg_report_error(&load->report, SETTINGS_CODE_SYNTAX, line->place,
                         "%s needs the name of a file", line->key);
    else if (name)
        stg_include(reader->file, line->place.line,
                    (stg_wanted_t){.name = name,
                                   .continued = reader,
                                   .is_optional = inclusion == STG_INCLUDES_IF_PRESENT});
    return true;
}

static bool read_line(const stg_ini_line_t *line, void *data)
{
    stg_text_reader_t *const reader = data;
    stg_report_t *const report = &reader->load->report;
    reader->line = line;
    stg_warn_if_continued(reader);
    const bool is_key = line->kind == STG_INI_KEY;
    if (reader->file->mentions)
        stg_mention_line(reader);
    const bool opens = is_key && stg_open_by_key(reader);
    const bool is_done = opens || (is_key && read_include(reader));
    if (is_key && !is_done && !reader->scope.is_refused)
        read_key(reader);
    else if (!is_done)
        report->secrecy = stg_track_secrets(reader, NULL);
    if (line->kind == STG_INI_SECTION)
        stg_enter_section(reader);
    else if (line->kind == STG_INI_VARIABLE || line->kind == STG_INI_EXPORT)
        stg_define_variable(reader);
    reader->has_entered_scope |= opens || line->kind == STG_INI_SECTION;
    if (reader->file->mentions && (opens || line->kind == STG_INI_SECTION))
        stg_mention_entered_scope(reader);
    report->secrecy = STG_PUBLIC;
    return !stg_load_must_stop(reader->load) && !reader->arena.failed;
}

void stg_read_text(stg_file_t *file, char *text)
{
    stg_text_reader_t reader = {.file = file, .load = file->files->load, .section = ""};
    const stg_table_t *const table = reader.load->table;
    for (size_t i = 0; i < table->group_count; i++)
        reader.has_openers |= table->groups[i].opened_by != 0;
    reader.syntax = stg_syntax_of(table);
    if (file->wanted.continued)
        stg_continue_scope(&reader, file->wanted.continued);
    stg_add_mention(reader.load, file->mentions,
                    (stg_mention_t){.kind = STG_MENTION_SCOPE, .section = ""});
    stg_ini_read(text, file->source.name, reader.syntax, &reader.load->report, read_line, &reader);
    if (file->wanted.continued && reader.syntax & STG_SYNTAX_PASTED_INCLUDES)
        stg_hand_back_scope(file->wanted.continued, &reader);
    reader.load->report.out_of_memory |= reader.arena.failed;
    stg_arena_free(&reader.arena);
}
