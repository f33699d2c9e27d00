#include "patterns.h"

#include "common/text.h"
#include "words.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Where PCRE2's syntax and ECMAScript's differ, these choose ECMAScript's. */
#define ECMASCRIPT                                                                                 \
    (PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_DOLLAR_ENDONLY | PCRE2_MATCH_UNSET_BACKREF)

/* rocprofiler-systems splits a list at these even inside quotes, so its users write "a;b". */
#define SEPARATORS "\t;\"'"

struct profcore_patterns {
    size_t count;
    pcre2_code *codes[];
};

/* Gives the pattern to compile in place of a user's, to be released with free; NULL on failure. */
typedef char *rewrite_fn(const char *text, const void *context);

static pcre2_code *compile(const char *text, profcore_problem_t *problem)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *const code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, ECMASCRIPT, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR reason[120];
        pcre2_get_error_message(error, reason, sizeof reason);
        profcore_problem(problem, "\"%.*s%s\" is not a regular expression: %s, at offset %zu",
                         PROFCORE_QUOTE(profcore_word(text)), (const char *)reason, offset);
    }
    return code;
}

static bool add_pattern(profcore_patterns_t *patterns, profcore_word_t word, rewrite_fn *rewrite,
                        const void *context, profcore_problem_t *problem)
{
    char *const text = strndup(word.start, word.length);
    char *const rewritten = text && rewrite ? rewrite(text, context) : NULL;
    const char *const final = rewrite ? rewritten : text;
    pcre2_code *const code = final ? compile(final, problem) : NULL;
    if (!final)
        profcore_problem(problem, "no room for \"%.*s%s\"", PROFCORE_QUOTE(word));
    free(rewritten);
    free(text);
    if (code)
        patterns->codes[patterns->count++] = code;
    return code != NULL;
}

static size_t count_patterns(settings_list_t texts, const char *separators)
{
    size_t count = 0;
    for (size_t i = 0; i < texts.count; i++) {
        profcore_word_t rest = profcore_word(texts.items[i]);
        for (profcore_word_t word; profcore_next_word(&rest, separators, &word);)
            count++;
    }
    return count;
}

