/* A registry holds one table, its snapshots, and the callbacks that hear of changes. */
#ifndef STG_REGISTRY_H
#define STG_REGISTRY_H

#include "common/lock.h"
#include "resolve/snapshot.h"
#include "sources/sources.h"

#include <libsettings/table2.h>
#include <pthread.h>

typedef struct stg_watcher stg_watcher_t;
typedef struct stg_watcher_call stg_watcher_call_t;

/* A delivery stands for a thread that is calling the sink and the watchers, outside the lock. It
 * lies on that thread's stack. */
typedef struct stg_delivery {
    struct stg_delivery *next; /* the one that started before this one */
    pthread_t thread;
    uint64_t serial;
    uint64_t generation; /* the generation of the oldest snapshot that the watchers see */
    const settings_change_t *change;
    uint64_t told; /* the serial of the last watcher that has been called */
} stg_delivery_t;

/* The lock guards all that changes. A fork may stop its holder anywhere, so each change to what
 * a child goes on using is a single store. */
struct settings_registry {
    const stg_table_t *table;
    settings_snapshot_t *current; /* read without the lock */
    settings_binding_t *binding;  /* NULL if the registry was built at run time */
    stg_table_t *own_table;       /* NULL if the table is borrowed */
    stg_lock_t lock;
    pid_t changer; /* the thread that is making a change, or 0; read without the lock */
    stg_sink_t sinks[2];
    bool sink_in_use;
    bool takes_drafts;   /* a load may lack what the schema requires, as one for --explain may */
    bool lacks_operands; /* the query command was given no command line of the program's */
    FILE *answers;
    char *root; /* from settings_use_root, without a final slash; NULL for the real one */
    stg_pipe_t *pipes;
    stg_watcher_t *watchers;
    stg_delivery_t *deliveries;
    stg_watcher_call_t *calls; /* the calls of watchers that are running */
    uint64_t serial;           /* orders watchers and deliveries */
    settings_snapshot_t defaults;
};

/* Makes a registry that owns the table. If memory runs out, or already has and the table is NULL
 * or incomplete, it frees the table, tells the sink and returns NULL. */
settings_registry_t *stg_registry_new(stg_table_t *table, stg_sink_t sink);
/* Returns a new registry with the same declarations and only the defaults, or NULL without memory.
 * The clone borrows the table, so it must be freed before `registry` is. */
settings_registry_t *stg_registry_clone(const settings_registry_t *registry);

/* Takes the lock. Returns false instead if the registry is NULL, or if the caller is a check or
 * computed function, whose thread holds the lock already. */
bool stg_registry_lock(settings_registry_t *registry);
void stg_registry_unlock(settings_registry_t *registry);
void stg_publish(settings_registry_t *registry, settings_snapshot_t *snapshot);

/* ---- callbacks.c ---- */

/* Returns the change from one snapshot to another. `ids` needs room for every setting. */
settings_change_t stg_list_changes(settings_registry_t *registry, const settings_snapshot_t *before,
                                   const settings_snapshot_t *after, settings_id_t *ids);
/* Releases the lock, delivers the finished report, and calls the watchers if any value changed. In
 * that case `spare_ids` needs room for every setting. */
void stg_unlock_and_notify(settings_registry_t *registry, stg_report_t *report,
                           const settings_change_t *change, settings_id_t *spare_ids);
void stg_free_watchers(settings_registry_t *registry);

#endif
