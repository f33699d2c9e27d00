/* The $variables of a text file. */
#include "sources/text_reader.h"

#include "common/text.h"
#include "support/limits.h"

#include <stdlib.h>
#include <string.h>

static const char *environment_text(const stg_text_reader_t *reader, const char *name,
                                    size_t length)
{
    char copy[STG_MAX_NAME + 1];
    if (reader->file->source.rank == STG_RANK_POLICY)
        stg_report_error(&reader->load->report, SETTINGS_CODE_SYNTAX, reader->line->place,
                         "a policy can't use $env:, since users control the environment");
    if (length > STG_MAX_NAME)
        return NULL;
    *(char *)mempcpy(copy, name, length) = '\0';
    const char *const text = secure_getenv(copy);
    if (!text)
        return stg_map_get(&reader->load->export_texts, name, length);
    stg_note_variable_read(reader->load, copy, length);
    return text;
}

/* In a secret, what looks like a variable may be part of it. A variable's own value may be used for
 * a secret later on. */
static void warn_of_undefined(const stg_text_reader_t *reader, const char *reference, size_t length,
                              bool in_environment)
{
    const bool is_hidden =
        reader->in_secret || (reader->line->kind != STG_INI_KEY && stg_has_secrets(reader->load));
    const stg_problem_t problem = {
        .severity = STG_WARNING, .code = SETTINGS_CODE_UNDEFINED, .place = reader->line->place};
    stg_report(&reader->load->report, problem, "%s %s",
               !is_hidden          ? stg_excerpt(reference, length).text
               : reader->in_secret ? "a $variable in this secret"
                                   : "a $variable in this value",
               in_environment ? "is not set, so it is empty"
                              : "is not defined in this file, so it stays as it is; write "
                                "$env:NAME for the environment, or single quotes for plain text");
}

/* Variables are made of each other, so once a secret uses one, any of them may hold a part of it.
 */
static void note_use(const stg_text_reader_t *reader, const char *name, size_t length,
                     bool in_environment)
{
    stg_load_t *const load = reader->load;
    if (!stg_has_secrets(load))
        return;
    if (reader->in_secret || (in_environment && stg_is_secret_key(load, name, length)))
        load->report.variables_are_secret = true;
    if (!reader->in_secret && load->report.secrecy == STG_PUBLIC)
        load->report.secrecy = STG_SECRET_IF_VARIABLES_ARE;
}

static const char *expand_variable(const char *dollar, const char **end, void *data);

/* Returns the text of a default, with its own variables expanded. */
static const char *expand_default(stg_text_reader_t *reader, const char *at, const char *brace)
{
    stg_buffer_t text = {0};
    while (at < brace && text.length <= STG_MAX_LINE) {
        const char *after = at + 1;
        const char *const expanded = *at == '$' ? expand_variable(at, &after, reader) : NULL;
        stg_buffer_add(&text, expanded ? expanded : at, expanded ? strlen(expanded) : 1);
        at = after;
    }
    const char *const copy = stg_arena_string(&reader->arena, stg_buffer_text(&text));
    reader->arena.failed |= text.failed;
    stg_buffer_free(&text);
    return copy ? copy : "";
}

/* As in a shell, the default also stands in for a variable that is set and empty. */
static const char *expand_with_default(stg_text_reader_t *reader, const char *dollar,
                                       const char *brace)
{
    const char *const name = dollar + strlen("${env:");
    const size_t length = stg_identifier_length(name);
    const char *text = environment_text(reader, name, length);
    note_use(reader, name, length, true);
    if (!text || !*text)
        text = expand_default(reader, name + length + strlen(":-"), brace);
    reader->file->files->expanded += strlen(text);
    return text;
}

static const char *expand_variable(const char *dollar, const char **end, void *data)
{
    stg_text_reader_t *const reader = data;
    const char *const brace = stg_find_default_end(dollar);
    if (brace) {
        *end = brace + 1;
        return expand_with_default(reader, dollar, brace);
    }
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
    note_use(reader, name, length, in_environment);
    text = text ? text : "";
    reader->file->files->expanded += strlen(text);
    *end = after;
    return text;
}

/* A key that the schema does not know is left out where it may be part of a secret. */
static void report_malformed(const stg_text_reader_t *reader, const stg_ini_value_t *value,
                             bool is_setting)
{
    const stg_ini_line_t *const line = reader->line;
    stg_report_t *const report = &reader->load->report;
    const settings_code_t code = value->too_long ? SETTINGS_CODE_LIMIT : SETTINGS_CODE_SYNTAX;
    if (is_setting || value->too_long || report->secrecy == STG_PUBLIC)
        stg_report_error(report, code, line->place, "%s%s: %s",
                         line->kind == STG_INI_KEY ? "" : "$", stg_excerpt_of(line->key).text,
                         value->error);
    else
        stg_report_error(report, code, line->place, "%s", value->error);
}

static const char *read_value(stg_text_reader_t *reader, stg_ini_value_t *value, bool is_setting)
{
    const stg_ini_line_t *const line = reader->line;
    stg_load_t *const load = reader->load;
    value->variable = reader->syntax & STG_SYNTAX_NO_VARIABLES ? NULL : expand_variable;
    value->has_no_comments = reader->syntax & STG_SYNTAX_NO_INLINE_COMMENTS;
    value->has_no_quotes = reader->syntax & STG_SYNTAX_PLAIN_VALUES && !value->separators;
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
        report_malformed(reader, value, is_setting);
    return text;
}

const char *stg_read_value(stg_text_reader_t *reader, stg_ini_value_t *value)
{
    return read_value(reader, value, true);
}

static bool count_variable(const stg_text_reader_t *reader)
{
    if (++reader->file->files->variables <= STG_MAX_VARIABLES)
        return true;
    reader->load->stopped = true;
    stg_report_error(&reader->load->report, SETTINGS_CODE_LIMIT, reader->line->place,
                     "more variables than the limit of 500,000 in one load");
    return false;
}

/* Returns the text that the variable has from here on. */
static const char *export_variable(const stg_text_reader_t *reader, const char *name,
                                   const char *text)
{
    const char *const set = environment_text(reader, name, strlen(name));
    if (!set)
        stg_add_export(reader->load, (settings_pair_t){.key = name, .text = text},
                       reader->file->files->buffer);
    return set ? set : text;
}

void stg_define_variable(stg_text_reader_t *reader)
{
    const stg_ini_line_t *const line = reader->line;
    reader->in_secret = false;
    const char *text =
        count_variable(reader) ? read_value(reader, &(stg_ini_value_t){0}, false) : NULL;
    /* A malformed variable is defined all the same, so that its uses draw no further messages. */
    text = text ? text : "";
    if (line->kind == STG_INI_EXPORT)
        text = export_variable(reader, line->key, text);
    stg_map_put(&reader->variables, &reader->arena, stg_arena_string(&reader->arena, line->key),
                strlen(line->key), stg_arena_string(&reader->arena, text));
}

void stg_export_unknown(stg_text_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const char *const key = reader->line->key;
    if (!table->header.env_prefix ||
        !stg_starts_with(key, stg_text(table, table->header.env_prefix)) ||
        key[stg_identifier_length(key)] || !count_variable(reader))
        return;
    reader->in_secret = true;
    const char *const text = read_value(reader, &(stg_ini_value_t){0}, false);
    if (text)
        export_variable(reader, key, text);
}
