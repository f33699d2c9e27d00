#include "writers/usage.h"

#include "types/command_line.h"

size_t stg_commands_in(const stg_writer_t *writer)
{
    return writer->table ? stg_command_count(writer->table) : 0;
}

static void put_label(stg_buffer_t *out, stg_setting_t setting)
{
    stg_put_operand_name(out, setting);
    stg_buffer_puts(out, stg_takes_many_operands(setting) ? "..." : "");
}

const char *stg_operand_label(stg_writer_t *writer, stg_setting_t setting)
{
    put_label(&writer->scratch, setting);
    return stg_take_scratch(writer);
}

const char *stg_usage_of(stg_writer_t *writer, int command)
{
    const stg_table_t *const table = writer->table;
    if (command == STG_NO_COMMAND && table->header.command)
        return "[OPTION...] COMMAND [ARGUMENT...]";
    if (command != STG_NO_COMMAND)
        stg_buffer_printf(&writer->scratch, "%s ", stg_command_name(table, (size_t)command));
    stg_buffer_puts(&writer->scratch, "[OPTION...]");
    for (size_t i = 0; i < table->header.operands.count; i++) {
        const stg_setting_t setting = stg_operand_at(table, i);
        if (stg_is_in_command(table, setting.record->commands, command)) {
            const bool is_optional = !stg_has_flag(setting, SETTINGS_FLAG_REQUIRED);
            stg_buffer_puts(&writer->scratch, is_optional ? " [" : " ");
            put_label(&writer->scratch, setting);
            stg_buffer_puts(&writer->scratch, is_optional ? "]" : "");
        }
    }
    return stg_take_scratch(writer);
}

settings_list_t stg_command_names(stg_writer_t *writer, int command)
{
    const stg_table_t *const table = writer->table;
    const stg_span_t synonyms = stg_command_setting(table).record->synonyms;
    size_t count = 1;
    for (size_t i = 0; i < synonyms.count; i += 2)
        count += table->words[synonyms.first + i + 1] == (uint32_t)command;
    const char **const names = stg_arena_zeroed(&writer->arena, count + 1, sizeof *names);
    if (!names)
        return (settings_list_t){0};
    const char **next = names;
    *next++ = stg_command_name(table, (size_t)command);
    for (size_t i = 0; i < synonyms.count; i += 2)
        if (table->words[synonyms.first + i + 1] == (uint32_t)command)
            *next++ = stg_word(table, synonyms, i);
    return (settings_list_t){.items = names, .count = count};
}

const char *stg_command_help(stg_writer_t *writer, int command)
{
    return stg_prose(writer,
                     stg_word(writer->table, writer->table->header.command_help, (size_t)command));
}
