/* Written by settings-gen from the schema "server". Edit that, not this. */
#ifndef SERVER_settings_h
#define SERVER_settings_h

#include <libsettings/table2.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
#ifndef SERVER_FAMILY_ANY
    SERVER_FAMILY_ANY,
#else
    SERVER_FAMILY_ANY_,
#endif
#ifndef SERVER_FAMILY_IPV4
    SERVER_FAMILY_IPV4
#else
    SERVER_FAMILY_IPV4_
#endif
} server_family_t;

typedef struct {
    const uint64_t *items;
    size_t count;
} server_ports_t;

typedef struct __attribute__((__may_alias__)) {
    const char *key;
    __extension__ union {
        uint64_t value;
        settings_value_t room_;
    };
    const settings_origin_t *origin; /* NULL for an entry of the default */
} server_quotas_entry_t;

typedef struct {
    const server_quotas_entry_t *entries;
    uint32_t count;
    uint32_t index_size_;
} server_quotas_t;

typedef enum {
#ifndef SERVER_COMMAND_START
    SERVER_COMMAND_START,
#else
    SERVER_COMMAND_START_,
#endif
#ifndef SERVER_COMMAND_STOP
    SERVER_COMMAND_STOP
#else
    SERVER_COMMAND_STOP_
#endif
} server_command_t;

typedef struct __attribute__((__may_alias__)) {
    const char *key;
    __extension__ union {
        const char *value;
        settings_value_t room_;
    };
    const settings_origin_t *origin; /* NULL for an entry of the default */
} server_pool_env_entry_t;

typedef struct {
    const server_pool_env_entry_t *entries;
    uint32_t count;
    uint32_t index_size_;
} server_pool_env_t;

/* The registry, for the settings_* functions. NULL if there is no memory, or if the library is
 * too old. */
__attribute__((__visibility__("hidden")))
settings_registry_t *server_settings(void);

/* Reads the files, the environment and argv, from which it removes what it read; NULL for both
 * skips argv. 0: go on. Below 0: errors were reported, and nothing has changed. Above 0: --help
 * or --version was answered. */
__attribute__((__visibility__("hidden")))
settings_status_t server_settings_load(int *argc, char **argv);

/* Reads the files and the environment again, and keeps what argv and the API gave. */
__attribute__((__visibility__("hidden")))
settings_status_t server_settings_reload(void);

/* A macro with the name of a field, such as st_mtime, is put aside. */
#pragma push_macro("family")
#undef family
#pragma push_macro("verbose")
#undef verbose
#pragma push_macro("context")
#undef context
#pragma push_macro("max_clients")
#undef max_clients
#pragma push_macro("timeout")
#undef timeout
#pragma push_macro("table")
#undef table
#pragma push_macro("password")
#undef password
#pragma push_macro("ports")
#undef ports
#pragma push_macro("metrics")
#undef metrics
#pragma push_macro("quotas")
#undef quotas
#pragma push_macro("name")
#undef name
#pragma push_macro("command")
#undef command
#pragma push_macro("config_file")
#undef config_file
#pragma push_macro("size")
#undef size
#pragma push_macro("least")
#undef least
#pragma push_macro("env")
#undef env

typedef struct server_values server_values_t;
typedef struct server_pool_t server_pool_t;

/* A pool of workers. */
struct server_pool_t {
    const char *name_;
    uint64_t size;
    uint64_t least;
    server_pool_env_t env;
};

struct server_values {
    server_family_t family;
    uint64_t verbose;
    uint64_t context;
    uint64_t max_clients;
    double timeout;
    const char *table;
    const char *password;
    server_ports_t ports;
    settings_list_t metrics;
    server_quotas_t quotas;
    const char *name;
    server_command_t command;
    settings_list_t config_file;
    settings_map_t pool_instances_;
    server_pool_t pool_defaults_;
};

/* Hidden, so that each module has its own, and a getter reaches it directly. */
extern settings_binding_t server_settings_binding __attribute__((__visibility__("hidden")));

/* All values at one moment. After settings_reclaim, hold a snapshot instead. */
static inline const server_values_t *server_snapshot(void)
{
    const void *const values = __atomic_load_n(&server_settings_binding.values, __ATOMIC_ACQUIRE);
#ifdef __cplusplus
    return static_cast<const server_values_t *>(values);
#else
    return (const server_values_t *)values;
#endif
}

/* The values in a snapshot, such as a watcher's; NULL if it is another registry's. */
__attribute__((__visibility__("hidden")))
const server_values_t *server_values_of(const settings_snapshot_t *snapshot);

/* A getter takes no lock, is safe in a signal handler, and gives the default before any load. */

/* The addresses to listen on. */
static inline server_family_t server_get_family(void)
{
    server_family_t server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->family, server_result);
    return server_result;
}

/* Log more. */
static inline uint64_t server_get_verbose(void)
{
    uint64_t server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->verbose, server_result);
    return server_result;
}

