/* Mounting and unmounting, and the time in which a host still expects plug-ins. */
#include "mount/mount.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct saved_argv {
    stg_arena_t arena;
    int count;
    char **words; /* NULL if none is saved */
    int *ends;    /* NULL until a load has judged every word */
} saved_argv_t;

typedef struct host {
    stg_extension_t extension;
    stg_mount_t *mounts;   /* sorted by name, so that a set of plug-ins has one table */
    stg_mount_t *newcomer; /* the one whose first change is running, or NULL */
    /* Readers take no lock and snapshots last, so a table is kept, and used again if it can be. */
    stg_joined_table_t *tables;
    bool is_mounting;
    bool has_unjudged_keys;       /* a load has succeeded while mounting */
    saved_argv_t argv, next_argv; /* that of the last load, and of the running one */
} host_t;

static host_t *host_of(const settings_registry_t *registry)
{
    return (host_t *)registry->extensions[STG_HOST];
}

static void drop_argv(saved_argv_t *argv)
{
    stg_arena_t arena = argv->arena;
    *argv = (saved_argv_t){0};
    stg_arena_free(&arena);
}

static stg_options_t repeat_of(const saved_argv_t *argv)
{
    return (stg_options_t){.count = argv->count,
                           .words = argv->words,
                           .is_repeat = argv->words != NULL,
                           .accepted_ends = argv->ends};
}

/* argv is saved for the plug-ins that come later, and stays as it is while some are expected. */
static void start(settings_registry_t *registry, stg_change_t *change)
{
    host_t *const host = host_of(registry);
    const stg_options_t *const options = &change->input.options;
    saved_argv_t *const saved = &host->next_argv;
    drop_argv(saved);
    change->load.awaits_plugins = host->is_mounting;
    if (!options->words)
        return;
    if (host->is_mounting)
        change->argv = NULL;
    if (!host->is_mounting || options->accepted_ends)
        saved->ends = stg_arena_zeroed(&saved->arena, (size_t)options->count + 1, sizeof(int));
    saved->count = options->count;
    saved->words = stg_arena_zeroed(&saved->arena, (size_t)options->count + 1, sizeof(char *));
    for (int i = 0; saved->words && i < options->count; i++)
        saved->words[i] = stg_arena_string(&saved->arena, options->words[i]);
    change->load.report.out_of_memory |= saved->arena.failed;
}

static void prepare(settings_registry_t *registry, stg_change_t *change)
{
    stg_prepare_plugins(host_of(registry)->mounts, change);
}

/* Nothing of the plug-in's is read or called after this, whatever becomes of the table. */
static void forget(const host_t *host, const stg_table_t *table)
{
    for (const stg_joined_table_t *joined = host->tables; joined; joined = joined->next) {
        for (size_t i = 1; i < joined->plugins.count; i++) {
            stg_layout_t *const layout = &joined->plugins.layouts[i];
            if (layout->table != table)
                continue;
            layout->table = NULL;
            for (size_t j = 0; j < layout->functions.count; j++)
                joined->code[layout->functions.first + j] = NULL;
        }
    }
}

static void remove_mount(host_t *host, stg_mount_t *mount)
{
    stg_mount_t **link = &host->mounts;
    while (*link && *link != mount)
        link = &(*link)->next;
    *link = mount->next;
    forget(host, mount->plugin->defaults.table);
    stg_detach_plugin(mount);
    free(mount);
}

