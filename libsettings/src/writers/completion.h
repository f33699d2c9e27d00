/* What the shells' completions share. */
#ifndef STG_COMPLETION_H
#define STG_COMPLETION_H

#include "writers/options.h"

/* Escapes a name that can't be quoted where it stands: a character that a shell could act on
 * becomes '_'. */
void stg_escape_shell_name(stg_writer_t *writer, const char *name);
/* Returns the first sentence of the option's help, made printable, for a menu. */
const char *stg_short_help(stg_writer_t *writer, const stg_option_t *option);
/* Returns whether the words after "--" are another command. */
bool stg_runs_command(const stg_writer_t *writer);

#endif
