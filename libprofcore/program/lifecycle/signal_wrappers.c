/* The calls by which a program sets up its signals, as signals.h and signal_stack.h must see them.
 * libc's older calls reach its sigaction by paths that can't be wrapped, so each has a wrapper. */
#include "base/interpose.h"
#include "program/signals/signal_stack.h"
#include "program/signals/signals.h"

#include <errno.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* The headers declare these only for older standards, or not at all. */
sighandler_t bsd_signal(int number, sighandler_t handler);
void __monstartup(unsigned long start, unsigned long end);

/* A signal handler may be the first to call these, and must not be the one to look them up. */
__attribute__((constructor)) static void look_up_wrapped_functions(void)
{
    const int saved_errno = errno;
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    sigaction(0, NULL, NULL);
    signal(0, SIG_DFL);
    errno = saved_errno;
}

PC_EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    return pc_signal_set_action(number, action, old) ? 0 : PC_NEXT(sigaction)(number, action, old);
}

#define SETS_HANDLER(function, flags)                                                              \
    PC_EXPORT sighandler_t function(int number, sighandler_t handler)                              \
    {                                                                                              \
        const struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(flags)};         \
        struct sigaction old;                                                                      \
        return pc_signal_set_action(number, &action, &old) ? old.sa_handler                        \
                                                           : PC_NEXT(function)(number, handler);   \
    }

SETS_HANDLER(signal, SA_RESTART)
SETS_HANDLER(ssignal, SA_RESTART)
SETS_HANDLER(bsd_signal, SA_RESTART)
SETS_HANDLER(sysv_signal, SA_RESETHAND | SA_NODEFER)
/* This is what `signal` is in a program that was compiled as strict ISO C. */
SETS_HANDLER(__sysv_signal, SA_RESETHAND | SA_NODEFER)

PC_EXPORT sighandler_t sigset(int number, sighandler_t handler)
{
    if (pc_signal_give_back(number))
        return PC_NEXT(sigset)(number, handler);
    struct sigaction old;
    sigaction(number, handler == SIG_HOLD ? NULL : &(struct sigaction){.sa_handler = handler},
              &old);
    return old.sa_handler;
}

PC_EXPORT int sigignore(int number)
{
    return sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

PC_EXPORT int sighold(int number)
{
    return pc_signal_give_back(number) ? PC_NEXT(sighold)(number) : 0;
}

PC_EXPORT int siginterrupt(int number, int interrupts)
{
    return pc_signal_give_back(number) ? PC_NEXT(siginterrupt)(number, interrupts) : 0;
}

/* A program that was built for gprof starts its own profiling with this. */
PC_EXPORT void __monstartup(unsigned long start, unsigned long end)
{
    pc_signal_give_back(SIGPROF);
    PC_NEXT(__monstartup)(start, end);
}

/* Many libraries block every signal in their workers, which would hide them from the samplers. */
static const sigset_t *exempting(int how, const sigset_t *signals, sigset_t *copy)
{
    if (!signals || how == SIG_UNBLOCK)
        return signals;
    *copy = *signals;
    pc_signals_exempt(copy);
    return copy;
}

PC_EXPORT int sigprocmask(int how, const sigset_t *signals, sigset_t *old)
{
    sigset_t copy;
    return PC_NEXT(sigprocmask)(how, exempting(how, signals, &copy), old);
}

PC_EXPORT int pthread_sigmask(int how, const sigset_t *signals, sigset_t *old)
{
    sigset_t copy;
    return PC_NEXT(pthread_sigmask)(how, exempting(how, signals, &copy), old);
}

PC_EXPORT int sigaltstack(const stack_t *wanted, stack_t *old)
{
    return pc_signal_stack_change(wanted, old);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
