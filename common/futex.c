#include "common/futex.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These numbers are part of the kernel's ABI, the same on every architecture. They stand here
 * because musl comes without the kernel's headers, and so without <linux/futex.h>. */
enum {
    FUTEX_PRIVATE_FLAG = 128,
    FUTEX_WAKE_PRIVATE = 1 | FUTEX_PRIVATE_FLAG,
    FUTEX_WAIT_BITSET_PRIVATE = 9 | FUTEX_PRIVATE_FLAG,
};
static const uint32_t FUTEX_BITSET_MATCH_ANY = UINT32_MAX;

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
