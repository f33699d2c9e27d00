/* The lines of a text file that are read one way, and may have been meant another. What a value
 * shares with variables and options is in types/ambiguity.c. */
#include "sources/keys.h"
#include "sources/text_reader.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/typography.h"
#include "types/list.h"
#include "types/value.h"

#include <string.h>

static const char *find_in_comment(stg_setting_t setting, const stg_ini_line_t *line,
                                   const stg_assignment_t *assignment, const char *comment)
{
    const stg_storage_t storage = stg_storage(setting);
    const char after = *stg_skip_space(comment + 1);
    if (stg_is_mistaken_comment(&(stg_ini_value_t){.comment = comment}, line->value))
        return "the value is empty, since # or ; after a space starts a comment; put it in quotes";
    if (*comment == ';' && *assignment->text &&
        (stg_is_split(setting) ? strchr(stg_separators(setting), ';') && after
                               : storage == STG_STORAGE_RANGES && stg_is_digit(after)))
        return "\" ;\" starts a comment here; for more items drop the space before it, and for a "
               "comment write #";
    const stg_written_t written = assignment->written;
    const char *const close =
        stg_is_quote(*written.start) ? stg_closing_quote(written.start) : NULL;
    const bool is_quoted = close && close + 1 == written.end;
    if ((storage != STG_STORAGE_STRING && storage != STG_STORAGE_LIST &&
         storage != STG_STORAGE_MAP) ||
        is_quoted)
        return NULL;
    /* No listing would show that a secret has been cut short. */
    if (stg_is_secret(setting) && (*assignment->text || (comment[1] && !stg_is_space(comment[1]))))
        return "# or ; after a space starts a comment, which is no part of the secret; put the "
               "secret in quotes";
    if (comment[1] && !stg_is_space(comment[1]) && comment[1] != *comment)
        return "# or ; after a space starts a comment; put a space after it, or the value in "
               "quotes";
    return NULL;
}

/* Names the operator of another language that the value starts with, or returns NULL. */
static const char *find_operator(const stg_ini_line_t *line)
{
    if (line->has_separator)
        return *line->value == '=' ? "=" : NULL;
    const char *const start = stg_skip_space(line->value);
    if (*start == ':' && start[1] != ':')
        return "colon";
    return stg_starts_with(start, "+=") ? "+=" : NULL;
}

/* The message quotes nothing of the value, so a secret is no reason to withhold it. */
static void report_without_value(const stg_text_reader_t *reader,
                                 const stg_assignment_t *assignment, stg_severity_t severity,
                                 const char *message)
{
    stg_assignment_t key = *assignment;
    key.text = NULL;
    stg_report_key(reader->load, &key, severity, SETTINGS_CODE_AMBIGUOUS, "%s", message);
}

/* A map's section takes every line up to the next section, whatever the line was meant to be. A
 * secret that lands there is an error, since every listing would show it. */
static bool report_if_misplaced(const stg_text_reader_t *reader, const stg_assignment_t *entry)
{
    if (!reader->scope.map.match.name || reader->in_secret || stg_is_quote(*reader->line->text))
        return false;
    const stg_table_t *const table = reader->load->table;
    const stg_slice_t key = entry->entry;
    const stg_path_t path = stg_find_path(table, key.text, key.length);
    const stg_setting_t map = stg_setting(table, stg_name_id(entry->match.name));
    const settings_id_t id =
        stg_name_id(!path.match.name && map.record->group
                        ? stg_find_member(table, stg_group_of(map), key.text, key.length)
                        : path.match.name);
    const bool is_secret = id >= 0 && stg_is_secret(stg_setting(table, id));
    if (!is_secret && (id < 0 || !path.instance.text))
        return false;
    report_without_value(reader, entry, is_secret ? STG_ERROR : STG_WARNING,
                         "this is an entry of the map, and not the setting of that name; move the "
                         "line out of the map's section, or put the key in quotes");
    return true;
}

/* The padding of base64 clings to the text before it. */
static const char *find_in_entry(const stg_text_reader_t *reader, const stg_assignment_t *entry)
{
    return reader->in_secret && entry->written.start == entry->written.end &&
                   !(reader->line->has_separator && stg_is_space(reader->line->value[-2]))
               ? "an empty value may be the rest of the secret above, but only a quoted value goes "
                 "on in the next line; if it is meant, write \"\""
               : NULL;
}

