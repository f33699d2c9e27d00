/*
 * inih pulls each line from our reader, passes over comments and sections, and splits the entries.
 * Its options are process-wide or absent, so none is set. The reader instead hands it each line
 * without the indentation, which inih would take for a continuation, and cut to inih's buffer. The
 * length of the key that comes back locates the whole value in our own text.
 *
 * The reader keeps what inih can't tell: where things lie, the names of sections (inih shortens
 * long ones and never mentions empty ones), and the lines that are no entries to it.
 */
#include "support/ini.h"

#include "common/text.h"
#include "support/ini_lines.h"
#include "support/limits.h"
#include "support/quotes.h"

#include <ini.h>
#include <string.h>

/* The longest key, and its separator, fit into the 200 bytes that inih has for a line. */
enum { LONGEST_KEY = 196 };

typedef struct reader {
    const char *text;
    stg_lines_t lines;
    bool is_too_long; /* the line that inih has now */
    stg_line_t
        handed;    /* that line, which is yet to be visited; its text is NULL if there is none */
    char replaced; /* the byte that has given way to the NUL at its end */
    size_t key_length; /* as inih split that line; 0 if it found no entry of ours there */
    char key[LONGEST_KEY + 1];
    stg_ini_line_t line;
    stg_buffer_t parts; /* those of `line` */
    stg_report_t *report;
    stg_ini_fn *visit;
    void *data;
} reader_t;

/* The line is not quoted, since it may be part of a secret. */
static void report_malformed(reader_t *reader, const char *why)
{
    reader->line.kind = STG_INI_MALFORMED;
    stg_report_error(reader->report,
                     reader->is_too_long ? SETTINGS_CODE_LIMIT : SETTINGS_CODE_SYNTAX,
                     reader->line.place, "%s", why);
}

static char *skip_space(char *text)
{
    return text + (stg_skip_space(text) - text);
}

static bool is_comment_or_blank(const char *text)
{
    return !*text || *text == '#' || *text == ';';
}

static stg_extent_t extent_of(const reader_t *reader, const char *start, const char *end)
{
    return (stg_extent_t){.start = (uint32_t)(start - reader->text),
                          .end = (uint32_t)(end - reader->text)};
}

/* Ends the text of the line with a NUL, and notes where the line lies. */
static void close_line(reader_t *reader)
{
    const stg_line_t *const handed = &reader->handed;
    reader->replaced = *handed->end;
    *handed->end = '\0';
    reader->is_too_long = handed->end - handed->start > STG_MAX_LINE;
    reader->line.extents.line = extent_of(reader, handed->start, handed->next);
}

/* Only `export KEY=` is a shell's line. */
static char *skip_export(char *text)
{
    if (!stg_starts_with(text, "export") || !stg_is_space(text[strlen("export")]))
        return text;
    char *const key = skip_space(text + strlen("export"));
    const char *end = key;
    while (stg_is_word(stg_fold(*end)))
        end++;
    const char *const separator = stg_skip_space(end);
    return end > key && separator[*separator == '+'] == '=' ? key : text;
}

static void take_line(reader_t *reader)
{
    reader->handed = stg_take_ini_line(&reader->lines);
    close_line(reader);
    if (reader->lines.syntax & STG_SYNTAX_EXPORT_WORD)
        reader->handed.text = skip_export(reader->handed.text);
    reader->key_length = 0;
    reader->line.place.line = reader->lines.count;
    reader->line.indentation = reader->handed.indentation;
    reader->line.text = reader->handed.text;
}

static void read_blank(reader_t *reader, const char *text)
{
    stg_ini_line_t *const line = &reader->line;
    line->kind = STG_INI_BLANK;
    line->key = "";
    line->extents.key = line->extents.value = extent_of(reader, text, text);
    line->extents.comment = extent_of(reader, text, reader->handed.end);
}

/* The name of an instance may hold a ] if it stands in quotes. */
static char *find_section_end(char *text)
{
    char *const first = text + strcspn(text, "]\"'");
    const bool is_quoted = stg_is_quote(*first) && strchr("[ \t.", first[-1]);
    const char *const close = is_quoted ? stg_closing_quote(first) : NULL;
    const bool ends_name = close && (close[1] == '.' || *stg_skip_space(close + 1) == ']');
    return strchr(ends_name ? first + (close - first) : first, ']');
}

static void read_section(reader_t *reader, char *text)
{
    char *const close = find_section_end(text);
    const char *const comment = close ? stg_skip_space(close + 1) : NULL;
    if (!close || !is_comment_or_blank(comment)) {
        report_malformed(reader,
                         close ? "text after a section's closing ]" : "a section has no closing ]");
        return;
    }
    char *const name = skip_space(text + 1);
    char *const name_end = name + stg_trimmed_length(name, (size_t)(close - name));
    *name_end = '\0';
    stg_ini_line_t *const line = &reader->line;
    line->kind = STG_INI_SECTION;
    line->key = name;
    line->extents.key = extent_of(reader, name, name_end);
    line->extents.value = extent_of(reader, close + 1, close + 1);
    line->extents.comment = extent_of(reader, comment, reader->handed.end);
}

