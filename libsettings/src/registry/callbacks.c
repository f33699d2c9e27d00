/* The sink and the watchers, which are called outside the lock. */
#include "registry/registry.h"

#include <stdlib.h>

struct stg_watcher {
    stg_watcher_t *next;
    settings_watch_fn *call;
    void *data;
    uint64_t serial;
};

/* Returns whether a delivery up to `serial` is still running. A caller inside a callback never
 * waits, because the other thread may be waiting for it. */
static bool must_wait(const settings_registry_t *registry, uint64_t serial)
{
    bool earlier = false;
    for (const stg_delivery_t *at = registry->deliveries; at; at = at->next) {
        if (pthread_equal(at->thread, pthread_self()))
            return false;
        earlier |= at->serial <= serial;
    }
    return earlier;
}

static void unlock_after_deliveries(settings_registry_t *registry)
{
    for (const uint64_t serial = registry->serial; must_wait(registry, serial);)
        stg_lock_wait(&registry->lock);
    stg_registry_unlock(registry);
}

void settings_on_diagnostic(settings_registry_t *registry, settings_diagnostic_fn *sink, void *data)
{
    if (!stg_registry_lock(registry))
        return;
    registry->sinks[!registry->sink_in_use] = (stg_sink_t){.call = sink, .data = data};
    __atomic_store_n(&registry->sink_in_use, !registry->sink_in_use, __ATOMIC_RELEASE);
    unlock_after_deliveries(registry);
}

settings_status_t settings_watch(settings_registry_t *registry, settings_watch_fn *watcher,
                                 void *data)
{
    if (!watcher || !stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    stg_watcher_t *const added = malloc(sizeof *added);
    if (added) {
        *added = (stg_watcher_t){.call = watcher, .data = data, .serial = ++registry->serial};
        stg_watcher_t **link = &registry->watchers;
        while (*link)
            link = &(*link)->next;
        __atomic_store_n(link, added, __ATOMIC_RELEASE);
    }
    stg_registry_unlock(registry);
    return added ? SETTINGS_OK : SETTINGS_ERROR_MEMORY;
}

settings_status_t settings_unwatch(settings_registry_t *registry, settings_watch_fn *watcher,
                                   void *data)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    stg_watcher_t **link = &registry->watchers;
    while (*link && ((*link)->call != watcher || (*link)->data != data))
        link = &(*link)->next;
    stg_watcher_t *const found = *link;
    if (!found) {
        stg_registry_unlock(registry);
        return SETTINGS_ERROR_USAGE;
    }
    *link = found->next;
    unlock_after_deliveries(registry);
    free(found);
    return SETTINGS_OK;
}

void stg_free_watchers(settings_registry_t *registry)
{
    while (registry->watchers) {
        stg_watcher_t *const next = registry->watchers->next;
        free(registry->watchers);
        registry->watchers = next;
    }
}

/* Calls each watcher with the lock released. A watcher may add or remove watchers, so the next one
 * is looked up again after each call. */
static void notify_watchers(settings_registry_t *registry, const settings_change_t *change,
                            uint64_t newest)
{
    for (uint64_t told = 0;;) {
        const stg_watcher_t *next = registry->watchers;
        while (next && next->serial <= told)
            next = next->next;
        if (!next || next->serial > newest)
            return;
        const stg_watcher_t watcher = *next;
        told = watcher.serial;
        stg_registry_unlock(registry);
        watcher.call(change, watcher.data);
        stg_registry_lock(registry);
    }
}

void stg_unlock_and_notify(settings_registry_t *registry, stg_report_t *report,
                           const settings_change_t *change)
{
    const stg_sink_t sink = registry->sinks[registry->sink_in_use];
    if (!sink.call && !change->count) {
        stg_registry_unlock(registry);
        stg_report_deliver(report, sink);
        return;
    }
    stg_delivery_t delivery = {.next = registry->deliveries,
                               .thread = pthread_self(),
                               .serial = ++registry->serial,
                               .generation =
                                   change->count ? change->before->generation : UINT64_MAX};
    registry->deliveries = &delivery;
    stg_registry_unlock(registry);
    stg_report_deliver(report, sink);
    stg_registry_lock(registry);
    if (change->count)
        notify_watchers(registry, change, delivery.serial);

    /* If a callback forked, the child's list has lost this delivery. */
    stg_delivery_t **link = &registry->deliveries;
    while (*link && *link != &delivery)
        link = &(*link)->next;
    if (*link)
        *link = delivery.next;
    stg_lock_signal(&registry->lock);
    stg_registry_unlock(registry);
}
