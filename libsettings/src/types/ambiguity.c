#include "types/ambiguity.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/typography.h"
#include "types/list.h"
#include "types/parsers.h"

#include <string.h>

#define QUOTE_IT "; if that is meant, put it in straight quotes"

static const char WINDOWS_PATH[] =
    "in double quotes, a backslash starts an escape such as \\n or \\t; double each backslash of a "
    "Windows path";
static const char SHELL_DEFAULT[] =
    "its ${...} is kept as text, since only a config file has defaults, and writes them as "
    "${env:NAME:-text}";

typedef struct value {
    const char *start, *end;
    const char *separators; /* NULL for a string */
    stg_syntax_t syntax;
    bool is_from_file;
    bool is_path;
} value_t;

/* ---- Lists and maps ---- */

/* Returns whether the first bracket is closed by the last character. */
static bool is_enclosed(const char *text, size_t length, char open, char close)
{
    size_t depth = 0;
    for (size_t i = 0; i < length; i++) {
        depth += (size_t)(text[i] == open) - (size_t)(text[i] == close);
        if (!depth)
            return i == length - 1;
    }
    return false;
}

/* Other languages write a list as [a, b], [a], [], (a b) or {a, b}. But [a-z] is a pattern. */
static bool is_bracketed(const char *text, const char *separators)
{
    static const char PAIRS[] = "[](){}";
    if (!*text || !strchr("[({", *text))
        return false;
    const size_t length = stg_trimmed_length(text, strlen(text));
    if (!is_enclosed(text, length, *text, strchr(PAIRS, *text)[1]))
        return false;
    return stg_is_quote(text[1]) || strcspn(text, separators) < length ||
           (*text == '[' && stg_identifier_length(text + 1) == length - 2);
}

static bool starts_with_drive(const char *text)
{
    return stg_is_letter(text[0]) && text[1] == ':' && (text[2] == '\\' || text[2] == '/');
}

/* Quotes are the usual way to keep a space, a drive or a URL in one item, so those don't count. */
static bool is_quoted_whole(const char *text, const char *separators)
{
    const char *const close = stg_is_quote(*text) ? stg_closing_quote(text) : NULL;
    if (!close || *stg_skip_space(close + 1))
        return false;
    const char *at = text + 1 + (starts_with_drive(text + 1) ? strlen("C:") : 0);
    for (at += *at && strchr(separators, *at); at < close - 1; at++)
        if (!stg_is_space(*at) && strchr(separators, *at) && !stg_starts_with(at, "://"))
            return true;
    return false;
}

/* Returns whether commas part some items, and mere spaces part two that have no quotes. */
static bool mixes_separators(const char *text, const char *separators)
{
    if (!strchr(separators, ' ') || !strchr(text, ' '))
        return false;
    bool has_comma = false;
    bool has_space = false;
    for (text += strspn(text, separators); *text;) {
        const char *const close = stg_is_quote(*text) ? stg_closing_quote(text) : text;
        if (!close)
            return false;
        const char *const gap = close + strcspn(close, separators);
        const char *const next = gap + strspn(gap, separators);
        for (const char *at = gap; *next && at < next; at++)
            has_comma |= *at == ',' || *at == ';';
        has_space |=
            *next && close == text && !stg_is_quote(*next) && gap + strspn(gap, " \t") >= next;
        text = next;
    }
    return has_comma && has_space;
}

static const char *find_in_list(stg_setting_t setting, const char *text)
{
    const char *const separators = stg_separators(setting);
    if (is_bracketed(text, separators))
        return "its brackets are kept as text" QUOTE_IT;
    if (is_quoted_whole(text, separators))
        return "its quotes make one item of the whole list; remove them, or add a separator after "
               "them if one item is meant";
    /* Where choices or a check say what an item is, a wrong split is an error anyway. */
    if (!setting.record->choices.count && !setting.record->check &&
        mixes_separators(text, separators))
        return "it is split at spaces as well as at commas; put an item that has a space in "
               "quotes, or use one kind of separator";
    return NULL;
}

