/* Sampled stacks, on their way from the signal handlers to the one thread that names them. */
#ifndef PROFCORE_CAUSAL_INBOX_H
#define PROFCORE_CAUSAL_INBOX_H

#include <stddef.h>
#include <stdint.h>

enum { CAUSAL_MOST_FRAMES = 62, CAUSAL_INBOX_SLOTS = 2048 };

typedef struct causal_stack {
    uint32_t weight;
    uint32_t depth;
    uintptr_t frames[CAUSAL_MOST_FRAMES]; /* leaf first */
} causal_stack_t;

/* Keeps the innermost frames, or nothing if the inbox is full. Safe in a signal handler. */
void causal_inbox_put(const uintptr_t *frames, size_t depth, uint32_t weight);

void causal_inbox_drain(void (*visit)(const causal_stack_t *stack, void *data), void *data);

#endif
