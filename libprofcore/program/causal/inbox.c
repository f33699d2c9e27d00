#include "inbox.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

typedef enum state { EMPTY, FILLING, FULL } state_t;

static _Atomic state_t states[CAUSAL_INBOX_SLOTS];
static causal_stack_t slots[CAUSAL_INBOX_SLOTS];
static _Atomic uint64_t received;

void causal_inbox_put(const uintptr_t *frames, size_t depth, uint32_t weight)
{
    size_t index = received++ % CAUSAL_INBOX_SLOTS;
    state_t expected = EMPTY;
    if (!atomic_compare_exchange_strong(&states[index], &expected, FILLING))
        return;
    causal_stack_t *slot = &slots[index];
    slot->weight = weight;
    slot->depth = (uint32_t)MIN(depth, CAUSAL_MOST_FRAMES);
    memcpy(slot->frames, frames, slot->depth * sizeof *frames);
    states[index] = FULL;
}

void causal_inbox_drain(void (*visit)(const causal_stack_t *stack, void *data), void *data)
{
    for (size_t index = 0; index < CAUSAL_INBOX_SLOTS; index++) {
        if (states[index] != FULL)
            continue;
        visit(&slots[index], data);
        states[index] = EMPTY;
    }
}