/* The last load shows the warnings, which each mount would otherwise repeat. */
static void review(settings_registry_t *registry, stg_change_t *change)
{
    host_t *const host = host_of(registry);
    if (host->newcomer && change->status)
        remove_mount(host, host->newcomer);
    host->newcomer = NULL;
    if (change->status || change->is_dropped)
        return;
    if (host->is_mounting && change->input.reloads) {
        stg_report_free(&change->load.report);
        host->has_unjudged_keys = true;
    }
    if (host->next_argv.words) {
        const stg_options_t *const options = &change->input.options;
        for (int i = 0; host->next_argv.ends && options->ends && i < options->count; i++)
            host->next_argv.ends[i] = options->ends[i];
        drop_argv(&host->argv);
        host->argv = host->next_argv;
        host->next_argv = (saved_argv_t){0};
    }
    /* The views were made before the snapshot got these. */
    const settings_snapshot_t *const snapshot = change->load.snapshot;
    for (size_t i = 0; i < snapshot->view_count; i++) {
        settings_snapshot_t *const view = snapshot->views[i];
        view->slot = snapshot->slot;
        view->files = snapshot->files;
        view->file_count = snapshot->file_count;
    }
}

static void publish(settings_registry_t *registry, settings_snapshot_t *snapshot)
{
    stg_publish_views(host_of(registry)->mounts, snapshot);
}

static void notify(settings_registry_t *registry, const stg_notice_t *notice)
{
    stg_notify_plugins(registry, &host_of(registry)->mounts, notice);
}

static void free_host(settings_registry_t *registry)
{
    host_t *const host = host_of(registry);
    while (host->mounts)
        remove_mount(host, host->mounts);
    while (host->tables) {
        stg_joined_table_t *const next = host->tables->next;
        stg_free_joined_table(host->tables);
        host->tables = next;
    }
    drop_argv(&host->argv);
    drop_argv(&host->next_argv);
    free(host);
}

static settings_status_t refuse_and_unlock(settings_registry_t *registry, bool is_misuse)
{
    stg_unlock_and_notify(registry, &(stg_report_t){.out_of_memory = !is_misuse},
                          &(stg_notice_t){0});
    return is_misuse ? SETTINGS_ERROR_USAGE : SETTINGS_ERROR_MEMORY;
}

/* Takes the lock and makes the registry a host. On failure the lock is not held. */
static settings_status_t lock_as_host(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    if (host_of(registry))
        return SETTINGS_OK;
    const bool is_mounted = registry->extensions[STG_MOUNTED];
    host_t *const host = is_mounted ? NULL : malloc(sizeof *host);
    if (!host)
        return refuse_and_unlock(registry, is_mounted);
    *host = (host_t){.extension = {.start = start,
                                   .prepare = prepare,
                                   .review = review,
                                   .publish = publish,
                                   .notify = notify,
                                   .free = free_host}};
    __atomic_store_n(&registry->extensions[STG_HOST], &host->extension, __ATOMIC_RELEASE);
    return SETTINGS_OK;
}

/* A program that loads one plug-in again and again gets the same table each time. */
static stg_joined_table_t *keep_table(host_t *host, stg_joined_table_t *joined)
{
    for (stg_joined_table_t *old = host->tables; old; old = old->next) {
        if (old->contents.length != joined->contents.length ||
            memcmp(old->contents.data, joined->contents.data, old->contents.length) != 0)
            continue;
        for (size_t i = 1; i < old->plugins.count; i++) {
            stg_layout_t *const layout = &old->plugins.layouts[i];
            if (layout->table == joined->plugins.layouts[i].table)
                continue;
            layout->table = joined->plugins.layouts[i].table;
            __atomic_store_n(&layout->generated, layout->table->generated, __ATOMIC_RELAXED);
            layout->defaults = joined->plugins.layouts[i].defaults;
            for (size_t j = layout->functions.first;
                 j < layout->functions.first + layout->functions.count; j++) {
                old->code[j] = joined->code[j];
                old->data[j] = joined->data[j];
            }
        }
        stg_free_joined_table(joined);
        return old;
    }
    joined->next = host->tables;
    __atomic_store_n(&host->tables, joined, __ATOMIC_RELEASE);
    return joined;
}