/* Matches the B= of `A=1 B=2` and of `A=1;B=2`. */
static bool has_inner_pair(const char *text)
{
    for (const char *at = strpbrk(text, " ;"); at; at = strpbrk(at + 1, " ;")) {
        const size_t length = stg_identifier_length(at + 1);
        if (length && at[1 + length] == '=')
            return true;
    }
    return false;
}

const char *stg_find_pair_ambiguity(const stg_map_pair_t *pair)
{
    return !pair->is_quoted && has_inner_pair(pair->text)
               ? "its value holds what looks like another entry; put a separator between entries, "
                 "or the value in quotes"
               : NULL;
}

static const char *find_in_map(stg_setting_t map, const char *text)
{
    const size_t length = stg_trimmed_length(text, strlen(text));
    if (is_bracketed(text, stg_separators(map)) ||
        (*text == '{' && is_enclosed(text, length, '{', '}')))
        return "its brackets are kept as text; write KEY=value,KEY=value without them";
    return is_quoted_whole(text, stg_separators(map))
               ? "its quotes make one entry of the whole map; remove them, or put only the value "
                 "in quotes"
               : NULL;
}

/* ---- Characters ---- */

/* Matches ${X:-y}, ${X-y}, ${X:=y}, ${X:?y} and ${X:+y}. */
static bool is_shell_default(const value_t *value, const char *at)
{
    if (!stg_starts_with(at, "${") || value->syntax & STG_SYNTAX_NO_VARIABLES ||
        (value->is_from_file && stg_find_default_end(at)))
        return false;
    at += strlen(stg_starts_with(at, "${env:") ? "${env:" : "${");
    const size_t length = stg_identifier_length(at);
    at += length + (length && at[length] == ':');
    return length && *at && strchr("-=?+", *at);
}

/* Matches C:\, .\, ..\ and \\host\, each with a backslash that is not doubled. */
static bool starts_like_windows_path(const char *text)
{
    const char *slash = text + strspn(text, ".");
    if (starts_with_drive(text))
        slash = text + strlen("C:");
    else if (stg_starts_with(text, "\\\\") && stg_identifier_length(text + 2) > 1)
        slash = text + 2 + strcspn(text + 2, "\\\"*+?([");
    return slash > text && *slash == '\\' && stg_is_word(slash[1]);
}

/* Matches the \new in logs\new. */
static bool is_folder_escape(const char *slash)
{
    return (stg_is_word(slash[-1]) || slash[-1] == '}' || slash[-1] == '%') &&
           stg_is_letter(slash[1]) && stg_is_letter(slash[2]) && stg_is_letter(slash[3]);
}

static const char *find_in_double_quotes(const value_t *value, const char *open, const char *close)
{
    /* Within a string that does not start with the quote, escapes stay as they are. */
    const bool has_escapes = value->separators || open == value->start;
    const bool is_windows_path = starts_like_windows_path(open + 1);
    for (const char *at = open + 1; at < close; at++) {
        if (is_shell_default(value, at))
            return SHELL_DEFAULT;
        if (*at != '\\' || !stg_unescape(at[1]))
            continue;
        if (has_escapes && (is_windows_path || (value->is_path && is_folder_escape(at))))
            return WINDOWS_PATH;
        at++;
    }
    return NULL;
}

static bool starts_word(const value_t *value, const char *at)
{
    return at == value->start || stg_is_space(at[-1]) ||
           (value->separators && strchr(value->separators, at[-1]));
}

/* A Windows folder may end with a backslash too, but it has a drive or other backslashes. */
static bool asks_for_next_line(const value_t *value, const char *slash)
{
    if (slash == value->start)
        return value->is_from_file;
    return starts_word(value, slash) ||
           (!starts_with_drive(value->start) && strchr(value->start, '\\') == slash);
}

