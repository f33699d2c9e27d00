#include "support/ini_lines.h"

#include "common/text.h"
#include "support/file.h"
#include "support/quotes.h"

#include <string.h>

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
static char *find_line_end(stg_lines_t *lines, char *start)
{
    if (!lines->line_feed || lines->line_feed < start)
        lines->line_feed = strchrnul(start, '\n');
    char *const feed = lines->line_feed;
    char *found = memchr(start, '\r', (size_t)(feed - start));
    if (!found)
        return feed;
    /* The line's key is not known yet, so each separator that a value may have is tried. */
    for (const char *separator = "=,;:|"; *separator && lines->has_line_feeds && found + 1 < feed;
         separator++) {
        char *const unquoted = find_unquoted_return(start, feed, *separator);
        found = unquoted > found ? unquoted : found;
    }
    const bool is_before_feed = found + 1 >= feed || (found + 2 == feed && found[1] == '\r');
    return *feed && is_before_feed ? feed : found;
}

/* Takes what is left of a line from `start` on. */
static stg_line_t take_rest(stg_lines_t *lines, char *start)
{
    char *const end = find_line_end(lines, start);
    stg_line_t line = {.start = start, .text = start, .next = *end ? end + 1 : end};
    line.end = line.original_end = start + stg_trimmed_length(start, (size_t)(end - start));
    lines->rest = *line.next ? line.next : NULL;
    return line;
}

stg_line_t stg_take_ini_line(stg_lines_t *lines)
{
    stg_line_t line = take_rest(lines, lines->rest);
    lines->count++;
    /* Files that were joined with cat have a byte order mark at the start of each part. */
    line.text += stg_skip_byte_order_marks(line.start) - line.start;
    for (; line.text < line.end && stg_is_space(*line.text); line.text++)
        line.indentation++;
    return line;
}

static bool is_comment_sign(char c)
{
    return c == '#' || c == ';';
}

static bool ends_line(const stg_lines_t *lines, const char *close)
{
    const char *const after = close + 1 + strspn(close + 1, " \t");
    return !*after || *after == '\n' || *after == '\r' ||
           (after > close + 1 && is_comment_sign(*after) &&
            !(lines->syntax & STG_SYNTAX_NO_INLINE_COMMENTS));
}

bool stg_join_quoted_lines(stg_lines_t *lines, stg_line_t *line, char *open)
{
    const char *const close = stg_closing_quote(open);
    if (!close || close < line->end || !ends_line(lines, close))
        return false;
    char *to = line->end;
    char *from = line->end;
    for (; from < close; from++) {
        if (*from == '\r')
            from += stg_starts_with(from, "\r\r\n") ? 2 : from[1] == '\n';
        *to = (char)(*from == '\r' ? '\n' : *from);
        lines->count += *to++ == '\n';
    }
    const stg_line_t last = take_rest(lines, from + 1);
    memmove(to, from, (size_t)(last.end - from));
    line->end = to + (last.end - from);
    line->original_end = last.end;
    line->next = last.next;
    return true;
}

/* Returns the quote that closes an opening one before `end`, or NULL. */
static const char *find_close(const char *at, const char *end, char quote)
{
    for (; at < end && *at != quote; at++)
        at += quote == '"' && *at == '\\';
    return at < end ? at : NULL;
}

/* Returns where the comment starts in one part of an entry, or `end`. A double quote may stay open
 * from one part to the next. A single one that does is more likely an apostrophe. */
static const char *find_comment(const char *start, const char *end, bool *is_quoted)
{
    bool may_close_single = true;
    for (const char *at = start; at < end; at++) {
        const bool after_space = at == start || stg_is_space(at[-1]);
        const bool starts_word = after_space || strchr("=:,[.", at[-1]);
        if (*is_quoted || (starts_word && *at == '"')) {
            at = find_close(*is_quoted ? at : at + 1, end, '"');
            *is_quoted = !at;
            if (!at)
                break;
        } else if (starts_word && *at == '\'' && may_close_single) {
            const char *const close = find_close(at + 1, end, '\'');
            may_close_single = close != NULL;
            at = close ? close : at;
        } else if (after_space && is_comment_sign(*at)) {
            return at;
        }
    }
    return end;
}

/* Takes the next line that is no comment, if it goes on with the entry. Blank lines end an entry
 * that has a backslash, but may stand among indented lines. */
static bool take_continuation(stg_lines_t *lines, const stg_line_t *first, bool has_backslash,
                              stg_line_t *part)
{
    if (!has_backslash && !(lines->syntax & STG_SYNTAX_INDENTED_LINES))
        return false;
    for (stg_lines_t ahead = *lines; ahead.rest;) {
        *part = stg_take_ini_line(&ahead);
        const bool is_blank = part->text == part->end;
        if (is_blank ? !has_backslash : is_comment_sign(*part->text))
            continue;
        if (is_blank || (!has_backslash && part->indentation <= first->indentation))
            break;
        *lines = ahead;
        return true;
    }
    return false;
}

void stg_join_continued_lines(stg_lines_t *lines, stg_line_t *line, const char *value,
                              stg_buffer_t *parts)
{
    bool is_quoted = false;
    for (const char *last = line->text;;) {
        const char *kept = lines->syntax & STG_SYNTAX_NO_INLINE_COMMENTS
                               ? line->end
                               : find_comment(last, line->end, &is_quoted);
        const bool has_backslash = lines->syntax & STG_SYNTAX_BACKSLASH_LINES &&
                                   kept == line->end && kept > value && kept[-1] == '\\';
        stg_line_t part;
        const bool goes_on = take_continuation(lines, line, has_backslash, &part);
        if (!goes_on && !has_backslash)
            return;
        kept = kept < value ? value : kept - has_backslash;
        line->end = line->text + stg_trimmed_length(line->text, (size_t)(kept - line->text));
        if (!goes_on)
            return;
        /* A value that starts in this part needs nothing between it and an = before it. */
        if (line->end > value || line->end[-1] != '=')
            *line->end++ = ' ';
        stg_buffer_add(parts, (const void *)&line->end, sizeof line->end);
        last = memmove(line->end, part.text, (size_t)(part.end - part.text));
        line->end += part.end - part.text;
        line->original_end = part.end;
        line->next = part.next;
    }
}
