#include "sources/option_words.h"

#include "common/text.h"
#include "support/typography.h"

#include <string.h>

size_t stg_name_length(const stg_word_t *option)
{
    return option->length - (size_t)(option->name - option->word);
}

static const stg_name_record_t *find_option(const stg_table_t *table, const char *name,
                                            size_t length)
{
    const stg_name_record_t *const found = stg_find_name(table, name, length);
    return found && found->kind != STG_NAME_VARIABLE ? found : NULL;
}

bool stg_is_switch(const stg_table_t *table, const stg_name_record_t *name)
{
    return stg_name_id(name) >= 0 && table->settings[stg_name_id(name)].type == SETTINGS_TYPE_BOOL;
}

static void find_setting(const stg_table_t *table, stg_word_t *option, const char *name,
                         size_t length)
{
    option->found = find_option(table, name, length);
    const stg_path_t path = option->found ? (stg_path_t){0} : stg_find_path(table, name, length);
    if ((!path.instance.text && !path.entry.text) ||
        stg_is_group(stg_setting(table, stg_name_id(path.match.name))))
        return;
    option->found = path.match.name;
    option->instance = path.instance;
    option->entry = path.entry;
}

static stg_meaning_t identify_long(const stg_table_t *table, stg_word_t *option)
{
    const char *const prefix = stg_text(table, table->header.option_prefix);
    const size_t skipped = strlen(prefix);
    option->name = option->word + 2;
    if (stg_name_length(option) < skipped || !stg_folds_alike(option->name, prefix, skipped))
        return STG_WORD_FOREIGN;
    option->name += skipped;
    const size_t length = stg_name_length(option);
    if (stg_is_spelt(option->name, length, "config"))
        return STG_WORD_CONFIG;
    if (stg_is_spelt(option->name, length, "help"))
        return STG_WORD_HELP;
    if (table->header.program_version && stg_is_spelt(option->name, length, "version"))
        return STG_WORD_VERSION;
    find_setting(table, option, option->name, length);
    if (option->found)
        return STG_WORD_SETTING;
    if (length > 3 && stg_folds_alike(option->name, "no_", 3))
        find_setting(table, option, option->name + 3, length - 3);
    return option->found && (stg_is_switch(table, option->found) || stg_name_id(option->found) < 0)
               ? STG_WORD_NEGATION
               : STG_WORD_UNKNOWN;
}

static settings_id_t find_short(const stg_table_t *table, char letter)
{
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        if (table->settings[id].short_option == (unsigned char)letter)
            return id;
    return SETTINGS_NO_ID;
}

static stg_meaning_t identify_short(const stg_table_t *table, stg_word_t *option)
{
    option->name = option->word + 1;
    if (table->header.option_prefix)
        return STG_WORD_FOREIGN;
    if (option->length != 2)
        return STG_WORD_UNKNOWN;
    const settings_id_t id = find_short(table, *option->name);
    if (id < 0)
        return *option->name == 'h' ? STG_WORD_HELP : STG_WORD_UNKNOWN;
    const char *const name = stg_name(stg_setting(table, id));
    option->found = stg_find_name(table, name, strlen(name));
    return STG_WORD_SETTING;
}

stg_word_t stg_identify_word(const stg_table_t *table, const char *word)
{
    stg_word_t option = {
        .meaning = STG_WORD_OPERAND, .word = word, .length = strcspn(word, "="), .name = word};
    if (word[0] == '-' && word[1] == '-')
        option.meaning = identify_long(table, &option);
    else if (word[0] == '-' && word[1] && !stg_is_digit(word[1]) && word[1] != '.')
        option.meaning = identify_short(table, &option);
    return option;
}

bool stg_is_bundle(const stg_table_t *table, const stg_word_t *option)
{
    return option->meaning == STG_WORD_UNKNOWN && !table->header.keeps_unknown_options &&
           option->word[1] != '-' && find_short(table, *option->name) >= 0 &&
           !find_option(table, option->name, stg_name_length(option));
}

bool stg_is_valid_bundle(const stg_table_t *table, const stg_word_t *option, settings_id_t *last)
{
    if (!stg_is_bundle(table, option))
        return false;
    for (const char *letter = option->name; *letter; letter++) {
        *last = find_short(table, *letter);
        if (*last < 0 || table->settings[*last].type != SETTINGS_TYPE_BOOL)
            return *last >= 0;
    }
    return true;
}

stg_word_t stg_identify_pasted(stg_load_t *load, const char *word)
{
    const char *at = word + (*word == '-');
    char *const plain =
        stg_dash_length(at) ? stg_arena_alloc(&load->arena, strlen(word) + 1) : NULL;
    if (!plain)
        return (stg_word_t){.meaning = STG_WORD_OPERAND, .word = word, .name = word};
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
        return (stg_word_t){.meaning = STG_WORD_OPERAND, .word = word, .name = word};
    const stg_word_t as_long = stg_identify_word(load->table, plain);
    return stg_is_our_option(&as_long) ? as_long : stg_identify_word(load->table, plain + 1);
}
