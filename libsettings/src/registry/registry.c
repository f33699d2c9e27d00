/* Creating, locking and freeing a registry, and publishing and freeing its snapshots. */
#include "registry/registry.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static settings_registry_t *new_registry(const stg_table_t *table)
{
    settings_registry_t *const registry = malloc(sizeof *registry);
    if (registry)
        *registry = (settings_registry_t){
            .table = table,
            .current = &registry->defaults,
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
    return new_registry(registry->table);
}

void stg_publish(settings_registry_t *registry, settings_snapshot_t *snapshot)
{
    __atomic_store_n(&registry->current, snapshot, __ATOMIC_RELEASE);
    if (registry->binding)
        __atomic_store_n(&registry->binding->values, snapshot->values, __ATOMIC_RELEASE);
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
    return registry ? &registry->defaults : NULL;
}

/* Frees the snapshot and all older ones. The list ends with the defaults, which are part of the
 * registry. */
static size_t free_snapshots(settings_snapshot_t *snapshot)
{
    size_t count = 0;
    for (; snapshot && snapshot->generation; count++) {
        settings_snapshot_t *const older = snapshot->older;
        stg_arena_free(&snapshot->arena);
        snapshot = older;
    }
    return count;
}

size_t settings_collect(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return 0;
    settings_snapshot_t *kept = registry->current;
    for (const stg_delivery_t *at = registry->deliveries; at; at = at->next)
        while (kept->older && kept->older->generation >= at->generation)
            kept = kept->older;
    settings_snapshot_t *const retired = kept->older;
    kept->older = NULL;
    stg_registry_unlock(registry);
    return free_snapshots(retired);
}

void settings_free(settings_registry_t *registry)
{
    if (!registry)
        return;
    if (registry->binding) {
        __atomic_store_n(&registry->binding->values, registry->table->defaults, __ATOMIC_RELEASE);
        __atomic_store_n(&registry->binding->registry, NULL, __ATOMIC_RELEASE);
    }
    free_snapshots(registry->current);
    free(registry->root);
    stg_free_pipes(registry->pipes);
    stg_free_watchers(registry);
    stg_table_free(registry->own_table);
    free(registry);
}
