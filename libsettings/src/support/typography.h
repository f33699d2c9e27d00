/* The characters that word processors and web pages put in place of those on a keyboard. */
#ifndef STG_TYPOGRAPHY_H
#define STG_TYPOGRAPHY_H

#include <stdbool.h>
#include <stddef.h>

#define STG_NO_BREAK_SPACE "\u00a0"

/* Returns whether the text starts with what only looks like a space or an opening quote. */
bool stg_is_lookalike(const char *text);
/* Returns whether the text starts with a curly quote that is closed later on. */
bool stg_is_curly_quoted(const char *text);
/* Returns the length of the typographic dash or minus that the text starts with, or 0. */
size_t stg_dash_length(const char *text);

#endif