/* Returns the defaults of the table for the present mounts, or NULL, with the reason in `why`. */
static settings_snapshot_t *join_mounts(settings_registry_t *registry, stg_buffer_t *why)
{
    host_t *const host = host_of(registry);
    if (!host->mounts)
        return &registry->defaults;
    stg_buffer_t layouts = {0};
    stg_layout_t layout = stg_own_layout(&registry->defaults, "");
    stg_buffer_add(&layouts, &layout, sizeof layout);
    for (const stg_mount_t *mount = host->mounts; mount; mount = mount->next) {
        layout = stg_own_layout(&mount->plugin->defaults, mount->prefix);
        stg_buffer_add(&layouts, &layout, sizeof layout);
    }
    stg_joined_table_t *const joined =
        layouts.failed
            ? NULL
            : stg_join_tables((const void *)layouts.data, layouts.length / sizeof layout, why);
    stg_buffer_free(&layouts);
    return joined ? &keep_table(host, joined)->plugins.defaults : NULL;
}

static settings_status_t fail_and_unlock(settings_registry_t *registry, const char *name,
                                         const stg_buffer_t *why)
{
    host_t *const host = host_of(registry);
    if (host->newcomer)
        remove_mount(host, host->newcomer);
    host->newcomer = NULL;
    if (!why->length || why->failed)
        return refuse_and_unlock(registry, false);
    const stg_problem_t problem = {
        .severity = STG_ERROR, .code = SETTINGS_CODE_SCHEMA, .place.layer = SETTINGS_LAYER_API};
    stg_unlock_and_report(registry, problem, "can't mount \"%s\": %s", stg_excerpt_of(name).text,
                          stg_buffer_text(why));
    return SETTINGS_ERROR_INVALID;
}

/* Moves the registry to the table for its present mounts. A newcomer needs the sources read again.
 */
static settings_status_t remount_and_unlock(settings_registry_t *registry, const char *name,
                                            stg_buffer_t *why)
{
    host_t *const host = host_of(registry);
    settings_snapshot_t *const defaults = why->length ? NULL : join_mounts(registry, why);
    if (defaults && !registry->current->generation) {
        host->newcomer = NULL;
        stg_publish(registry, defaults);
        stg_registry_unlock(registry);
        return SETTINGS_OK;
    }
    stg_change_t change = {
        .start = defaults ? stg_carry_to_table(registry->current, defaults->table) : NULL};
    if (!change.start)
        return fail_and_unlock(registry, name, why);
    change.input.reloads = host->newcomer && registry->current->loaded;
    if (change.input.reloads)
        change.input.options = repeat_of(&host->argv);
    return stg_change_and_unlock(registry, &change);
}

static bool is_valid_name(const char *name)
{
    return stg_is_letter(*name) && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-")];
}

static void check_fit(const settings_registry_t *registry, const stg_mount_t *mount,
                      const char *name, stg_buffer_t *why)
{
    const stg_table_t *const table = registry->table;
    const stg_header_t *const own = &mount->plugin->defaults.table->header;
    const stg_mount_t *other = host_of(registry)->mounts;
    while (strcmp(other->prefix, mount->prefix) != 0)
        other = other->next;
    if (!is_valid_name(name))
        stg_buffer_puts(why,
                        "a name starts with a letter, and has lower-case letters, digits, - and _");
    else if (other != mount)
        stg_buffer_puts(why, "another plug-in has this name");
    else if (stg_find_group(table, name, strlen(name)) ||
             stg_names_map(table, stg_find_name(table, name, strlen(name))))
        stg_buffer_puts(why, "a group or a map has this name, and so its section");
    else if (own->command || own->operands.count)
        stg_buffer_puts(why, "it has commands or operands, which only a program can have");
}

