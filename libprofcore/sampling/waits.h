/*
 * The real-time timer's signal would end a sleep or a poll early, with EINTR. So the preloaded
 * library holds it off during such a wait, and notes the stack that the time belongs to.
 */
#ifndef PC_WAITS_H
#define PC_WAITS_H

#include "runtime/interpose.h"

#include <stdatomic.h>
#include <stdint.h>

enum { PC_DEEPEST_WAIT = 128 };

typedef enum pc_wait_state {
    PC_WAIT_OVER,
    PC_WAIT_GOING_ON,
    PC_WAIT_ENDING /* the signal that was held off is about to arrive */
} pc_wait_state_t;

typedef struct pc_wait {
    atomic_int state;
    _Atomic uint64_t since; /* another value for each wait */
    _Atomic size_t depth;
    _Atomic uintptr_t frames[PC_DEEPEST_WAIT];
} pc_wait_t;

/* The signal to hold off, or 0. */
extern atomic_int pc_wait_signal;
/* NULL until the thread first waits. The waits themselves take too much of the storage that a
 * library has for each thread, so only the preloaded one holds them. */
extern PC_THREAD_LOCAL pc_wait_t *_Atomic pc_own_wait;

#endif
