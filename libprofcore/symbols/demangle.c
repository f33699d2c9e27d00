#include "symbols/demangle.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

typedef char *demangle_fn(const char *symbol, char *buffer, size_t *size, int *status);

static demangle_fn *demangle;

static void find_demangler(void)
{
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        library = dlopen("libc++abi.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (library)
        demangle = __extension__(demangle_fn *) dlsym(library, "__cxa_demangle");
}

char *pc_demangle(const char *symbol)
{
    /* The demangler reads types too, and would turn a function called f into "float". */
    if (strncmp(symbol, "_Z", 2) != 0)
        return strdup(symbol);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_demangler);
    int status = 0;
    char *name = demangle ? demangle(symbol, NULL, NULL, &status) : NULL;
    return name ? name : strdup(symbol);
}
