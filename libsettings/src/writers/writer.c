#include "writers/writer.h"

#include "common/text.h"
#include "types/command_line.h"
#include "types/names.h"
#include "types/units.h"
#include "types/value.h"
#include "writers/layout.h"
#include "writers/usage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *text_or(const char *text, const char *otherwise)
{
    return text && *text ? text : otherwise;
}

void stg_writer_open(stg_writer_t *writer, FILE *stream)
{
    const size_t width = stg_terminal_width(stream);
    *writer = (stg_writer_t){
        .command =
            {.name = "", .version = "", .usage = "[OPTION...]", .summary = "", .description = ""},
        .style = {.columns = {true, true}, .on_terminal = width, .width = width, .separator = ","},
        .markup = {stg_put_plain, stg_put_plain, NULL},
    };
}

void stg_writer_set_snapshot(stg_writer_t *writer, const settings_snapshot_t *snapshot)
{
    const stg_table_t *const table = snapshot->table;
    settings_command_t *const command = &writer->command;
    writer->snapshot = snapshot;
    writer->table = table;
    command->name =
        stg_text(table, table->header.program ? table->header.program : table->header.name);
    command->version = stg_text(table, table->header.program_version);
    command->usage =
        text_or(stg_text(table, table->header.usage), stg_usage_of(writer, STG_NO_COMMAND));
    command->summary = stg_text(table, table->header.description);
    settings_id_t *const ids =
        stg_arena_zeroed(&writer->arena, table->declaration_count, sizeof *ids);
    for (settings_id_t id = 0; ids && stg_is_declared(table, id); id++)
        if (!stg_is_group(stg_setting(table, id)))
            ids[writer->count++] = id;
    writer->ids = ids;
}

void stg_writer_set_command(stg_writer_t *writer, const settings_command_t *command)
{
    settings_command_t *const own = &writer->command;
    own->name = text_or(command->name, own->name);
    own->version = text_or(command->version, own->version);
    own->usage = text_or(command->usage, own->usage);
    own->summary = text_or(command->summary, own->summary);
    own->description = text_or(command->description, "");
    own->options = command->options;
    own->option_count = command->option_count;
    if (command->ids) {
        writer->ids = command->ids;
        writer->count = command->id_count;
    }
}

settings_status_t stg_writer_status(const stg_writer_t *writer)
{
    return writer->out.failed || writer->scratch.failed || writer->code.failed ||
                   writer->arena.failed
               ? SETTINGS_ERROR_MEMORY
               : writer->status;
}

void stg_writer_close(stg_writer_t *writer)
{
    const int error = errno;
    stg_buffer_free(&writer->out);
    stg_buffer_free(&writer->scratch);
    stg_buffer_free(&writer->code);
    stg_arena_free(&writer->arena);
    errno = error;
}

stg_setting_t stg_chosen(const stg_writer_t *writer, size_t index)
{
    return stg_setting_in(writer->snapshot, writer->ids[index]);
}

static const char *spell(stg_writer_t *writer, stg_setting_t setting, stg_key_style_t style)
{
    stg_put_path(&writer->scratch, setting, stg_instance_of(setting), style);
    return stg_take_scratch(writer);
}

const char *stg_path_of(stg_writer_t *writer, stg_setting_t setting)
{
    return setting.record->group ? spell(writer, setting, STG_KEY_NAME) : stg_name(setting);
}

const char *stg_variable_of(stg_writer_t *writer, stg_setting_t setting)
{
    return setting.node ? spell(writer, setting, STG_KEY_VARIABLE) : stg_variable(setting);
}

const char *stg_option_of(stg_writer_t *writer, stg_setting_t setting)
{
    return spell(writer, setting, STG_KEY_OPTION);
}

const char *stg_negation_of(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put_negated_path(&writer->scratch, setting, stg_instance_of(setting));
    return stg_take_scratch(writer);
}

const char *stg_help_of(stg_setting_t setting)
{
    return stg_text(setting.table, setting.record->help);
}

const char *stg_group_name(const stg_writer_t *writer, const stg_group_t *group)
{
    return stg_name(stg_group_setting(writer->table, group));
}

stg_setting_t stg_inherited_by(stg_setting_t member)
{
    return stg_setting(member.table, (settings_id_t)member.record->inherits - 1);
}

settings_value_t stg_default_of(stg_setting_t setting)
{
    return stg_value_load(setting, setting.table->defaults);
}

settings_value_t stg_value_of(const stg_writer_t *writer, stg_setting_t setting)
{
    return stg_snapshot_value(writer->snapshot, stg_id(setting));
}

const char *stg_key_of(const stg_writer_t *writer, stg_setting_t setting)
{
    /* A name that starts like the prefix could be read as another setting's variable. */
    const char *const name = stg_name(setting);
    return writer->style.plain_keys && !stg_prefix_length(writer->table, name, strlen(name))
               ? name
               : stg_variable(setting);
}

