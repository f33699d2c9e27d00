/* Reading a table, whether settings-gen wrote it or it was compiled at run time. */
#ifndef STG_TABLE_H
#define STG_TABLE_H

#include "types/types.h"

static inline const char *stg_text(const settings_table_t *table, settings_table_text_t text)
{
    return table->text + text;
}

/* The text at `index` in a span of words. */
static inline const char *stg_word(const settings_table_t *table, settings_table_span_t span,
                                   size_t index)
{
    return stg_text(table, table->words[span.first + index]);
}

static inline stg_setting_t stg_setting(const settings_table_t *table, settings_id_t id)
{
    return (stg_setting_t){table, &table->settings[id]};
}

static inline bool stg_has_setting(const settings_table_t *table, settings_id_t id)
{
    return id >= 0 && (uint32_t)id < table->setting_count;
}

static inline const char *stg_name(stg_setting_t setting)
{
    return stg_text(setting.table, setting.entry->name);
}

static inline const char *stg_variable(stg_setting_t setting)
{
    return stg_text(setting.table, setting.entry->variable);
}

static inline stg_storage_t stg_storage(stg_setting_t setting)
{
    return stg_type_of(setting)->storage;
}

static inline bool stg_has_flag(stg_setting_t setting, settings_flag_t flag)
{
    return (setting.entry->flags & flag) != 0;
}

static inline bool stg_is_secret(stg_setting_t setting)
{
    return stg_has_flag(setting, SETTINGS_FLAG_SECRET);
}

/* Whether the test at `index` compares with the setting of the next clause. */
static inline bool stg_has_operand(const settings_table_t *table, settings_table_span_t tests,
                                   size_t index)
{
    return index + 1 < tests.count &&
           table->clauses[tests.first + index + 1].op == SETTINGS_TABLE_OPERAND;
}

/* Whether a span of words holds this text. */
bool stg_has_word(const settings_table_t *table, settings_table_span_t span, const char *word);
/* Adds the words with ", " between them. */
void stg_put_words(stg_buffer_t *out, const settings_table_t *table, settings_table_span_t span);
/* Adds the long option for a name or alias: "--", the option prefix, and the name with dashes. */
void stg_put_option(stg_buffer_t *out, const settings_table_t *table, const char *name);
/* Likewise, the option that turns a bool off. */
void stg_put_negation(stg_buffer_t *out, const settings_table_t *table, const char *name);
/* "==", "<" and so on; "=" for an assignment; "" for the operators without an operand. */
const char *stg_operator_text(settings_table_operator_t op);

#endif
