/* The headers would define some of these functions inline. */
#undef _FORTIFY_SOURCE

#include "sampling/waits.h"

#include "runtime/clock.h"
#include "runtime/log.h"
#include "runtime/signals.h"
#include "runtime/stack.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <threads.h>
#include <ucontext.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

static PC_THREAD_LOCAL pc_wait_t current;

static void change_mask(int how, int signal, sigset_t *before)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    pc_signals_mask(how, &only, before);
}

/* The stack from the program's call on, with libc's function as its leaf. */
static void note_stack(uintptr_t function, uintptr_t caller)
{
    ucontext_t context;
    uintptr_t frames[PC_DEEPEST_WAIT];
    getcontext(&context);
    const size_t depth = pc_stack_capture(&context, frames, PC_DEEPEST_WAIT);
    size_t next = 1;
    while (next < depth && frames[next] != caller - 1)
        next++;
    size_t kept = 0;
    current.frames[kept++] = function;
    while (next < depth)
        atomic_store_explicit(&current.frames[kept++], frames[next++], memory_order_relaxed);
    current.depth = kept;
}

/* Returns the signal that it held off, or 0. */
__attribute__((noinline)) static int begin_wait(uintptr_t function, uintptr_t caller)
{
    const int signal = pc_wait_signal;
    sigset_t before;
    change_mask(SIG_BLOCK, signal, &before);
    if (sigismember(&before, signal) != 0)
        return 0;
    current.state = PC_WAIT_OVER;
    current.since = pc_now();
    note_stack(function, caller);
    pc_own_wait = &current;
    current.state = PC_WAIT_GOING_ON;
    return signal;
}

static void end_wait(int signal)
{
    const int saved_errno = errno;
    current.state = PC_WAIT_ENDING;
    change_mask(SIG_UNBLOCK, signal, NULL);
    current.state = PC_WAIT_OVER;
    errno = saved_errno;
}

/* For a call that takes its own mask. */
static const sigset_t *holding_off(const sigset_t *mask, sigset_t *copy)
{
    if (!mask || !pc_wait_signal)
        return mask;
    *copy = *mask;
    sigaddset(copy, pc_wait_signal);
    return copy;
}

/* For a call that would take a sampler's signal for one of the program's. */
static const sigset_t *sparing(const sigset_t *awaited, sigset_t *copy)
{
    *copy = *awaited;
    pc_signals_spare(copy);
    /* A set with this in it was filled, and means no signal in particular. */
    if (!sigismember(awaited, SIGSEGV) && memcmp(copy, awaited, NSIG / 8) != 0)
        pc_warning("the program waits for a signal that the profiler uses, and won't get "
                   "it; " PC_SIGNAL_ADVICE);
    return copy;
}

/* Defines a wrapper. Its `arguments` may use `copy`; `may_wait` spares a mere look the cost. */
#define WRAP(type, function, parameters, arguments, may_wait)                                      \
    PC_EXPORT type function parameters                                                             \
    {                                                                                              \
        __attribute__((unused)) sigset_t copy;                                                     \
        __typeof__(&(function)) real = PC_NEXT(function);                                          \
        const int held = pc_wait_signal && (may_wait)                                              \
                             ? begin_wait((uintptr_t)real, (uintptr_t)__builtin_return_address(0)) \
                             : 0;                                                                  \
        if (!held)                                                                                 \
            return real arguments;                                                                 \
        const type result = real arguments;                                                        \
        end_wait(held);                                                                            \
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
     (files, count, timeout, holding_off(mask, &copy)), true)
WRAP(int, __ppoll_chk,
     (struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask,
      size_t size),
     (files, count, timeout, holding_off(mask, &copy), size), true)
WRAP(int, select, (int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *timeout),
     (count, in, out, odd, timeout), true)
WRAP(int, pselect,
     (int count, fd_set *in, fd_set *out, fd_set *odd, const struct timespec *timeout,
      const sigset_t *mask),
     (count, in, out, odd, timeout, holding_off(mask, &copy)), true)
WRAP(int, epoll_wait, (int set, struct epoll_event *events, int most, int timeout),
     (set, events, most, timeout), timeout)
WRAP(int, epoll_pwait,
     (int set, struct epoll_event *events, int most, int timeout, const sigset_t *mask),
     (set, events, most, timeout, holding_off(mask, &copy)), timeout)
WRAP(int, epoll_pwait2,
     (int set, struct epoll_event *events, int most, const struct timespec *timeout,
      const sigset_t *mask),
     (set, events, most, timeout, holding_off(mask, &copy)), true)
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
WRAP(int, sigsuspend, (const sigset_t *mask), (holding_off(mask, &copy)), true)
WRAP(int, sigwait, (const sigset_t *awaited, int *signal), (sparing(awaited, &copy), signal), true)
WRAP(int, sigwaitinfo, (const sigset_t *awaited, siginfo_t *info),
     (sparing(awaited, &copy), info), true)
WRAP(int, sigtimedwait, (const sigset_t *awaited, siginfo_t *info, const struct timespec *timeout),
     (sparing(awaited, &copy), info, timeout), true)
/* clang-format on */

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
