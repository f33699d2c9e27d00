/* Every option of a command, in the one form that help, man pages and completions read. */
#ifndef STG_OPTIONS_H
#define STG_OPTIONS_H

#include "writers/writer.h"

/* What a shell offers for an option's argument. */
typedef enum stg_takes {
    STG_TAKES_NOTHING,
    STG_TAKES_TEXT,
    STG_TAKES_FILE,
    STG_TAKES_FOLDER,
    STG_TAKES_CHOICE,
    STG_TAKES_CHOICES, /* joined by commas */
    STG_TAKES_BOOL,    /* only after "=" */
    STG_TAKES_CATEGORY,
    STG_TAKES_SETTING
} stg_takes_t;

typedef struct stg_option {
    const char *heading;      /* set only on the first option under it */
    const stg_group_t *group; /* that of a member, whose names hold NAME for the instance */
    settings_list_t names;
    const char *negation; /* the option that turns a bool off; NULL for other types */
    const char *argument; /* "" for a switch */
    const char *help;
    stg_takes_t takes;
    bool repeats;
    settings_list_t choices;
    stg_setting_t setting; /* its record is NULL for the command's own options */
} stg_option_t;

/* Returns the command's own options, then those that settings_load answers, then those of the
 * chosen settings by heading. The array is never NULL, and ends with an option that has no names.
 */
const stg_option_t *stg_list_options(stg_writer_t *writer);

/* Adds the option's names and argument, such as "-t, --threads INT". */
void stg_put_synopsis(stg_writer_t *writer, const stg_option_t *option);

/* Returns the first line of *text, and moves *text past it. */
const char *stg_take_line(stg_writer_t *writer, const char **text);

#endif
