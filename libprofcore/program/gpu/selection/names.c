#include "names.h"

#include "symbols/demangle.h"

#include <stdlib.h>
#include <string.h>

/* AMD's code objects name a kernel's descriptor after the kernel, with this suffix. */
static const char descriptor_suffix[] = ".kd";

static size_t length_without_suffix(const char *symbol)
{
    const size_t length = strlen(symbol);
    const size_t suffix = strlen(descriptor_suffix);
    if (length > suffix && strcmp(symbol + length - suffix, descriptor_suffix) == 0)
        return length - suffix;
    return length;
}

/* Where the bracketed group that ends just before `end` opens; `end` if there is none. */
static size_t group_start(const char *name, size_t end)
{
    static const char opening[] = "(<[";
    static const char closing[] = ")>]";
    const char *const kind = strchr(closing, name[end - 1]);
    if (!kind)
        return end;

    size_t depth = 0;
    for (size_t at = end; at-- > 0;) {
        if (name[at] == *kind)
            depth++;
        else if (name[at] == opening[kind - closing] && --depth == 0)
            return at;
    }
    return end;
}

/* Cuts a declaration down to the function's own name, unless nothing would be left of it. */
static void truncate_name(char *name)
{
    size_t end = strlen(name);
    while (end > 0) {
        const size_t shorter = name[end - 1] == ' ' ? end - 1 : group_start(name, end);
        if (shorter == end)
            break;
        end = shorter;
    }
    size_t start = end;
    while (start > 0 && name[start - 1] != ' ' && name[start - 1] != ':')
        start--;
    if (start == end)
        return;
    memmove(name, name + start, end - start);
    name[end - start] = '\0';
}

char *pc_gpu_kernel_name(const char *symbol, gpu_naming_t naming)
{
    if (naming == GPU_NAMING_SYMBOL)
        return strdup(symbol);

    char *const bare = strndup(symbol, length_without_suffix(symbol));
    char *const name = bare ? pc_demangle(bare) : NULL;
    free(bare);
    if (name && naming == GPU_NAMING_TRUNCATED)
        truncate_name(name);
    return name;
}
