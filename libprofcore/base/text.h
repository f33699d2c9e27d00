/* Makes texts. Release each with free. */
#ifndef PC_TEXT_H
#define PC_TEXT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

/* As asprintf. It says so if it fails. */
char *pc_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* FOLDER/NAME, in `path`; empty if that is too long. It allocates nothing. */
const char *pc_join_path(char path[PATH_MAX], const char *folder, const char *name);

typedef bool pc_write_fn(FILE *stream, const void *data);
/* What `write` writes. NULL, with errno, on failure. */
char *pc_render(pc_write_fn *write, const void *data);

/* Takes NULL too. */
size_t pc_count_lines(const char *text);

/* Cuts the name's extension off, if it is in the list, which ends with NULL. */
void pc_drop_extension(char *name, const char *const *extensions);

#endif
