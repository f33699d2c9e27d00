/*
 * Gives a thread a signal stack with room for a sample, since the stack that it runs on may be a
 * coroutine's, with none to spare. Ours stands in for the program's own signal stack while that is
 * missing or too small.
 */
#ifndef PC_SIGNAL_STACK_H
#define PC_SIGNAL_STACK_H

#include <signal.h>

/* Each of these acts on the calling thread. */

/* A size of 0 stands for the main thread's stack, which follows ulimit -s. */
void pc_signal_stack_open(size_t thread_stack_size);
void pc_signal_stack_close(void);
/* Works as sigaltstack does, and shows the program only the stack that it set. */
int pc_signal_stack_change(const stack_t *wanted, stack_t *old);

#endif
