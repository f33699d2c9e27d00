#include "program/signals/signal_stack.h"

#include "base/interpose.h"
#include "program/signals/signals.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LEAST_SIZE = 1 << 18, MOST_SIZE = 1 << 26, GUARD_SIZE = 1 << 16, HANDLERS_NEED = 1 << 14 };

static PC_THREAD_LOCAL stack_t own;
static PC_THREAD_LOCAL stack_t hidden; /* the program's, while ours stands in */

static int change_stack(const stack_t *wanted, stack_t *old)
{
    return (int)syscall(SYS_sigaltstack, wanted, old);
}

/* A sample may interrupt the program's handler, so the kernel may put two frames on the stack. */
static void stand_in_if_small(void)
{
    stack_t present = {0};
    change_stack(NULL, &present);
    if (own.ss_sp && present.ss_size < 2 * (size_t)sysconf(_SC_MINSIGSTKSZ) + HANDLERS_NEED) {
        hidden = present;
        change_stack(&own, NULL);
    }
}

static rlim_t limit_of(__rlimit_resource_t resource)
{
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/* Only the pages in use take memory. The mapping starts out closed, or else it would be filled at
 * once after mlockall(MCL_FUTURE). */
static bool map_own(size_t size)
{
    char *memory = mmap(NULL, GUARD_SIZE + size, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    syscall(SYS_munlock, memory, GUARD_SIZE + size);
    madvise(memory, GUARD_SIZE + size, MADV_NOHUGEPAGE);
    if (mprotect(memory + GUARD_SIZE, size, PROT_READ | PROT_WRITE) != 0) {
        munmap(memory, GUARD_SIZE + size);
        return false;
    }
    own = (stack_t){.ss_sp = memory + GUARD_SIZE, .ss_size = size};
    return true;
}

/* A handler of the program's that has SA_ONSTACK runs on our stack, where it would have had the
 * thread's. So ours is as large, unless that would use up the program's limit on mappings. */
void pc_signal_stack_open(size_t thread_stack_size)
{
    const size_t wanted = thread_stack_size ? thread_stack_size : limit_of(RLIMIT_STACK);
    const bool is_limited =
        limit_of(RLIMIT_AS) != RLIM_INFINITY || limit_of(RLIMIT_DATA) != RLIM_INFINITY;
    const size_t size = is_limited ? LEAST_SIZE : MAX(MIN(wanted, MOST_SIZE), LEAST_SIZE);
    if (!own.ss_sp && (map_own(size) || map_own(LEAST_SIZE)))
        stand_in_if_small();
}

void pc_signal_stack_close(void)
{
    stack_t present = {0};
    change_stack(NULL, &present);
    if (own.ss_sp && (present.ss_sp != own.ss_sp || change_stack(&hidden, NULL) == 0))
        munmap((char *)own.ss_sp - GUARD_SIZE, GUARD_SIZE + own.ss_size);
    own = (stack_t){0};
}

int pc_signal_stack_change(const stack_t *wanted, stack_t *old)
{
    sigset_t mask;
    pc_signals_block_all(&mask);
    const int result = change_stack(wanted, old);
    if (result == 0 && old && own.ss_sp && old->ss_sp == own.ss_sp) {
        const int state = hidden.ss_size > 0 ? old->ss_flags & SS_ONSTACK : 0;
        *old = hidden;
        old->ss_flags |= state;
    }
    if (result == 0 && wanted)
        stand_in_if_small();
    pc_signals_set_mask(&mask);
    return result;
}
