/* Spells values and lines in the style of a text file, and puts them into it. */
#include "edit/text_lines.h"

#include "common/text.h"
#include "support/file.h"
#include "support/quotes.h"
#include "support/syntax.h"
#include "types/list.h"
#include "writers/config.h"

#include <string.h>

/* ---- Lines ---- */

const char *stg_line_end(const stg_editor_t *editor)
{
    const char *const text = stg_bytes(editor);
    const char *const feed = strchr(text, '\n');
    if (!feed)
        return strchr(text, '\r') ? "\r" : "\n";
    return feed > text && feed[-1] == '\r' ? "\r\n" : "\n";
}

uint32_t stg_line_start(const stg_editor_t *editor, const stg_mention_t *mention)
{
    const char *const text = stg_bytes(editor);
    return (uint32_t)(stg_skip_byte_order_marks(text + mention->whole.start) - text);
}

void stg_remove_line(stg_editor_t *editor, const stg_mention_t *mention)
{
    stg_splice(editor, stg_line_start(editor, mention), mention->whole.end, "");
}

static bool is_at_line_start(const stg_editor_t *editor, uint32_t offset)
{
    const char *const text = stg_bytes(editor);
    return text + offset <= stg_skip_byte_order_marks(text) || strchr("\r\n", text[offset - 1]);
}

void stg_insert_lines(stg_editor_t *editor, uint32_t offset, const char *lines)
{
    const char *const lead = is_at_line_start(editor, offset) ? "" : stg_line_end(editor);
    stg_splice(editor, offset, offset, stg_format(&editor->writer, "%s%s", lead, lines));
}

/* ---- Values ---- */

/* An indented value may start in the line below its key. */
static bool has_value_beside(const stg_editor_t *editor, const stg_mention_t *key)
{
    return key->value.end > key->value.start && !stg_is_space(stg_bytes(editor)[key->value.start]);
}

/* Another program may read the file too, and may know no quotes. So a sign that the schema's syntax
 * has made ordinary is no reason for them. */
static bool can_stay_bare(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_syntax_t syntax = editor->table->header.syntax;
    for (const char *at = target->text; *at; at++) {
        const bool is_ordinary = (*at == '$' && syntax & STG_SYNTAX_NO_VARIABLES) ||
                                 (strchr("#;", *at) && syntax & STG_SYNTAX_NO_INLINE_COMMENTS);
        stg_buffer_putc(&editor->writer.scratch, (char)(is_ordinary ? 'x' : *at));
    }
    const char *const tame = stg_take_scratch(&editor->writer);
    return strcmp(stg_spell_value(&editor->writer, target->type, &target->value, tame), tame) == 0;
}

/* A list stays as it was typed unless it has a sign that a file reads in its own way. */
static const char *spell_value(stg_editor_t *editor, const stg_target_t *target)
{
    stg_writer_t *const writer = &editor->writer;
    const char *text = target->text;
    const bool is_string = stg_storage(target->type) == STG_STORAGE_STRING;
    if (is_string && can_stay_bare(editor, target))
        return text;
    if (stg_is_split(target->type) && strpbrk(text, "\"'$#;\n\r\t\\")) {
        stg_print_value(&writer->scratch, target->type, &target->value);
        text = stg_take_scratch(writer);
    } else if (!is_string) {
        text = stg_skip_space(text);
        text = stg_format(writer, "%.*s", (int)stg_trimmed_length(text, strlen(text)), text);
    }
    return stg_spell_value(writer, target->type, &target->value, text);
}

/* `quote` is the one that the old value stood in, or 0. */
static const char *spell_in_quotes(stg_editor_t *editor, const stg_target_t *target, char quote)
{
    const char *const value = spell_value(editor, target);
    if (!stg_is_quote(quote) || stg_is_split(target->type) ||
        editor->table->header.syntax & STG_SYNTAX_PLAIN_VALUES)
        return value;
    if (quote == '\'' && !strpbrk(target->text, "'\r\n"))
        return stg_format(&editor->writer, "'%s'", target->text);
    stg_put_quoted(&editor->writer.scratch, target->text);
    return stg_take_scratch(&editor->writer);
}

/* Without a separator before it, such a value would seem to have one, or to be missing. */
static bool needs_separator(const char *value)
{
    return !*value || *value == ':' || strchr(value, '=');
}

static bool is_exported(const stg_editor_t *editor, const stg_mention_t *key)
{
    return key && stg_skip_space(stg_bytes(editor) + stg_line_start(editor, key)) <
                      stg_bytes(editor) + key->key.start;
}

bool stg_would_run_in_shell(const stg_editor_t *editor, const stg_target_t *target)
{
    const bool fits_single_quotes = target->text && !stg_is_split(target->type) &&
                                    !strpbrk(target->text, "'\r\n") &&
                                    !(editor->table->header.syntax & STG_SYNTAX_PLAIN_VALUES);
    if (fits_single_quotes || !target->text || !strchr(target->text, '`'))
        return false;
    for (size_t i = 0; i < stg_mentions_now(editor); i++)
        if (stg_mention_now(editor, i)->kind == STG_MENTION_KEY &&
            is_exported(editor, stg_mention_now(editor, i)))
            return true;
    return false;
}

/* A shell ends a bare value at any of these signs, or acts on it. */
#define SHELL_SIGNS " \t;&|<>()`\\"

