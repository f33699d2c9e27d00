#include "program/signals/signal_stack.h"

#include "base/interpose.h"
#include "program/signals/signals.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Ours is large, since a handler of the program's that asks for a signal stack runs on it too. Only
 * the pages in use take memory. */
enum { OWN_SIZE = 1 << 18, GUARD_SIZE = 1 << 16, HANDLERS_NEED = 1 << 14 };

static PC_THREAD_LOCAL char *own;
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
    if (own && present.ss_size < 2 * (size_t)sysconf(_SC_MINSIGSTKSZ) + HANDLERS_NEED) {
        hidden = present;
        change_stack(&(stack_t){.ss_sp = own, .ss_size = OWN_SIZE}, NULL);
    }
}

void pc_signal_stack_open(void)
{
    char *memory = own ? MAP_FAILED
                       : mmap(NULL, GUARD_SIZE + OWN_SIZE, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return;
    mprotect(memory, GUARD_SIZE, PROT_NONE);
    own = memory + GUARD_SIZE;
    stand_in_if_small();
}

void pc_signal_stack_close(void)
{
    stack_t present = {0};
    change_stack(NULL, &present);
    if (own && (present.ss_sp != own || change_stack(&hidden, NULL) == 0))
        munmap(own - GUARD_SIZE, GUARD_SIZE + OWN_SIZE);
    own = NULL;
}

int pc_signal_stack_change(const stack_t *wanted, stack_t *old)
{
    sigset_t mask;
    pc_signals_block_all(&mask);
    const int result = change_stack(wanted, old);
    if (result == 0 && old && own && old->ss_sp == own) {
        const int state = hidden.ss_size > 0 ? old->ss_flags & SS_ONSTACK : 0;
        *old = hidden;
        old->ss_flags |= state;
    }
    if (result == 0 && wanted)
        stand_in_if_small();
    pc_signals_set_mask(&mask);
    return result;
}
