/* The part of the completion that bash and zsh share: functions that walk the words before the
 * cursor, and find what may stand under it. */
#ifndef STG_SH_WALK_H
#define STG_SH_WALK_H

#include "writers/completion.h"

/* The variables that the caller of _NAME_walk must make local. It sets `word` to the unquoted word
 * under the cursor, and passes the unquoted words between the program's name and that one.
 *
 * Afterwards `takes` says what to offer, `values` and `stems` have the candidates if the schema
 * knows them, and `head` is the start of the word that stands before a candidate. If `takes` is
 * "program", `start` counts the words before that program's name. */
#define STG_SH_LOCALS                                                                              \
    "  local takes='' head='' option='' command='' schema='' start='' repeats='' bare=''\n"        \
    "  local joiner=''\n"                                                                          \
    "  local -a values=() stems=()\n"

/* Adds the functions. With `describes`, an option, a member or a command is NAME:HELP. */
void stg_put_sh_walk(stg_writer_t *writer, bool describes);

#endif
