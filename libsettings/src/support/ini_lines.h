/* Cuts an INI text into lines, and joins those that an entry goes on in. Only ini.c uses this. */
#ifndef STG_INI_LINES_H
#define STG_INI_LINES_H

#include "common/buffer.h"
#include "support/syntax.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct stg_lines {
    char *rest;      /* NULL after the last line */
    char *line_feed; /* the next one, or the end of the text; NULL before the first line */
    uint32_t count;  /* of the lines that have been taken */
    bool has_line_feeds;
    stg_syntax_t syntax;
} stg_lines_t;

/* Lines are joined in place, so the text of a joined one may end before its last part did. */
typedef struct stg_line {
    char *start;        /* with the indentation */
    char *text, *end;   /* without the white space around it */
    char *original_end; /* where the text of its last part ended */
    char *next;         /* the start of the line after it */
    size_t indentation;
} stg_line_t;

/* Takes the next line, which must exist. It writes nothing into the text. */
stg_line_t stg_take_ini_line(stg_lines_t *lines);

/* Joins the lines up to the quote that closes the one at `open`, with a line feed for each line
 * end. It joins none, and returns false, unless that quote is the last thing in its line but for a
 * comment. So a forgotten quote does not swallow the entries after it. */
bool stg_join_quoted_lines(stg_lines_t *lines, stg_line_t *line, char *open);

/* Joins the lines that a backslash or an indentation adds to an entry, with one space between.
 * Comments among them are dropped. Adds the address of each part after the first to `parts`. */
void stg_join_continued_lines(stg_lines_t *lines, stg_line_t *line, const char *value,
                              stg_buffer_t *parts);

#endif
