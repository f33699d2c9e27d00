/* The formats. Each adds to the writer's output; a new one is a function here, and a case in
 * stg_write. */
#ifndef STG_FORMATS_H
#define STG_FORMATS_H

#include "writers/writer.h"

void stg_write(stg_writer_t *writer, settings_format_t format);

void stg_write_aligned(stg_writer_t *writer);
void stg_write_csv(stg_writer_t *writer);
void stg_write_json(stg_writer_t *writer);
void stg_write_record(stg_writer_t *writer);
void stg_write_markdown(stg_writer_t *writer);
void stg_write_config_text(stg_writer_t *writer);
void stg_write_config_json(stg_writer_t *writer);
void stg_write_help(stg_writer_t *writer);
void stg_write_options(stg_writer_t *writer);
void stg_write_man(stg_writer_t *writer);
void stg_write_json_schema(stg_writer_t *writer);
void stg_write_bash(stg_writer_t *writer);
void stg_write_zsh(stg_writer_t *writer);
void stg_write_fish(stg_writer_t *writer);
void stg_write_explanation(stg_writer_t *writer, settings_id_t id);
void stg_explain_entry(stg_writer_t *writer, stg_setting_t setting, const settings_entry_t *entry);

/* Answers --help, under a command or under STG_NO_COMMAND. Unlike settings_write, it makes a static
 * program link no other format. */
settings_status_t stg_print_help(const settings_snapshot_t *snapshot, int command, FILE *stream);

/* The table and CSV share these. The caller must still escape a cell's control characters. */
const char *stg_column_title(stg_column_t column);
const char *stg_cell(stg_writer_t *writer, stg_setting_t setting, stg_column_t column);

#endif