/* Lines of context. */
static inline uint64_t server_get_context(void)
{
    uint64_t server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->context, server_result);
    return server_result;
}

/* The most clients. */
static inline uint64_t server_get_max_clients(void)
{
    uint64_t server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->max_clients, server_result);
    return server_result;
}

/* The longest wait. */
static inline double server_get_timeout(void)
{
    double server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->timeout, server_result);
    return server_result;
}

/* A table. */
static inline const char *server_get_table(void)
{
    return server_snapshot()->table;
}

/* A secret. */
static inline const char *server_get_password(void)
{
    return server_snapshot()->password;
}

/* Where to listen. */
static inline server_ports_t server_get_ports(void)
{
    return server_snapshot()->ports;
}

/* What to measure. */
static inline settings_list_t server_get_metrics(void)
{
    return server_snapshot()->metrics;
}

/* The quota by user. */
static inline server_quotas_t server_get_quotas(void)
{
    return server_snapshot()->quotas;
}

/* The entry that has exactly this key, or NULL. */
static inline const server_quotas_entry_t *server_quotas_find(server_quotas_t map, const char *key)
{
    settings_map_t untyped;
    const void *found;
    __builtin_memcpy(&untyped, &map, sizeof untyped);
    found = settings_map_find(untyped, key);
#ifdef __cplusplus
    return static_cast<const server_quotas_entry_t *>(found);
#else
    return (const server_quotas_entry_t *)found;
#endif
}

/* What to call the server. */
static inline const char *server_get_name(void)
{
    return server_snapshot()->name;
}

/* What to do. */
static inline server_command_t server_get_command(void)
{
    server_command_t server_result;
    SETTINGS_TABLE2_LOAD(server_snapshot()->command, server_result);
    return server_result;
}

/* Config files to read in place of the default ones, separated by colons; later files win.
 * Inside a file, it includes them at that line. */
static inline settings_list_t server_get_config_file(void)
{
    return server_snapshot()->config_file;
}

/* The number of the group's instances. */
static inline size_t server_pool_count(const server_values_t *values)
{
    return values->pool_instances_.count;
}

/* The instance at this place in the group's order, or NULL past the last. It lasts as long as
 * the values do. */
static inline const server_pool_t *server_pool_at(const server_values_t *values, size_t index)
{
    const settings_map_t *const all = &values->pool_instances_;
#ifdef __cplusplus
    return index < all->count ? static_cast<const server_pool_t *>(all->entries[index].value.as_instance) : nullptr;
#else
    return index < all->count ? (const server_pool_t *)all->entries[index].value.as_instance : NULL;
#endif
}

/* The instance that has exactly this name, or NULL. */
static inline const server_pool_t *server_pool_find(const server_values_t *values, const char *name)
{
    const settings_entry_t *const entry = settings_map_find(values->pool_instances_, name);
#ifdef __cplusplus
    return entry ? static_cast<const server_pool_t *>(entry->value.as_instance) : nullptr;
#else
    return entry ? (const server_pool_t *)entry->value.as_instance : NULL;
#endif
}

/* The name that the user gave the instance. */
static inline const char *server_pool_name(const server_pool_t *instance)
{
    return instance->name_;
}

/* The pool's workers. */
static inline uint64_t server_pool_get_size(const server_pool_t *instance)
{
    return instance->size;
}

/* Its fewest workers. */
static inline uint64_t server_pool_get_least(const server_pool_t *instance)
{
    return instance->least;
}

/* Its variables. */
static inline server_pool_env_t server_pool_get_env(const server_pool_t *instance)
{
    return instance->env;
}

/* The entry that has exactly this key, or NULL. */
static inline const server_pool_env_entry_t *server_pool_env_find(server_pool_env_t map, const char *key)
{
    settings_map_t untyped;
    const void *found;
    __builtin_memcpy(&untyped, &map, sizeof untyped);
    found = settings_map_find(untyped, key);
#ifdef __cplusplus
    return static_cast<const server_pool_env_entry_t *>(found);
#else
    return (const server_pool_env_entry_t *)found;
#endif
}

#pragma pop_macro("family")
#pragma pop_macro("verbose")
#pragma pop_macro("context")
#pragma pop_macro("max_clients")
#pragma pop_macro("timeout")
#pragma pop_macro("table")
#pragma pop_macro("password")
#pragma pop_macro("ports")
#pragma pop_macro("metrics")
#pragma pop_macro("quotas")
#pragma pop_macro("name")
#pragma pop_macro("command")
#pragma pop_macro("config_file")
#pragma pop_macro("size")
#pragma pop_macro("least")
#pragma pop_macro("env")

/* The schema names these functions, and the program defines them. */
settings_translate_fn server_translate;
settings_validate_fn server_validate;

#ifdef __cplusplus
}
#endif

#endif
