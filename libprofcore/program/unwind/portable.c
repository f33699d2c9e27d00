/* Stacks through glibc's backtrace, for the machines that walk.c does not know. */
#include "program/unwind/stack.h"

#include <execinfo.h>
#include <limits.h>
#include <ucontext.h>

/* Its first call loads libgcc, which no signal handler may do. */
void pc_stack_prepare_walk(void)
{
    void *frame = NULL;
    backtrace(&frame, 1);
}

uintptr_t pc_stack_leaf(const void *context)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    return (uintptr_t)machine->gregs[REG_RIP];
#elif defined(__i386__)
    return (uintptr_t)machine->gregs[REG_EIP];
#elif defined(__aarch64__)
    return machine->pc;
#elif defined(__powerpc64__)
    return machine->gp_regs[32];
#elif defined(__riscv)
    return machine->__gregs[REG_PC];
#else
#error "No way to read the program counter on this machine: configure with -Dbackends=disabled"
#endif
}

size_t pc_stack_capture(const void *context, uintptr_t *frames, size_t capacity)
{
    /* The handler's own frames come first, and must not crowd out a short stack. */
    enum { SPARE_SIZE = 64 };
    void *spare[SPARE_SIZE];
    void **found = capacity < SPARE_SIZE ? spare : (void **)frames;
    const int count = backtrace(
        found, found == spare ? SPARE_SIZE : (int)(capacity < INT_MAX ? capacity : INT_MAX));
    const uintptr_t leaf = pc_stack_leaf(context);
    int next = 0;
    while (next < count && (uintptr_t)found[next++] != leaf)
        continue;
    size_t depth = 0;
    frames[depth++] = leaf;
    while (next < count && depth < capacity)
        frames[depth++] = (uintptr_t)found[next++] - 1;
    return depth;
}
