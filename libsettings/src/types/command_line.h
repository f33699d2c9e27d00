/* What a table says of its command line: who has an option, the operands, and the commands. */
#ifndef STG_COMMAND_LINE_H
#define STG_COMMAND_LINE_H

#include "types/list.h"
#include "types/paths.h"

/* The name of the choice that the [command] sections make. */
#define STG_COMMAND "command"

/* A command is known by its index among that choice's choices. */
enum { STG_NO_COMMAND = -1 };

/* Returns whether the `sources` of [schema] include that layer. */
static inline bool stg_reads_layer(const stg_table_t *table, settings_layer_t layer)
{
    return !(table->header.refused_layers >> layer & 1U);
}

/* Returns whether the setting's `sources` let that layer set it. */
static inline bool stg_allows_layer(stg_setting_t setting, settings_layer_t layer)
{
    return !(setting.record->refused_layers >> layer & 1U);
}

/* Returns whether a user may set the setting in that layer. */
static inline bool stg_is_settable_in(stg_setting_t setting, settings_layer_t layer)
{
    return stg_allows_layer(setting, layer) && !stg_has_flag(setting, SETTINGS_FLAG_READONLY);
}

/* Returns whether the setting is a bool or a count, which --NAME raises and --no-NAME turns off. */
static inline bool stg_is_switch(stg_setting_t setting)
{
    return setting.record->type == SETTINGS_TYPE_BOOL ||
           setting.record->bare_option == STG_BARE_COUNTS;
}

/* Returns whether the setting's option takes the next word when no value is joined to it. */
static inline bool stg_needs_value(stg_setting_t setting)
{
    return setting.record->type != SETTINGS_TYPE_BOOL &&
           setting.record->bare_option == STG_BARE_BY_TYPE;
}

static inline bool stg_takes_many_operands(stg_setting_t setting)
{
    return setting.record->positional == STG_POSITIONAL && stg_is_split(setting);
}

static inline bool stg_is_command(stg_setting_t setting)
{
    return setting.table->header.command == (uint32_t)stg_declared_id(setting) + 1;
}

/* Returns the choice `command`. The schema must have commands. */
static inline stg_setting_t stg_command_setting(const stg_table_t *table)
{
    return stg_setting(table, (settings_id_t)table->header.command - 1);
}

static inline size_t stg_command_count(const stg_table_t *table)
{
    return table->header.command_help.count;
}

static inline const char *stg_command_name(const stg_table_t *table, size_t command)
{
    return stg_word(table, stg_command_setting(table).record->choices, command);
}

/* Returns the positional setting at `index` in the header's `operands`. */
static inline stg_setting_t stg_operand_at(const stg_table_t *table, size_t index)
{
    return stg_setting(table, (settings_id_t)table->words[table->header.operands.first + index]);
}

/* Returns whether an option or operand with these `commands` exists under the command. */
bool stg_is_in_command(const stg_table_t *table, stg_span_t commands, int command);
/* Adds a phrase such as "the command commit" or "the commands commit and tag". */
void stg_put_commands(stg_buffer_t *out, const stg_table_t *table, stg_span_t commands);
/* Adds the name of a positional setting in a usage line: its `value_name`, or its name in capitals.
 */
void stg_put_operand_name(stg_buffer_t *out, stg_setting_t setting);
/* Adds where a user may set the setting, as in "in a config file or as the option --port". */
void stg_put_sources(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance);

#endif
