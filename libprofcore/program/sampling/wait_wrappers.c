/* The calls that the real-time timer must not cut short; see probe.h. */

/* The headers would define some of these functions inline. */
#undef _FORTIFY_SOURCE

#include "program/sampling/probe.h"

#include "base/interpose.h"
#include "program/signals/signals.h"
#include "session/log.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <threads.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

/* For a call that takes its own mask. */
static const sigset_t *holding_off(int signal, const sigset_t *mask, sigset_t *copy)
{
    if (!mask || !signal)
        return mask;
    *copy = *mask;
    sigaddset(copy, signal);
    return copy;
}

/* For a call that would take a sampler's signal for one of the program's. */
static const sigset_t *exempting(const sigset_t *awaited, sigset_t *copy)
{
    *copy = *awaited;
    pc_signals_remove_shared(copy);
    /* A set with this in it was filled, and means no signal in particular. */
    if (!sigismember(awaited, SIGSEGV) && memcmp(copy, awaited, NSIG / 8) != 0)
        pc_warning("the program waits for a signal that the profiler uses, and won't get "
                   "it; " PC_SIGNAL_ADVICE);
    return copy;
}

/* Defines a wrapper. Its `arguments` may use `held` and `copy`; `may_wait` spares a mere look the
 * cost. */
#define WRAP(type, function, parameters, arguments, may_wait)                                      \
    PC_EXPORT type function parameters                                                             \
    {                                                                                              \
        __attribute__((unused)) sigset_t copy;                                                     \
        __typeof__(&(function)) real = PC_NEXT(function);                                          \
        const uintptr_t caller = (uintptr_t)__builtin_return_address(0);                           \
        const int held = (may_wait) ? pc_probe_begin_wait((uintptr_t)real, caller) : 0;            \
        if (!held)                                                                                 \
            return real arguments;                                                                 \
        const type result = real arguments;                                                        \
        pc_probe_end_wait(held);                                                                   \
        return result;                                                                             \
    }

/* What poll and ppoll are in a program that was compiled with _FORTIFY_SOURCE. */
int __poll_chk(struct pollfd *files, nfds_t count, int timeout, size_t size);
int __ppoll_chk(struct pollfd *files, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask, size_t size);

/* clang-format off */
WRAP(unsigned, sleep, (unsigned seconds), (seconds), true)
WRAP(int, usleep, (useconds_t microseconds), (microseconds), true)
WRAP(int, nanosleep, (const struct timespec *time, struct timespec *left), (time, left), true)
WRAP(int, thrd_sleep, (const struct timespec *time, struct timespec *left), (time, left), true)
WRAP(int, clock_nanosleep,
     (clockid_t clock, int flags, const struct timespec *time, struct timespec *left),
     (clock, flags, time, left), true)
WRAP(int, pause, (void), (), true)
WRAP(int, poll, (struct pollfd *files, nfds_t count, int timeout), (files, count, timeout), timeout)
WRAP(int, __poll_chk, (struct pollfd *files, nfds_t count, int timeout, size_t size),
     (files, count, timeout, size), timeout)
WRAP(int, ppoll,
     (struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask),
     (files, count, timeout, holding_off(held, mask, &copy)), true)
WRAP(int, __ppoll_chk,
     (struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask,
      size_t size),
     (files, count, timeout, holding_off(held, mask, &copy), size), true)
WRAP(int, select, (int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *timeout),
     (count, in, out, odd, timeout), true)
WRAP(int, pselect,
     (int count, fd_set *in, fd_set *out, fd_set *odd, const struct timespec *timeout,
      const sigset_t *mask),
     (count, in, out, odd, timeout, holding_off(held, mask, &copy)), true)
WRAP(int, epoll_wait, (int set, struct epoll_event *events, int most, int timeout),
     (set, events, most, timeout), timeout)
WRAP(int, epoll_pwait,
     (int set, struct epoll_event *events, int most, int timeout, const sigset_t *mask),
     (set, events, most, timeout, holding_off(held, mask, &copy)), timeout)
WRAP(int, epoll_pwait2,
     (int set, struct epoll_event *events, int most, const struct timespec *timeout,
      const sigset_t *mask),
     (set, events, most, timeout, holding_off(held, mask, &copy)), true)
WRAP(int, sem_timedwait, (sem_t *semaphore, const struct timespec *until), (semaphore, until), true)
WRAP(int, sem_clockwait, (sem_t *semaphore, clockid_t clock, const struct timespec *until),
     (semaphore, clock, until), true)
WRAP(int, semop, (int set, struct sembuf *steps, size_t count), (set, steps, count), true)
WRAP(int, semtimedop, (int set, struct sembuf *steps, size_t count, const struct timespec *timeout),
     (set, steps, count, timeout), true)
WRAP(int, msgsnd, (int queue, const void *message, size_t size, int flags),
     (queue, message, size, flags), !(flags & IPC_NOWAIT))
WRAP(ssize_t, msgrcv, (int queue, void *message, size_t size, long type, int flags),
     (queue, message, size, type, flags), true)
WRAP(int, sigsuspend, (const sigset_t *mask), (holding_off(held, mask, &copy)), true)
WRAP(int, sigwait, (const sigset_t *awaited, int *signal), (exempting(awaited, &copy), signal), true)
WRAP(int, sigwaitinfo, (const sigset_t *awaited, siginfo_t *info),
     (exempting(awaited, &copy), info), true)
WRAP(int, sigtimedwait, (const sigset_t *awaited, siginfo_t *info, const struct timespec *timeout),
     (exempting(awaited, &copy), info, timeout), true)
WRAP(int, signalfd, (int file, const sigset_t *awaited, int flags),
     (file, exempting(awaited, &copy), flags), false)
/* A signal cuts short a write that has begun, and many programs would lose the rest. */
WRAP(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size), size > PIPE_BUF)
WRAP(ssize_t, writev, (int file, const struct iovec *parts, int count), (file, parts, count), true)
WRAP(ssize_t, send, (int file, const void *bytes, size_t size, int flags),
     (file, bytes, size, flags), size > PIPE_BUF && !(flags & MSG_DONTWAIT))
/* clang-format on */

/* A signal handler may be the first to write, and must not be the one to look the function up. */
__attribute__((constructor)) static void look_up_write(void)
{
    const int saved_errno = errno;
    if (write(-1, "", 0) < 0)
        errno = saved_errno;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