/* Finds the separator and the value after a key that starts at `key`. The line's extents must know
 * where that is, and where the line ends. */
static void find_value(stg_ini_line_t *line, char *key, size_t length)
{
    char *const key_end = key + length;
    char *const separator = skip_space(key_end);
    /* In `bind ::1`, the colons are the value's. */
    const bool is_colon =
        *separator == ':' && (separator == key_end || strchr("= \t", separator[1]));
    line->has_separator = *separator == '=' || is_colon;
    line->value = line->has_separator ? separator + 1 : key_end;
    stg_ini_extents_t *const extents = &line->extents;
    extents->key.end = extents->key.start + (uint32_t)length;
    extents->value.start = extents->key.start + (uint32_t)(stg_skip_space(line->value) - key);
}

stg_ini_line_t stg_ini_with_key_length(const stg_ini_line_t *line, size_t length)
{
    stg_ini_line_t split = *line;
    find_value(&split, line->value - (line->value - line->text), length);
    return split;
}

/* The key of a map's entry, in brackets or in quotes, may be longer than any name. So may a path
 * with the name of an instance. */
static bool is_too_long(const char *key, size_t length)
{
    return length > LONGEST_KEY && !stg_is_quote(*key) && !memchr(key, '[', LONGEST_KEY) &&
           !memchr(key, '.', LONGEST_KEY);
}

bool stg_ini_split_addition(const stg_ini_line_t *line, stg_ini_line_t *split)
{
    char *const plus = skip_space(line->value);
    if (line->has_separator || !stg_starts_with(plus, "+="))
        return false;
    *split = *line;
    split->has_separator = true;
    split->value = plus + strlen("+=");
    split->extents.value.start += (uint32_t)(stg_skip_space(split->value) - plus);
    return true;
}

static void copy_key(reader_t *reader, const char *key, size_t length)
{
    char *to = reader->key;
    for (size_t i = 0; i < length && i < LONGEST_KEY; i++) {
        if (!stg_is_space(key[i]))
            *to++ = key[i];
        else if (!i || !stg_is_space(key[i - 1]))
            *to++ = '_';
    }
    *to = '\0';
}

/* Joins the lines that the entry goes on in. A key with a quote in it may be longer than it seems
 * here, so what follows it is not yet known to be the value. */
static void join_lines(reader_t *reader)
{
    const stg_syntax_t syntax = reader->lines.syntax;
    stg_line_t *const handed = &reader->handed;
    stg_ini_line_t entry = reader->line;
    stg_ini_split_addition(&reader->line, &entry);
    char *const value = skip_space(entry.value);
    const bool has_backslash = syntax & STG_SYNTAX_BACKSLASH_LINES && handed->end[-1] == '\\';
    const bool has_open_quote = syntax & STG_SYNTAX_QUOTED_LINES && stg_is_quote(*value) &&
                                !has_backslash && !stg_closing_quote(value) &&
                                !strpbrk(entry.key, "\"'");
    if (!has_open_quote && !has_backslash && !(syntax & STG_SYNTAX_INDENTED_LINES))
        return;
    *handed->end = reader->replaced;
    stg_buffer_cut(&reader->parts, 0);
    if (!has_open_quote || !stg_join_quoted_lines(&reader->lines, handed, value))
        stg_join_continued_lines(&reader->lines, handed, entry.value, &reader->parts);
    reader->line.parts = (void *)reader->parts.data;
    reader->line.part_count = reader->parts.length / sizeof(char *);
    close_line(reader);
}

static void read_entry(reader_t *reader, stg_ini_kind_t kind, char *key, size_t length)
{
    length -= length > 1 && key[length - 1] == '+' && key[length] == '=' && kind == STG_INI_KEY;
    if (!length || is_too_long(key, length)) {
        report_malformed(reader, length ? "this is too long for a key; write KEY = value"
                                        : "a value without a key");
        return;
    }
    stg_ini_line_t *const line = &reader->line;
    copy_key(reader, key, length);
    line->kind = kind;
    line->key = reader->key;
    line->extents.key = extent_of(reader, key, key);
    find_value(line, key, length);
    join_lines(reader);
    /* The separator itself may stand in a later line. */
    if (!line->has_separator && *stg_skip_space(line->value) == '=')
        find_value(line, key, length);
    const char *const end = reader->handed.original_end;
    line->extents.comment = extent_of(reader, end, end);
    line->extents.value.end = line->extents.comment.end;
    if (reader->is_too_long)
        report_malformed(reader, "the value's lines are longer than the limit of 1 MiB");
}

/* Returns the length of the words before the = in `log file = x`, or before the colon in
 * `log file: x`. Any other colon is a part of the key. Returns 0 if the line has no separator. */
