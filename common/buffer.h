/* A growing run of bytes: text being built, or an array. */
#ifndef STG_BUFFER_H
#define STG_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STG_PRINTF(text, first) __attribute__((__format__(__printf__, text, first)))

/* A zeroed buffer is empty. Once memory runs out, `failed` stays set and additions are dropped. */
typedef struct stg_buffer {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} stg_buffer_t;

/* Makes room for `size` more bytes and a NUL, and returns where they go. The length does not
 * change. Returns NULL when memory runs out. */
char *stg_buffer_reserve(stg_buffer_t *buffer, size_t size);

void stg_buffer_add(stg_buffer_t *buffer, const void *data, size_t size);
void stg_buffer_puts(stg_buffer_t *buffer, const char *text);
void stg_buffer_putc(stg_buffer_t *buffer, char c);
void stg_buffer_repeat(stg_buffer_t *buffer, char c, size_t count);
void stg_buffer_printf(stg_buffer_t *buffer, const char *format, ...) STG_PRINTF(2, 3);
void stg_buffer_vprintf(stg_buffer_t *buffer, const char *format, va_list args) STG_PRINTF(2, 0);

/* Returns the contents as a string, never NULL, which is valid until the buffer changes. */
const char *stg_buffer_text(const stg_buffer_t *buffer);
/* Keeps the first `length` bytes. */
void stg_buffer_cut(stg_buffer_t *buffer, size_t length);
/* Returns the contents as a string that the caller frees, or NULL if the buffer has failed. Either
 * way, the buffer is left empty. */
char *stg_buffer_detach(stg_buffer_t *buffer);
void stg_buffer_free(stg_buffer_t *buffer);

#endif
