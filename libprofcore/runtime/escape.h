/* Writes a program's own text, such as a function's name, so that it stays text. Bytes that are
 * not UTF-8 become U+FFFD. */
#ifndef PC_ESCAPE_H
#define PC_ESCAPE_H

#include <stdio.h>

/* For content or a quoted attribute. Control characters become U+FFFD. */
void pc_put_xml(FILE *stream, const char *text);
/* With its quotes. */
void pc_put_json(FILE *stream, const char *text);
/* For a terminal or one line of a file. Control characters become U+FFFD. */
void pc_put_plain(FILE *stream, const char *text);

/* The text as valid UTF-8, which jansson insists on. Release it with free; NULL without memory. */
char *pc_valid_text(const char *text);

#endif
