#include "sources/option_words.h"

#include "common/text.h"
#include "support/typography.h"

#include <string.h>

size_t stg_name_length(const stg_word_t *option)
{
    return option->token.length - (size_t)(option->name - option->token.text);
}

stg_span_t stg_commands_of(const stg_table_t *table, const stg_word_t *option)
{
    const settings_id_t id = stg_name_id(option->found);
    return option->flag ? option->flag->commands
           : id >= 0    ? table->settings[id].commands
                        : (stg_span_t){0};
}

void stg_choose_command(stg_vocabulary_t *vocabulary, int command)
{
    vocabulary->command = command;
    vocabulary->has_letters = false;
}

/* A digit of another command's stays a number's. Among other commands' letters a secret's is kept,
 * since what follows that letter must not be quoted. */
static void add_letter(stg_vocabulary_t *vocabulary, uint32_t character, stg_letter_t letter,
                       bool is_present)
{
    const stg_table_t *const table = vocabulary->table;
    stg_letter_t *const slot = &vocabulary->letters[character];
    const bool is_secret = letter.meaning == STG_WORD_SETTING &&
                           stg_is_secret(stg_setting(table, (settings_id_t)letter.index));
    if (character &&
        (is_present || (!stg_is_digit((char)character) && (!slot->meaning || is_secret))))
        *slot = letter;
}

/* Adds the letters that the command has, or else those that it lacks. */
static void add_letters(stg_vocabulary_t *vocabulary, bool present)
{
    const stg_table_t *const table = vocabulary->table;
    for (uint32_t id = 0; id < table->setting_count; id++)
        if (table->settings[id].short_option &&
            stg_is_in_command(table, table->settings[id].commands, vocabulary->command) == present)
            add_letter(vocabulary, table->settings[id].short_option,
                       (stg_letter_t){.meaning = STG_WORD_SETTING, .index = id}, present);
    for (uint32_t i = 0; i < table->flag_count; i++)
        if (stg_is_in_command(table, table->flags[i].commands, vocabulary->command) == present)
            add_letter(vocabulary, table->flags[i].short_option,
                       (stg_letter_t){.meaning = STG_WORD_FLAG, .index = i}, present);
}

/* A later step replaces the letters of an earlier one. */
static void list_letters(stg_vocabulary_t *vocabulary)
{
    const stg_header_t *const header = &vocabulary->table->header;
    memset(vocabulary->letters, 0, sizeof vocabulary->letters);
    if (header->command)
        add_letters(vocabulary, false);
    add_letter(vocabulary, header->help_letter ? header->help_letter : 'h',
               (stg_letter_t){.meaning = STG_WORD_HELP}, true);
    add_letter(vocabulary, header->version_letter, (stg_letter_t){.meaning = STG_WORD_VERSION},
               true);
    add_letters(vocabulary, true);
    vocabulary->has_letters = true;
}

static stg_letter_t find_letter(stg_vocabulary_t *vocabulary, char character)
{
    if (!vocabulary->has_letters)
        list_letters(vocabulary);
    return stg_is_word(character) && vocabulary->letters[(unsigned char)character].meaning
               ? vocabulary->letters[(unsigned char)character]
               : (stg_letter_t){.meaning = STG_WORD_UNKNOWN};
}

static stg_meaning_t identify_short(stg_vocabulary_t *vocabulary, stg_word_t *option)
{
    const stg_table_t *const table = vocabulary->table;
    const char first = *option->name;
    const stg_letter_t letter = find_letter(vocabulary, first);
    if (option->token.kind == STG_TOKEN_DASHED && letter.meaning == STG_WORD_UNKNOWN &&
        (stg_is_digit(first) || first == '.'))
        return STG_WORD_OPERAND;
    if (table->header.option_prefix)
        return STG_WORD_FOREIGN;
    /* For getopt, the = in -d=x is part of the value, so the word must be split into letters. */
    if (stg_name_length(option) != 1 ||
        (table->header.is_like_getopt && option->token.kind == STG_TOKEN_DASHED &&
         option->token.joined))
        return STG_WORD_UNKNOWN;
    if (letter.meaning == STG_WORD_FLAG)
        option->flag = &table->flags[letter.index];
    if (letter.meaning == STG_WORD_SETTING) {
        const char *const name = stg_name(stg_setting(table, (settings_id_t)letter.index));
        option->found = stg_find_name(table, name, strlen(name));
    }
    return letter.meaning;
}