static const char *find_at(const value_t *value, const char *at)
{
    const bool has_quoting = value->is_from_file || value->separators;
    /* Inside a string, curly quotes are mere punctuation. */
    if ((value->separators ? starts_word(value, at) : at == value->start) &&
        stg_is_curly_quoted(at))
        return has_quoting ? "its curly quotes are kept as text" QUOTE_IT
                           : "its curly quotes are kept as text";
    if (stg_starts_with(at, STG_NO_BREAK_SPACE) && has_quoting)
        return "its non-breaking space is kept as text" QUOTE_IT;
    if (stg_starts_with(at, STG_NO_BREAK_SPACE) &&
        (at == value->start || at + strlen(STG_NO_BREAK_SPACE) == value->end))
        return "its non-breaking space is kept as text";
    const size_t dash = stg_dash_length(at);
    if (dash && starts_word(value, at) && (stg_is_letter(at[dash]) || at[dash] == '-'))
        return "a word starts with a typographic dash, which is kept as text; type an option's "
               "dash "
               "as - or --";
    if (is_shell_default(value, at))
        return SHELL_DEFAULT;
    if (*at == '#' && value->is_from_file && at + 1 < value->end && stg_is_space(at[1]) &&
        !(value->syntax & STG_SYNTAX_NO_INLINE_COMMENTS))
        return "its # is kept as text, since a comment needs a space before it" QUOTE_IT;
    if (*at == '\\' && at + 1 == value->end && asks_for_next_line(value, at))
        return "its last backslash is kept as text, since it does not join the next line";
    return NULL;
}

static const char *find_in_characters(const value_t *value)
{
    bool may_quote = value->is_from_file || value->separators;
    const char *found = NULL;
    for (const char *at = value->start; at < value->end && !found; at++) {
        const char *close = NULL;
        if (may_quote && stg_is_quote(*at) && starts_word(value, at)) {
            close = stg_closing_quote(at);
            /* Giving up after a quote that is never closed keeps the search linear. */
            may_quote = close != NULL;
        }
        if (!close)
            found = find_at(value, at);
        else if (*at == '"')
            found = find_in_double_quotes(value, at, close);
        at = close ? close : at;
    }
    return found;
}

/* Windows' shell and Docker's files of variables pass on the quotes that a Unix shell removes. */
static bool is_path_in_kept_quotes(const value_t *value)
{
    const char *const start = value->start;
    return !value->is_from_file && !value->separators && stg_is_quote(*start) &&
           value->end > start + 1 && value->end[-1] == *start &&
           (value->is_path || starts_like_windows_path(start + 1));
}

const char *stg_find_ambiguity(stg_setting_t setting, const char *text, stg_written_t written)
{
    const stg_storage_t storage = stg_storage(setting);
    if (storage == STG_STORAGE_MAP)
        return find_in_map(setting, stg_skip_space(text));
    if (storage != STG_STORAGE_LIST &&
        (storage != STG_STORAGE_STRING || written.syntax & STG_SYNTAX_PLAIN_VALUES))
        return NULL;
    const char *found = NULL;
    /* Most values have none of the signs, nor the first byte of a typographic character. */
    if (strpbrk(written.start ? written.start : text, "\"'$#\\\xc2\xe2\xef")) {
        const value_t value = {
            .start = written.start ? written.start : text,
            .end = written.start ? written.end : strchr(text, '\0'),
            .separators = storage == STG_STORAGE_LIST ? stg_separators(setting) : NULL,
            .syntax = written.syntax,
            .is_from_file = written.start != NULL,
            .is_path = stg_holds_paths(setting),
        };
        found = is_path_in_kept_quotes(&value) ? "its quotes are kept as part of the path"
                                               : find_in_characters(&value);
    }
    return found || storage != STG_STORAGE_LIST ? found
                                                : find_in_list(setting, stg_skip_space(text));
}

const char *stg_find_decoded_path(const char *decoded)
{
    const bool is_drive = stg_is_letter(decoded[0]) && decoded[1] == ':';
    const char *const escape = decoded + (is_drive ? strlen("C:") : strspn(decoded, "."));
    return escape > decoded && *escape && strchr("\b\f\n\r\t", *escape) && stg_is_letter(escape[1])
               ? WINDOWS_PATH
               : NULL;
}
