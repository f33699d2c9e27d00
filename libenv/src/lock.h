/*
 * A lock that a forked child finds free. Unlike a mutex with fork handlers, it needs no set-up and
 * can't deadlock against the program's own handlers. In return, what it guards must be whole after
 * every store, since a fork may stop the holder anywhere.
 */
#ifndef LIBENV_LOCK_H
#define LIBENV_LOCK_H

#include <stdatomic.h>

/* All zeros is a free lock. */
typedef struct envp_lock {
    atomic_int holder; /* the ID of the holder's process, negated once a thread waits */
} envp_lock_t;

void envp_lock(envp_lock_t *lock);
void envp_unlock(envp_lock_t *lock);

#endif
