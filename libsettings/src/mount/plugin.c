/* A plug-in's registry while it is mounted: it hands its changes to the host, and gets views back.
 */
#include "mount/mount.h"

#include "registry/holds.h"

#include <string.h>

struct stg_plugin_notice {
    uint64_t mount; /* its serial, since a watcher may unmount it before its turn */
    stg_notice_t notice;
    stg_plugin_notice_t *next;
};

static stg_mount_t *mount_of(const settings_registry_t *plugin)
{
    return (stg_mount_t *)plugin->extensions[STG_MOUNTED];
}

static const settings_pair_t *with_prefix(const stg_mount_t *mount, const stg_input_t *input,
                                          stg_arena_t *arena)
{
    const stg_table_t *const table = mount->plugin->defaults.table;
    settings_pair_t *const pairs = stg_arena_zeroed(arena, input->pair_count, sizeof *pairs);
    stg_buffer_t key = {0};
    for (size_t i = 0; pairs && i < input->pair_count; i++) {
        const char *const own = input->pairs[i].key;
        const stg_name_record_t *const plain = stg_match_key(table, own, strlen(own)).name;
        const bool is_variable = plain && plain->kind == STG_NAME_VARIABLE;
        stg_buffer_cut(&key, 0);
        stg_buffer_printf(&key, "%s%s", mount->prefix,
                          is_variable ? stg_name(stg_setting(table, stg_name_id(plain)))
                          : plain     ? stg_text(table, plain->text)
                                      : own);
        pairs[i] = (settings_pair_t){.key = stg_arena_string(arena, stg_buffer_text(&key)),
                                     .text = input->pairs[i].text};
    }
    arena->failed |= key.failed;
    stg_buffer_free(&key);
    return pairs;
}

/* The host's lock is always taken before a plug-in's, so the plug-in's is released first. */
static settings_status_t forward(settings_registry_t *plugin, stg_change_t *change)
{
    const stg_mount_t *const mount = mount_of(plugin);
    settings_registry_t *const host = mount->host;
    stg_arena_t arena = {0};
    change->input.pairs = with_prefix(mount, &change->input, &arena);
    stg_registry_unlock(plugin);
    const settings_status_t status =
        arena.failed ? SETTINGS_ERROR_MEMORY
        : change->input.options.words || change->input.buffer_name || !stg_registry_lock(host)
            ? SETTINGS_ERROR_USAGE
            : stg_change_and_unlock(host, change);
    stg_arena_free(&arena);
    return status;
}

static void unmount(settings_registry_t *plugin)
{
    settings_unmount(mount_of(plugin)->host, plugin);
}

bool stg_attach_plugin(stg_mount_t *mount)
{
    settings_registry_t *const plugin = mount->plugin;
    if (!stg_registry_lock(plugin))
        return false;
    const bool is_free = !plugin->extensions[STG_MOUNTED] && !plugin->extensions[STG_HOST];
    if (is_free) {
        mount->extension = (stg_extension_t){.forward = forward, .free = unmount};
        mount->own_current = plugin->current;
        plugin->extensions[STG_MOUNTED] = &mount->extension;
    }
    stg_registry_unlock(plugin);
    return is_free;
}

void stg_detach_plugin(stg_mount_t *mount)
{
    stg_registry_lock(mount->plugin);
    stg_publish(mount->plugin, mount->own_current);
    mount->plugin->extensions[STG_MOUNTED] = NULL;
    stg_registry_unlock(mount->plugin);
}

static settings_snapshot_t *view_for(const stg_mount_t *mount, const settings_snapshot_t *snapshot)
{
    for (size_t i = 0; i < snapshot->view_count; i++)
        if (snapshot->views[i]->table == mount->plugin->defaults.table)
            return snapshot->views[i];
    return NULL;
}

void stg_prepare_plugins(const stg_mount_t *mounts, stg_change_t *change)
{
    stg_load_t *const load = &change->load;
    stg_plugin_notice_t **link = &change->notice.plugins;
    for (const stg_mount_t *mount = mounts; mount; mount = mount->next) {
        settings_registry_t *const plugin = mount->plugin;
        const settings_snapshot_t *const view = view_for(mount, load->snapshot);
        stg_plugin_notice_t *const added = stg_arena_alloc(&load->arena, sizeof *added);
        if (!view || !added)
            continue;
        stg_registry_lock(plugin);
        if (mount->host->extensions[STG_RECLAIMER] && !stg_add_mirrors(plugin))
            load->report.out_of_memory = true;
        *added = (stg_plugin_notice_t){.mount = mount->serial};
        if (plugin->watchers)
            added->notice = stg_make_notice(plugin, plugin->current, view, &load->arena);
        stg_registry_unlock(plugin);
        if (added->notice.change.count) {
            *link = added;
            link = &added->next;
        }
    }
}

void stg_publish_views(const stg_mount_t *mounts, const settings_snapshot_t *snapshot)
{
    for (const stg_mount_t *mount = mounts; mount; mount = mount->next) {
        settings_snapshot_t *const view = view_for(mount, snapshot);
        if (!view)
            continue;
        stg_registry_lock(mount->plugin);
        stg_publish(mount->plugin, view);
        stg_registry_unlock(mount->plugin);
    }
}

/* The host's delivery is under way, which keeps the views alive. One of the two locks is held until
 * the plug-in's delivery has begun, so that settings_unmount can wait for that. */
void stg_notify_plugins(settings_registry_t *host, stg_mount_t *const *mounts,
                        const stg_notice_t *notice)
{
    for (const stg_plugin_notice_t *at = notice->plugins; at; at = at->next) {
        const stg_mount_t *mount = *mounts;
        while (mount && mount->serial != at->mount)
            mount = mount->next;
        if (!mount)
            continue;
        settings_registry_t *const plugin = mount->plugin;
        stg_registry_lock(plugin);
        stg_registry_unlock(host);
        stg_unlock_and_notify(plugin, &(stg_report_t){0}, &at->notice);
        stg_registry_lock(host);
    }
}
