#include "support/ini_value.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/quotes.h"

#include <string.h>

static const char SPECIAL[] = "\"'$#;";

static bool is_full(const stg_ini_value_t *value)
{
    return value->scratch->length > STG_MAX_LINE;
}

/* Adds the character at `at`, or the variable that it begins. Returns what follows. */
static const char *add_next(const stg_ini_value_t *value, const char *at, bool escape)
{
    const char *end = at + 1;
    const char *const text =
        *at == '$' && value->variable ? value->variable(at, &end, value->data) : NULL;
    if (!text) {
        stg_buffer_putc(value->scratch, *at);
        return at + 1;
    }
    if (escape)
        stg_put_escaped(value->scratch, text);
    else
        stg_buffer_puts(value->scratch, text);
    return end;
}

/* Adds what lies between two quotes; with `verbatim`, the quotes and escapes too. */
static void add_quoted(const stg_ini_value_t *value, const char *open, const char *close,
                       bool verbatim)
{
    stg_buffer_add(value->scratch, open, verbatim);
    for (const char *at = open + 1; at < close && !is_full(value);) {
        if (*open == '\'') {
            stg_buffer_putc(value->scratch, *at++);
        } else if (*at == '\\' && stg_unescape(at[1])) {
            const char meant = stg_unescape(at[1]);
            stg_buffer_add(value->scratch, verbatim ? at : &meant, verbatim ? 2 : 1);
            at += 2;
        } else {
            at = add_next(value, at, verbatim && value->separators);
        }
    }
    stg_buffer_add(value->scratch, close, verbatim);
}

static void read_quoted(stg_ini_value_t *value, const char *open)
{
    const char *const close = stg_closing_quote(open);
    if (!close) {
        value->error = *open == '"' && strstr(open, "\\\"")
                           ? "the value has no closing quote, since a backslash escapes a quote"
                           : "the value has no closing quote";
        return;
    }
    const char *const rest = stg_skip_space(close + 1);
    if (*rest == '#' || *rest == ';')
        value->comment = rest;
    else if (*rest)
        value->error = "text follows the closing quote; put all of the value in quotes";
    add_quoted(value, open, close, false);
}

static void read_bare(stg_ini_value_t *value, const char *raw)
{
    const char *const start = stg_skip_space(raw);
    bool unclosed[2] = {false, false}; /* by kind of quote, so that no search is made twice */
    size_t kept = 0;
    for (const char *at = start; *at && !is_full(value);) {
        const bool after_space = at > raw && stg_is_space(at[-1]);
        if (after_space && (*at == '#' || *at == ';') && !value->has_no_comments) {
            value->comment = at;
            break;
        }
        const bool starts_word = at == start || after_space ||
                                 (value->has_pairs && at[-1] == '=') ||
                                 (value->separators && strchr(value->separators, at[-1]));
        const char *close = NULL;
        if (starts_word && !value->has_no_quotes && stg_is_quote(*at) && !unclosed[*at == '"']) {
            close = stg_closing_quote(at);
            unclosed[*at == '"'] = !close;
        }
        const bool is_space = stg_is_space(*at);
        if (close)
            add_quoted(value, at, close, true);
        at = close ? close + 1 : add_next(value, at, false);
        if (!is_space)
            kept = value->scratch->length;
    }
    if (!is_full(value))
        stg_buffer_cut(value->scratch, kept);
}

/* Where no comment can follow, a value such as `"a b" c` can only be meant as it stands. */
static bool is_text_after_quotes(const stg_ini_value_t *value, const char *open)
{
    const char *const close = value->has_no_comments ? stg_closing_quote(open) : NULL;
    return close && close[1];
}

const char *stg_ini_value(stg_ini_value_t *value, const char *raw)
{
    const char *const start = stg_skip_space(raw);
    if (!strpbrk(start, SPECIAL))
        return start;

    stg_buffer_cut(value->scratch, 0);
    if (stg_is_quote(*start) && !value->has_no_quotes && !value->separators &&
        !is_text_after_quotes(value, start))
        read_quoted(value, start);
    else
        read_bare(value, raw);
    value->too_long = is_full(value);
    if (value->too_long)
        value->error = "the value expands past the limit of 1 MiB";
    return value->error ? NULL : stg_buffer_text(value->scratch);
}

/* The search gives up at a depth that no one means, which keeps a line of open braces quick. */
const char *stg_find_default_end(const char *dollar)
{
    enum { MAX_DEPTH = 8 };
    if (!stg_starts_with(dollar, "${env:"))
        return NULL;
    const char *const name = dollar + strlen("${env:");
    const char *at = name + stg_identifier_length(name);
    if (at == name || !stg_starts_with(at, ":-"))
        return NULL;
    for (int depth = 1; *at && *at != '"' && depth <= MAX_DEPTH; at++) {
        depth += (*at == '{') - (*at == '}');
        if (!depth)
            return at;
    }
    return NULL;
}

bool stg_is_mistaken_comment(const stg_ini_value_t *value, const char *raw)
{
    return value->comment && value->comment == stg_skip_space(raw) &&
           stg_is_word(value->comment[1]);
}
