/* The life cycle of profiling in one process, and what a backend gives to take part in it. */
#ifndef PC_BACKEND_H
#define PC_BACKEND_H

#include "runtime/threads.h"

#include <stdbool.h>
#include <stdint.h>

enum { PC_TICK_NS = 250000000 };

/* Every function but `wanted` and `start` may be NULL. None runs in a signal handler. */
typedef struct pc_backend {
    /* Whether the settings, which are loaded, ask for this backend. */
    bool (*wanted)(void);
    /* Returns false, once it has said why, to stay out of this run. */
    bool (*start)(void);
    /* At profcore_stop or exit, while other threads may still run; a crash, _exit or exec skips it.
     * Returns false if a result could not be written. */
    bool (*stop)(void);
    /* Every PC_TICK_NS on the service thread: the time to save what a crash would lose. */
    void (*tick)(void);

    /* In the creating thread, before `child` exists; it has no tid yet. */
    void (*thread_creating)(pc_thread_t *child);
    /* In the thread, before its own function. For one that is older than `start`, or that did not
     * come from the wrapped pthread_create, in whichever thread finds it. Calls take turns. */
    void (*thread_started)(pc_thread_t *thread);
    /* In the thread, however it ends; in another one if it was found, or just before `stop`.
     * Also for a thread that pthread_create then failed to make. Calls take turns. */
    void (*thread_ending)(pc_thread_t *thread);

    /* In the child of a fork, which has one thread, no samplers and no service thread. The parent's
     * threads are forgotten without thread_ending. Returns whether the backend goes on in the
     * child, where thread_started then follows. NULL means that it does not, and gets no `stop`. */
    bool (*forked)(void);
} pc_backend_t;

/* Each library defines its own table, which ends with NULL. They start in order and stop in
 * reverse. */
extern const pc_backend_t *const pc_backends[];

/* When profiling started, on the clock of pc_now. Safe in a signal handler. */
uint64_t pc_start_time(void);

#endif
