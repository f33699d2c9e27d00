#include "buffer.h"

#include <stdlib.h>
#include <string.h>

void envp_buffer_add(envp_buffer_t *buffer, const char *bytes, size_t length)
{
    if (buffer->failed)
        return;
    const size_t needed = buffer->length + length + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        const size_t capacity = needed + buffer->capacity;
        char *const grown = realloc(buffer->bytes, capacity);
        if (!grown) {
            buffer->failed = true;
            return;
        }
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void envp_buffer_add_text(envp_buffer_t *buffer, const char *text)
{
    envp_buffer_add(buffer, text, strlen(text));
}

char *envp_buffer_finish(envp_buffer_t *buffer)
{
    envp_buffer_add_text(buffer, "");
    if (!buffer->failed)
        return buffer->bytes;
    free(buffer->bytes);
    return NULL;
}
