#include "types/table.h"

#include <stdlib.h>
#include <string.h>

void stg_table_free(stg_table_t *table)
{
    if (table)
        stg_arena_free(&table->arena);
    free(table);
}

bool stg_has_word(const stg_table_t *table, stg_span_t span, const char *word)
{
    for (size_t i = 0; i < span.count; i++)
        if (strcmp(stg_word(table, span, i), word) == 0)
            return true;
    return false;
}

const char *stg_inactive_category(stg_setting_t setting)
{
    const stg_table_t *const table = setting.table;
    for (size_t i = 0; i < table->header.inactive.count; i++) {
        const char *const category = stg_word(table, table->header.inactive, i);
        if (stg_has_word(table, setting.record->categories, category))
            return category;
    }
    return NULL;
}

void stg_put_words(stg_buffer_t *out, const stg_table_t *table, stg_span_t span)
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

void stg_put_negation(stg_buffer_t *out, const stg_table_t *table, const char *name)
{
    stg_put_option(out, table, "no_");
    put_dashed(out, name);
}

void stg_put_option(stg_buffer_t *out, const stg_table_t *table, const char *name)
{
    stg_buffer_puts(out, "--");
    put_dashed(out, stg_text(table, table->header.option_prefix));
    put_dashed(out, name);
}

const char *stg_operator_text(stg_operator_t op)
{
    static const char *const texts[STG_OP_ASSIGN + 1] = {
        [STG_OP_EQUAL] = "==",         [STG_OP_NOT_EQUAL] = "!=", [STG_OP_LESS] = "<",
        [STG_OP_LESS_OR_EQUAL] = "<=", [STG_OP_GREATER] = ">",    [STG_OP_GREATER_OR_EQUAL] = ">=",
        [STG_OP_ASSIGN] = "=",
    };
    return texts[op] ? texts[op] : "";
}
