/* Spells keys and values as the rest of the file has them, and chooses where a new key goes. */
#include "edit/editor.h"

#include "common/text.h"
#include "sources/keys.h"
#include "support/syntax.h"
#include "types/value.h"
#include "writers/config.h"
#include "writers/json.h"

#include <string.h>

/* ---- Keys ---- */

const char *stg_written_key(stg_editor_t *editor, const stg_mention_t *mention)
{
    const uint32_t quote = editor->is_json && mention->key.end;
    return stg_text_at(editor, mention->key.start + quote, mention->key.end - quote);
}

const char *stg_spell_like(stg_editor_t *editor, const char *name, const char *example)
{
    const stg_syntax_t syntax = editor->table->header.syntax;
    const size_t length = strcspn(example, "[");
    const char *const gap = example + strcspn(example, "_- [");
    bool has_lower = false, has_upper = false;
    for (size_t i = 0; i < length; i++) {
        has_lower |= example[i] != stg_upper(example[i]);
        has_upper |= example[i] != stg_lower(example[i]);
    }
    const bool has_gap = *gap && *gap != '[';
    const bool is_spaced =
        syntax & STG_SYNTAX_SPACED_KEYS && (*gap == ' ' || (!has_gap && !editor->is_json));
    const bool is_joined = syntax & STG_SYNTAX_JOINED_WORDS && !has_gap && !is_spaced &&
                           (has_upper == has_lower) && (has_upper || !editor->is_json);
    const bool starts_upper = !*example || *example != stg_lower(*example);
    for (const char *at = name; *at; at++) {
        const bool starts_word = at == name ? starts_upper : at[-1] == '_';
        if (*at != '_')
            stg_buffer_putc(&editor->writer.scratch,
                            (char)((has_upper && !has_lower) || (is_joined && starts_word)
                                       ? stg_upper(*at)
                                       : *at));
        else if (!is_joined)
            stg_buffer_putc(&editor->writer.scratch, (char)(is_spaced     ? ' '
                                                            : *gap == '-' ? '-'
                                                                          : '_'));
    }
    return stg_take_scratch(&editor->writer);
}

static bool means(const stg_editor_t *editor, const stg_mention_t *scope, const char *key,
                  stg_setting_t setting)
{
    const stg_table_t *const table = editor->table;
    const stg_lookup_t found =
        editor->is_json
            ? (stg_lookup_t){.match = stg_look_up_json_key(table, scope->section, key, strlen(key)),
                             .other_meaning = SETTINGS_NO_ID}
            : stg_look_up_key(table, scope->section, key, strlen(key));
    return stg_name_id(found.match.name) == stg_declared_id(setting) && found.other_meaning < 0 &&
           stg_spelling_of(found.match) == STG_SPELT_CURRENT;
}

/* Returns the end of the name that the section leaves to say, as size is under [cache], or NULL. */
static const char *find_ending(const stg_editor_t *editor, const stg_mention_t *scope,
                               stg_setting_t setting)
{
    for (const char *at = stg_name(setting); *scope->section && (at = strchr(at, '_'));)
        if (means(editor, scope, ++at, setting))
            return at;
    return NULL;
}

static const char *spell_plain(stg_editor_t *editor, const stg_mention_t *scope,
                               stg_setting_t setting, const char *example)
{
    const stg_table_t *const table = editor->table;
    const char *const ending = find_ending(editor, scope, setting);
    const bool wants_variable = *example ? stg_has_any_prefix(table, example, strlen(example))
                                         : table->header.json_roots.count > 0;
    if (ending && !wants_variable)
        return stg_spell_like(editor, ending, example);
    const char *const name = stg_spell_like(editor, stg_name(setting), example);
    const char *const keys[] = {wants_variable ? stg_variable(setting) : name, name,
                                stg_variable(setting), ending};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (keys[i] && means(editor, scope, keys[i], setting))
            return keys[i];
    return NULL;
}

const char *stg_spell_key(stg_editor_t *editor, const stg_mention_t *scope,
                          const stg_target_t *target, const stg_mention_t *example)
{
    stg_writer_t *const writer = &editor->writer;
    const char *const written =
        example && !scope->is_record ? stg_written_key(editor, example) : "";
    if (!target->instance) {
        if (scope->is_record)
            return stg_variable(target->setting);
        return stg_is_named_scope(scope) && !scope->is_opened_by_key
                   ? NULL
                   : spell_plain(editor, scope, target->setting, written);
    }
    const char *const member = stg_member_name(target->setting);
    if (stg_opens_instance_of(scope, target))
        return stg_spell_like(editor, member, written);
    if (stg_is_named_scope(scope))
        return NULL;
    return stg_format(writer, "%s.%s.%s", stg_group_name(writer, stg_group_of(target->setting)),
                      editor->is_json ? target->instance : stg_spell_name(writer, target->instance),
                      member);
}

