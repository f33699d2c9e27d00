#include "common/lock.h"

#include "common/futex.h"

#include <limits.h>
#include <unistd.h>

static const uint32_t CONTENDED = UINT32_C(1) << 31;

static bool compare_and_swap(stg_lock_t *lock, uint32_t seen, uint32_t wanted)
{
    return __atomic_compare_exchange_n(&lock->state, &seen, wanted, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

/* A lock that another process holds counts as free, since a fork left its holder behind. */
static void acquire(stg_lock_t *lock, uint32_t process)
{
    for (uint32_t wanted = process;;) {
        const uint32_t seen = __atomic_load_n(&lock->state, __ATOMIC_RELAXED);
        if ((seen & ~CONTENDED) != process) {
            if (compare_and_swap(lock, seen, wanted))
                return;
        } else if ((seen & CONTENDED) || compare_and_swap(lock, seen, seen | CONTENDED)) {
            stg_futex_wait(&lock->state, process | CONTENDED, NULL);
            /* Other threads may be waiting too, so this thread's unlock must wake the next. */
            wanted = process | CONTENDED;
        }
    }
}

bool stg_lock(stg_lock_t *lock)
{
    const uint32_t process = (uint32_t)getpid();
    acquire(lock, process);
    const bool is_first_time = lock->last_process != process;
    lock->last_process = process;
    return is_first_time;
}

void stg_lock_ignoring_forks(stg_lock_t *lock)
{
    /* Every caller gives the same ID, so none takes the holder for another process. */
    enum { ANY_PROCESS = 1 };
    acquire(lock, ANY_PROCESS);
}

void stg_unlock(stg_lock_t *lock)
{
    if (__atomic_exchange_n(&lock->state, 0, __ATOMIC_RELEASE) & CONTENDED)
        stg_futex_wake(&lock->state, 1);
}

bool stg_lock_is_held_here(const stg_lock_t *lock)
{
    return (__atomic_load_n(&lock->state, __ATOMIC_RELAXED) & ~CONTENDED) == (uint32_t)getpid();
}

void stg_lock_wait(stg_lock_t *lock)
{
    const uint32_t signal_count = lock->signal_count;
    lock->has_sleepers = true;
    stg_unlock(lock);
    stg_futex_wait(&lock->signal_count, signal_count, NULL);
    stg_lock(lock);
}

void stg_lock_signal(stg_lock_t *lock)
{
    if (!lock->has_sleepers)
        return;
    lock->has_sleepers = false;
    lock->signal_count++;
    stg_futex_wake(&lock->signal_count, INT_MAX);
}
