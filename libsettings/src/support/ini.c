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
#include "support/file.h"
#include "support/limits.h"
#include "support/quotes.h"

#include <ini.h>
#include <string.h>

/* The longest key, and its separator, fit into the 200 bytes that inih has for a line. */
enum { LONGEST_KEY = 196 };

typedef struct reader {
    const char *text;
    char *rest;      /* NULL after the last line */
    char *line_feed; /* the next one, or the end of the text; NULL before the first line */
    bool has_line_feeds;
    bool is_too_long;  /* the line that inih has now */
    char *handed;      /* the line that inih has now, which is yet to be visited; or NULL */
    char *handed_end;  /* its NUL */
    size_t key_length; /* as inih split that line; 0 if it found no entry of ours there */
    char key[LONGEST_KEY + 1];
    stg_ini_line_t line;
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

/* Returns the first carriage return before `limit` that stands outside quotes, or else `limit`. A
 * quote opens after white space, after the separator, or in a key after a [ or a dot. */
static char *find_unquoted_return(char *start, const char *limit, char separator)
{
    bool in_comment = false;
    char *at = start;
    for (; at < limit && *at != '\r'; at++) {
        const bool after_space = at == start || stg_is_space(at[-1]);
        in_comment |= after_space && (*at == '#' || *at == ';');
        if (!in_comment && stg_is_quote(*at) &&
            (after_space || at[-1] == separator || at[-1] == '[' || at[-1] == '.')) {
            const char *const close = stg_closing_quote(at);
            at += close && close < limit ? close - at : 0;
        }
    }
    return at;
}

/* A line ends at LF, at CR LF, at the CR CR LF of a file that was converted twice, or at a lone CR.
 * The format has no escape for a CR, so generated files hold one as it is, between quotes. */
static char *find_line_end(reader_t *reader, char *start)
{
    if (!reader->line_feed || reader->line_feed < start)
        reader->line_feed = strchrnul(start, '\n');
    char *const feed = reader->line_feed;
    char *found = memchr(start, '\r', (size_t)(feed - start));
    if (!found)
        return feed;
    /* The line's key is not known yet, so each separator that a value may have is tried. */
    for (const char *separator = "=,;:|"; *separator && reader->has_line_feeds && found + 1 < feed;
         separator++) {
        char *const unquoted = find_unquoted_return(start, feed, *separator);
        found = unquoted > found ? unquoted : found;
    }
    const bool is_before_feed = found + 1 >= feed || (found + 2 == feed && found[1] == '\r');
    return *feed && is_before_feed ? feed : found;
}

/* Finds the next line, without the white space around it. */
static void take_line(reader_t *reader)
{
    char *const start = reader->rest;
    char *const end = find_line_end(reader, start);
    char *const next = *end ? end + 1 : end;
    reader->rest = *next ? next : NULL;
    reader->line.place.line++;
    reader->line.extents.line = extent_of(reader, start, next);
    const size_t length = stg_trimmed_length(start, (size_t)(end - start));
    reader->is_too_long = length > STG_MAX_LINE;
    start[length] = '\0';
    /* Files that were joined with cat have a byte order mark at the start of each part. */
    char *const indented = start + (stg_skip_byte_order_marks(start) - start);
    reader->handed = skip_space(indented);
    reader->handed_end = start + length;
    reader->key_length = 0;
    reader->line.indentation = (size_t)(reader->handed - indented);
    reader->line.text = reader->handed;
}

static void read_blank(reader_t *reader, const char *text)
{
    stg_ini_line_t *const line = &reader->line;
    line->kind = STG_INI_BLANK;
    line->key = "";
    line->extents.key = line->extents.value = extent_of(reader, text, text);
    line->extents.comment = extent_of(reader, text, reader->handed_end);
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
    line->extents.comment = extent_of(reader, comment, reader->handed_end);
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

static void read_entry(reader_t *reader, stg_ini_kind_t kind, char *key, size_t length)
{
    if (!length || is_too_long(key, length)) {
        report_malformed(reader, length ? "this is too long for a key; write KEY = value"
                                        : "a value without a key");
        return;
    }
    stg_ini_line_t *const line = &reader->line;
    *(char *)mempcpy(reader->key, key, length < LONGEST_KEY ? length : LONGEST_KEY) = '\0';
    line->kind = kind;
    line->key = reader->key;
    line->extents.key = line->extents.value = extent_of(reader, key, reader->handed_end);
    line->extents.comment = extent_of(reader, reader->handed_end, reader->handed_end);
    find_value(line, key, length);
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
    reader->line.has_separator = false;
    if (reader->is_too_long)
        report_malformed(reader, "the line is longer than the limit of 1 MiB");
    else if (*text == '$')
        read_variable(reader, text);
    else if (reader->key_length)
        read_entry(reader, STG_INI_KEY, text, reader->key_length);
    else if (is_comment_or_blank(text))
        read_blank(reader, text);
    else if (*text == '[')
        read_section(reader, text);
    else /* What is left is `KEY value`, or a bare `KEY`. */
        read_entry(reader, STG_INI_KEY, text, first_word_length(text));
}

/* inih calls no handler for a line that is no entry, so each line is visited when inih asks for the
 * one after it. */
static char *hand_line(char *buffer, int size, void *stream)
{
    reader_t *const reader = stream;
    if (reader->handed) {
        read_line(reader, reader->handed);
        if (!reader->visit(&reader->line, reader->data))
            reader->rest = NULL;
    }
    reader->handed = NULL;
    if (!reader->rest)
        return NULL;
    take_line(reader);
    /* Later releases of inih take a full buffer for the start of a line, and ask for its rest. */
    const size_t room = (size_t)size - sizeof "\n";
    const size_t length = (size_t)(reader->handed_end - reader->handed);
    *(char *)mempcpy(buffer, reader->handed, length < room ? length : room) = '\0';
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

void stg_ini_read(char *text, const char *name, stg_report_t *report, stg_ini_fn *visit, void *data)
{
    reader_t reader = {
        .text = text,
        .has_line_feeds = strchr(text, '\n') != NULL,
        .line.place = {.layer = SETTINGS_LAYER_FILE, .name = name},
        .report = report,
        .visit = visit,
        .data = data,
    };
    reader.rest = text;
    /* The program may have told inih to stop at the first line that it does not understand. */
    while (reader.rest || reader.handed) {
        if (ini_parse_stream(hand_line, &reader, note_entry, &reader) < 0) {
            report->out_of_memory = true;
            return;
        }
    }
}

stg_ini_extents_t stg_ini_split_comment(const stg_ini_line_t *line, const char *comment)
{
    stg_ini_extents_t extents = line->extents;
    if (!comment)
        return extents;
    const char *const value = stg_skip_space(line->value);
    const size_t before_comment = (size_t)(comment - value);
    extents.value.end = extents.value.start + (uint32_t)stg_trimmed_length(value, before_comment);
    extents.comment.start = extents.value.start + (uint32_t)before_comment;
    return extents;
}
