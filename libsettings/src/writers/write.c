/* The public functions that write. */
#include "writers/formats.h"

#include "writers/foreign.h"
#include "writers/output.h"
#include "writers/stream.h"

#include <errno.h>
#include <string.h>

/* The size that settings_command_t had in release 1.0, where id_count was its last member. */
enum { FIRST_COMMAND_SIZE = offsetof(settings_command_t, id_count) + sizeof(size_t) };

static const settings_command_t NO_COMMAND = {0};

void stg_write(stg_writer_t *writer, settings_format_t format)
{
    switch (format) {
    case SETTINGS_FORMAT_TABLE:
        stg_write_aligned(writer);
        return;
    case SETTINGS_FORMAT_CSV:
        stg_write_csv(writer);
        return;
    case SETTINGS_FORMAT_JSON:
        stg_write_json(writer);
        return;
    case SETTINGS_FORMAT_MARKDOWN:
        stg_write_markdown(writer);
        return;
    case SETTINGS_FORMAT_CONFIG_TEXT:
        stg_write_config_text(writer);
        return;
    case SETTINGS_FORMAT_CONFIG_JSON:
        stg_write_config_json(writer);
        return;
    case SETTINGS_FORMAT_RECORD:
        stg_write_record(writer);
        return;
    case SETTINGS_FORMAT_HELP:
        stg_write_help(writer);
        return;
    case SETTINGS_FORMAT_OPTIONS:
        stg_write_options(writer);
        return;
    case SETTINGS_FORMAT_MAN:
        stg_write_man(writer);
        return;
    case SETTINGS_FORMAT_JSON_SCHEMA:
        stg_write_json_schema(writer);
        return;
    case SETTINGS_FORMAT_BASH:
        stg_write_bash(writer);
        return;
    case SETTINGS_FORMAT_ZSH:
        stg_write_zsh(writer);
        return;
    case SETTINGS_FORMAT_FISH:
        stg_write_fish(writer);
        return;
    }
    writer->status = SETTINGS_ERROR_USAGE;
}

/* Saves the writer's text if it is whole, and closes the writer. */
static settings_status_t save(stg_writer_t *writer, const char *path)
{
    settings_status_t status = stg_writer_status(writer);
    if (status == SETTINGS_OK) {
        sigset_t before;
        stg_block_write_signals(&before);
        const int error = stg_save(path, &writer->out, true);
        stg_unblock_write_signals(&before);
        if (error) {
            errno = error;
            status = error == ENOMEM ? SETTINGS_ERROR_MEMORY : SETTINGS_ERROR_IO;
        }
    }
    stg_writer_close(writer);
    return status;
}

static settings_status_t write_to(const settings_snapshot_t *snapshot, settings_format_t format,
                                  const settings_command_t *command, FILE *stream, const char *path)
{
    if ((!stream && !path) || (!snapshot && !command->name))
        return SETTINGS_ERROR_USAGE;
    for (size_t i = 0; command->ids && i < command->id_count; i++)
        if (!snapshot || !stg_has_id(snapshot, command->ids[i]) ||
            stg_is_group(stg_setting_in(snapshot, command->ids[i])))
            return SETTINGS_ERROR_UNKNOWN;
    if (path && stg_would_lose_secret(path, snapshot))
        return SETTINGS_ERROR_SECRET;
    stg_writer_t writer;
    stg_writer_open(&writer, stream);
    if (snapshot)
        stg_writer_set_snapshot(&writer, snapshot);
    stg_writer_set_command(&writer, command);
    if (path) {
        writer.style.on_terminal = stg_leads_to_terminal(path);
        stg_gather_foreign(&writer, path, format);
    }
    /* A config file is written for someone to edit. */
    if (format == SETTINGS_FORMAT_CONFIG_TEXT)
        writer.style.columns[STG_COLUMN_DESCRIPTION] = true;
    stg_write(&writer, format);
    return stream ? stg_writer_send(&writer, stream) : save(&writer, path);
}

settings_status_t settings_write(const settings_snapshot_t *snapshot, settings_format_t format,
                                 FILE *stream)
{
    return write_to(snapshot, format, &NO_COMMAND, stream, NULL);
}

settings_status_t settings_write_some(const settings_snapshot_t *snapshot, settings_format_t format,
                                      const settings_id_t *ids, size_t count, FILE *stream)
{
    static const settings_id_t none = SETTINGS_NO_ID;
    if (count && !ids)
        return SETTINGS_ERROR_USAGE;
    const settings_command_t some = {.ids = count ? ids : &none, .id_count = count};
    return write_to(snapshot, format, &some, stream, NULL);
}

settings_status_t settings_write_file(const settings_snapshot_t *snapshot, settings_format_t format,
                                      const char *path)
{
    return write_to(snapshot, format, &NO_COMMAND, NULL, path);
}

settings_status_t settings_write_command(const settings_snapshot_t *snapshot,
                                         settings_format_t format,
                                         const settings_command_t *command, FILE *stream)
{
    const bool is_about_options = format == SETTINGS_FORMAT_HELP ||
                                  format == SETTINGS_FORMAT_OPTIONS ||
                                  format == SETTINGS_FORMAT_MAN || format == SETTINGS_FORMAT_BASH ||
                                  format == SETTINGS_FORMAT_ZSH || format == SETTINGS_FORMAT_FISH;
    if (!command || command->size < FIRST_COMMAND_SIZE || !is_about_options)
        return SETTINGS_ERROR_USAGE;
    /* The members that the caller's release did not have are zero. */
    settings_command_t whole = {0};
    memcpy(&whole, command, command->size < sizeof whole ? command->size : sizeof whole);
    if (!whole.options && whole.option_count)
        return SETTINGS_ERROR_USAGE;
    return write_to(snapshot, format, &whole, stream, NULL);
}

settings_status_t settings_explain(const settings_snapshot_t *snapshot, settings_id_t id,
                                   FILE *stream)
{
    if (!snapshot || !stream)
        return SETTINGS_ERROR_USAGE;
    if (!stg_has_id(snapshot, id) || stg_is_group(stg_setting_in(snapshot, id)))
        return SETTINGS_ERROR_UNKNOWN;
    stg_writer_t writer;
    stg_writer_open(&writer, stream);
    stg_writer_set_snapshot(&writer, snapshot);
    stg_write_explanation(&writer, id);
    return stg_writer_send(&writer, stream);
}