static profcore_patterns_t *new_patterns(settings_list_t texts, const char *separators,
                                         rewrite_fn *rewrite, const void *context,
                                         profcore_problem_t *problem)
{
    profcore_patterns_t *const patterns =
        calloc(1, sizeof *patterns + count_patterns(texts, separators) * sizeof(pcre2_code *));
    if (!patterns) {
        profcore_problem(problem, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < texts.count; i++) {
        profcore_word_t rest = profcore_word(texts.items[i]);
        for (profcore_word_t word; profcore_next_word(&rest, separators, &word);) {
            if (!add_pattern(patterns, word, rewrite, context, problem)) {
                profcore_patterns_free(patterns);
                return NULL;
            }
        }
    }
    return patterns;
}

profcore_patterns_t *profcore_patterns_new(settings_list_t texts, profcore_problem_t *problem)
{
    return new_patterns(texts, SEPARATORS, NULL, NULL, problem);
}

profcore_patterns_t *profcore_patterns_new_one(const char *text, profcore_problem_t *problem)
{
    const char *const items[] = {text, NULL};
    return new_patterns((settings_list_t){items, 1}, "", NULL, NULL, problem);
}

static char *anchor_at_end(const char *text, const void *context)
{
    (void)context;
    char *anchored = NULL;
    return asprintf(&anchored, "%s$", text) < 0 ? NULL : anchored;
}

profcore_patterns_t *profcore_patterns_new_source(settings_list_t texts,
                                                  profcore_problem_t *problem)
{
    return new_patterns(texts, SEPARATORS, anchor_at_end, NULL, problem);
}

typedef struct binary_context {
    const char *program;
    const env_expander_t *expander;
} binary_context_t;

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Hex escapes, unlike backslashes, leave no % or $ that could start a placeholder. */
static void write_literal(const char *text, FILE *pattern)
{
    for (; *text; text++) {
        if (is_letter(*text))
            fputc(*text, pattern);
        else
            fprintf(pattern, "\\x%02x", (unsigned char)*text);
    }
}

static void write_program(const char *program, bool whole_name, FILE *pattern)
{
    fputs(whole_name ? "(?:^|/)(?:" : "(?:", pattern);
    write_literal(program, pattern);
    fputc('|', pattern);
    write_literal(stg_base_name(program), pattern);
    fputs(whole_name ? ")$" : ")", pattern);
}

/* The length of the %MAIN% or MAIN at `at`, or 0. */
static size_t main_length(const char *text, const char *at)
{
    if (strncmp(at, "%MAIN%", strlen("%MAIN%")) == 0)
        return strlen("%MAIN%");
    const size_t length = strlen("MAIN");
    if (strncmp(at, "MAIN", length) != 0 || is_letter(at[length]))
        return 0;
    return at > text && is_letter(at[-1]) ? 0 : length;
}

/* The length of the %key% at `at`, or 0. */
static size_t key_length(const char *at)
{
    if (*at != '%')
        return 0;
    const size_t name_length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return name_length > 0 && at[name_length + 1] == '%' ? name_length + 2 : 0;
}

/* The length of the {NAME} at `at`, or 0. Inside it, MAIN is part of the name of a variable. */
static size_t braces_length(const char *at)
{
    if (*at != '{')
        return 0;
    const size_t inside = strcspn(at + 1, "{}");
    return at[inside + 1] == '}' ? inside + 2 : 0;
}

/* What a %key% gives, such as the program's name, is matched literally; a variable may hold a
 * pattern. */
static void write_binary_pattern(const char *text, const char *program, FILE *pattern)
{
    for (const char *at = text; *at;) {
        size_t length = main_length(text, at);
        if (length > 0) {
            write_program(program, at == text && !at[length], pattern);
        } else if (key_length(at) > 0) {
            length = key_length(at);
            fprintf(pattern, "\\Q%.*s\\E", (int)length, at);
        } else {
            length = braces_length(at) > 0 ? braces_length(at) : 1;
            fwrite(at, 1, length, pattern);
        }
        at += length;
    }
}

static char *expand_binary_pattern(const char *text, const void *context)
{
    const binary_context_t *const binary = context;
    char *written = NULL;
    size_t size = 0;
    FILE *const pattern = open_memstream(&written, &size);
    if (!pattern)
        return NULL;
    write_binary_pattern(text, binary->program, pattern);
    const bool complete = !ferror(pattern);
    char *expanded = NULL;
    if (fclose(pattern) != 0 || !complete || !written ||
        env_expand(binary->expander, written, &expanded) != ENV_OK)
        expanded = NULL;
    free(written);
    return expanded;
}

profcore_patterns_t *profcore_patterns_new_binary(settings_list_t texts, const char *program,
                                                  const env_expander_t *expander,
                                                  profcore_problem_t *problem)
{
    const binary_context_t context = {program, expander};
    return new_patterns(texts, SEPARATORS, expand_binary_pattern, &context, problem);
}

void profcore_patterns_free(profcore_patterns_t *patterns)
{
    for (size_t i = 0; patterns && i < patterns->count; i++)
        pcre2_code_free(patterns->codes[i]);
    free(patterns);
}

bool profcore_patterns_empty(const profcore_patterns_t *patterns)
{
    return patterns->count == 0;
}

bool profcore_patterns_match(const profcore_patterns_t *patterns, const char *subject)
{
    pcre2_match_data *const match = patterns->count ? pcre2_match_data_create(1, NULL) : NULL;
    const size_t length = strlen(subject);
    bool found = false;
    for (size_t i = 0; match && !found && i < patterns->count; i++)
        found =
            pcre2_match(patterns->codes[i], (PCRE2_SPTR)subject, length, 0, 0, match, NULL) >= 0;
    pcre2_match_data_free(match);
    return found;
}
