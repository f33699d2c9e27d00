#include "runtime/lock.h"

#include "runtime/clock.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FREE, HELD, CONTENDED };

void pc_wait_while(atomic_int *word, int value, uint64_t until)
{
    const int saved_errno = errno;
    const struct timespec deadline = pc_timespec(until);
    syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, value, until < PC_NEVER ? &deadline : NULL,
            NULL, FUTEX_BITSET_MATCH_ANY);
    errno = saved_errno;
}

void pc_wake(atomic_int *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

void pc_lock(pc_lock_t *lock)
{
    int expected = FREE;
    if (atomic_compare_exchange_strong(&lock->state, &expected, HELD))
        return;
    while (atomic_exchange(&lock->state, CONTENDED) != FREE)
        pc_wait_while(&lock->state, CONTENDED, PC_NEVER);
}

void pc_unlock(pc_lock_t *lock)
{
    if (atomic_exchange(&lock->state, FREE) == CONTENDED)
        pc_wake(&lock->state);
}
