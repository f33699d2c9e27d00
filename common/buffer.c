#include "common/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 128 };

char *stg_buffer_reserve(stg_buffer_t *buffer, size_t size)
{
    if (buffer->failed)
        return NULL;
    if (size >= buffer->capacity - buffer->length) {
        size_t capacity = buffer->capacity ? buffer->capacity * 2 : SMALLEST_CAPACITY;
        if (capacity <= buffer->length + size)
            capacity = buffer->length + size + 1;
        char *const data = size < SIZE_MAX / 4 ? realloc(buffer->data, capacity) : NULL;
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        data[buffer->length] = '\0';
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->length;
}

static void add_to_length(stg_buffer_t *buffer, size_t size)
{
    buffer->length += size;
    buffer->data[buffer->length] = '\0';
}

void stg_buffer_add(stg_buffer_t *buffer, const void *data, size_t size)
{
    char *const room = size ? stg_buffer_reserve(buffer, size) : NULL;
    if (room) {
        memcpy(room, data, size);
        add_to_length(buffer, size);
    }
}

void stg_buffer_puts(stg_buffer_t *buffer, const char *text)
{
    stg_buffer_add(buffer, text, strlen(text));
}

void stg_buffer_putc(stg_buffer_t *buffer, char c)
{
    char *const room = stg_buffer_reserve(buffer, 1);
    if (room) {
        *room = c;
        add_to_length(buffer, 1);
    }
}

void stg_buffer_repeat(stg_buffer_t *buffer, char c, size_t count)
{
    char *const room = stg_buffer_reserve(buffer, count);
    if (room) {
        memset(room, c, count);
        add_to_length(buffer, count);
    }
}

void stg_buffer_vprintf(stg_buffer_t *buffer, const char *format, va_list args)
{
    va_list args_copy;
    va_copy(args_copy, args);
    char *room = stg_buffer_reserve(buffer, 0);
    if (room) {
        const size_t available = buffer->capacity - buffer->length;
        const int length = vsnprintf(room, available, format, args);
        if (length < 0)
            buffer->failed = true;
        else if ((size_t)length >= available && (room = stg_buffer_reserve(buffer, (size_t)length)))
            vsnprintf(room, (size_t)length + 1, format, args_copy);
        add_to_length(buffer, buffer->failed ? 0 : (size_t)length);
    }
    va_end(args_copy);
}

void stg_buffer_printf(stg_buffer_t *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stg_buffer_vprintf(buffer, format, args);
    va_end(args);
}

const char *stg_buffer_text(const stg_buffer_t *buffer)
{
    return buffer->data ? buffer->data : "";
}

void stg_buffer_cut(stg_buffer_t *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

char *stg_buffer_detach(stg_buffer_t *buffer)
{
    char *text = NULL;
    if (stg_buffer_reserve(buffer, 0)) {
        text = buffer->data;
        buffer->data = NULL;
    }
    stg_buffer_free(buffer);
    return text;
}

void stg_buffer_free(stg_buffer_t *buffer)
{
    free(buffer->data);
    *buffer = (stg_buffer_t){0};
}
