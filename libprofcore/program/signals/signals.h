/*
 * Keeps the samplers' signals out of the program's way. Once the program handles, ignores or blocks
 * a sampler's default signal, it gets that signal back, and the samplers move to a spare one. The
 * spare, or a signal that the user chose, is shared instead: the program's action for it is kept
 * here, and gets every signal that is not a sampler's. All of this is safe in a signal handler.
 */
#ifndef PC_SIGNALS_H
#define PC_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

#define PC_SPARE_SIGNAL (SIGRTMAX - 4)
#define PC_SIGNAL_ADVICE                                                                           \
    "choose another with sampling_cputime_signal, sampling_realtime_signal or "                    \
    "sampling_overflow_signal"

typedef struct pc_signal_user {
    /* Returns whether the signal was a sampler's. */
    bool (*handle)(const siginfo_t *info, void *context);
    /* Moves every sampler to the signal that pc_signal_in_use now gives. */
    void (*move)(void);
} pc_signal_user_t;

/* Takes the signal, and keeps it after the samplers have stopped, since one may still be on its
 * way. Returns 0 or an errno value. */
int pc_signal_take(int signal, const pc_signal_user_t *user);
/* The signal that was taken, or the spare once that one was given back. */
int pc_signal_in_use(int signal);
/* Gives the signal back to the program if it can. Returns false if it is still shared. */
bool pc_signal_give_back(int signal);
/* When it can't queue a perf event's signal, the kernel sends SIGIO, which would kill. */
void pc_signals_survive_full_queue(void);

/* Does the work of sigaction if the signal is shared. Returns false if that is left to libc. */
bool pc_signal_set_action(int signal, const struct sigaction *action, struct sigaction *old);
/* For a set that the program blocks: takes out the shared signals that it has no handler
 * for. */
void pc_signals_exempt(sigset_t *signals);
/* Does that to the mask that the calling thread has inherited. */
void pc_signals_unblock(void);
/* For a set that the program awaits or reads: takes out every shared signal, since a sample would
 * pass for a signal of the program's. */
void pc_signals_remove_shared(sigset_t *signals);

/* In the child of a fork. */
void pc_signals_forked(void);

/* These two work as pthread_sigmask does, past every wrapper. */
void pc_signals_block_all(sigset_t *old);
void pc_signals_set_mask(const sigset_t *mask);

#endif
