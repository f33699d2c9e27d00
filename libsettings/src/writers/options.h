/* Every option and operand of a program, in the one form that help, man pages and completions read.
 */
#ifndef STG_OPTIONS_H
#define STG_OPTIONS_H

#include "types/command_line.h"
#include "writers/writer.h"

/* What a shell offers for an option's argument. */
typedef enum stg_takes {
    STG_TAKES_NOTHING,
    STG_TAKES_TEXT,
    STG_TAKES_FILE,
    STG_TAKES_FOLDER,
    STG_TAKES_CHOICE,
    STG_TAKES_BOOL,
    STG_TAKES_CATEGORY,
    STG_TAKES_SETTING,
    STG_TAKES_PROGRAM /* another program's command line, up to the end */
} stg_takes_t;

typedef struct stg_option {
    const char *heading;      /* the same pointer in all options under one heading */
    const stg_group_t *group; /* that of a member, whose names hold NAME for the instance */
    settings_list_t names;
    const char *negation; /* the option that turns a switch off; NULL for other types */
    const char *argument; /* "" for a switch */
    const char *help;
    stg_takes_t takes;
    bool repeats;        /* it takes any number of words */
    bool is_joined_only; /* it never takes the next word */
    char joiner;         /* what stands between the items in one word, or '\0' */
    settings_list_t choices;
    stg_span_t commands;   /* those that have it; none stands for all */
    stg_setting_t setting; /* its record is NULL for a flag and for the program's own options */
} stg_option_t;

/* The arrays that these three return are never NULL, and end with an entry that has no names. */

/* Returns the program's own options, then those that settings_load answers, then those of the
 * chosen settings by heading. Each flag follows the first setting that it sets. */
const stg_option_t *stg_list_options(stg_writer_t *writer);
/* Returns the positional settings, each under its name in the usage line. */
const stg_option_t *stg_list_operands(stg_writer_t *writer);
/* Returns the chosen settings that only files or variables may set, each under its name. */
const stg_option_t *stg_list_optionless(stg_writer_t *writer);

/* Returns whether the option is the command's own. Those that all commands have are the own options
 * of STG_NO_COMMAND. */
bool stg_is_own_option(const stg_writer_t *writer, const stg_option_t *option, int command);
/* Returns whether a switch, which --no-NAME turns off, is among the chosen settings. */
bool stg_has_switches(const stg_writer_t *writer);

static inline const char *stg_epilog(const stg_writer_t *writer)
{
    return writer->table ? stg_text(writer->table, writer->table->header.epilog) : "";
}

/* Adds the option's names and argument, such as "-t, --threads INT". */
void stg_put_synopsis(stg_writer_t *writer, const stg_option_t *option);

/* Returns the first line of *text, and moves *text past it. */
const char *stg_take_line(stg_writer_t *writer, const char **text);

#endif