static size_t spaced_key_length(const reader_t *reader, const char *text)
{
    const bool has_comments = !(reader->lines.syntax & STG_SYNTAX_NO_INLINE_COMMENTS);
    for (const char *at = text + 1; *at && *text != '='; at++) {
        const bool after_space = stg_is_space(at[-1]);
        if (*at == '=' || stg_starts_with(at, "+=") ||
            (*at == ':' && !after_space && (!at[1] || stg_is_space(at[1]))))
            return stg_trimmed_length(text, (size_t)(at - text));
        if (has_comments && after_space && is_comment_or_blank(at))
            break;
    }
    return 0;
}

static size_t first_word_length(const char *text)
{
    return strcspn(text, "=: \t");
}

/* Variables are split here, since inih would split $env:NAME at its colon. */
static void read_variable(reader_t *reader, char *text)
{
    const bool is_export = stg_starts_with(text, "$env:");
    char *const name = text + strlen(is_export ? "$env:" : "$");
    const size_t length = first_word_length(name);
    if (!length || stg_identifier_length(name) != length)
        report_malformed(reader, "a variable's name takes only letters, digits and _");
    else
        read_entry(reader, is_export ? STG_INI_EXPORT : STG_INI_VARIABLE, name, length);
}

/* Fills in the line that inih is done with. */
static void read_line(reader_t *reader, char *text)
{
    const stg_syntax_t syntax = reader->lines.syntax;
    reader->line.has_separator = false;
    reader->line.part_count = 0;
    if (reader->is_too_long) {
        report_malformed(reader, "the line is longer than the limit of 1 MiB");
    } else if (*text == '$' && !(syntax & STG_SYNTAX_NO_VARIABLES)) {
        read_variable(reader, text);
    } else if (is_comment_or_blank(text)) {
        read_blank(reader, text);
    } else if (*text == '[') {
        read_section(reader, text);
    } else {
        size_t length = syntax & STG_SYNTAX_SPACED_KEYS ? spaced_key_length(reader, text) : 0;
        length = length ? length : reader->key_length;
        /* What is left is `KEY value`, or a bare `KEY`. */
        read_entry(reader, STG_INI_KEY, text, length ? length : first_word_length(text));
    }
}

/* inih calls no handler for a line that is no entry, so each line is visited when inih asks for the
 * one after it. */
static char *hand_line(char *buffer, int size, void *stream)
{
    reader_t *const reader = stream;
    if (reader->handed.text) {
        read_line(reader, reader->handed.text);
        if (!reader->visit(&reader->line, reader->data))
            reader->lines.rest = NULL;
    }
    reader->handed.text = NULL;
    if (!reader->lines.rest)
        return NULL;
    take_line(reader);
    /* Later releases of inih take a full buffer for the start of a line, and ask for its rest. */
    const size_t room = (size_t)size - sizeof "\n";
    const size_t length = (size_t)(reader->handed.end - reader->handed.text);
    *(char *)mempcpy(buffer, reader->handed.text, length < room ? length : room) = '\0';
    return buffer;
}

static int note_entry(void *user, const char *section, const char *key, const char *value)
{
    (void)section;
    (void)value;
    reader_t *const reader = user;
    /* inih splits `url http://host` into the key "url http" and the rest. */
    const size_t length = key ? strcspn(key, " \t") : 0;
    if (length && !key[length])
        reader->key_length = length;
    return 1;
}

void stg_ini_read(char *text, const char *name, stg_syntax_t syntax, stg_report_t *report,
                  stg_ini_fn *visit, void *data)
{
    reader_t reader = {
        .text = text,
        .lines = {.has_line_feeds = strchr(text, '\n') != NULL, .syntax = syntax},
        .line.place = {.layer = SETTINGS_LAYER_FILE, .name = name},
        .report = report,
        .visit = visit,
        .data = data,
    };
    reader.lines.rest = text;
    /* The program may have told inih to stop at the first line that it does not understand. */
    while (reader.lines.rest || reader.handed.text) {
        if (ini_parse_stream(hand_line, &reader, note_entry, &reader) < 0) {
            report->out_of_memory = true;
            break;
        }
    }
    report->out_of_memory |= reader.parts.failed;
    stg_buffer_free(&reader.parts);
}

stg_ini_extents_t stg_ini_split_comment(const stg_ini_line_t *line, const char *comment)
{
    stg_ini_extents_t extents = line->extents;
    if (!comment)
        return extents;
    const char *const value = stg_skip_space(line->value);
    const size_t before_comment = (size_t)(comment - value);
    const size_t length = stg_trimmed_length(value, before_comment);
    /* The lines of the value may have been joined, so the comment is measured from the end. */
    extents.comment.start = extents.comment.end - (uint32_t)strlen(comment);
    extents.value.end =
        length ? extents.comment.start - (uint32_t)(before_comment - length) : extents.value.start;
    return extents;
}
