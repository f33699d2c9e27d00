/* What the shells' completions share. */
#ifndef STG_COMPLETION_H
#define STG_COMPLETION_H

#include "writers/options.h"

/* The markup for a name that can't be quoted where it stands: anything odd becomes '_'. */
void stg_escape_shell_name(stg_writer_t *writer, const char *name);
/* The first sentence of the help, printable, for a menu. */
const char *stg_short_help(stg_writer_t *writer, const stg_option_t *option);
/* Whether the words after "--" are another command. */
bool stg_runs_command(const stg_writer_t *writer);

#endif
