#include "common/lock.h"

#include <limits.h>
#include <linux/futex.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

static const uint32_t CONTENDED = UINT32_C(1) << 31;

static void futex(uint32_t *word, int operation, uint32_t value)
{
    syscall(SYS_futex, word, operation, value, NULL, NULL, 0);
}

static bool replace(stg_lock_t *lock, uint32_t seen, uint32_t wanted)
{
    return __atomic_compare_exchange_n(&lock->word, &seen, wanted, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

bool stg_lock(stg_lock_t *lock)
{
    const uint32_t self = (uint32_t)getpid();
    for (uint32_t wanted = self;;) {
        const uint32_t seen = __atomic_load_n(&lock->word, __ATOMIC_RELAXED);
        if ((seen & ~CONTENDED) != self) {
            if (replace(lock, seen, wanted))
                break;
        } else if ((seen & CONTENDED) || replace(lock, seen, seen | CONTENDED)) {
            futex(&lock->word, FUTEX_WAIT_PRIVATE, self | CONTENDED);
            /* Others may be waiting too, and only an unlock can wake them. */
            wanted = self | CONTENDED;
        }
    }
    const bool is_new = lock->process != self;
    lock->process = self;
    return is_new;
}

void stg_unlock(stg_lock_t *lock)
{
    if (__atomic_exchange_n(&lock->word, 0, __ATOMIC_RELEASE) & CONTENDED)
        futex(&lock->word, FUTEX_WAKE_PRIVATE, 1);
}

bool stg_lock_is_held_here(const stg_lock_t *lock)
{
    return (__atomic_load_n(&lock->word, __ATOMIC_RELAXED) & ~CONTENDED) == (uint32_t)getpid();
}

void stg_lock_wait(stg_lock_t *lock)
{
    const uint32_t signals = lock->signals;
    lock->awaited = true;
    stg_unlock(lock);
    futex(&lock->signals, FUTEX_WAIT_PRIVATE, signals);
    stg_lock(lock);
}

void stg_lock_signal(stg_lock_t *lock)
{
    if (!lock->awaited)
        return;
    lock->awaited = false;
    lock->signals++;
    futex(&lock->signals, FUTEX_WAKE_PRIVATE, INT_MAX);
}
