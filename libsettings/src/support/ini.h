/* The lines of an INI text, for config files and schemas alike. */
#ifndef STG_INI_H
#define STG_INI_H

#include "support/report.h"

typedef enum stg_ini_kind {
    STG_INI_SECTION,  /* [key] */
    STG_INI_KEY,      /* key = value, key: value, key value, or key */
    STG_INI_VARIABLE, /* $key = value */
    STG_INI_EXPORT    /* $env:key = value */
} stg_ini_kind_t;

typedef struct stg_ini_line {
    stg_ini_kind_t kind;
    stg_place_t place;
    const char *key; /* a section's lies in the text; any other lasts only for the call */
    char *value;     /* all after the separator, with its quotes, comments and leading blanks */
    bool has_separator;
} stg_ini_line_t;

/* Returns false to stop reading. */
typedef bool stg_ini_fn(const stg_ini_line_t *line, void *data);

/* Visits each line but blanks and comments, and reports malformed ones. It cuts up the text. */
void stg_ini_read(char *text, const char *name, stg_report_t *report, stg_ini_fn *visit,
                  void *data);

#endif
