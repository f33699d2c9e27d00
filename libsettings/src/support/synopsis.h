/* The synopsis of an option in a settings_command_t, such as "-o --output PATH [PREFIX]". */
#ifndef STG_SYNOPSIS_H
#define STG_SYNOPSIS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct stg_synopsis {
    const char *argument; /* what follows the names; "" for a switch */
    size_t least, most;   /* how many words the option takes; `most` is SIZE_MAX for any number */
} stg_synopsis_t;

stg_synopsis_t stg_read_synopsis(const char *text);
/* Returns false for the forms of other programs' help, such as "-o, --out=<file name>". */
bool stg_is_valid_synopsis(const char *text);
/* Returns the synopsis without its first word. */
const char *stg_after_word(const char *text);

#endif
