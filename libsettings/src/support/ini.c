/*
 * inih pulls lines from our reader and calls back with each key. It is handed only "KEY=", while
 * the reader keeps sections and values: inih would cut both short without a word, split
 * $env:NAME at the colon and join indented lines, and its options are process-wide or absent.
 */
#include "support/ini.h"

#include "common/text.h"
#include "support/limits.h"

#include <ini.h>
#include <string.h>

typedef struct reader {
    char *rest;
    char line_end;
    stg_ini_line_t line;
    stg_report_t *report;
    stg_ini_fn *visit;
    void *data;
} reader_t;

static void malformed(const reader_t *reader, const char *why)
{
    /* The line is not quoted, since it may be part of a secret. */
    stg_report_error(reader->report, SETTINGS_CODE_SYNTAX, reader->line.place, "%s", why);
}

static char *skip_space(char *text)
{
    return text + (stg_skip_space(text) - text);
}

static bool is_comment_or_blank(const char *text)
{
    return !*text || *text == '#' || *text == ';';
}

/* The next line without its indentation; an empty one if it is too long. */
static char *take_line(reader_t *reader)
{
    char *line = reader->rest;
    char *const end = strchrnul(line, reader->line_end);
    reader->rest = *end ? end + 1 : NULL;
    reader->line.place.line++;
    const size_t length = stg_trimmed_length(line, (size_t)(end - line));
    if (length > STG_MAX_LINE) {
        stg_report_error(reader->report, SETTINGS_CODE_LIMIT, reader->line.place,
                         "the line is longer than the limit of %d MiB", STG_MAX_LINE / STG_MIB);
        *line = '\0';
    }
    line[length] = '\0';
    /* Files that were joined with cat have a mark at the start of each part. */
    if (stg_starts_with(line, STG_BYTE_ORDER_MARK))
        line += strlen(STG_BYTE_ORDER_MARK);
    return skip_space(line);
}

static void read_section(reader_t *reader, char *text)
{
    char *const close = strchr(text, ']');
    if (!close || !is_comment_or_blank(stg_skip_space(close + 1))) {
        malformed(reader,
                  close ? "text after a section's closing ]" : "a section has no closing ]");
        return;
    }
    char *const name = skip_space(text + 1);
    name[stg_trimmed_length(name, (size_t)(close - name))] = '\0';
    reader->line.kind = STG_INI_SECTION;
    reader->line.key = name;
    if (!reader->visit(&reader->line, reader->data))
        reader->rest = NULL;
}

/* Keeps the value, and writes the line for inih. Returns false if there is none. */
static bool read_key(reader_t *reader, char *text, char *head, size_t size)
{
    stg_ini_line_t *const line = &reader->line;
    line->kind = *text != '$'                     ? STG_INI_KEY
                 : stg_starts_with(text, "$env:") ? STG_INI_EXPORT
                                                  : STG_INI_VARIABLE;
    text += line->kind == STG_INI_EXPORT ? strlen("$env:") : line->kind == STG_INI_VARIABLE;
    const size_t length = strcspn(text, "=: \t");
    if (!length || (line->kind != STG_INI_KEY && stg_identifier_length(text) != length)) {
        malformed(reader, line->kind == STG_INI_KEY
                              ? "a value without a key"
                              : "a variable's name takes only letters, digits and _");
        return false;
    }
    if (length + sizeof "=\n" >= size) {
        malformed(reader, "this is too long for a key; write KEY = value");
        return false;
    }
    char *const separator = skip_space(text + length);
    /* In `bind ::1`, the colons are the value's. */
    const bool is_colon =
        *separator == ':' && (separator == text + length || strchr("= \t", separator[1]));
    line->has_separator = *separator == '=' || is_colon;
    line->value = line->has_separator ? separator + 1 : text + length;
    memcpy(head, text, length);
    memcpy(head + length, "=\n", sizeof "=\n");
    return true;
}

static char *next_head(char *head, int size, void *stream)
{
    reader_t *const reader = stream;
    while (reader->rest) {
        char *const text = take_line(reader);
        if (*text == '[')
            read_section(reader, text);
        else if (!is_comment_or_blank(text) && read_key(reader, text, head, (size_t)size))
            return head;
    }
    return NULL;
}

static int on_key(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    (void)value;
    reader_t *const reader = user;
    reader->line.key = name;
    if (!reader->visit(&reader->line, reader->data))
        reader->rest = NULL;
    return 1;
}

void stg_ini_read(char *text, const char *name, stg_report_t *report, stg_ini_fn *visit, void *data)
{
    reader_t reader = {
        .line_end = strchr(text, '\n') ? '\n' : '\r',
        .line.place = {SETTINGS_LAYER_FILE, name, 0},
        .report = report,
        .visit = visit,
        .data = data,
    };
    reader.rest = text;
    const int result = ini_parse_stream(next_head, &reader, on_key, &reader);
    if (result < 0)
        report->out_of_memory = true;
    if (result > 0)
        stg_report_error(report, SETTINGS_CODE_SYNTAX, (stg_place_t){SETTINGS_LAYER_FILE, name, 0},
                         "a key holds characters that no name has");
}
