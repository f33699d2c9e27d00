/* Text config files: sections, keys and $variables. */
#include "sources/config_file.h"
#include "sources/keys.h"

#include "common/text.h"
#include "support/ini.h"
#include "support/ini_value.h"
#include "support/limits.h"
#include "support/quotes.h"
#include "types/list.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    stg_file_t *file;
    stg_load_t *load;
    const char *section;
    stg_place_t place;
    bool in_secret; /* what looks like a variable may be part of it */
    stg_map_t variables;
    stg_arena_t arena; /* theirs */
} reader_t;

static const char *environment_text(const reader_t *reader, const char *name, size_t length)
{
    char copy[STG_MAX_NAME + 1];
    if (length > STG_MAX_NAME)
        return NULL;
    *(char *)mempcpy(copy, name, length) = '\0';
    const char *const text = secure_getenv(copy);
    return text ? text : stg_map_get(&reader->load->export_texts, name, length);
}

static void warn_of_undefined(const reader_t *reader, const char *reference, size_t length,
                              bool in_environment)
{
    stg_report(
        &reader->load->report,
        (stg_problem_t){
            .severity = STG_WARNING, .code = SETTINGS_CODE_UNDEFINED, .place = reader->place},
        "%s %s",
        reader->in_secret ? "a $variable in this secret" : stg_excerpt(reference, length).text,
        in_environment ? "is not set, so it is empty"
                       : "is not defined in this file, so it stays as it is; write "
                         "$env:NAME for the environment, or single quotes for plain text");
}

static const char *expand_variable(const char *dollar, const char **end, void *data)
{
    reader_t *const reader = data;
    const bool braced = dollar[1] == '{';
    const char *name = dollar + 1 + braced;
    const bool in_environment = stg_starts_with(name, "env:") && stg_identifier_length(name + 4);
    name += in_environment ? strlen("env:") : 0;
    const size_t length = stg_identifier_length(name);
    /* $ENV{X} and its kin are placeholders for the program to expand. */
    if (!length || (braced ? name[length] != '}' : !in_environment && name[length] == '{'))
        return NULL;

    const char *const after = name + length + braced;
    const char *text = in_environment ? environment_text(reader, name, length)
                                      : stg_map_get(&reader->variables, name, length);
    if (!text)
        warn_of_undefined(reader, dollar, (size_t)(after - dollar), in_environment);
    if (!text && !in_environment)
        return NULL;
    text = text ? text : "";
    reader->file->files->expanded += strlen(text);
    *end = after;
    return text;
}

/* The line's value; NULL, with an error, if it is malformed. */
static const char *read_value(reader_t *reader, const stg_ini_line_t *line, stg_ini_value_t *value)
{
    stg_load_t *const load = reader->load;
    value->variable = expand_variable;
    value->data = reader;
    value->scratch = &load->scratch;
    const char *const text = stg_ini_value(value, line->value);
    if (reader->file->files->expanded > STG_MAX_EXPANDED) {
        load->stopped = true;
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, line->place,
                         "variables expand past the limit of 64 MiB in one load");
        return NULL;
    }
    if (!text)
        stg_report_error(&load->report,
                         value->too_long ? SETTINGS_CODE_LIMIT : SETTINGS_CODE_SYNTAX, line->place,
                         "%s%s: %s", line->kind == STG_INI_KEY ? "" : "$",
                         stg_excerpt_of(line->key).text, value->error);
    return text;
}

static bool count_variable(const reader_t *reader)
{
    if (++reader->file->files->variables <= STG_MAX_VARIABLES)
        return true;
    reader->load->stopped = true;
    stg_report_error(&reader->load->report, SETTINGS_CODE_LIMIT, reader->place,
                     "more variables than the limit of 500,000 in one load");
    return false;
}

/* Returns the text that the variable has from here on. */
static const char *export_variable(const reader_t *reader, const char *name, const char *text)
{
    const char *const set = environment_text(reader, name, strlen(name));
    if (!set)
        stg_add_export(reader->load, (settings_pair_t){.key = name, .text = text},
                       reader->file->files->buffer);
    return set ? set : text;
}

static void define_variable(reader_t *reader, const stg_ini_line_t *line)
{
    reader->in_secret = false;
    const char *text =
        count_variable(reader) ? read_value(reader, line, &(stg_ini_value_t){0}) : NULL;
    /* A bad one is defined all the same, so that its uses draw no further messages. */
    text = text ? text : "";
    if (line->kind == STG_INI_EXPORT)
        text = export_variable(reader, line->key, text);
    stg_map_put(&reader->variables, &reader->arena, stg_arena_string(&reader->arena, line->key),
                strlen(line->key), stg_arena_string(&reader->arena, text));
}

/* Where that is no error, a key with our prefix is passed on to the programs that we start. */
static void pass_on_unknown(reader_t *reader, const stg_ini_line_t *line)
{
    const stg_table_t *const table = reader->load->table;
    if (!table->header.env_prefix ||
        !stg_starts_with(line->key, stg_text(table, table->header.env_prefix)) ||
        line->key[stg_identifier_length(line->key)] || !count_variable(reader))
        return;
    reader->in_secret = true;
    const char *const text = read_value(reader, line, &(stg_ini_value_t){0});
    if (text)
        export_variable(reader, line->key, text);
}

static void report_ambiguous(const reader_t *reader, const stg_assignment_t *assignment,
                             stg_severity_t severity, const char *why)
{
    stg_report_key(reader->load, assignment, severity, SETTINGS_CODE_AMBIGUOUS, "%s", why);
}

static bool is_curly_quoted(const char *text)
{
    return (stg_starts_with(text, "\u201c") && strstr(text, "\u201d")) ||
           (stg_starts_with(text, "\u2018") && strstr(text, "\u2019"));
}