void stg_put(stg_writer_t *writer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    for (bool in_code = false; *format;) {
        stg_buffer_t *const out = in_code ? &writer->code : &writer->out;
        const size_t plain = strcspn(format, "%`");
        stg_buffer_add(out, format, plain);
        format += plain;
        if (*format == '`') {
            if (in_code)
                writer->markup.code(writer, stg_buffer_text(out));
            stg_buffer_cut(&writer->code, 0);
            in_code = !in_code;
            format++;
        } else if (*format) {
            if (format[1] == 'u')
                stg_buffer_printf(out, "%u", va_arg(args, unsigned));
            else if (in_code)
                stg_buffer_puts(out, va_arg(args, const char *));
            else
                writer->markup.text(writer, va_arg(args, const char *));
            format += 2;
        }
    }
    va_end(args);
}

void stg_put_raw(stg_writer_t *writer, const char *text)
{
    stg_buffer_puts(&writer->out, text);
}

void stg_put_plain(stg_writer_t *writer, const char *text)
{
    stg_put_printable(&writer->out, text, strlen(text));
}

const char *stg_take_scratch(stg_writer_t *writer)
{
    const char *const kept =
        stg_arena_text(&writer->arena, stg_buffer_text(&writer->scratch), writer->scratch.length);
    stg_buffer_cut(&writer->scratch, 0);
    return kept ? kept : "";
}

const char *stg_format(stg_writer_t *writer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stg_buffer_vprintf(&writer->scratch, format, args);
    va_end(args);
    return stg_take_scratch(writer);
}

const char *stg_printable(stg_writer_t *writer, const char *text)
{
    stg_put_printable(&writer->scratch, text, strlen(text));
    return stg_take_scratch(writer);
}

const char *stg_prose(stg_writer_t *writer, const char *text)
{
    for (text = stg_skip_space(text); *text;) {
        const size_t word = strcspn(text, " \t\n\v\f\r");
        stg_buffer_add(&writer->scratch, text, word);
        text = stg_skip_space(text + word);
        stg_buffer_add(&writer->scratch, " ", *text != '\0');
    }
    return stg_take_scratch(writer);
}

settings_list_t stg_words(stg_writer_t *writer, stg_span_t words)
{
    const char **const items = stg_arena_zeroed(&writer->arena, words.count + 1, sizeof *items);
    size_t count = 0;
    for (; items && count < words.count; count++)
        items[count] = stg_word(writer->table, words, count);
    return (settings_list_t){.items = items, .count = count};
}

const char *stg_joined(stg_writer_t *writer, stg_span_t words)
{
    stg_put_words(&writer->scratch, writer->table, words);
    return stg_take_scratch(writer);
}

const char *stg_option_name(stg_writer_t *writer, const char *name)
{
    stg_put_option(&writer->scratch, writer->table, name);
    return stg_take_scratch(writer);
}

const char *stg_negated_option(stg_writer_t *writer, const char *name)
{
    stg_put_negation(&writer->scratch, writer->table, name);
    return stg_take_scratch(writer);
}

const char *stg_expanded(stg_writer_t *writer, const char *text)
{
    if (!writer->style.expander)
        return text;
    char *expanded;
    const env_status_t status = env_expand(writer->style.expander, text, &expanded);
    if (status != ENV_OK) {
        writer->status = status == ENV_ERROR_LIMIT ? SETTINGS_ERROR_INVALID : SETTINGS_ERROR_MEMORY;
        return "";
    }
    const char *const kept = stg_format(writer, "%s", expanded);
    free(expanded);
    return kept;
}

settings_value_t stg_expanded_value(stg_writer_t *writer, stg_setting_t setting,
                                    settings_value_t value)
{
    if (stg_storage(setting) == STG_STORAGE_STRING)
        value.as_string = stg_expanded(writer, value.as_string);
    if (stg_storage(setting) == STG_STORAGE_MAP && writer->style.expander) {
        const settings_map_t map = value.as_map;
        settings_entry_t *const entries =
            stg_arena_zeroed(&writer->arena, map.count, sizeof *entries);
        for (size_t i = 0; entries && i < map.count; i++) {
            entries[i] = map.entries[i];
            entries[i].value = stg_expanded_value(writer, stg_items_of(setting), entries[i].value);
        }
        value.as_map = entries ? (settings_map_t){.entries = entries, .count = map.count} : map;
    }
    if (stg_storage(setting) == STG_STORAGE_LIST && writer->style.expander) {
        const settings_list_t list = value.as_list;
        const char **const items = stg_arena_zeroed(&writer->arena, list.count + 1, sizeof *items);
        for (size_t i = 0; items && i < list.count; i++)
            items[i] = stg_expanded(writer, list.items[i]);
        value.as_list.items = items ? items : list.items;
    }
    return value;
}

const char *stg_value_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value)
{
    if (stg_is_secret(setting))
        return "(secret)";
    const settings_value_t shown = stg_expanded_value(writer, setting, *value);
    stg_print_value(&writer->scratch, setting, &shown);
    return stg_take_scratch(writer);
}

const char *stg_readable_text(stg_writer_t *writer, stg_setting_t setting,
                              const settings_value_t *value)
{
    return !stg_is_secret(setting) && stg_print_in_units(&writer->scratch, setting, value)
               ? stg_take_scratch(writer)
               : stg_value_text(writer, setting, value);
}
