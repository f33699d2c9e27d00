/* The writer's side of holds.h: giving each snapshot a slot, and freeing those that no one holds.
 */
#include "registry/holds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These are the kernel's commands. A C library need not have a header for them. */
enum { BARRIER_IN_OWN_THREADS = 1 << 3, REGISTER_FOR_BARRIERS = 1 << 4 };

/* A thread's counts for the slots of one block share a cache line, which no other thread writes. */
typedef struct block {
    _Alignas(STG_CACHE_LINE) long counts[STG_COUNTS * STG_SLOTS_IN_BLOCK];
    stg_slot_t slots[STG_SLOTS_IN_BLOCK];
    struct block *next;
} block_t;

typedef struct reclaimer {
    stg_extension_t extension;
    bool has_barrier; /* a seccomp filter may take it away at any time */
    block_t *blocks;
    uintptr_t owners[STG_OWNED_COUNTS];
} reclaimer_t;

static reclaimer_t *reclaimer_of(const settings_registry_t *registry)
{
    return (reclaimer_t *)registry->extensions[STG_RECLAIMER];
}

static bool is_held(const reclaimer_t *reclaimer, const stg_slot_t *slot)
{
    if (slot->owners && !reclaimer->has_barrier)
        return true;
    long sum = 0;
    for (size_t i = 0; i < STG_COUNTS; i++)
        sum += __atomic_load_n(&slot->counts[i * STG_SLOTS_IN_BLOCK], __ATOMIC_SEQ_CST);
    return sum != 0;
}

/* The snapshots from before settings_reclaim have no slot, and are the oldest in the list. */
static void free_unheld(settings_registry_t *registry, reclaimer_t *reclaimer)
{
    settings_snapshot_t **link = &registry->current->older;
    if (!*link || !(*link)->slot)
        return;
    reclaimer->has_barrier =
        reclaimer->has_barrier && syscall(SYS_membarrier, BARRIER_IN_OWN_THREADS, 0, 0) == 0;
    const uint64_t oldest_in_use = stg_oldest_in_use(registry);
    while (*link && (*link)->slot) {
        settings_snapshot_t *const snapshot = *link;
        if (snapshot->generation >= oldest_in_use || is_held(reclaimer, snapshot->slot)) {
            link = &snapshot->older;
            continue;
        }
        __atomic_store_n(link, snapshot->older, __ATOMIC_RELEASE);
        __atomic_store_n(&snapshot->slot->snapshot, NULL, __ATOMIC_RELEASE);
        stg_free_snapshot(snapshot);
    }
}

static stg_slot_t *find_free_slot(reclaimer_t *reclaimer)
{
    uintptr_t *const owners = reclaimer->has_barrier ? reclaimer->owners : NULL;
    for (block_t *block = reclaimer->blocks; block; block = block->next)
        for (size_t i = 0; i < STG_SLOTS_IN_BLOCK; i++)
            if (!block->slots[i].snapshot && block->slots[i].owners == owners)
                return &block->slots[i];
    block_t *const block = aligned_alloc(STG_CACHE_LINE, sizeof *block);
    if (!block)
        return NULL;
    memset(block, 0, sizeof *block);
    for (size_t i = 0; i < STG_SLOTS_IN_BLOCK; i++)
        block->slots[i] = (stg_slot_t){.owners = owners, .counts = &block->counts[i]};
    block->next = reclaimer->blocks;
    __atomic_store_n(&reclaimer->blocks, block, __ATOMIC_RELEASE);
    return block->slots;
}

/* The slot stays free unless the snapshot is published. */
static void prepare(settings_registry_t *registry, stg_change_t *change)
{
    reclaimer_t *const reclaimer = reclaimer_of(registry);
    free_unheld(registry, reclaimer);
    change->load.snapshot->slot = find_free_slot(reclaimer);
    change->load.report.out_of_memory |= !change->load.snapshot->slot;
}

static void free_reclaimer(settings_registry_t *registry)
{
    reclaimer_t *const reclaimer = reclaimer_of(registry);
    while (reclaimer->blocks) {
        block_t *const next = reclaimer->blocks->next;
        free(reclaimer->blocks);
        reclaimer->blocks = next;
    }
    free(reclaimer);
}

bool stg_add_mirrors(settings_registry_t *registry)
{
    const size_t words = registry->defaults.table->values_size / sizeof(uint64_t) + 1;
    for (size_t i = 0; i < 2 && registry->binding; i++)
        if (!registry->mirrors[i] && !(registry->mirrors[i] = calloc(words, sizeof(uint64_t))))
            return false;
    return true;
}

static settings_status_t install(settings_registry_t *registry)
{
    if (registry->extensions[STG_MOUNTED] || !SETTINGS_TABLE2_LOADS_ARE_ATOMIC)
        return SETTINGS_ERROR_USAGE;
    if (reclaimer_of(registry))
        return SETTINGS_OK;
    reclaimer_t *const reclaimer = stg_add_mirrors(registry) ? malloc(sizeof *reclaimer) : NULL;
    if (!reclaimer)
        return SETTINGS_ERROR_MEMORY;
    *reclaimer = (reclaimer_t){
        .extension = {.prepare = prepare, .free = free_reclaimer},
        .has_barrier = syscall(SYS_membarrier, REGISTER_FOR_BARRIERS, 0, 0) == 0,
    };
    __atomic_store_n(&registry->extensions[STG_RECLAIMER], &reclaimer->extension, __ATOMIC_RELEASE);
    return SETTINGS_OK;
}

settings_status_t settings_reclaim(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    const settings_status_t status = install(registry);
    stg_registry_unlock(registry);
    return status;
}
