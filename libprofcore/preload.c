/* What every preloaded library has: its start, and wrappers for threads and signals. */
#include "lifecycle.h"
#include "runtime/interpose.h"
#include "runtime/signals.h"
#include "runtime/threads.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <threads.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

static profcore_status_t start(void)
{
    return pc_start(PC_ROLE_PRELOADED);
}

PC_EXPORT extern const pc_control_t profcore_preloaded_control_1;
const pc_control_t profcore_preloaded_control_1 = {start, pc_stop, pc_is_running};

__attribute__((constructor)) static void begin(void)
{
    /* A signal handler may be the first to call these, and must not be the one to look them up. */
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    sigaction(SIGPROF, NULL, NULL);
    const int saved_errno = errno;
    signal(0, SIG_DFL);
    errno = saved_errno;
    start();
}

PC_EXPORT int pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                             void *(*run)(void *), void *data)
{
    return pc_thread_create(PC_NEXT(pthread_create), handle, attributes, run, data);
}

typedef struct c11_start {
    thrd_start_t run;
    void *data;
} c11_start_t;

static void *run_c11_thread(void *data)
{
    const c11_start_t call = *(c11_start_t *)data;
    free(data);
    return (void *)(uintptr_t)call.run(call.data); /* NOLINT(performance-no-int-to-ptr) */
}

/* glibc's own reaches pthread_create by a path that can't be wrapped. */
PC_EXPORT int thrd_create(thrd_t *handle, thrd_start_t run, void *data)
{
    c11_start_t *call = malloc(sizeof *call);
    if (!call)
        return thrd_nomem;
    *call = (c11_start_t){run, data};
    const int error = pthread_create(handle, NULL, run_c11_thread, call);
    if (!error)
        return thrd_success;
    free(call);
    return error == ENOMEM ? thrd_nomem : thrd_error;
}

PC_EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (!pc_signal_is_taken(number))
        return PC_NEXT(sigaction)(number, action, old);
    pc_signal_set_action(number, action, old);
    return 0;
}

static sighandler_t set_handler(int number, sighandler_t handler, unsigned flags)
{
    struct sigaction old;
    pc_signal_set_action(number, &(struct sigaction){.sa_handler = handler, .sa_flags = (int)flags},
                         &old);
    return old.sa_handler;
}

PC_EXPORT sighandler_t signal(int number, sighandler_t handler)
{
    return pc_signal_is_taken(number) ? set_handler(number, handler, SA_RESTART)
                                      : PC_NEXT(signal)(number, handler);
}

/* What `signal` is in a program that was compiled as strict ISO C. */
PC_EXPORT sighandler_t __sysv_signal(int number, sighandler_t handler)
{
    return pc_signal_is_taken(number) ? set_handler(number, handler, SA_RESETHAND | SA_NODEFER)
                                      : PC_NEXT(__sysv_signal)(number, handler);
}

/* Many libraries block every signal in their workers, which would hide them from the samplers. */
static const sigset_t *sparing(int how, const sigset_t *signals, sigset_t *copy)
{
    if (!signals || how == SIG_UNBLOCK)
        return signals;
    *copy = *signals;
    pc_signals_spare(copy);
    return copy;
}

PC_EXPORT int sigprocmask(int how, const sigset_t *signals, sigset_t *old)
{
    sigset_t copy;
    return PC_NEXT(sigprocmask)(how, sparing(how, signals, &copy), old);
}

PC_EXPORT int pthread_sigmask(int how, const sigset_t *signals, sigset_t *old)
{
    sigset_t copy;
    return PC_NEXT(pthread_sigmask)(how, sparing(how, signals, &copy), old);
}

PC_EXPORT int unshare(int flags)
{
    const bool suspended = pc_suspend_own_thread();
    const int result = PC_NEXT(unshare)(flags);
    if (suspended)
        pc_restore_own_thread();
    return result;
}

PC_EXPORT int setns(int descriptor, int kind)
{
    const bool suspended = pc_suspend_own_thread();
    const int result = PC_NEXT(setns)(descriptor, kind);
    if (suspended)
        pc_restore_own_thread();
    return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
