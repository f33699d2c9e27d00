/* Writes the text of --help. */
#include "writers/formats.h"

#include "common/text.h"
#include "types/value.h"
#include "writers/describe.h"
#include "writers/layout.h"
#include "writers/options.h"
#include "writers/stream.h"
#include "writers/usage.h"

enum { HELP_COLUMN = 28, NARROW_HELP_COLUMN = 10, NARROW = 64, SHORT_OPTION = sizeof "-t, " - 1 };

/* A switch that is off, and that only its option can turn on, has no default worth a mention. */
static bool shows_default(stg_writer_t *writer, stg_setting_t setting)
{
    const settings_value_t initial = stg_default_of(setting);
    if (!stg_has_default(setting) || stg_is_secret(setting))
        return false;
    if (stg_is_switch(setting) && !stg_allows_layer(setting, SETTINGS_LAYER_ENV))
        return setting.record->computed || stg_value_test(setting, &initial, STG_OP_TRUE, NULL);
    return setting.record->computed || *stg_value_text(writer, setting, &initial);
}

/* Adds the notes that stand in brackets, each with "; " after it. */
static void put_notes(stg_writer_t *writer, const stg_option_t *option)
{
    const stg_setting_t setting = option->setting;
    const stg_setting_record_t *const record = setting.record;
    if (record->items ? stg_put_limits(writer, stg_items_of(setting), "each ")
                      : stg_put_limits(writer, setting, ""))
        stg_put_raw(writer, "; ");
    if (record->bare_option == STG_BARE_COUNTS && option->negation)
        stg_put_raw(writer, "each use adds 1; ");
    if (record->bare_option == STG_BARE_IMPLICIT && record->implicit && !stg_is_secret(setting) &&
        option->is_joined_only)
        stg_put(writer, "without a value: %s; ", stg_text(setting.table, record->implicit));
    if (stg_has_flag(setting, SETTINGS_FLAG_REQUIRED))
        stg_put_raw(writer, "required; ");
    if (record->inherits) {
        stg_put(writer, "inherits %s; ", stg_name(stg_inherited_by(setting)));
    } else if (shows_default(writer, setting)) {
        stg_put_raw(writer, "default: ");
        stg_put_default(writer, setting);
        stg_put_raw(writer, "; ");
    }
    if (stg_reads_layer(setting.table, SETTINGS_LAYER_FILE) &&
        !stg_allows_layer(setting, SETTINGS_LAYER_FILE))
        stg_put_raw(writer, "not in config files; ");
    if (stg_allows_layer(setting, SETTINGS_LAYER_ENV))
        stg_put(writer, "%s; ", stg_variable_of(writer, setting));
    if (stg_has_file_variable(writer, setting))
        stg_put(writer, "%s" STG_FILE_SUFFIX "; ", stg_variable_of(writer, setting));
    if (record->is_relative_to_file)
        stg_put_raw(writer, "relative to its config file; ");
}

static void put_details(stg_writer_t *writer, const stg_option_t *option)
{
    if (option->setting.record->choices.count) {
        stg_put_raw(writer, " Takes ");
        stg_put_accepted(writer, option->setting);
        stg_put_raw(writer, ".");
    }
    stg_put_raw(writer, " [");
    const size_t start = writer->out.length;
    put_notes(writer, option);
    const bool has_notes = writer->out.length > start;
    /* This drops the last "; ", or else the " [". */
    if (!writer->out.failed)
        stg_buffer_cut(&writer->out, writer->out.length - 2);
    stg_put_raw(writer, has_notes ? "]" : "");
}

static void put_entry(stg_writer_t *writer, const stg_option_t *option)
{
    const size_t column = stg_prose_width(writer) < NARROW ? NARROW_HELP_COLUMN : HELP_COLUMN;
    const size_t line = writer->out.length;
    stg_pad(writer, stg_starts_with(option->names.items[0], "--") ? 2 + SHORT_OPTION : 2);
    size_t start = writer->out.length;
    stg_put_synopsis(writer, option);
    if (writer->out.length - line + 2 > column)
        stg_wrap(writer, start, "", 2 + SHORT_OPTION);
    stg_pad(writer, column);
    start = writer->out.length;
    stg_put_plain(writer, option->help);
    if (option->setting.record)
        put_details(writer, option);
    stg_wrap(writer, start, "", column);
}

static void put_heading(stg_writer_t *writer, const char *heading, const stg_group_t *group)
{
    if (writer->out.length)
        stg_put_raw(writer, "\n");
    stg_put_paragraph(writer, stg_format(writer, "%s:", heading), "", 0);
    if (!group)
        return;
    stg_pad(writer, 2);
    const size_t start = writer->out.length;
    stg_put_group(writer, group);
    stg_wrap(writer, start, "", 2);
}

