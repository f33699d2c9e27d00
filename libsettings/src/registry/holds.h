/*
 * How a replaced snapshot is freed while other threads read, and why that is safe.
 *
 * The scheme is a reference count that is spread over the threads, as in Linux's sleepable RCU. A
 * reader confirms its reference as it would a hazard pointer (Michael, 2004), and the writer pays
 * for the memory barrier on behalf of all readers, as in liburcu's membarrier flavour.
 *
 * The counts are in a slot and not in the snapshot. A slot is used again and again, but is never
 * freed before the registry is, so a reader may count in one that it knows nothing about yet.
 *
 *     reader                                   writer
 *     R1  reads the registry's slot            W1  publishes another slot
 *     R2  adds 1 to its count in that slot     W2  makes every thread pass a barrier
 *     R3  reads the registry's slot again      W3  adds up the old slot's counts
 *         and starts afresh if it differs      W4  frees the old snapshot if they come to 0
 *
 * 1. The barrier falls somewhere in each reader. If it falls before R3, then R3 sees W1, and the
 *    reader takes its 1 back without touching the snapshot. Otherwise W3 sees R2.
 * 2. After W2, no new hold on the old snapshot succeeds. So W3 may miss a release, but never the
 *    hold that goes with it, and the sum is never too low. That is so even if another thread
 *    releases the hold, which leaves one count above 0 and one below.
 * 3. If the slot has been used again between R1 and R3, the reader holds the slot's new snapshot,
 *    since it looks for the snapshot only after R3.
 * 4. Only its owner writes a count, so R2 needs no locked instruction. A signal handler that
 *    interrupts R2 leaves the count as it found it. A thread that finds no count of its own shares
 *    one, and changes that atomically. All threads do so where the kernel refuses the barrier.
 *
 * A thread is known by its pthread_t, so there is no thread-local storage and no destructor that
 * dlclose could pull away. A thread that gets the pthread_t of one that has ended takes over its
 * counts, which stay true. A hold that is never released, as after a thread's exit or in the child
 * of a fork, keeps one snapshot.
 *
 * The getter of a number takes no hold. It reads one of two mirrors of the values, which are never
 * freed either. A change fills the mirror that is not in use, word by word, and then turns the
 * getters to it. A getter that stalls for two changes reads a newer value of the same setting.
 */
#ifndef STG_HOLDS_H
#define STG_HOLDS_H

#include "registry/registry.h"

enum {
    STG_OWNED_COUNTS = 256,
    STG_COUNTS = STG_OWNED_COUNTS + 16, /* the rest are shared */
    STG_CACHE_LINE = 64,
    STG_SLOTS_IN_BLOCK = STG_CACHE_LINE / sizeof(long)
};

struct stg_slot {
    const settings_snapshot_t *snapshot; /* NULL while the slot is free */
    uintptr_t *owners;                   /* by count; NULL if all counts are changed atomically */
    long *counts;                        /* one in each cache line */
};

/* Works as settings_acquire does, for a hold that ends within one of the library's own calls. So it
 * does not stop settings_collect. */
const settings_snapshot_t *stg_hold(const settings_registry_t *registry);
/* Gives the registry its mirrors, unless it has no getters. Returns false without memory. */
bool stg_add_mirrors(settings_registry_t *registry);

#endif
