/* The sink and the watchers, which are called outside the lock. */
#include "registry/registry.h"

#include <stdlib.h>

struct stg_watcher {
    stg_watcher_t *next;
    settings_watch_fn *call;
    void *data;
    uint64_t serial;
    uint64_t newest; /* the generation of the newest snapshot that the watcher has been given */
};

/* A call of a watcher that is running. It lies on its thread's stack. */
struct stg_watcher_call {
    stg_watcher_call_t *next;
    stg_delivery_t *delivery;
    uint64_t watcher;    /* the watcher's serial */
    uint64_t generation; /* the generation of the snapshot that the watcher was given */
    bool overtaken;      /* another thread has given the watcher a newer snapshot */
    const settings_snapshot_t *inherited; /* a stale snapshot that another call left to this one */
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

void stg_unlock_after_deliveries(settings_registry_t *registry)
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
    stg_unlock_after_deliveries(registry);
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
    stg_unlock_after_deliveries(registry);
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

/* A mount may come between two snapshots that a watcher is told of out of turn. Only the host's own
 * plain settings then have the same ids in both. */
static bool differs(const settings_registry_t *registry, const settings_snapshot_t *a,
                    const settings_snapshot_t *b, settings_id_t id)
{
    return (a->table == b->table || stg_has_setting(registry->defaults.table, id)) &&
           stg_values_differ(a, b, id);
}

static settings_change_t list_changes(settings_registry_t *registry,
                                      const settings_snapshot_t *before,
                                      const settings_snapshot_t *after, settings_id_t *ids,
                                      size_t room)
{
    const stg_table_t *const table = after->table;
    settings_change_t change = {.registry = registry, .before = before, .after = after, .ids = ids};
    for (size_t i = 0; i < table->setting_count + table->group_count && change.count < room; i++) {
        const settings_id_t id =
            (settings_id_t)(i < table->setting_count ? i
                                                     : table->groups[i - table->setting_count].id);
        if (differs(registry, before, after, id))
            ids[change.count++] = id;
    }
    return change;
}

stg_notice_t stg_make_notice(settings_registry_t *registry, const settings_snapshot_t *before,
                             const settings_snapshot_t *after, stg_arena_t *arena)
{
    const size_t room = after->table->declaration_count;
    settings_id_t *const ids = stg_arena_alloc(arena, 2 * room * sizeof *ids);
    return ids ? (stg_notice_t){.change = list_changes(registry, before, after, ids, room),
                                .spare_ids = ids + room}
               : (stg_notice_t){0};
}

/* Returns whether a value that the change announces has been replaced since. */
static bool is_stale(const settings_change_t *change)
{
    for (size_t i = 0; i < change->count; i++)
        if (differs(change->registry, change->after, change->registry->current, change->ids[i]))
            return true;
    return false;
}

/* Any call may add or remove watchers, so they are looked up by serial each time. */
static stg_watcher_t *first_watcher_from(const settings_registry_t *registry, uint64_t serial)
{
    stg_watcher_t *watcher = registry->watchers;
    while (watcher && watcher->serial < serial)
        watcher = watcher->next;
    return watcher;
}

static bool runs_beside(const stg_watcher_call_t *call, const stg_watcher_call_t *other)
{
    return other->watcher == call->watcher &&
           !pthread_equal(other->delivery->thread, call->delivery->thread);
}

/* Calls the watcher with the lock released, unless it has been removed. */
static void call_watcher(settings_registry_t *registry, stg_watcher_call_t *call,
                         const settings_change_t *change)
{
    stg_watcher_t *const watcher = first_watcher_from(registry, call->watcher);
    call->overtaken = false;
    if (!change->count || !watcher || watcher->serial != call->watcher)
        return;
    call->generation = change->after->generation;
    call->overtaken = watcher->newest > call->generation;
    if (!call->overtaken)
        watcher->newest = call->generation;
    for (stg_watcher_call_t *other = registry->calls; other; other = other->next)
        other->overtaken |= runs_beside(call, other) && other->generation < call->generation;
    const stg_watcher_t copy = *watcher;
    stg_registry_unlock(registry);
    copy.call(change, copy.data);
    stg_registry_lock(registry);
}

/* Leaves the correction of a stale snapshot to a thread that is still in the watcher. Otherwise a
 * thread that never stops making changes could keep this one correcting for ever. */
static bool hand_over(const settings_registry_t *registry, const stg_watcher_call_t *call,
                      const settings_snapshot_t *stale)
{
    for (stg_watcher_call_t *other = registry->calls; other; other = other->next) {
        if (runs_beside(call, other) && !other->inherited) {
            other->inherited = stale;
            if (other->delivery->generation > stale->generation)
                other->delivery->generation = stale->generation;
            return true;
        }
    }
    return false;
}

/* Tells the delivery's next watcher of the change. Threads never wait for each other here, so the
 * watcher may act on this change after a newer one. It is then called again, with the current
 * values. */
static void tell_watcher(settings_registry_t *registry, stg_delivery_t *delivery,
                         const stg_notice_t *notice)
{
    stg_watcher_call_t call = {
        .next = registry->calls, .delivery = delivery, .watcher = delivery->told};
    registry->calls = &call;
    for (settings_change_t change = *delivery->change;;) {
        call_watcher(registry, &call, &change);
        const settings_snapshot_t *stale = change.after;
        if (!call.overtaken || !is_stale(&change) || hand_over(registry, &call, stale)) {
            stale = call.inherited;
            call.inherited = NULL;
        }
        if (!stale)
            break;
        change = list_changes(registry, stale, registry->current, notice->spare_ids,
                              notice->change.after->table->declaration_count);
    }
    /* If the watcher forked, the child's list has lost this call. */
    stg_watcher_call_t **link = &registry->calls;
    while (*link && *link != &call)
        link = &(*link)->next;
    if (*link)
        *link = call.next;
}

static const stg_watcher_t *next_watcher(const settings_registry_t *registry,
                                         const stg_delivery_t *delivery)
{
    const stg_watcher_t *const next = first_watcher_from(registry, delivery->told + 1);
    return delivery->change->count && next && next->serial < delivery->serial ? next : NULL;
}

/* A change that a callback makes first finishes the deliveries that it interrupted, so that every
 * watcher hears of one thread's changes in their order. */
static void tell_watchers(settings_registry_t *registry, stg_delivery_t *delivery,
                          const stg_notice_t *notice)
{
    while (next_watcher(registry, delivery)) {
        stg_delivery_t *oldest = delivery;
        for (stg_delivery_t *at = registry->deliveries; at; at = at->next)
            if (pthread_equal(at->thread, delivery->thread) && next_watcher(registry, at))
                oldest = at;
        oldest->told = next_watcher(registry, oldest)->serial;
        tell_watcher(registry, oldest, notice);
    }
}

/* Only the plug-ins may have watchers, in which case the change is that to the current snapshot. */
static uint64_t generation_before(const settings_registry_t *registry, const stg_notice_t *notice)
{
    return notice->change.count ? notice->change.before->generation
                                : registry->current->generation - 1;
}

void stg_unlock_and_notify(settings_registry_t *registry, stg_report_t *report,
                           const stg_notice_t *notice)
{
    const settings_change_t *const change = &notice->change;
    const bool has_news = change->count || notice->plugins;
    const stg_sink_t sink = registry->sinks[registry->sink_in_use];
    if (!sink.call && !has_news) {
        stg_registry_unlock(registry);
        stg_report_deliver(report, sink);
        return;
    }
    stg_delivery_t delivery = {.next = registry->deliveries,
                               .thread = pthread_self(),
                               .serial = ++registry->serial,
                               .change = change,
                               .generation =
                                   has_news ? generation_before(registry, notice) : UINT64_MAX};
    registry->deliveries = &delivery;
    stg_registry_unlock(registry);
    stg_report_deliver(report, sink);
    stg_registry_lock(registry);
    if (notice->plugins)
        registry->extensions[STG_HOST]->notify(registry, notice);
    tell_watchers(registry, &delivery, notice);

    /* If a callback forked, the child's list has lost this delivery. */
    stg_delivery_t **link = &registry->deliveries;
    while (*link && *link != &delivery)
        link = &(*link)->next;
    if (*link)
        *link = delivery.next;
    stg_lock_signal(&registry->lock);
    stg_registry_unlock(registry);
}

void stg_unlock_and_report(settings_registry_t *registry, stg_problem_t problem, const char *format,
                           ...)
{
    stg_report_t report = {0};
    stg_buffer_t *const text = stg_report_open(&report, problem);
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
    stg_report_finish(&report);
    stg_unlock_and_notify(registry, &report, &(stg_notice_t){0});
}
