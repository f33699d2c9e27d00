/* The readers' side of holds.h. Nothing here waits or allocates. */
#include "registry/holds.h"

#include <stdatomic.h>

enum { PROBES = 8 };

/* A call of pthread_self would be a large part of a hold's time, and reads the same register. */
static uintptr_t this_thread(void)
{
#if (defined(__x86_64__) || defined(__aarch64__)) &&                                               \
    (__GNUC__ >= 11 || (defined(__clang_major__) && __clang_major__ >= 14))
    return (uintptr_t)__builtin_thread_pointer();
#else
    return (uintptr_t)pthread_self();
#endif
}

/* Threads' ids are addresses that lie megabytes apart, so their high bits must be mixed in. */
static size_t hash_of(uintptr_t thread)
{
    return (size_t)((uint64_t)thread * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

static void add_to_own(const stg_slot_t *slot, size_t index, long amount)
{
    long *const own = &slot->counts[index * STG_SLOTS_IN_BLOCK];
    __atomic_store_n(own, __atomic_load_n(own, __ATOMIC_RELAXED) + amount, __ATOMIC_RELEASE);
    atomic_signal_fence(memory_order_seq_cst);
}

/* Finds or claims a count of the thread's own, and otherwise uses a shared one. */
__attribute__((noinline)) static void search_and_add(const stg_slot_t *slot, uintptr_t thread,
                                                     long amount)
{
    for (size_t i = 0; slot->owners && i < PROBES; i++) {
        const size_t index = (hash_of(thread) + i) % STG_OWNED_COUNTS;
        uintptr_t owner = __atomic_load_n(&slot->owners[index], __ATOMIC_RELAXED);
        if ((!owner && __atomic_compare_exchange_n(&slot->owners[index], &owner, thread, false,
                                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED)) ||
            owner == thread) {
            add_to_own(slot, index, amount);
            return;
        }
    }
    const size_t shared = STG_OWNED_COUNTS + hash_of(thread) % (STG_COUNTS - STG_OWNED_COUNTS);
    __atomic_fetch_add(&slot->counts[shared * STG_SLOTS_IN_BLOCK], amount, __ATOMIC_SEQ_CST);
}

static inline void count(const stg_slot_t *slot, long amount)
{
    const uintptr_t thread = this_thread();
    const size_t index = hash_of(thread) % STG_OWNED_COUNTS;
    if (slot->owners && __atomic_load_n(&slot->owners[index], __ATOMIC_RELAXED) == thread)
        add_to_own(slot, index, amount);
    else
        search_and_add(slot, thread, amount);
}

/* A mounted plug-in has its host's slot, and its own snapshot is a part of the host's. */
static const settings_snapshot_t *held_in(const settings_registry_t *registry,
                                          const stg_slot_t *slot)
{
    const settings_snapshot_t *const held = __atomic_load_n(&slot->snapshot, __ATOMIC_RELAXED);
    for (size_t i = 0; i < held->view_count; i++)
        if (held->views[i]->table == registry->defaults.table)
            return held->views[i];
    return held;
}

const settings_snapshot_t *stg_hold(const settings_registry_t *registry)
{
    if (!registry)
        return NULL;
    for (const stg_slot_t *slot; (slot = __atomic_load_n(&registry->slot, __ATOMIC_ACQUIRE));) {
        count(slot, 1);
        if (__atomic_load_n(&registry->slot, __ATOMIC_SEQ_CST) == slot)
            return held_in(registry, slot);
        count(slot, -1);
    }
    return __atomic_load_n(&registry->lasting, __ATOMIC_SEQ_CST);
}

const settings_snapshot_t *settings_acquire(const settings_registry_t *registry)
{
    if (registry && !__atomic_load_n(&registry->slot, __ATOMIC_RELAXED) &&
        !__atomic_load_n(registry->has_uncounted_holds, __ATOMIC_SEQ_CST))
        __atomic_store_n(registry->has_uncounted_holds, true, __ATOMIC_SEQ_CST);
    return stg_hold(registry);
}

void settings_release(const settings_snapshot_t *snapshot)
{
    if (snapshot && snapshot->slot)
        count(snapshot->slot, -1);
}
