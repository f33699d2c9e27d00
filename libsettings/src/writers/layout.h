/* Fitting printable text into the columns of a terminal. */
#ifndef STG_LAYOUT_H
#define STG_LAYOUT_H

#include "writers/writer.h"

enum { STG_NARROWEST = 40, STG_USUAL_WIDTH = 80 };

/* Returns the terminal's width, which the variable COLUMNS overrides. Returns 0 if the stream is
 * NULL or no terminal. */
size_t stg_terminal_width(FILE *stream);

/* Returns the number of columns that the first `length` bytes take. */
size_t stg_columns(const char *text, size_t length);
/* Returns the length of the longest prefix of the text that fits the width. */
size_t stg_fitting_length(const char *text, size_t width);
/* Returns the length of the first line of the wrapped text. A word is split only if it is longer
 * than a line. */
size_t stg_line_length(const char *text, size_t width);

/* Returns the width for prose: the terminal's or COLUMNS, kept between 40 and 100, and else 80. */
size_t stg_prose_width(const stg_writer_t *writer);
/* Adds spaces until the line has `column` columns. */
void stg_pad(stg_writer_t *writer, size_t column);
/* Wraps the end of the output, from the offset `start` in its last line, and ends the line. Each
 * further line starts with `prefix`, and is padded to `indent`. */
void stg_wrap(stg_writer_t *writer, size_t start, const char *prefix, size_t indent);
/* Adds the text as a wrapped paragraph. Each line starts with `prefix`, and is padded to `indent`.
 */
void stg_put_paragraph(stg_writer_t *writer, const char *text, const char *prefix, size_t indent);

#endif
