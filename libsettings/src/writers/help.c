/* Writes the text of --help. */
#include "writers/formats.h"

#include "common/text.h"
#include "types/value.h"
#include "writers/describe.h"
#include "writers/layout.h"
#include "writers/options.h"
#include "writers/stream.h"

enum { HELP_COLUMN = 28, NARROW_HELP_COLUMN = 10, NARROW = 64, SHORT_OPTION = sizeof "-t, " - 1 };

static void put_details(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    const settings_value_t initial = stg_default_of(setting);
    if (record->choices.count) {
        stg_put_raw(writer, " Takes ");
        stg_put_accepted(writer, setting);
        stg_put_raw(writer, ".");
    }
    stg_put_raw(writer, " [");
    if (record->items ? stg_put_limits(writer, stg_items_of(setting), "each ")
                      : stg_put_limits(writer, setting, ""))
        stg_put_raw(writer, "; ");
    if (stg_has_flag(setting, SETTINGS_FLAG_REQUIRED))
        stg_put_raw(writer, "required; ");
    if (record->inherits) {
        stg_put(writer, "inherits %s; ", stg_name(stg_inherited_by(setting)));
    } else if (stg_has_default(setting) && !stg_is_secret(setting) &&
               (record->computed || *stg_value_text(writer, setting, &initial))) {
        stg_put_raw(writer, "default: ");
        stg_put_default(writer, setting);
        stg_put_raw(writer, "; ");
    }
    stg_put(writer, "%s]", stg_variable_of(writer, setting));
}

static void put_option(stg_writer_t *writer, const stg_option_t *option)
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
        put_details(writer, option->setting);
    stg_wrap(writer, start, "", column);
}

static void put_heading(stg_writer_t *writer, const stg_option_t *option)
{
    if (writer->out.length)
        stg_put_raw(writer, "\n");
    stg_put_paragraph(writer, stg_format(writer, "%s:", option->heading), "", 0);
    if (!option->group)
        return;
    stg_pad(writer, 2);
    const size_t start = writer->out.length;
    stg_put_group(writer, option->group);
    stg_wrap(writer, start, "", 2);
}

void stg_write_options(stg_writer_t *writer)
{
    for (const stg_option_t *option = stg_list_options(writer); option->names.count; option++) {
        if (option->heading)
            put_heading(writer, option);
        put_option(writer, option);
    }
}

void stg_write_help(stg_writer_t *writer)
{
    const settings_command_t *const command = &writer->command;
    stg_put(writer, "Usage: %s %s", command->name, stg_prose(writer, command->usage));
    stg_wrap(writer, 0, "", sizeof "Usage: " + 1);
    stg_put_paragraph(writer, command->summary, "", 0);
    bool was_indented = false;
    for (const char *rest = command->description; *rest && !stg_starts_with(rest, "# ");) {
        const char *const line = stg_take_line(writer, &rest);
        stg_put_raw(writer, !*line || (was_indented && *line == ' ') ? "" : "\n");
        was_indented = *line == ' ';
        if (was_indented)
            stg_put(writer, "%s\n", line);
        else
            stg_put_paragraph(writer, line, "", 0);
    }
    stg_write_options(writer);
    if (!writer->count)
        return;
    stg_put_raw(writer, "\n");
    const size_t start = writer->out.length;
    stg_put(writer, "A switch is turned off with %s. ", stg_negated_option(writer, "NAME"));
    stg_put_precedence(writer);
    stg_put_raw(writer, " ");
    stg_put_files(writer);
    stg_wrap(writer, start, "", 0);
}

settings_status_t stg_print_help(const settings_snapshot_t *snapshot, FILE *stream)
{
    stg_writer_t writer;
    stg_writer_open(&writer, stream);
    stg_writer_set_snapshot(&writer, snapshot);
    stg_write_help(&writer);
    return stg_writer_send(&writer, stream);
}
