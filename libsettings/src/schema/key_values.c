#include "schema/compiler.h"

#include "common/text.h"
#include "support/ini_value.h"
#include "support/quotes.h"
#include "support/suggest.h"
#include "types/list.h"

#include <libenv/env.h>
#include <string.h>

static const char ITEM_SEPARATORS[] = ", \t\n";

static stg_buffer_t *open_error(stg_compiler_t *compiler, const stg_key_t *key)
{
    const stg_section_t *const section = compiler->section;
    const bool in_setting = section->kind == SETTINGS_SECTION_SETTING;
    compiler->report.position = key->position;
    stg_buffer_t *const text = stg_report_open(
        &compiler->report, (stg_problem_t){.severity = STG_ERROR,
                                           .code = SETTINGS_CODE_SCHEMA,
                                           .place = key->place,
                                           .setting = in_setting ? section->head.name : NULL});
    if (text && *section->head.name && !in_setting)
        stg_buffer_printf(text, "%s ", stg_section_word(section->kind));
    if (text && *section->head.name)
        stg_buffer_printf(text, "%s: ", stg_excerpt_of(section->head.name).text);
    return text;
}

void stg_schema_error(stg_compiler_t *compiler, const stg_key_t *key, const char *format, ...)
{
    stg_buffer_t *const text = open_error(compiler, key);
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}

void stg_suggest_in_last_error(stg_compiler_t *compiler, const char *suggestion)
{
    if (suggestion && !stg_report_is_full(&compiler->report, STG_ERROR))
        stg_buffer_printf(&compiler->report.texts, "; did you mean \"%s\"?", suggestion);
}

static void report_unknown_key(stg_compiler_t *compiler, const stg_key_t *key,
                               const stg_key_spec_t *specs, size_t count)
{
    stg_suggestion_t suggestion = stg_suggestion_for(key->name, strlen(key->name));
    for (size_t i = 0; i < count; i++)
        stg_suggestion_offer(&suggestion, specs[i].name);
    stg_schema_error(compiler, key, "unknown key \"%s\"", stg_excerpt_of(key->name).text);
    stg_suggest_in_last_error(compiler, suggestion.best);
}

void stg_collect_keys(stg_compiler_t *compiler, const stg_section_t *section,
                      const stg_key_spec_t *specs, size_t count, const stg_key_t **found)
{
    compiler->section = section;
    for (const stg_key_t *key = section->head.next; key; key = key->next) {
        size_t i = 0;
        while (i < count && !stg_is_same_name(key->name, specs[i].name))
            i++;
        if (i == count)
            report_unknown_key(compiler, key, specs, count);
        else if (!found[i])
            found[i] = key;
        else if (!specs[i].repeats)
            stg_schema_error(compiler, key, "%s is given twice", specs[i].name);
    }
}

const stg_key_t *stg_next_repeat(const stg_key_t *key)
{
    const stg_key_t *later = key->next;
    while (later && !stg_is_same_name(later->name, key->name))
        later = later->next;
    return later;
}

/* Returns a copy that lasts for the compilation. Text that is not UTF-8 is reported, and gives
 * "". */
static const char *copy_valid_text(stg_compiler_t *compiler, const stg_key_t *key, const char *text)
{
    const size_t length = strlen(text);
    if (stg_utf8_valid_length(text, length) < length) {
        stg_schema_error(compiler, key, "%s is not UTF-8; save the file as UTF-8", key->name);
        return "";
    }
    text = stg_arena_text(&compiler->arena, text, length);
    return text ? text : "";
}

const char *stg_key_text(stg_compiler_t *compiler, const stg_key_t *key, const char *separators)
{
    if (!key || key->place.layer != SETTINGS_LAYER_FILE)
        return key ? copy_valid_text(compiler, key, key->text) : "";
    stg_ini_value_t value = {.separators = separators, .scratch = &compiler->scratch};
    const char *const text = stg_ini_value(&value, key->text);
    if (!text)
        stg_schema_error(compiler, key, "%s: %s", key->name, value.error);
    else if (stg_is_mistaken_comment(&value, key->text))
        stg_schema_error(compiler, key,
                         "%s: %c starts a comment; put a value that has one in quotes", key->name,
                         *value.comment);
    return copy_valid_text(compiler, key, text ? text : "");
}