/* Quotes around a whole list would make it one item, so each item gets its own. */
static const char *spell_list_for_shell(stg_editor_t *editor, const stg_target_t *target)
{
    stg_writer_t *const writer = &editor->writer;
    stg_print_value(&writer->scratch, target->type, &target->value);
    const char *const text = stg_take_scratch(writer);
    if (stg_storage(target->type) != STG_STORAGE_LIST || !strpbrk(text, SHELL_SIGNS))
        return stg_spell_value(writer, target->type, &target->value, text);
    stg_print_quoted_list(&writer->scratch, target->type, target->value.as_list);
    return stg_take_scratch(writer);
}

/* A shell may read a file of KEY=value lines too, and surely reads one whose lines start with
 * `export`. `example` is the key whose line sets the style, or NULL. */
static const char *spell_after(stg_editor_t *editor, const stg_target_t *target,
                               const stg_mention_t *example, const char *separator, char quote)
{
    const char *const signs = is_exported(editor, example) ? SHELL_SIGNS : " ";
    if (strcmp(separator, "=") != 0 || !strpbrk(target->text, signs))
        return spell_in_quotes(editor, target, quote);
    if (stg_is_split(target->type) && is_exported(editor, example))
        return spell_list_for_shell(editor, target);
    /* Double quotes would not keep a shell from running what stands between backticks. */
    return spell_in_quotes(editor, target,
                           (char)(strchr(target->text, '`') ? '\''
                                  : stg_is_quote(quote)     ? quote
                                                            : '"'));
}

void stg_replace_value(stg_editor_t *editor, const stg_mention_t *key, const stg_target_t *wanted)
{
    const stg_target_t under_key = stg_target_under(editor, key, wanted);
    const stg_target_t *const target = &under_key;
    const char *const text = stg_bytes(editor);
    const char *separator = stg_text_at(editor, key->key.end, key->value.start);
    const bool had_value = has_value_beside(editor, key);
    const char *value = spell_after(editor, target, key, separator,
                                    (char)(had_value ? text[key->value.start] : '\0'));
    const char after = text[key->value.end];
    const char next = text[key->value.end + strspn(text + key->value.end, " \t")];
    const bool has_comment = next == '#' || next == ';';
    if (!key->has_separator && !had_value && stg_storage(target->type) == STG_STORAGE_BOOL &&
        target->value.as_bool)
        return;
    const char *const plus = key->adds ? strchr(separator, '+') : NULL;
    if (plus)
        separator =
            stg_format(&editor->writer, "%.*s%s", (int)(plus - separator), separator, plus + 1);
    if (!key->has_separator && (!had_value || needs_separator(value)))
        separator = " = ";
    value = !*value && has_comment ? "\"\"" : value;
    int length = (int)strlen(separator);
    if (!*value || !had_value || strpbrk(separator, "\r\n"))
        length = (int)stg_trimmed_length(separator, (size_t)length);
    const bool needs_gap = *value && !had_value && stg_is_space(*separator);
    stg_splice(editor, key->key.end, key->value.end,
               stg_format(&editor->writer, "%.*s%s%s%s", length, separator, needs_gap ? " " : "",
                          value, has_comment && !stg_is_space(after) ? " " : ""));
}

/* ---- New lines ---- */

static const char *separator_like(stg_editor_t *editor, const stg_mention_t *example)
{
    if (!example || !has_value_beside(editor, example))
        return " = ";
    const char *const old = stg_text_at(editor, example->key.end, example->value.start);
    const char *const sign = strpbrk(old, "=:");
    if (!sign)
        return " ";
    return stg_format(&editor->writer, "%s%c%s", stg_is_space(*old) ? " " : "", *sign,
                      stg_is_space(sign[1]) ? " " : "");
}

const char *stg_spell_lines(stg_editor_t *editor, const char *key, const stg_target_t *target,
                            const stg_mention_t *example)
{
    stg_writer_t *const writer = &editor->writer;
    const char *const lead =
        example ? stg_text_at(editor, stg_line_start(editor, example), example->key.start) : "";
    const char *separator = separator_like(editor, example);
    const char *const value = spell_after(editor, target, example, separator, '\0');
    if (!*stg_skip_space(separator) && (needs_separator(value) || strpbrk(key, " [\"")))
        separator = " = ";
    const int length =
        (int)(*value ? strlen(separator) : stg_trimmed_length(separator, strlen(separator)));
    const char *const end = stg_line_end(editor);
    const char *const first =
        editor->starts_afresh ? stg_format(writer, "%s%s =%s", lead, key, end) : "";
    return stg_format(writer, "%s%s%s%.*s%s%s", first, lead, key, length, separator, value, end);
}

const char *stg_lines_in(stg_editor_t *editor, const stg_mention_t *scope,
                         const stg_target_t *target)
{
    stg_writer_t *const writer = &editor->writer;
    const char *const entry = target->entry ? stg_spell_name(writer, target->entry) : NULL;
    if (entry && stg_is_of_setting(scope, target))
        return stg_spell_lines(editor, entry, target, stg_last_key_in(editor, scope));
    const stg_mention_t *const example = stg_example_for(editor, scope);
    const char *const key = stg_spell_key(editor, scope, target, example);
    return key ? stg_spell_lines(editor, entry ? stg_format(writer, "%s[%s]", key, entry) : key,
                                 target, example)
               : NULL;
}

bool stg_insert_in(stg_editor_t *editor, const stg_mention_t *scope, uint32_t offset,
                   const stg_target_t *target)
{
    const char *const lines = stg_lines_in(editor, scope, target);
    if (lines)
        stg_insert_lines(editor, offset, lines);
    return lines != NULL;
}
