/* A lock that passes no wrapped pthread function, and so is invisible to the causal backend. */
#ifndef PC_LOCK_H
#define PC_LOCK_H

#include <stdatomic.h>
#include <stdint.h>

/* Starts zeroed. It is not recursive. The child of a fork may zero it again. */
typedef struct pc_lock {
    atomic_int state;
} pc_lock_t;

void pc_lock(pc_lock_t *lock);
void pc_unlock(pc_lock_t *lock);

/* Sleeps while the word holds `value`, until pc_wake or the time `until`. It may return early. */
void pc_wait_while(atomic_int *word, int value, uint64_t until);
void pc_wake(atomic_int *word);

#endif
