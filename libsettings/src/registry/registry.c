/* Creating, locking and freeing a registry, and publishing and freeing its snapshots. */
#include "registry/holds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static settings_registry_t *new_registry(const stg_table_t *table)
{
    settings_registry_t *const registry = malloc(sizeof *registry);
    if (registry)
        *registry = (settings_registry_t){
            .table = table,
            .current = &registry->defaults,
            .lasting = &registry->defaults,
            .has_uncounted_holds = &registry->uncounted_holds_flag,
            .defaults = {.table = table, .values = table->defaults},
        };
    return registry;
}

settings_registry_t *stg_registry_new(stg_table_t *table, stg_sink_t sink)
{
    settings_registry_t *const registry =
        table && !table->arena.failed ? new_registry(table) : NULL;
    if (!registry) {
        stg_table_free(table);
        stg_report_deliver(&(stg_report_t){.out_of_memory = true}, sink);
        return NULL;
    }
    registry->own_table = table;
    registry->sinks[0] = sink;
    return registry;
}

settings_registry_t *stg_registry_clone(const settings_registry_t *registry)
{
    return new_registry(stg_table_of(registry));
}

/* Fills the mirror that the getters are not turned to, though a stalled one may still read it. */
static const void *mirror(const settings_registry_t *registry, const char *values)
{
    const size_t size = registry->defaults.table->values_size;
    const void *const in_use = __atomic_load_n(&registry->binding->values, __ATOMIC_RELAXED);
    uint64_t *const words = registry->mirrors[in_use == registry->mirrors[0]];
    for (size_t at = 0; at < size; at += sizeof *words) {
        uint64_t word = 0;
        memcpy(&word, values + at, size - at < sizeof word ? size - at : sizeof word);
#if SETTINGS_TABLE2_LOADS_ARE_ATOMIC
        __atomic_store_n(&words[at / sizeof word], word, __ATOMIC_RELAXED);
#endif
    }
    return words;
}

void stg_publish(settings_registry_t *registry, settings_snapshot_t *snapshot)
{
    /* The slot of a plug-in's view has the host's snapshot already. */
    if (!snapshot->slot)
        __atomic_store_n(&registry->lasting, snapshot, __ATOMIC_SEQ_CST);
    else if (!snapshot->slot->snapshot)
        __atomic_store_n(&snapshot->slot->snapshot, snapshot, __ATOMIC_RELAXED);
    __atomic_store_n(&registry->current, snapshot, __ATOMIC_RELEASE);
    __atomic_store_n(&registry->table, snapshot->table, __ATOMIC_RELEASE);
    __atomic_store_n(&registry->slot, snapshot->slot, __ATOMIC_SEQ_CST);
    if (registry->binding)
        __atomic_store_n(&registry->binding->values,
                         snapshot->slot ? mirror(registry, snapshot->values) : snapshot->values,
                         __ATOMIC_RELEASE);
}

bool stg_registry_lock(settings_registry_t *registry)
{
    /* pthread_self would not do: after a fork, a new thread may get the id of one that is gone. */
    const pid_t self = (pid_t)syscall(SYS_gettid);
    if (!registry || (__atomic_load_n(&registry->changer, __ATOMIC_RELAXED) == self &&
                      stg_lock_is_held_here(&registry->lock)))
        return false;
    if (stg_lock(&registry->lock)) {
        /* The process has forked and its other threads are gone, perhaps in the middle of a change.
         */
        registry->deliveries = NULL;
        registry->calls = NULL;
        stg_publish(registry, registry->current);
    }
    __atomic_store_n(&registry->changer, self, __ATOMIC_RELAXED);
    return true;
}

void stg_registry_unlock(settings_registry_t *registry)
{
    __atomic_store_n(&registry->changer, 0, __ATOMIC_RELAXED);
    stg_unlock(&registry->lock);
}

const settings_snapshot_t *settings_current(const settings_registry_t *registry)
{
    return registry ? __atomic_load_n(&registry->current, __ATOMIC_ACQUIRE) : NULL;
}

const settings_snapshot_t *settings_defaults(const settings_registry_t *registry)
{
    if (!registry)
        return NULL;
    const stg_plugins_t *const plugins = stg_table_of(registry)->plugins;
    return plugins ? &plugins->defaults : &registry->defaults;
}

void stg_free_snapshot(settings_snapshot_t *snapshot)
{
    if (snapshot->start)
        stg_arena_free(&snapshot->start->arena);
    stg_arena_free(&snapshot->arena);
}

/* Frees the snapshot and all older ones. The defaults are not its to free. */
static size_t free_snapshots(settings_snapshot_t *snapshot)
{
    size_t count = 0;
    for (; snapshot && snapshot->generation; count++) {
        settings_snapshot_t *const older = snapshot->older;
        stg_free_snapshot(snapshot);
        snapshot = older;
    }
    return count;
}

uint64_t stg_oldest_in_use(const settings_registry_t *registry)
{
    uint64_t oldest = UINT64_MAX;
    for (const stg_delivery_t *at = registry->deliveries; at; at = at->next)
        oldest = at->generation < oldest ? at->generation : oldest;
    return oldest;
}

/* The snapshots that have a slot are left to the reclaimer, and a plug-in's views to its host. */
size_t settings_collect(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return 0;
    settings_snapshot_t *kept = registry->current;
    const uint64_t oldest_in_use = stg_oldest_in_use(registry);
    while (kept->older && (kept->older->slot || kept->older->generation >= oldest_in_use))
        kept = kept->older;
    settings_snapshot_t *const retired =
        __atomic_load_n(registry->has_uncounted_holds, __ATOMIC_SEQ_CST) ? NULL : kept->older;
    if (retired)
        kept->older = NULL;
    stg_registry_unlock(registry);
    return free_snapshots(retired);
}

void settings_free(settings_registry_t *registry)
{
    if (!registry)
        return;
    /* A plug-in gets its own snapshots back here. A host's joined tables go, with their defaults.
     */
    if (registry->extensions[STG_HOST] && !registry->current->generation)
        registry->current = NULL;
    for (size_t i = 0; i < STG_EXTENSION_KINDS; i++)
        if (registry->extensions[i])
            registry->extensions[i]->free(registry);
    if (registry->binding) {
        __atomic_store_n(&registry->binding->values, registry->defaults.values, __ATOMIC_RELEASE);
        __atomic_store_n(&registry->binding->registry, NULL, __ATOMIC_RELEASE);
    }
    free_snapshots(registry->current);
    free(registry->mirrors[0]);
    free(registry->mirrors[1]);
    free(registry->root);
    stg_free_pipes(registry->pipes);
    stg_free_watchers(registry);
    stg_table_free(registry->own_table);
    free(registry);
}
