/* Shares signals between the samplers and the program. Safe in a signal handler. */
#ifndef PC_SIGNALS_H
#define PC_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

#define PC_SIGNAL_ADVICE                                                                           \
    "choose another with sampling_cputime_signal, sampling_realtime_signal or "                    \
    "sampling_overflow_signal"

/* Returns whether the signal was a sampler's. Any other goes where the program wants it. */
typedef bool pc_signal_fn(int signal, const siginfo_t *info, void *context);

/* Takes the signal for the rest of the process's life: one may still be on its way after its
 * sampler has stopped. Returns 0 or an errno value. */
int pc_signal_take(int signal, pc_signal_fn *handle);
bool pc_signal_is_taken(int signal);
/* When it can't queue a perf event's signal, the kernel sends SIGIO, which would kill. */
void pc_signals_survive_full_queue(void);

/* What sigaction does for the program, when the signal is taken. */
void pc_signal_set_action(int signal, const struct sigaction *action, struct sigaction *old);

/* Takes out of a set that is about to be blocked the signals that only samplers use. */
void pc_signals_spare(sigset_t *blocked);
/* Lets those signals reach the calling thread. */
void pc_signals_unblock(void);

/* In the child of a fork. */
void pc_signals_forked(void);

/* As pthread_sigmask, past every wrapper. */
void pc_signals_mask(int how, const sigset_t *signals, sigset_t *old);

#endif
