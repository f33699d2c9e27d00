/* A registry's life, and its snapshots'. */
#include "registry/registry.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static settings_registry_t *new_registry(const settings_table_t *table)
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

static void report_no_memory(stg_sink_t sink)
{
    stg_report_deliver(&(stg_report_t){.out_of_memory = true}, sink);
}

settings_registry_t *stg_registry_clone(const settings_registry_t *registry)
{
    return new_registry(registry->table);
}

settings_registry_t *settings_new(const settings_schema_t *schema)
{
    stg_compiled_t *const compiled = schema ? stg_compile(schema) : NULL;
    if (!compiled)
        return NULL;
    settings_registry_t *const registry = new_registry(&compiled->table);
    if (!registry) {
        stg_compiled_free(compiled);
        report_no_memory(schema->sink);
        return NULL;
    }
    registry->compiled = compiled;
    registry->sinks[0] = schema->sink;
    return registry;
}

settings_registry_t *settings_bind(settings_binding_t *binding, const settings_table_t *table)
{
    settings_registry_t *bound = __atomic_load_n(&binding->registry, __ATOMIC_ACQUIRE);
    if (bound)
        return bound;
    if (table->version != 1) {
        settings_print_diagnostic(
            &(settings_diagnostic_t){
                .severity = SETTINGS_SEVERITY_ERROR,
                .code = SETTINGS_CODE_SCHEMA,
                .place = "settings",
                .text = "this program needs a later libsettings than " PROJECT_VERSION},
            stderr);
        return NULL;
    }
    settings_registry_t *const registry = new_registry(table);
    if (!registry) {
        report_no_memory((stg_sink_t){0});
        return NULL;
    }
    registry->binding = binding;
    if (__atomic_compare_exchange_n(&binding->registry, &bound, registry, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return registry;
    free(registry);
    return bound;
}

void stg_publish(settings_registry_t *registry, settings_snapshot_t *snapshot)
{
    __atomic_store_n(&registry->current, snapshot, __ATOMIC_RELEASE);
    if (registry->binding)
        __atomic_store_n(&registry->binding->values, snapshot->values, __ATOMIC_RELEASE);
}

bool stg_enter(settings_registry_t *registry)
{
    /* Not pthread_self: after a fork, a new thread takes over that of one that is gone. */
    const pid_t self = (pid_t)syscall(SYS_gettid);
    if (!registry || (__atomic_load_n(&registry->changer, __ATOMIC_RELAXED) == self &&
                      stg_lock_is_held_here(&registry->lock)))
        return false;
    if (stg_lock(&registry->lock)) {
        /* After a fork, the other threads are gone, wherever they were. */
        registry->deliveries = NULL;
        stg_publish(registry, registry->current);
    }
    __atomic_store_n(&registry->changer, self, __ATOMIC_RELAXED);
    return true;
}

void stg_leave(settings_registry_t *registry)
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

/* The defaults end the list, and are no snapshot to free. */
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
    if (!stg_enter(registry))
        return 0;
    settings_snapshot_t *kept = registry->current;
    for (const stg_delivery_t *at = registry->deliveries; at; at = at->next)
        while (kept->older && kept->older->generation >= at->generation)
            kept = kept->older;
    settings_snapshot_t *const retired = kept->older;
    kept->older = NULL;
    stg_leave(registry);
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
    stg_free_pipes(registry->pipes);
    stg_free_watchers(registry);
    stg_compiled_free(registry->compiled);
    free(registry);
}
