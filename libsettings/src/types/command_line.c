#include "types/command_line.h"

#include "common/text.h"

bool stg_is_in_command(const stg_table_t *table, stg_span_t commands, int command)
{
    for (size_t i = 0; i < commands.count; i++)
        if (table->words[commands.first + i] == (uint32_t)command)
            return true;
    return !commands.count;
}

/* Adds what stands before the item at `index` in a list such as "a, b or c". */
static void put_joint(stg_buffer_t *out, size_t index, size_t count, const char *last)
{
    stg_buffer_puts(out, !index ? "" : index + 1 < count ? ", " : last);
}

void stg_put_commands(stg_buffer_t *out, const stg_table_t *table, stg_span_t commands)
{
    stg_buffer_puts(out, commands.count == 1 ? "the command " : "the commands ");
    for (size_t i = 0; i < commands.count; i++) {
        put_joint(out, i, commands.count, " and ");
        stg_buffer_puts(out, stg_command_name(table, table->words[commands.first + i]));
    }
}

void stg_put_operand_name(stg_buffer_t *out, stg_setting_t setting)
{
    if (setting.record->value_name)
        stg_buffer_puts(out, stg_text(setting.table, setting.record->value_name));
    else
        stg_put_upper(out, stg_name(setting));
}

void stg_put_sources(stg_buffer_t *out, stg_setting_t setting, stg_slice_t instance)
{
    const bool in_files = stg_allows_layer(setting, SETTINGS_LAYER_FILE);
    const bool in_environment = stg_allows_layer(setting, SETTINGS_LAYER_ENV);
    const bool in_argv = stg_allows_layer(setting, SETTINGS_LAYER_ARGV);
    const size_t count = (size_t)in_files + in_environment + in_argv;
    if (in_files)
        stg_buffer_puts(out, "in a config file");
    if (in_environment) {
        put_joint(out, in_files, count, " or ");
        stg_buffer_puts(out, "as the variable ");
        stg_put_path(out, setting, instance, STG_KEY_VARIABLE);
    }
    if (!in_argv)
        return;
    put_joint(out, count - 1, count, " or ");
    if (setting.record->positional || stg_is_command(setting)) {
        stg_buffer_puts(out, "as the operand ");
        stg_put_operand_name(out, setting);
    } else {
        stg_buffer_puts(out, "as the option ");
        stg_put_path(out, setting, instance, STG_KEY_OPTION);
    }
}
