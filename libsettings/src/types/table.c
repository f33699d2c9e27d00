#include "types/table.h"

#include <string.h>

bool stg_has_word(const settings_table_t *table, settings_table_span_t span, const char *word)
{
    for (size_t i = 0; i < span.count; i++)
        if (strcmp(stg_word(table, span, i), word) == 0)
            return true;
    return false;
}

void stg_put_words(stg_buffer_t *out, const settings_table_t *table, settings_table_span_t span)
{
    for (size_t i = 0; i < span.count; i++) {
        stg_buffer_puts(out, i ? ", " : "");
        stg_buffer_puts(out, stg_word(table, span, i));
    }
}

static void put_dashed(stg_buffer_t *out, const char *name)
{
    for (; *name; name++)
        stg_buffer_putc(out, (char)(*name == '_' ? '-' : *name));
}

void stg_put_negation(stg_buffer_t *out, const settings_table_t *table, const char *name)
{
    stg_put_option(out, table, "no_");
    put_dashed(out, name);
}

void stg_put_option(stg_buffer_t *out, const settings_table_t *table, const char *name)
{
    stg_buffer_puts(out, "--");
    put_dashed(out, stg_text(table, table->option_prefix));
    put_dashed(out, name);
}

const char *stg_operator_text(settings_table_operator_t op)
{
    static const char texts[][sizeof "=="] = {
        [SETTINGS_TABLE_EQUAL] = "==",  [SETTINGS_TABLE_NOT_EQUAL] = "!=",
        [SETTINGS_TABLE_LESS] = "<",    [SETTINGS_TABLE_LESS_OR_EQUAL] = "<=",
        [SETTINGS_TABLE_GREATER] = ">", [SETTINGS_TABLE_GREATER_OR_EQUAL] = ">=",
        [SETTINGS_TABLE_ASSIGN] = "=",
    };
    return texts[op];
}
