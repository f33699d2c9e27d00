/*
 * The functions of libc that a preloaded library calls in its signal handler. A sanitizer or a fake
 * clock puts its own in their place, which are not safe to enter at any moment, or give other
 * answers. These definitions are hidden, so they serve only our calls, and go straight to libc.
 */
#undef _FORTIFY_SOURCE

#include "base/interpose.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses) */

/* Another library's constructor may call a wrapper, and so these, before ours have run. */
#define FORWARD(type, function, parameters, arguments)                                             \
    static __typeof__(&(function)) libc_##function;                                                \
    __attribute__((constructor(101))) static void look_up_##function(void)                         \
    {                                                                                              \
        libc_##function = PC_LIBC(function);                                                       \
    }                                                                                              \
    __asm__(".hidden " #function);                                                                 \
    type function parameters                                                                       \
    {                                                                                              \
        return (libc_##function ? libc_##function : PC_NEXT(function))arguments;                   \
    }

/* clang-format off */
FORWARD(int, clock_gettime, (clockid_t clock, struct timespec *time), (clock, time))
FORWARD(void *, memcpy, (void *to, const void *from, size_t size), (to, from, size))
FORWARD(int, memcmp, (const void *left, const void *right, size_t size), (left, right, size))
FORWARD(void *, memset, (void *to, int byte, size_t size), (to, byte, size))
FORWARD(size_t, strlen, (const char *text), (text))
FORWARD(char *, stpcpy, (char *to, const char *from), (to, from))
FORWARD(void *, mmap64, (void *start, size_t size, int access, int flags, int file, off64_t offset),
        (start, size, access, flags, file, offset))
FORWARD(int, munmap, (void *start, size_t size), (start, size))
FORWARD(int, stat64, (const char *path, struct stat64 *status), (path, status))
FORWARD(int, sigemptyset, (sigset_t *signals), (signals))
FORWARD(int, sigfillset, (sigset_t *signals), (signals))
/* clang-format on */

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses) */