/* As in [a, b] or ["a"]; but [a-z] is a pattern. */
static bool is_bracketed(const char *text, const char *separators)
{
    const char *const close = *text == '[' ? strchr(text, ']') : NULL;
    return close && !close[1] && (stg_is_quote(text[1]) || strpbrk(text, separators));
}

/* Names what the value holds that looks like syntax; or NULL. */
static const char *stray_syntax(const stg_ini_line_t *line, const stg_ini_value_t *value,
                                const char *text)
{
    if (value->lookalike && is_curly_quoted(value->lookalike))
        return "curly quotes are";
    if (value->lookalike && *value->lookalike == '\xc2')
        return "non-breaking space is";
    if (value->separators && is_bracketed(text, value->separators))
        return "brackets are";
    if (line->has_separator)
        return *line->value == '=' ? "= is" : NULL;
    const char *const start = stg_skip_space(line->value);
    if (*start == ':' && text[1] != ':')
        return "colon is";
    return stg_starts_with(start, "+=") ? "+= is" : NULL;
}

/* What is read one way, and may have been meant another. */
static void warn_if_ambiguous(const reader_t *reader, const stg_assignment_t *assignment,
                              const stg_ini_line_t *line, const stg_ini_value_t *value,
                              stg_storage_t storage)
{
    const char *const comment = value->comment;
    if (stg_is_mistaken_comment(value, line->value))
        report_ambiguous(
            reader, assignment, STG_WARNING,
            "the value is empty, since # or ; after a space starts a comment; put it in quotes");
    else if (comment && *comment == ';' && *assignment->text &&
             (value->separators
                  ? strchr(value->separators, ';') && *stg_skip_space(comment + 1)
                  : storage == STG_STORAGE_RANGES && stg_is_digit(*stg_skip_space(comment + 1))))
        report_ambiguous(
            reader, assignment, STG_WARNING,
            "\" ;\" starts a comment here; for more items drop the space before it, and for a "
            "comment write #");
    /* The other types refuse all of these. */
    if (storage != STG_STORAGE_STRING && storage != STG_STORAGE_LIST)
        return;
    const char *const kept = stray_syntax(line, value, assignment->text);
    stg_buffer_t *const text =
        kept ? stg_open_key_problem(reader->load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS)
             : NULL;
    if (text)
        stg_buffer_printf(text, "its %s kept as text; if that is meant, put it in straight quotes",
                          kept);
}

/* `log level = 3` is more likely a key with a space than log set to "level = 3". */
static bool has_spaced_key(const stg_ini_line_t *line)
{
    const char *const word = stg_skip_space(line->value);
    const size_t length = stg_identifier_length(word);
    return length && stg_is_space(word[length]) && *stg_skip_space(word + length) == '=';
}

static void read_setting(reader_t *reader, const stg_ini_line_t *line, stg_assignment_t *assignment)
{
    const stg_setting_t setting =
        stg_setting(reader->load->table, stg_name_id(assignment->match.name));
    const stg_storage_t storage = stg_storage(setting);
    if (!line->has_separator && has_spaced_key(line)) {
        report_ambiguous(
            reader, assignment, STG_ERROR,
            "a second word comes before the =; a key has no spaces, and a value follows the =");
        return;
    }
    reader->in_secret = stg_is_secret(setting);
    stg_ini_value_t value = {.separators =
                                 storage == STG_STORAGE_LIST ? stg_separators(setting) : NULL};
    assignment->text = read_value(reader, line, &value);
    if (!assignment->text)
        return;
    const char *const rest = stg_skip_space(line->value);
    if (line->has_separator || (*rest && rest != value.comment)) {
        warn_if_ambiguous(reader, assignment, line, &value, storage);
    } else if (storage == STG_STORAGE_BOOL) {
        assignment->text = "true";
    } else {
        report_ambiguous(
            reader, assignment, STG_ERROR,
            "it needs a value; write KEY = value, in quotes if that starts with # or ;");
        return;
    }
    stg_file_assign(reader->file, assignment);
}

static void report_two_meanings(const reader_t *reader, const stg_assignment_t *assignment,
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

static void read_key(reader_t *reader, const stg_ini_line_t *line)
{
    const size_t length = strlen(line->key);
    const stg_lookup_t found =
        stg_look_up_key(reader->load->table, reader->section, line->key, length);
    stg_assignment_t assignment = {
        .source = &reader->file->source,
        .match = found.match,
        .key = line->key,
        .key_length = length,
        .text = "",
        .line = line->place.line,
    };
    if (!found.match.name) {
        if (stg_report_unknown(reader->load, &assignment, reader->section, STG_ERROR_IF_STRICT))
            pass_on_unknown(reader, line);
    } else if (found.other_meaning >= 0) {
        report_two_meanings(reader, &assignment, found.other_meaning);
    } else if (stg_name_id(found.match.name) < 0) {
        stg_accept_key(reader->load, &assignment);
    } else {
        read_setting(reader, line, &assignment);
    }
}

static bool read_line(const stg_ini_line_t *line, void *data)
{
    reader_t *const reader = data;
    reader->place = line->place;
    if (line->kind == STG_INI_KEY)
        read_key(reader, line);
    else if (line->kind == STG_INI_SECTION)
        reader->section = line->key;
    else if (line->kind != STG_INI_BLANK)
        define_variable(reader, line);
    return !stg_load_must_stop(reader->load) && !reader->arena.failed;
}

void stg_read_text(stg_file_t *file, char *text)
{
    reader_t reader = {.file = file, .load = file->files->load, .section = ""};
    stg_ini_read(text, file->source.name, &reader.load->report, read_line, &reader);
    reader.load->report.out_of_memory |= reader.arena.failed;
    stg_arena_free(&reader.arena);
}
