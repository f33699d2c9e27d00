#include "types/entries.h"

#include "common/text.h"
#include "support/suggest.h"

#include <string.h>

static bool refuse_choice(stg_parse_t *parse, const char *text, size_t length)
{
    const settings_table_t *const table = parse->setting.table;
    const settings_table_setting_t *const entry = parse->setting.entry;
    stg_refuse(parse, "is not one of ");
    stg_put_words(parse->why, table, entry->choices);

    stg_suggestion_t suggestion = stg_suggestion_for(text, length);
    for (size_t i = 0; i < entry->choices.count; i++)
        stg_suggestion_offer(&suggestion, stg_word(table, entry->choices, i));
    for (size_t i = 0; i < entry->synonyms.count; i += 2)
        stg_suggestion_offer(&suggestion, stg_word(table, entry->synonyms, i));
    if (suggestion.best && !stg_is_secret(parse->setting))
        stg_buffer_printf(parse->why, "; did you mean \"%s\"?", suggestion.best);
    return false;
}

bool stg_parse_choice(stg_parse_t *parse, const char *text, size_t length, int *index)
{
    const settings_table_t *const table = parse->setting.table;
    const settings_table_setting_t *const entry = parse->setting.entry;
    for (size_t i = 0; i < entry->choices.count; i++) {
        if (stg_is_spelt(text, length, stg_word(table, entry->choices, i))) {
            *index = (int)i;
            return true;
        }
    }
    for (size_t i = 0; i < entry->synonyms.count; i += 2) {
        if (stg_is_spelt(text, length, stg_word(table, entry->synonyms, i))) {
            *index = (int)table->words[entry->synonyms.first + i + 1];
            return true;
        }
    }
    return refuse_choice(parse, text, length);
}

static bool parse_choice(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    text = stg_skip_space(text);
    return stg_parse_choice(parse, text, stg_trimmed_length(text, strlen(text)), &value->as_choice);
}

static void print_choice(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    stg_buffer_puts(out, stg_word(setting.table, setting.entry->choices, (size_t)value->as_choice));
}

const stg_type_t stg_choice_type = {
    "choice", STG_STORAGE_CHOICE, "one of its choices", parse_choice, print_choice,
};