const char *stg_key_verbatim(stg_compiler_t *compiler, const stg_key_t *key)
{
    if (key->place.layer != SETTINGS_LAYER_FILE)
        return copy_valid_text(compiler, key, key->text);
    const char *const text = stg_skip_space(key->text);
    const char *const close = *text == '"' ? stg_closing_quote(text) : NULL;
    return close && !close[1] ? stg_key_text(compiler, key, NULL)
                              : copy_valid_text(compiler, key, text);
}

stg_text_offset_t stg_key_prose(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_buffer_t prose = {0};
    for (; key; key = stg_next_repeat(key)) {
        stg_buffer_puts(&prose, prose.length ? " " : "");
        stg_buffer_puts(&prose, stg_key_verbatim(compiler, key));
    }
    const stg_text_offset_t text = stg_add_text(compiler, stg_buffer_text(&prose));
    compiler->arena.failed |= prose.failed;
    stg_buffer_free(&prose);
    return text;
}

stg_text_offset_t stg_key_help(stg_compiler_t *compiler, const stg_key_t *key)
{
    const stg_text_offset_t help = stg_key_prose(compiler, key);
    if (!help)
        stg_schema_error(compiler, &compiler->section->head, "it needs help: say what the %s does",
                         stg_section_word(compiler->section->kind));
    return help;
}

settings_list_t stg_key_items(stg_compiler_t *compiler, const stg_key_t *key)
{
    const char **items;
    size_t count;
    const char *error;
    if (stg_split(stg_key_text(compiler, key, ITEM_SEPARATORS), ITEM_SEPARATORS, &compiler->arena,
                  &items, &count, &error))
        return (settings_list_t){.items = items, .count = count};
    if (error)
        stg_schema_error(compiler, key, "%s %s", key->name, error);
    return (settings_list_t){.items = NULL, .count = 0};
}

stg_span_t stg_key_words(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_span_t words = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            if (!*list.items[i])
                stg_schema_error(compiler, key, "%s has an empty item", key->name);
            stg_add_word(compiler, &words, stg_add_text(compiler, list.items[i]));
        }
    }
    return words;
}

stg_span_t stg_key_categories(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_span_t categories = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            if (!*list.items[i])
                stg_schema_error(compiler, key, "a category is empty");
            stg_add_word(compiler, &categories, stg_category_text(compiler, list.items[i], true));
        }
    }
    return categories;
}

bool stg_key_flag(stg_compiler_t *compiler, const stg_key_t *key)
{
    bool flag = false;
    if (key && env_parse_bool(stg_key_text(compiler, key, NULL), &flag))
        stg_schema_error(compiler, key, "%s must be true or false", key->name);
    return flag;
}

uint32_t stg_key_choice(stg_compiler_t *compiler, const stg_key_t *key, const char *const *choices)
{
    if (!key)
        return 0;
    const char *const text = stg_key_text(compiler, key, NULL);
    for (uint32_t i = 0; choices[i]; i++)
        if (stg_is_same_name(text, choices[i]))
            return i;
    stg_buffer_t *const message = open_error(compiler, key);
    if (message)
        stg_buffer_printf(message, "%s must be %s", key->name, choices[0]);
    for (size_t i = 1; message && choices[i]; i++)
        stg_buffer_printf(message, "%s %s", choices[i + 1] ? "," : " or", choices[i]);
    return 0;
}

bool stg_key_parse(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                   const char *text, bool within_limits, settings_value_t *value)
{
    stg_parse_t parse = {
        .setting = setting, .arena = &compiler->table->arena, .why = &compiler->why};
    *value = (settings_value_t){.as_list = {0}};
    if (stg_type_of(setting)->parse(&parse, text, value) &&
        (!within_limits || stg_check_limits(&parse, value)))
        return true;
    stg_buffer_t *const message = open_error(compiler, key);
    if (message) {
        const bool in_rule = compiler->section->kind == SETTINGS_SECTION_RULE;
        stg_buffer_printf(message, "%s: ", in_rule ? stg_name(setting) : key->name);
        stg_put_refusal(message, &parse, text);
    }
    return false;
}
