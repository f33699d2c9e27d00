/* Writes a program's own text, such as a function's name, so that it stays text. Bytes that are
 * not UTF-8 become U+FFFD. stg_put_printable does not serve here, since each format has its own
 * escapes. */
#ifndef PC_ESCAPE_H
#define PC_ESCAPE_H

#include <jansson.h>
#include <stdio.h>

/* For content or a quoted attribute. Control characters become U+FFFD. */
void pc_put_xml(FILE *stream, const char *text);
/* With its quotes. */
void pc_put_json(FILE *stream, const char *text);
/* For a terminal or one line of a file. Control characters become U+FFFD. */
void pc_put_plain(FILE *stream, const char *text);
/* A quoted cell, with a ' before what a spreadsheet would run. */
void pc_put_csv(FILE *stream, const char *text);

/* jansson's own json_string refuses bad UTF-8. NULL without memory. */
json_t *pc_json_text(const char *text);

#endif
