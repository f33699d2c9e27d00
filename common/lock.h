/* A lock that the child of a fork can take, even if a thread of its parent held it. A pthread mutex
 * would need pthread_atfork, and so a process-wide list of registries. */
#ifndef STG_LOCK_H
#define STG_LOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct stg_lock {
    uint32_t word;    /* 0, or the holder's process and whether anyone waits */
    uint32_t process; /* of the last holder */
    uint32_t signals;
    bool awaited;
} stg_lock_t;

/* Returns whether this process takes it for the first time. */
bool stg_lock(stg_lock_t *lock);
void stg_unlock(stg_lock_t *lock);
/* Whether a thread of this process holds it. */
bool stg_lock_is_held_here(const stg_lock_t *lock);

/* Its holder lets go of it until the next stg_lock_signal, or a little before. */
void stg_lock_wait(stg_lock_t *lock);
void stg_lock_signal(stg_lock_t *lock);

#endif
