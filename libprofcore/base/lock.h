/* How the profiler uses the common lock. The lock calls no pthread function, so the causal
 * backend's wrappers do not see it. */
#ifndef PC_LOCK_H
#define PC_LOCK_H

#include "base/clock.h"
#include "common/futex.h"
#include "common/lock.h"

#include <stdatomic.h>

/* A zeroed lock is free. It is not recursive. The child of a fork must zero it again. */
typedef stg_lock_t pc_lock_t;

/* stg_lock would make a system call for each event, and would let the child of a vfork take the
 * lock from a thread that is still running. */
static inline void pc_lock(pc_lock_t *lock)
{
    stg_lock_ignoring_forks(lock);
}

static inline void pc_unlock(pc_lock_t *lock)
{
    stg_unlock(lock);
}

/* Sleeps while the word holds `value`, until pc_wake or the time `until`. It may return early. */
static inline void pc_wait_while(atomic_int *word, int value, uint64_t until)
{
    const struct timespec deadline = pc_timespec(until);
    stg_futex_wait(word, (uint32_t)value, until < PC_NEVER ? &deadline : NULL);
}

static inline void pc_wake(atomic_int *word)
{
    stg_futex_wake(word, 1);
}

#endif
