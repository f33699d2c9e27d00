/* The right-hand side of an INI line: quotes, comments and $variables. */
#ifndef STG_INI_VALUE_H
#define STG_INI_VALUE_H

#include "common/buffer.h"

/* Returns what the reference that starts at `dollar` stands for, and moves `*end` past it; or
 * NULL if the dollar sign is plain text. */
typedef const char *stg_variable_fn(const char *dollar, const char **end, void *data);

typedef struct stg_ini_value {
    const char *separators;    /* of a list, whose items keep their quotes; else NULL */
    bool has_pairs;            /* the items are KEY=value, so a quote may also open after an = */
    bool has_no_comments;      /* a # or ; is text wherever it stands */
    bool has_no_quotes;        /* a quote is text too */
    stg_variable_fn *variable; /* NULL if there are no variables */
    void *data;
    stg_buffer_t *scratch;

    const char *comment; /* what was dropped from the end, from its # or ; on; or NULL */
    const char *error;   /* why there is no value */
    bool too_long;
} stg_ini_value_t;

/* Returns the value, which lies in `raw` or in the scratch buffer, or NULL if it is malformed. */
const char *stg_ini_value(stg_ini_value_t *value, const char *raw);

/* Returns the brace that closes the ${env:NAME:-text} at `dollar`, or NULL if none is there. */
const char *stg_find_default_end(const char *dollar);

/* Whether all of the value was taken for a comment that may not be meant as one, as in #fff. */
bool stg_is_mistaken_comment(const stg_ini_value_t *value, const char *raw);

#endif
