/*
 * Mounting joins the plug-ins' declarations with the host's in one table, in which `level` of the
 * plug-in "gzip" is simply the setting gzip_level. So every source, writer and query serves it, and
 * one load is all or nothing for everyone.
 *
 * A plug-in's own registry then publishes views: parts of the host's snapshots, under the plug-in's
 * own table. A joined table is a deep copy, so the host's snapshots outlive a plug-in's code.
 */
#ifndef STG_MOUNT_H
#define STG_MOUNT_H

#include "registry/registry.h"
#include "resolve/plugins.h"

/* ---- join.c ---- */

typedef struct stg_joined_table {
    stg_table_t table;
    stg_plugins_t plugins;
    stg_any_fn **code; /* the table's functions and their data, without the const */
    void **data;
    stg_buffer_t contents; /* two tables with equal contents differ only in their functions */
    struct stg_joined_table *next;
} stg_joined_table_t;

/* Returns the layout that a table has by itself. */
stg_layout_t stg_own_layout(const settings_snapshot_t *defaults, const char *prefix);
/* Joins the tables whose own layouts these are; the first is the host's. Returns NULL if they don't
 * fit together, with the reason in `why`, or if memory runs out. */
stg_joined_table_t *stg_join_tables(const stg_layout_t *layouts, size_t count, stg_buffer_t *why);
void stg_free_joined_table(stg_joined_table_t *joined);

/* ---- views.c ---- */

void stg_make_views(stg_load_t *load);
/* Returns the host's snapshot under another table, in an arena of its own, or NULL without memory.
 * The settings that only the new table has are at their defaults. The result shares memory with
 * `snapshot`. */
settings_snapshot_t *stg_carry_to_table(const settings_snapshot_t *snapshot,
                                        const stg_table_t *table);

/* ---- variables.c ---- */

void stg_read_plugin_variables(stg_load_t *load, const stg_source_t *source,
                               const stg_input_t *input);

/* ---- host.c, plugin.c ---- */

/* The state of a plug-in's registry while it is mounted. */
typedef struct stg_mount {
    stg_extension_t extension;
    settings_registry_t *host, *plugin;
    settings_snapshot_t *own_current; /* the plug-in's snapshot from before it was mounted */
    uint64_t serial;
    struct stg_mount *next;
    char prefix[];
} stg_mount_t;

/* These two take the plug-in's lock. The host's is held. The first returns false if the plug-in is
 * mounted already or is a host, and the second gives it back its own values. */
bool stg_attach_plugin(stg_mount_t *mount);
void stg_detach_plugin(stg_mount_t *mount);

/* These three are steps of the host's extension, for its list of mounts. */
void stg_prepare_plugins(const stg_mount_t *mounts, stg_change_t *change);
void stg_publish_views(const stg_mount_t *mounts, const settings_snapshot_t *snapshot);
void stg_notify_plugins(settings_registry_t *host, stg_mount_t *const *mounts,
                        const stg_notice_t *notice);

#endif
