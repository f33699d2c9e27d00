/* For the wrappers that a preloaded library puts in front of libc's functions. */
#ifndef PC_INTERPOSE_H
#define PC_INTERPOSE_H

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <string.h>

#define PC_EXPORT __attribute__((visibility("default")))

/* Before glibc 2.36, dlsym gives a function's oldest version, and the oldest condition variables
 * have another layout. */
static inline void *pc_find_next(const char *name)
{
    void *const current =
        strstr(name, "pthread_cond_") ? dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2") : NULL;
    return current ? current : dlsym(RTLD_NEXT, name);
}

static inline void *pc_find_in_libc(const char *name)
{
    return dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), name);
}

/* The function that a wrapper hides, and libc's own, past any other library's wrapper. Each place
 * of use looks it up once, at its first call. */
#define PC_NEXT(function) PC_LOOK_UP(pc_find_next, function)
#define PC_LIBC(function) PC_LOOK_UP(pc_find_in_libc, function)

#define PC_LOOK_UP(find, function)                                                                 \
    __extension__({                                                                                \
        static void *cached;                                                                       \
        void *next = __atomic_load_n(&cached, __ATOMIC_RELAXED);                                   \
        if (!next) {                                                                               \
            next = find(#function);                                                                \
            __atomic_store_n(&cached, next, __ATOMIC_RELAXED);                                     \
        }                                                                                          \
        (__typeof__(&(function)))next;                                                             \
    })

/* Thread-local storage that a signal handler may touch: it is never allocated on demand. */
#define PC_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#endif
