/* What a backend gives to take part in the life cycle of profiling in one process. */
#ifndef PC_BACKEND_H
#define PC_BACKEND_H

#include "program/threads/threads.h"

#include <stdbool.h>

/* Every function but `wanted` and `start` may be NULL. */
typedef struct pc_backend {
    /* Whether the settings, which are loaded, ask for this backend. */
    bool (*wanted)(void);
    /* Returns false, once it has said why, to stay out of this run. */
    bool (*start)(void);
    /* At profcore_stop or exit, while other threads may still run; a crash, _exit or exec skips it.
     * Returns false if a result could not be written. */
    bool (*stop)(void);
    /* Four times a second, if the service thread runs: the time to save what a crash would lose. */
    void (*tick)(void);
    /* It has a thread of its own, which only the service thread can tell when the program ends. */
    bool needs_service;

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
     * child, where thread_started then follows. NULL means that it does not, and gets no `stop`.
     * A signal handler may fork, so neither of the two may allocate in a process with one thread.
     */
    bool (*forked)(void);
} pc_backend_t;

#endif
