/*
 * Follows which lines of a text file may belong to a secret.
 *
 * People paste keys and certificates over several lines, without the quotes that would join them.
 * So after a line that may give a secret, each line may be part of it, until one clearly starts
 * something else: it has a key that we recognize, it is written like the secret's own line, and no
 * quote or backslash has left the secret open.
 */
#include "sources/text_reader.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "support/quotes.h"

#include <string.h>

typedef struct key_facts {
    bool is_recognized;
    bool may_be_secret;
} key_facts_t;

static key_facts_t examine_key(const stg_text_reader_t *reader, const stg_assignment_t *key)
{
    stg_load_t *const load = reader->load;
    const stg_table_t *const table = load->table;
    settings_id_t id = stg_name_id(key->match.name);
    bool is_recognized = key->match.name != NULL ||
                         stg_is_ignored_under(table, reader->section, key->key, key->key_length);
    if (!is_recognized) {
        /* The search is slow, so past the limit on messages the worst is assumed. */
        if (stg_report_is_full(&load->report, STG_ERROR_IF_STRICT) ||
            stg_report_is_full(&load->report, STG_WARNING) ||
            stg_quotable_length(load, key->key, key->key_length, *key->text) < key->key_length)
            return (key_facts_t){.may_be_secret = true};
        const stg_near_key_t near =
            stg_find_near_key(table, key->node, reader->section, key->key, key->key_length);
        id = near.id >= 0 ? near.id : stg_find_near_map(table, reader->section);
        is_recognized = near.fits_section;
    }
    return (key_facts_t){.is_recognized = is_recognized,
                         .may_be_secret =
                             stg_is_secret_id(table, id) ||
                             stg_is_secret_key(load, key->entry.text, key->entry.length)};
}

static bool has_odd_count(const char *text, char quote)
{
    bool is_odd = false;
    for (; *text; text++) {
        is_odd ^= *text == quote;
        text += quote == '"' && *text == '\\' && text[1];
    }
    return is_odd;
}

/* A quote after a letter is an apostrophe, or stands for inches. */
static char find_open_quote(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((*at == '#' || *at == ';') && (at == text || stg_is_space(at[-1])))
            break;
        if (!stg_is_quote(*at) || (at > text && stg_is_word(at[-1])))
            continue;
        const char *const close = stg_closing_quote(at);
        if (!close)
            return *at;
        at = close;
    }
    return '\0';
}

static bool ends_in_backslash(const char *text)
{
    return *text && text[strlen(text) - 1] == '\\';
}

static bool continues(const stg_secret_lines_t *secret, const stg_ini_line_t *line, key_facts_t key)
{
    return secret->secrecy != STG_PUBLIC &&
           (secret->open_quote || secret->ends_in_backslash || !key.is_recognized ||
            line->indentation > secret->first.indentation ||
            (secret->first.has_separator && !line->has_separator));
}

/* Matches `export PASSWORD`, whose value may stand in the next line. */
static bool ends_with_secret_key(stg_load_t *load, const char *text)
{
    const char *const end = strchr(text, '\0');
    const char *word = end;
    while (word > text && !stg_is_space(word[-1]))
        word--;
    return stg_is_secret_key(load, word, (size_t)(end - word));
}

/* Matches `[passwords` and `[pool.www.passwords`, whose entries stand in the next lines. */
static bool is_broken_secret_section(stg_load_t *load, const stg_ini_line_t *line)
{
    if (line->kind != STG_INI_MALFORMED || *line->text != '[')
        return false;
    const char *const start = stg_skip_space(line->text + 1);
    const char *const end = start + strcspn(start, "] \t");
    const char *const dot = memrchr(start, '.', (size_t)(end - start));
    const char *const name = dot ? dot + 1 : start;
    return stg_is_secret_key(load, name, (size_t)(end - name));
}

/* Returns the secrecy of the lines that follow this one, if this is the first of them. */
static stg_secrecy_t secrecy_after(const stg_text_reader_t *reader, key_facts_t key,
                                   char open_quote)
{
    const stg_ini_line_t *const line = reader->line;
    if (line->kind == STG_INI_BLANK || line->kind == STG_INI_SECTION)
        return STG_PUBLIC;
    if (key.may_be_secret || open_quote || stg_gives_secret(reader->load, line->text) ||
        is_broken_secret_section(reader->load, line) ||
        (!key.is_recognized && ends_with_secret_key(reader->load, line->text)))
        return STG_SECRET;
    return *line->text == '$' ? STG_SECRET_IF_VARIABLES_ARE : STG_PUBLIC;
}

stg_secrecy_t stg_track_secrets(stg_text_reader_t *reader, const stg_assignment_t *key)
{
    if (!stg_has_secrets(reader->load))
        return STG_PUBLIC;
    const stg_ini_line_t *const line = reader->line;
    stg_secret_lines_t *const secret = &reader->secret_lines;
    const key_facts_t facts = key ? examine_key(reader, key) : (key_facts_t){0};
    const stg_secrecy_t own = continues(secret, line, facts) ? secret->secrecy : STG_PUBLIC;

    char open_quote = secret->open_quote;
    if (!open_quote)
        open_quote = find_open_quote(line->text);
    else if (has_odd_count(line->text, open_quote))
        open_quote = '\0';
    const stg_secrecy_t after = secrecy_after(reader, facts, open_quote);
    /* The line may be too damaged to be expanded, so any $ in it counts as a use of a variable. */
    if (after == STG_SECRET && strchr(line->text + 1, '$'))
        reader->load->report.variables_are_secret = true;
    if (own == STG_PUBLIC)
        secret->first = stg_first_line(line);
    secret->secrecy = after > own ? after : own;
    secret->open_quote = open_quote;
    secret->ends_in_backslash = ends_in_backslash(line->text);
    return own;
}