/* A command has few options of its own, so they stand together whatever their categories. */
static void put_own_options(stg_writer_t *writer, const stg_option_t *options, int command)
{
    const char *const own_heading =
        command == STG_NO_COMMAND
            ? NULL
            : stg_format(writer, "Options of %s", stg_command_name(writer->table, (size_t)command));
    const char *shown = NULL;
    for (const stg_option_t *option = options; option->names.count; option++) {
        const char *const heading = own_heading && !option->group ? own_heading : option->heading;
        if (!stg_is_own_option(writer, option, command))
            continue;
        if (heading != shown)
            put_heading(writer, heading, option->group);
        shown = heading;
        put_entry(writer, option);
    }
}

static void put_operands(stg_writer_t *writer, int command)
{
    bool is_first = true;
    for (const stg_option_t *at = stg_list_operands(writer); at->names.count; at++) {
        if (!stg_is_in_command(writer->table, at->commands, command))
            continue;
        if (is_first)
            put_heading(writer, at->heading, NULL);
        is_first = false;
        put_entry(writer, at);
    }
}

static void put_commands(stg_writer_t *writer)
{
    put_heading(writer, "Commands", NULL);
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++) {
        const stg_option_t entry = {.names = stg_command_names(writer, i),
                                    .argument = "",
                                    .help = stg_command_help(writer, i)};
        if (entry.names.count)
            put_entry(writer, &entry);
    }
}

static void put_lists(stg_writer_t *writer, int command)
{
    const stg_option_t *const options = stg_list_options(writer);
    if (command == STG_NO_COMMAND && stg_commands_in(writer))
        put_commands(writer);
    else
        put_operands(writer, command);
    if (command != STG_NO_COMMAND)
        put_own_options(writer, options, command);
    put_own_options(writer, options, STG_NO_COMMAND);
    if (command == STG_NO_COMMAND)
        put_own_options(writer, stg_list_optionless(writer), STG_NO_COMMAND);
}

void stg_write_options(stg_writer_t *writer)
{
    put_lists(writer, STG_NO_COMMAND);
}

static void put_description(stg_writer_t *writer)
{
    bool was_indented = false;
    for (const char *rest = writer->command.description; *rest && !stg_starts_with(rest, "# ");) {
        const char *const line = stg_take_line(writer, &rest);
        stg_put_raw(writer, !*line || (was_indented && *line == ' ') ? "" : "\n");
        was_indented = *line == ' ';
        if (was_indented)
            stg_put(writer, "%s\n", line);
        else
            stg_put_paragraph(writer, line, "", 0);
    }
}

static void put_footer(stg_writer_t *writer, int command)
{
    const size_t end = writer->out.length;
    stg_put_raw(writer, "\n");
    const size_t start = writer->out.length;
    if (command == STG_NO_COMMAND && stg_commands_in(writer))
        stg_put(writer, "\"%s COMMAND --help\" shows the options of a command. ",
                writer->command.name);
    if (stg_has_switches(writer))
        stg_put(writer, "A switch is turned off with %s. ", stg_negated_option(writer, "NAME"));
    if (stg_put_precedence(writer))
        stg_put_raw(writer, " ");
    if (stg_reads_layer(writer->table, SETTINGS_LAYER_FILE)) {
        stg_put_files(writer);
        stg_put_raw(writer, " ");
    }
    if (writer->out.length == start) {
        stg_buffer_cut(&writer->out, end);
    } else {
        stg_buffer_cut(&writer->out, writer->out.length - 1);
        stg_wrap(writer, start, "", 0);
    }
}

static void put_help(stg_writer_t *writer, int command)
{
    const bool is_overview = command == STG_NO_COMMAND;
    const char *const usage = is_overview ? writer->command.usage : stg_usage_of(writer, command);
    stg_put(writer, "Usage: %s %s", writer->command.name, stg_prose(writer, usage));
    stg_wrap(writer, 0, "", sizeof "Usage: " + 1);
    stg_put_paragraph(
        writer, is_overview ? writer->command.summary : stg_command_help(writer, command), "", 0);
    put_description(writer);
    put_lists(writer, command);
    if (writer->count)
        put_footer(writer, command);
    if (is_overview && *stg_epilog(writer)) {
        stg_put_raw(writer, "\n");
        stg_put_paragraph(writer, stg_epilog(writer), "", 0);
    }
}

void stg_write_help(stg_writer_t *writer)
{
    put_help(writer, STG_NO_COMMAND);
}

settings_status_t stg_print_help(const settings_snapshot_t *snapshot, int command, FILE *stream)
{
    stg_writer_t writer;
    stg_writer_open(&writer, stream);
    stg_writer_set_snapshot(&writer, snapshot);
    put_help(&writer, command);
    return stg_writer_send(&writer, stream);
}
