/* Text that grows. A failed allocation is remembered, so that a writer checks once, at the end. */
#ifndef LIBENV_BUFFER_H
#define LIBENV_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty buffer. */
typedef struct envp_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} envp_buffer_t;

void envp_buffer_add(envp_buffer_t *buffer, const char *bytes, size_t length);
void envp_buffer_add_text(envp_buffer_t *buffer, const char *text);
/* Ends the buffer's life. Returns its text, to be released with free, or NULL if it failed. */
char *envp_buffer_finish(envp_buffer_t *buffer);

#endif
