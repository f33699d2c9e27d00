/* For the wrappers that a preloaded library puts in front of libc's functions. */
#ifndef PC_INTERPOSE_H
#define PC_INTERPOSE_H

#include <dlfcn.h>
#include <stddef.h>

#define PC_EXPORT __attribute__((visibility("default")))

/* The function that a wrapper hides. Each place of use looks it up once, at its first call. */
#define PC_NEXT(function)                                                                          \
    __extension__({                                                                                \
        static void *cached;                                                                       \
        void *next = __atomic_load_n(&cached, __ATOMIC_RELAXED);                                   \
        if (!next) {                                                                               \
            next = dlsym(RTLD_NEXT, #function);                                                    \
            __atomic_store_n(&cached, next, __ATOMIC_RELAXED);                                     \
        }                                                                                          \
        (__typeof__(&(function)))next;                                                             \
    })

/* Thread-local storage that a signal handler may touch: it is never allocated on demand. */
#define PC_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#endif
