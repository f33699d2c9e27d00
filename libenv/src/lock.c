#include "lock.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void call_futex(envp_lock_t *lock, int operation, int value)
{
    const int saved_errno = errno;
    syscall(SYS_futex, &lock->holder, operation, value, NULL);
    errno = saved_errno;
}

void envp_lock(envp_lock_t *lock)
{
    const int self = getpid();
    int seen = atomic_load(&lock->holder);
    if (abs(seen) != self && atomic_compare_exchange_strong(&lock->holder, &seen, self))
        return;
    while (abs(atomic_exchange(&lock->holder, -self)) == self)
        call_futex(lock, FUTEX_WAIT_PRIVATE, -self);
}

void envp_unlock(envp_lock_t *lock)
{
    if (atomic_exchange(&lock->holder, 0) < 0)
        call_futex(lock, FUTEX_WAKE_PRIVATE, 1);
}
