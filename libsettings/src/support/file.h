/* Reading a whole file, and refusing what is not text of ours. */
#ifndef STG_FILE_H
#define STG_FILE_H

#include "support/report.h"

#include <sys/stat.h>

/* Reads at most one byte past the limit on a file's size. Returns 0, or an errno. */
int stg_read_all(int descriptor, const struct stat *status, stg_buffer_t *contents);

/* Copies at most one byte past the limit on a file's size from memory. */
void stg_copy_contents(stg_buffer_t *contents, const char *bytes, size_t length);

/* Returns the contents as text, with any byte order mark. Returns NULL, with an error, if they are
 * past the limit, or are UTF-16, binary or XML. */
char *stg_accept_text(stg_report_t *report, const char *name, stg_buffer_t *contents);

const char *stg_skip_byte_order_marks(const char *text);

/* Returns the path of `name` in the folder, or "" without memory. If either is empty, that is the
 * other. */
const char *stg_join_path(stg_arena_t *arena, const char *folder, const char *name);

/* Adds the system's words for an errno. */
void stg_put_errno(stg_buffer_t *out, int error);

#endif
