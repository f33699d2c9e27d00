#include "program/signals/signals.h"

#include "base/interpose.h"
#include "base/lock.h"
#include "base/raw_file.h"

#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

static const pc_signal_user_t *_Atomic samplers;
static atomic_bool taken[NSIG];
static atomic_bool given_back[NSIG];
static atomic_bool has_handler[NSIG];  /* the program's action is a function */
static atomic_bool was_exempted[NSIG]; /* the program has asked to block it */
static struct sigaction program_actions[NSIG];
/* The child of a vfork shares this memory, but has actions of its own. */
static _Atomic pid_t owner;
/* Held only with all signals blocked, so that a handler may take it. */
static pc_lock_t actions_lock;

void pc_signals_block_all(sigset_t *old)
{
    sigset_t all;
    sigfillset(&all);
    sigemptyset(old);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, old, NSIG / 8);
}

void pc_signals_set_mask(const sigset_t *mask)
{
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, mask, NULL, NSIG / 8);
}

/* ThreadSanitizer's sigaction would hold each sample back until the program next calls libc. */
static int real_sigaction(int signal, const struct sigaction *action, struct sigaction *old)
{
    return PC_LIBC(sigaction)(signal, action, old);
}

static bool is_function(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static bool is_shared(int signal)
{
    return signal > 0 && signal < NSIG && taken[signal] && owner == getpid();
}

static bool is_a_default(int signal)
{
    return signal == SIGPROF || signal == SIGRTMIN || signal == SIGRTMIN + 1;
}

int pc_signal_in_use(int signal)
{
    return given_back[signal] ? PC_SPARE_SIGNAL : signal;
}

bool pc_signal_give_back(int signal)
{
    if (!is_shared(signal))
        return true;
    if (!is_a_default(signal) || !taken[PC_SPARE_SIGNAL] || has_handler[PC_SPARE_SIGNAL])
        return false;
    const int saved_errno = errno;
    sigset_t mask;
    pc_signals_block_all(&mask);
    pc_lock(&actions_lock);
    if (!atomic_exchange(&given_back[signal], true)) {
        samplers->move();
        /* Ignoring the signal drops the samples that are on their way. */
        real_sigaction(signal, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
        real_sigaction(signal, &program_actions[signal], NULL);
        taken[signal] = false;
    }
    pc_unlock(&actions_lock);
    pc_signals_set_mask(&mask);
    errno = saved_errno;
    return true;
}

/* Returns whether the signal is still taken. */
static bool swap_action(int signal, const struct sigaction *action, struct sigaction *old)
{
    sigset_t mask;
    pc_signals_block_all(&mask);
    pc_lock(&actions_lock);
    const bool is_taken = taken[signal];
    const struct sigaction previous = program_actions[signal];
    if (action) {
        program_actions[signal] = *action;
        has_handler[signal] = is_function(action);
    }
    pc_unlock(&actions_lock);
    pc_signals_set_mask(&mask);
    if (old)
        *old = previous;
    return is_taken;
}

bool pc_signal_set_action(int signal, const struct sigaction *action, struct sigaction *old)
{
    if (action && action->sa_handler != SIG_DFL)
        pc_signal_give_back(signal);
    return is_shared(signal) && swap_action(signal, action, old);
}

static void act_by_default(int signal)
{
    if (signal == SIGCHLD || signal == SIGURG || signal == SIGWINCH || signal == SIGCONT)
        return;
    /* It arrives when this handler returns. */
    real_sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
}

/* A signal handler can't use the log. */
static void explain_death(void)
{
    static const char message[] =
        "profcore: error: the program got a signal that it had blocked, and that the profiler uses "
        "too; " PC_SIGNAL_ADVICE "\n";
    pc_write_to_stderr(message, sizeof message - 1);
}

static void pass_to_program(int signal, siginfo_t *info, ucontext_t *context)
{
    struct sigaction action;
    swap_action(signal, NULL, &action);
    if (action.sa_handler == SIG_DFL && was_exempted[signal])
        explain_death();
    if (action.sa_handler == SIG_DFL)
        act_by_default(signal);
    if (!is_function(&action))
        return;
    if ((unsigned)action.sa_flags & SA_RESETHAND)
        swap_action(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!(action.sa_flags & SA_NODEFER))
        sigaddset(&action.sa_mask, signal);
    sigorset(&action.sa_mask, &action.sa_mask, &context->uc_sigmask);
    pc_signals_set_mask(&action.sa_mask);
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(signal, info, context);
    else
        action.sa_handler(signal);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const bool sampled = samplers->handle(info, context);
    errno = saved_errno;
    if (!sampled)
        pass_to_program(signal, info, context);
}

static int take(int signal)
{
    struct sigaction before;
    if (real_sigaction(signal, NULL, &before) != 0)
        return errno;
    if (before.sa_sigaction == on_signal)
        return 0;
    swap_action(signal, &before, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    /* Unlike sigfillset, this holds off the signal that cancels a thread too. */
    memset(&action.sa_mask, 0xff, sizeof action.sa_mask);
    if (real_sigaction(signal, &action, NULL) != 0)
        return errno;
    owner = getpid();
    taken[signal] = true;
    return 0;
}

int pc_signal_take(int signal, const pc_signal_user_t *user)
{
    if (signal < 1 || signal >= NSIG)
        return EINVAL;
    samplers = user;
    if (is_a_default(signal))
        take(PC_SPARE_SIGNAL);
    const int error = given_back[signal] ? 0 : take(signal);
    if (!error && program_actions[signal].sa_handler != SIG_DFL)
        pc_signal_give_back(signal);
    return error;
}

static void on_full_queue(int signal, siginfo_t *info, void *context)
{
    (void)context;
    if (info->si_code != SI_KERNEL)
        act_by_default(signal);
}

void pc_signals_survive_full_queue(void)
{
    /* SIG_IGN would outlive an exec. */
    const struct sigaction action = {.sa_sigaction = on_full_queue,
                                     .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    struct sigaction before;
    if (real_sigaction(SIGIO, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        real_sigaction(SIGIO, &action, NULL);
}

void pc_signals_exempt(sigset_t *signals)
{
    for (int signal = 1; signal < NSIG; signal++) {
        if (taken[signal] && !has_handler[signal] && sigismember(signals, signal) &&
            !pc_signal_give_back(signal)) {
            was_exempted[signal] = true;
            sigdelset(signals, signal);
        }
    }
}

void pc_signals_remove_shared(sigset_t *signals)
{
    for (int signal = 1; signal < NSIG; signal++) {
        if (taken[signal] && sigismember(signals, signal) && !pc_signal_give_back(signal))
            sigdelset(signals, signal);
    }
}

void pc_signals_unblock(void)
{
    sigset_t mask;
    pc_signals_block_all(&mask);
    pc_signals_exempt(&mask);
    pc_signals_set_mask(&mask);
}

void pc_signals_forked(void)
{
    actions_lock = (pc_lock_t){0};
    owner = getpid();
}
