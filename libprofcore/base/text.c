#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

char *pc_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0)
        return text;
    /* The log would need memory too. */
    fputs("profcore: error: out of memory\n", stderr);
    return NULL;
}

const char *pc_join_path(char path[PATH_MAX], const char *folder, const char *name)
{
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX)
        path[0] = '\0';
    return path;
}

char *pc_render(pc_write_fn *write, const void *data)
{
    char *text = NULL;
    size_t length = 0;
    FILE *const memory = open_memstream(&text, &length);
    if (!memory)
        return NULL;
    const bool complete = write(memory, data) && !ferror(memory);
    if (fclose(memory) == 0 && complete)
        return text;
    free(text);
    return NULL;
}

size_t pc_count_lines(const char *text)
{
    size_t count = 0;
    for (; text && *text; text++)
        count += *text == '\n';
    return count;
}

void pc_drop_extension(char *name, const char *const *extensions)
{
    char *const dot = strrchr(name, '.');
    for (; dot && *extensions; extensions++) {
        if (strcmp(dot, *extensions) == 0)
            *dot = '\0';
    }
}
