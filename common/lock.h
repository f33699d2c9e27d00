/*
 * A lock that the child of a fork can take, even if a thread of its parent held it. A pthread mutex
 * would need fork handlers, which need setting up and can deadlock against the program's own. In
 * return, the child must cope with data that the holder left half changed.
 *
 * The lock is not recursive, and no call here changes errno.
 */
#ifndef STG_LOCK_H
#define STG_LOCK_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed lock is free. */
typedef struct stg_lock {
    uint32_t state;        /* 0, or the holder's process and a bit that says that threads wait */
    uint32_t last_process; /* the process that took the lock last */
    uint32_t signal_count; /* the word on which stg_lock_wait sleeps */
    bool has_sleepers;     /* whether a thread is in stg_lock_wait */
} stg_lock_t;

/* Takes the lock. Returns true if no earlier holder was in this process, as after a fork. */
bool stg_lock(stg_lock_t *lock);
/* Takes the lock without the system call that finds the process's ID. The child of a fork must then
 * zero the lock itself, and the child of a vfork waits for it as a thread does. All users of one
 * lock must take it by the same call, and only stg_unlock works with this one. */
void stg_lock_ignoring_forks(stg_lock_t *lock);
void stg_unlock(stg_lock_t *lock);
/* Returns whether any thread of this process holds the lock. */
bool stg_lock_is_held_here(const stg_lock_t *lock);

/* Releases the lock, sleeps until the next stg_lock_signal, and takes the lock again. Like
 * pthread_cond_wait, it may wake early. */
void stg_lock_wait(stg_lock_t *lock);
/* Wakes every thread in stg_lock_wait. The caller holds the lock. */
void stg_lock_signal(stg_lock_t *lock);

#endif
