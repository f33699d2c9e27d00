/* What the shells' completions share. */
#ifndef STG_COMPLETION_H
#define STG_COMPLETION_H

#include "writers/options.h"

/* Escapes a name that can't be quoted where it stands: a character that a shell could act on
 * becomes '_'. */
void stg_escape_shell_name(stg_writer_t *writer, const char *name);
/* Adds a part of a script, with the program's name in place of each @@. */
void stg_put_script(stg_writer_t *writer, const char *text);
/* Returns the first sentence of a help text, made printable, for a menu. */
const char *stg_short_help(stg_writer_t *writer, const char *help);

/* A member's option is a stem, an instance's name, a dot and a leaf, as in --pool.www.max-children.
 * No shell knows the instances, so it completes the stem, and then the leaf once a name is typed.
 */
typedef struct stg_stem {
    const char *text; /* "--pool." or "--no-pool." */
    const char *help;
    const stg_option_t **members; /* the options that start with it, and then NULL */
} stg_stem_t;

/* Returns the stems of the options. The array is never NULL, and ends with one that has no text. */
const stg_stem_t *stg_list_stems(stg_writer_t *writer, const stg_option_t *options);
/* These two return the parts of a member's option. */
const char *stg_stem_of(stg_writer_t *writer, const stg_option_t *member);
const char *stg_leaf_of(const stg_option_t *member);

/* The scripts look up an option or an operand as COMMAND:WORD. The word is the option, or @0, @1
 * and so on for the operands, and the command is empty until one has been named. */

/* Adds the patterns that match the option, each between two of `quote`. */
void stg_put_patterns(stg_writer_t *writer, const stg_option_t *option, const char *quote,
                      const char *separator);

/* A walk over the operands of one command. It starts with only `next` and `command` set. */
typedef struct stg_place_walk {
    const stg_option_t *next;
    int command;
    unsigned count;
    const stg_option_t *operand;
    const char *pattern; /* matches the places where the operand stands */
} stg_place_walk_t;

/* Returns false after the last operand. A list is the last, since no shell knows where it ends. */
bool stg_next_place(stg_writer_t *writer, stg_place_walk_t *walk);

/* Returns whether the words after "--" are another command. */
bool stg_runs_command(const stg_writer_t *writer);

#endif
