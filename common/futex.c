#include "common/futex.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

static void call_futex(const void *word, int operation, uint32_t value,
                       const struct timespec *deadline)
{
    const int saved_errno = errno;
    syscall(SYS_futex, word, operation, value, deadline, NULL, FUTEX_BITSET_MATCH_ANY);
    errno = saved_errno;
}

void stg_futex_wait(const void *word, uint32_t value, const struct timespec *deadline)
{
    /* FUTEX_WAIT would take the deadline for a duration. */
    call_futex(word, FUTEX_WAIT_BITSET_PRIVATE, value, deadline);
}

void stg_futex_wake(const void *word, int count)
{
    call_futex(word, FUTEX_WAKE_PRIVATE, (uint32_t)count, NULL);
}
