/* The usage lines that follow from a schema's operands and commands. */
#ifndef STG_USAGE_H
#define STG_USAGE_H

#include "writers/writer.h"

/* Returns 0 for a writer without settings, too. */
size_t stg_commands_in(const stg_writer_t *writer);
/* Returns the operand's name, such as "FILE", with "..." after it if it is a list. */
const char *stg_operand_label(stg_writer_t *writer, stg_setting_t setting);
/* Returns what follows the program's name, under a command or under STG_NO_COMMAND. */
const char *stg_usage_of(stg_writer_t *writer, int command);
/* Returns the command's name, and then its synonyms. */
settings_list_t stg_command_names(stg_writer_t *writer, int command);
const char *stg_command_help(stg_writer_t *writer, int command);

#endif
