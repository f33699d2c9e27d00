/* The lines of an INI text, for config files and schemas alike. */
#ifndef STG_INI_H
#define STG_INI_H

#include "support/extent.h"
#include "support/report.h"
#include "support/syntax.h"

typedef enum stg_ini_kind {
    STG_INI_BLANK,     /* nothing, or a comment alone */
    STG_INI_MALFORMED, /* it has been reported, and only its place and text are known */
    STG_INI_SECTION,   /* [key] */
    STG_INI_KEY,       /* key = value, key: value, key value, or key */
    STG_INI_VARIABLE,  /* $key = value */
    STG_INI_EXPORT     /* $env:key = value */
} stg_ini_kind_t;

/* Where a line's parts lie. A missing value or comment is empty, and lies where it would go. */
typedef struct stg_ini_extents {
    stg_extent_t line; /* with its indentation, its line end, and the lines that it goes on in */
    stg_extent_t key;  /* without the brackets, the $ or the $env: */
    stg_extent_t value;
    stg_extent_t comment;
} stg_ini_extents_t;

typedef struct stg_ini_line {
    stg_ini_kind_t kind;
    stg_place_t place;
    size_t indentation;
    /* This is all of the line but its indentation and any "export ", with the lines that it goes on
     * in joined to it. A section's ends with its name. */
    const char *text;
    /* A section's lies in the text. Any other lasts only for the call, and has a _ for each run of
     * blanks. */
    const char *key;
    char *value; /* all after the separator, with its quotes, comments and leading blanks */
    bool has_separator;
    /* Where each line starts that a backslash or an indentation has joined to the first. */
    char *const *parts;
    size_t part_count;
    /* Where an entry's comment starts depends on the quoting of its setting's type. So here the
     * value runs to the line's end, and stg_ini_split_comment parts the two. */
    stg_ini_extents_t extents;
} stg_ini_line_t;

/* Returns false to stop reading. */
typedef bool stg_ini_fn(const stg_ini_line_t *line, void *data);

/* Visits each line, and reports the malformed ones. It writes NULs into the text. */
void stg_ini_read(char *text, const char *name, stg_syntax_t syntax, stg_report_t *report,
                  stg_ini_fn *visit, void *data);

/* Returns the entry as it reads with a key of another length, such as one that holds a space. Its
 * member `key` stays as it was. */
stg_ini_line_t stg_ini_with_key_length(const stg_ini_line_t *line, size_t length);

/* Returns whether the entry is `KEY += value`. If so, `split` is the entry as it reads with that
 * for its separator. */
bool stg_ini_split_addition(const stg_ini_line_t *line, stg_ini_line_t *split);

/* Returns the extents of an entry, given the comment that stg_ini_value found in it, which may be
 * NULL. */
stg_ini_extents_t stg_ini_split_comment(const stg_ini_line_t *line, const char *comment);

#endif
