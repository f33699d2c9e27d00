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
typedef struct stg_plugin_notice stg_plugin_notice_t;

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

/* What the watchers are to hear of one change. A zeroed notice tells them nothing. */
typedef struct stg_notice {
    settings_change_t change;
    settings_id_t *spare_ids; /* room for as many ids as `change` may have */
    stg_plugin_notice_t *plugins;
} stg_notice_t;

/* One change of a registry, from its input to its notice. */
typedef struct stg_change {
    stg_input_t input;
    int *argc; /* with `argv`, the command line from which a success removes what was read */
    char **argv;
    /* If this is set, the change starts from it and not from the current snapshot, and is published
     * even if it alters nothing. The change takes it over. */
    settings_snapshot_t *start;
    bool is_dropped; /* an extension has decided that nothing is published or reported */
    stg_load_t load;
    stg_notice_t notice;
    settings_status_t status;
} stg_change_t;

/* An extension adds steps to each change of a registry. It is installed by the first call that
 * needs it, so a static program that makes no such call links none of its code. Any step may be
 * NULL. All but `free` are called with the lock held. */
typedef struct stg_extension {
    /* Takes the place of the whole change, and releases the lock. */
    settings_status_t (*forward)(settings_registry_t *registry, stg_change_t *change);
    /* Comes before the sources are read. */
    void (*start)(settings_registry_t *registry, stg_change_t *change);
    /* Takes the memory that the later steps need. It is called only if the load has no error yet.
     */
    void (*prepare)(settings_registry_t *registry, stg_change_t *change);
    /* Sees the finished load and its status, before anything is published. */
    void (*review)(settings_registry_t *registry, stg_change_t *change);
    void (*publish)(settings_registry_t *registry, settings_snapshot_t *snapshot);
    /* Comes before the registry's own watchers, and may release the lock for a while. */
    void (*notify)(settings_registry_t *registry, const stg_notice_t *notice);
    void (*free)(settings_registry_t *registry);
} stg_extension_t;

/* The extensions take each step in this order. */
typedef enum stg_extension_kind {
    STG_MOUNTED, /* the registry is a plug-in of a host's */
    STG_FOLLOWER,
    STG_HOST,
    STG_RECLAIMER,
    STG_EXTENSION_KINDS
} stg_extension_kind_t;

/* The lock guards all that changes. A fork may stop its holder anywhere, so each change to what
 * a child goes on using is a single store. */
struct settings_registry {
    /* These four are read without the lock. The table is that of the current snapshot. */
    const stg_table_t *table;
    settings_snapshot_t *current;
    stg_slot_t *slot;                   /* counts the holds on `current`; NULL if none need be */
    const settings_snapshot_t *lasting; /* the last snapshot that was published without a slot */
    settings_binding_t *binding;        /* NULL if the registry was built at run time */
    uint64_t *mirrors[2];               /* NULL until snapshots are reclaimed; see holds.h */
    stg_table_t *own_table;             /* NULL if the table is borrowed */
    stg_lock_t lock;
    pid_t changer; /* the thread that is making a change, or 0; read without the lock */
    stg_sink_t sinks[2];
    bool sink_in_use;
    /* settings_acquire has a const registry, so it sets the flag through this pointer. No one knows
     * when such a hold ends. */
    bool *has_uncounted_holds;
    bool uncounted_holds_flag;
    bool takes_drafts;   /* a load may lack what the schema requires, as one for --explain may */
    bool lacks_operands; /* the query command was given no command line of the program's */
    FILE *answers;
    char *root; /* from settings_use_root, without a final slash; NULL for the real one */
    stg_pipe_t *pipes;
    stg_watcher_t *watchers;
    stg_delivery_t *deliveries;
    stg_watcher_call_t *calls; /* the calls of watchers that are running */
    uint64_t serial;           /* orders watchers and deliveries */
    /* Each points to the first member of the extension's state, or is NULL. */
    stg_extension_t *extensions[STG_EXTENSION_KINDS];
    settings_snapshot_t defaults; /* of the registry's own schema, without any plug-in */
};

/* Mounting a plug-in replaces the table, so a call that takes no lock asks for it only once. */
static inline const stg_table_t *stg_table_of(const settings_registry_t *registry)
{
    return __atomic_load_n(&registry->table, __ATOMIC_ACQUIRE);
}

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
/* Returns the generation of the oldest snapshot that a running watcher may see. */
uint64_t stg_oldest_in_use(const settings_registry_t *registry);
void stg_free_snapshot(settings_snapshot_t *snapshot);

/* ---- change.c ---- */

/* Makes the change, all or nothing, and releases the lock, which the caller has taken. */
settings_status_t stg_change_and_unlock(settings_registry_t *registry, stg_change_t *change);

/* ---- callbacks.c ---- */

/* Lists the values that differ between two snapshots. Without memory, the notice is empty. */
stg_notice_t stg_make_notice(settings_registry_t *registry, const settings_snapshot_t *before,
                             const settings_snapshot_t *after, stg_arena_t *arena);
/* Releases the lock, delivers the finished report, and calls the watchers if any value changed. */
void stg_unlock_and_notify(settings_registry_t *registry, stg_report_t *report,
                           const stg_notice_t *notice);
/* Releases the lock, and delivers one problem that is no part of a load. */
void stg_unlock_and_report(settings_registry_t *registry, stg_problem_t problem, const char *format,
                           ...) SETTINGS_PRINTF(3, 4);
/* Releases the lock once the callbacks that other threads are in have returned. */
void stg_unlock_after_deliveries(settings_registry_t *registry);
void stg_free_watchers(settings_registry_t *registry);

#endif