/* Returns the warning for a line that sets a map or one of its entries, or NULL. */
static const char *find_in_map_line(const stg_text_reader_t *reader,
                                    const stg_assignment_t *assignment)
{
    if (reader->scope.map.match.name)
        return find_in_entry(reader, assignment);
    return !assignment->entry.text && stg_names_map(reader->load->table, assignment->match.name) &&
                   !reader->line->has_separator && *assignment->written.start == '['
               ? "the bracket is taken for a part of the entry's key; write NAME[KEY] = value, "
                 "with no space before the bracket"
               : NULL;
}

/* A forgotten quote takes in the lines up to the next one that ends in a quote. */
static const char *find_in_later_lines(const stg_text_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const stg_node_t *const instance = reader->scope.instance;
    const char *at = reader->line->part_count ? "" : reader->line->value;
    while ((at = strchr(at, '\n'))) {
        const char *const key = at += 1 + strspn(at + 1, " \t");
        const size_t length = stg_identifier_length(key);
        if (length && key[length + strspn(key + length, " \t")] == '=' &&
            (stg_look_up_key(table, reader->section, key, length).match.name ||
             (instance &&
              stg_find_member(table, stg_group_of(stg_setting(table, instance->head + 1)), key,
                              length))))
            return "one of this value's later lines looks like a setting; close the quote, or "
                   "write \\n for the line ends";
    }
    return NULL;
}

static const char *find_in_name(stg_slice_t name, stg_syntax_t syntax)
{
    if (*name.text == '=')
        return "=";
    for (const char *at = name.text; at < name.text + name.length; at++) {
        if (stg_is_lookalike(at))
            return stg_starts_with(at, STG_NO_BREAK_SPACE) ? "non-breaking space" : "curly quote";
        if (*at == '$' && (stg_is_letter(at[1]) || at[1] == '{') &&
            !(syntax & STG_SYNTAX_NO_VARIABLES))
            return "$";
    }
    return NULL;
}

void stg_warn_of_bare_name(stg_text_reader_t *reader, stg_slice_t name)
{
    const char *const sign = name.length ? find_in_name(name, reader->syntax) : NULL;
    const stg_problem_t problem = {
        .severity = STG_WARNING, .code = SETTINGS_CODE_AMBIGUOUS, .place = reader->line->place};
    if (sign)
        stg_report(&reader->load->report, problem,
                   "the %s in this name is kept as text; if that is meant, put the name in "
                   "straight quotes",
                   sign);
}

void stg_warn_of_line_syntax(stg_text_reader_t *reader, const stg_assignment_t *assignment,
                             const char *comment)
{
    stg_load_t *const load = reader->load;
    const stg_ini_line_t *const line = reader->line;
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    const char *warning = comment ? find_in_comment(setting, line, assignment, comment) : NULL;
    if (!warning)
        warning = find_in_map_line(reader, assignment);
    if (!warning)
        warning = find_in_later_lines(reader);
    if (!report_if_misplaced(reader, assignment) && warning)
        report_without_value(reader, assignment, STG_WARNING, warning);
    const stg_storage_t storage = stg_storage(setting);
    if (!stg_storage_can_be_empty(storage))
        return;
    /* The other types refuse a value that starts with an operator. */
    const char *const operator_name =
        storage == STG_STORAGE_RANGES || reader->syntax & STG_SYNTAX_PLAIN_VALUES
            ? NULL
            : find_operator(line);
    if (operator_name)
        stg_report_key(load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS,
                       "its %s is kept as text; if that is meant, put it in straight quotes",
                       operator_name);
    const stg_written_t written = assignment->written;
    reader->last_value = stg_first_line(line);
    reader->last_value_end = (char)(written.end > written.start ? written.end[-1] : '\0');
}

void stg_warn_if_continued(stg_text_reader_t *reader)
{
    const stg_ini_line_t *const line = reader->line;
    const stg_first_line_t last = reader->last_value;
    if (line->kind == STG_INI_BLANK && *line->text)
        return;
    reader->last_value.line = 0;
    if (!last.line || line->kind != STG_INI_KEY)
        return;
    const bool is_indented = line->indentation > last.indentation;
    const bool lacks_separator = last.has_separator && !line->has_separator;
    const char end = reader->last_value_end;
    /* Each of these signs alone is common in a file that means no such thing. */
    if (!(is_indented && (lacks_separator || !end || end == ',')) &&
        !(lacks_separator && end == ','))
        return;
    const stg_problem_t problem = {
        .severity = STG_WARNING, .code = SETTINGS_CODE_AMBIGUOUS, .place = line->place};
    stg_report(
        &reader->load->report, problem,
        "this looks like the rest of the value on line %u, but only a quoted value goes on in the "
        "next line",
        (unsigned)last.line);
}