static stg_mount_t *new_mount(settings_registry_t *host, const char *name,
                              settings_registry_t *plugin)
{
    const size_t length = strlen(name);
    stg_mount_t *const mount = calloc(1, sizeof *mount + length + sizeof "_");
    if (!mount)
        return NULL;
    mount->host = host;
    mount->plugin = plugin;
    mount->serial = ++host->serial;
    for (size_t i = 0; i < length; i++)
        mount->prefix[i] = stg_fold(name[i]);
    mount->prefix[length] = '_';
    return mount;
}

/* dlopen may have put the newcomer's code where that of another schema was. */
static void forget_address(const host_t *host, const void *generated)
{
    for (const stg_joined_table_t *joined = host->tables; joined; joined = joined->next)
        for (size_t i = 1; i < joined->plugins.count; i++)
            if (joined->plugins.layouts[i].generated == generated)
                __atomic_store_n(&joined->plugins.layouts[i].generated, NULL, __ATOMIC_RELAXED);
}

settings_status_t settings_mount(settings_registry_t *registry, const char *name,
                                 settings_registry_t *plugin)
{
    settings_status_t status =
        name && plugin && plugin != registry ? lock_as_host(registry) : SETTINGS_ERROR_USAGE;
    if (status)
        return status;
    stg_mount_t *const mount = new_mount(registry, name, plugin);
    if (!mount || !stg_attach_plugin(mount)) {
        const bool is_misuse = mount;
        free(mount);
        return refuse_and_unlock(registry, is_misuse);
    }
    host_t *const host = host_of(registry);
    stg_mount_t **link = &host->mounts;
    while (*link && strcmp((*link)->prefix, mount->prefix) <= 0)
        link = &(*link)->next;
    mount->next = *link;
    *link = host->newcomer = mount;
    forget_address(host, plugin->defaults.table->generated);
    stg_buffer_t why = {0};
    check_fit(registry, mount, name, &why);
    status = why.failed ? fail_and_unlock(registry, name, &why)
                        : remount_and_unlock(registry, name, &why);
    stg_buffer_free(&why);
    return status;
}

settings_status_t settings_unmount(settings_registry_t *registry, settings_registry_t *plugin)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    stg_mount_t *mount = host_of(registry) ? host_of(registry)->mounts : NULL;
    while (mount && mount->plugin != plugin)
        mount = mount->next;
    if (!mount) {
        stg_registry_unlock(registry);
        return SETTINGS_ERROR_USAGE;
    }
    remove_mount(host_of(registry), mount);
    stg_buffer_t why = {0};
    const settings_status_t status = remount_and_unlock(registry, "", &why);
    stg_buffer_free(&why);
    stg_registry_lock(registry);
    stg_unlock_after_deliveries(registry);
    /* A caller that is in a callback of the host's has not waited yet. */
    stg_registry_lock(plugin);
    stg_unlock_after_deliveries(plugin);
    return status;
}

settings_status_t settings_start_mounting(settings_registry_t *registry)
{
    const settings_status_t status = lock_as_host(registry);
    if (status)
        return status;
    host_of(registry)->is_mounting = true;
    stg_registry_unlock(registry);
    return SETTINGS_OK;
}

settings_status_t settings_finish_mounting(settings_registry_t *registry, int *argc, char **argv)
{
    const settings_status_t locked =
        !argc != !argv || (argc && *argc < 0) ? SETTINGS_ERROR_USAGE : lock_as_host(registry);
    if (locked)
        return locked;
    host_t *const host = host_of(registry);
    const bool is_needed = argv || host->has_unjudged_keys || !registry->current->loaded;
    host->is_mounting = host->has_unjudged_keys = false;
    if (!is_needed) {
        stg_registry_unlock(registry);
        return SETTINGS_OK;
    }
    stg_change_t change = {.input = {.reloads = true, .options = repeat_of(&host->argv)}};
    if (argv)
        change.input.options = (stg_options_t){
            .count = *argc, .words = argv, .is_repeat = host->argv.words && !host->argv.ends};
    change.argc = argc;
    change.argv = argv;
    return stg_change_and_unlock(registry, &change);
}
