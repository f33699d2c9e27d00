#include "types/parsers.h"

#include "common/text.h"
#include "support/suggest.h"

#include <string.h>

int stg_find_choice(stg_setting_t setting, const char *text, size_t length)
{
    const stg_table_t *const table = setting.table;
    const stg_setting_record_t *const record = setting.record;
    for (size_t i = 0; i < record->choices.count; i++)
        if (stg_is_spelt(text, length, stg_word(table, record->choices, i)))
            return (int)i;
    for (size_t i = 0; i < record->synonyms.count; i += 2)
        if (stg_is_spelt(text, length, stg_word(table, record->synonyms, i)))
            return (int)table->words[record->synonyms.first + i + 1];
    return -1;
}

const char *stg_nearest_choice(stg_setting_t setting, const char *text, size_t length)
{
    const stg_setting_record_t *const record = setting.record;
    stg_suggestion_t suggestion = stg_suggestion_for(text, length);
    for (size_t i = 0; i < record->choices.count; i++)
        stg_suggestion_offer(&suggestion, stg_word(setting.table, record->choices, i));
    for (size_t i = 0; i < record->synonyms.count; i += 2)
        stg_suggestion_offer(&suggestion, stg_word(setting.table, record->synonyms, i));
    return suggestion.best;
}

bool stg_refuse_choice(stg_parse_t *parse, const char *text, size_t length)
{
    stg_refuse(parse, "is not one of ");
    stg_put_words(parse->why, parse->setting.table, parse->setting.record->choices);
    const char *const nearest = stg_nearest_choice(parse->setting, text, length);
    if (nearest && !stg_is_secret(parse->setting))
        stg_buffer_printf(parse->why, "; did you mean \"%s\"?", nearest);
    return false;
}

static bool parse_choice(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    text = stg_skip_space(text);
    const size_t length = stg_trimmed_length(text, strlen(text));
    const int choice = stg_find_choice(parse->setting, text, length);
    if (choice < 0)
        return stg_refuse_choice(parse, text, length);
    value->as_choice = choice;
    return true;
}

static void print_choice(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    stg_buffer_puts(out,
                    stg_word(setting.table, setting.record->choices, (size_t)value->as_choice));
}

const stg_type_t stg_choice_type = {
    .name = "choice",
    .storage = STG_STORAGE_CHOICE,
    .accepts = "one of its choices",
    .parse = parse_choice,
    .print = print_choice,
};