/* ---- Places ---- */

const stg_mention_t *stg_last_key_in(const stg_editor_t *editor, const stg_mention_t *scope)
{
    for (size_t i = stg_mentions_now(editor); i-- > 0;) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        if (mention->kind == STG_MENTION_KEY && stg_scope_of(editor, mention) == scope)
            return mention;
    }
    return NULL;
}

const stg_mention_t *stg_example_for(const stg_editor_t *editor, const stg_mention_t *scope)
{
    const stg_mention_t *elsewhere = NULL;
    for (size_t i = stg_mentions_now(editor); i-- > 0;) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        if (mention->kind != STG_MENTION_KEY || !mention->match.name || mention->entry)
            continue;
        if (stg_scope_of(editor, mention) == scope)
            return mention;
        elsewhere = elsewhere ? elsewhere : mention;
    }
    return elsewhere;
}

typedef enum fit { UNFIT, FITS_OUTERMOST, FITS_MAIN, FITS_SUBJECT, FITS_EXACTLY } fit_t;

static fit_t fit_of(stg_editor_t *editor, const stg_mention_t *mention, const stg_target_t *target)
{
    const stg_table_t *const table = editor->table;
    if (mention->kind != STG_MENTION_SCOPE)
        return UNFIT;
    if (target->entry && stg_is_of_setting(mention, target))
        return FITS_EXACTLY;
    if (target->instance)
        return stg_opens_instance_of(mention, target) ? FITS_SUBJECT : UNFIT;
    if (stg_is_named_scope(mention))
        return UNFIT;
    if (mention == stg_mention_now(editor, 0))
        return FITS_OUTERMOST;
    if (!*mention->section ||
        stg_is_same_name(mention->section, stg_text(table, table->header.name)))
        return FITS_MAIN;
    return find_ending(editor, mention, target->setting) ||
                   means(editor, mention, stg_name(target->setting), target->setting)
               ? FITS_SUBJECT
               : UNFIT;
}

const stg_mention_t *stg_best_scope(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_mention_t *best = NULL;
    fit_t best_fit = FITS_OUTERMOST;
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const fit_t fit = fit_of(editor, stg_mention_now(editor, i), target);
        if (fit >= best_fit) {
            best = stg_mention_now(editor, i);
            best_fit = fit;
        }
    }
    return best;
}

/* ---- Values in JSON ---- */

const char *stg_json_string(stg_editor_t *editor, const char *text)
{
    stg_writer_t *const writer = &editor->writer;
    stg_escape_json(writer, text);
    const char *const string = stg_format(writer, "\"%s\"", stg_buffer_text(&writer->out));
    stg_buffer_cut(&writer->out, 0);
    return string;
}

/* Bools and plain numbers are native. A size, a duration or a choice stays as it was typed. */
static const char *spell_scalar(stg_editor_t *editor, stg_setting_t type,
                                const settings_value_t *value, const char *text)
{
    stg_writer_t *const writer = &editor->writer;
    stg_print_value(&writer->scratch, type, value);
    const char *const printed = stg_take_scratch(writer);
    const stg_storage_t storage = stg_storage(type);
    text = text ? text : printed;
    if (storage != STG_STORAGE_BOOL && !stg_storage_is_ordered(storage))
        return stg_json_string(editor, text);
    /* Other readers take more digits than these for an integer that overflows. */
    enum { MOST_DIGITS = 18 };
    const bool is_native = stg_prints_plainly(type) &&
                           strspn(printed, "-0123456789") <= MOST_DIGITS &&
                           (storage == STG_STORAGE_BOOL || stg_is_bare_number(text));
    return is_native ? printed : stg_json_string(editor, text);
}

const char *stg_json_text_of(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_storage_t storage = stg_storage(target->type);
    if (storage != STG_STORAGE_LIST && storage != STG_STORAGE_ARRAY)
        return spell_scalar(editor, target->type, &target->value, target->text);
    stg_buffer_t array = {0};
    for (size_t i = 0; i < target->value.as_list.count; i++) {
        stg_buffer_puts(&array, i ? ", " : "");
        if (storage == STG_STORAGE_LIST) {
            stg_buffer_puts(&array, stg_json_string(editor, target->value.as_list.items[i]));
        } else {
            const settings_value_t item = stg_array_item(target->type, target->value.as_array, i);
            stg_buffer_puts(&array, spell_scalar(editor, stg_items_of(target->type), &item, NULL));
        }
    }
    const char *const text = stg_format(&editor->writer, "[%s]", stg_buffer_text(&array));
    editor->report.out_of_memory |= array.failed;
    stg_buffer_free(&array);
    return text;
}