static bool skip_prefix(const stg_table_t *table, stg_word_t *option)
{
    const char *const prefix = stg_text(table, table->header.option_prefix);
    const size_t length = strlen(prefix);
    if (stg_name_length(option) < length || !stg_folds_alike(option->name, prefix, length))
        return false;
    option->name += length;
    return true;
}

stg_word_t stg_identify(stg_vocabulary_t *vocabulary, stg_token_t token)
{
    stg_word_t option = {.meaning = STG_WORD_OPERAND, .token = token, .name = token.text};
    if (token.kind == STG_TOKEN_LONG) {
        option.name += strlen("--");
        option.meaning = STG_WORD_FOREIGN;
        if (skip_prefix(vocabulary->table, &option))
            stg_identify_long(vocabulary, &option);
    } else if (token.kind == STG_TOKEN_DASHED || token.kind == STG_TOKEN_LETTER) {
        option.name += strlen("-");
        option.meaning = identify_short(vocabulary, &option);
    }
    return option;
}

stg_word_t stg_identify_word(stg_vocabulary_t *vocabulary, const char *word)
{
    return stg_identify(vocabulary, stg_token_of(word));
}

static bool lacks_a_dash(const stg_vocabulary_t *vocabulary, const stg_word_t *option)
{
    stg_word_t as_long = {.token = option->token, .name = option->name};
    stg_identify_long(vocabulary, &as_long);
    return as_long.meaning == STG_WORD_SETTING || as_long.meaning == STG_WORD_FLAG;
}

bool stg_is_bundle(stg_vocabulary_t *vocabulary, const stg_word_t *option)
{
    const stg_header_t *const header = &vocabulary->table->header;
    if (option->meaning != STG_WORD_UNKNOWN || option->token.kind != STG_TOKEN_DASHED ||
        header->keeps_unknown_options)
        return false;
    const stg_meaning_t first = find_letter(vocabulary, *option->name).meaning;
    if (header->is_like_getopt)
        return first != STG_WORD_UNKNOWN;
    return (first == STG_WORD_SETTING || first == STG_WORD_FLAG) &&
           !lacks_a_dash(vocabulary, option);
}

bool stg_is_valid_bundle(stg_vocabulary_t *vocabulary, const stg_word_t *option,
                         settings_id_t *last)
{
    if (!stg_is_bundle(vocabulary, option))
        return false;
    for (const char *at = option->name; *at; at++) {
        const stg_letter_t letter = find_letter(vocabulary, *at);
        *last = letter.meaning == STG_WORD_SETTING ? (settings_id_t)letter.index : SETTINGS_NO_ID;
        if (letter.meaning == STG_WORD_UNKNOWN)
            return false;
        if (*last >= 0 && !stg_is_switch(stg_setting(vocabulary->table, *last)))
            break;
    }
    return true;
}

stg_word_t stg_identify_pasted(stg_vocabulary_t *vocabulary, stg_arena_t *arena, const char *word)
{
    const stg_word_t operand = {.meaning = STG_WORD_OPERAND, .token.text = word, .name = word};
    const char *at = word + (*word == '-');
    char *const plain = stg_dash_length(at) ? stg_arena_alloc(arena, strlen(word) + 1) : NULL;
    if (!plain)
        return operand;
    while (*at == '-' || stg_dash_length(at))
        at += *at == '-' ? 1 : stg_dash_length(at);
    /* A typographic dash has three bytes, so there is room for two plain ones. */
    char *end = stpcpy(plain, "--");
    while (*at) {
        const size_t dash = stg_dash_length(at);
        *end++ = (char)(dash ? '-' : *at);
        at += dash ? dash : 1;
    }
    *end = '\0';
    if (!plain[strlen("--")])
        return operand;
    const stg_word_t as_long = stg_identify_word(vocabulary, plain);
    return stg_is_our_option(&as_long) ? as_long : stg_identify_word(vocabulary, plain + 1);
}
