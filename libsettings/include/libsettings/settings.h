/* libsettings: declare a setting once, and load it from files, the environment and argv.
 *
 * A function that returns settings_status_t gives 0 on success and a negative reason on failure.
 * One that fails has changed nothing. A NULL registry, which is what a failed constructor
 * returns, makes a call fail, and never crash.
 *
 * The library copies what it keeps of a call's arguments, unless the call's "Ownership" says
 * otherwise. A snapshot is valid until settings_free, or until settings_collect once it has been
 * replaced. After settings_reclaim, a snapshot is valid only while it is the current one or is
 * held.
 *
 * "Threads" says who may make a call. Where a section says so at its start, that holds for each
 * of its calls that says nothing else. The child of a fork may go on using a registry, whatever
 * the parent's other threads were doing with it.
 *
 * Later releases may add enumerators, and may add members at the end of the structs that only
 * the library allocates. */
#ifndef LIBSETTINGS_SETTINGS_H
#define LIBSETTINGS_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifndef SETTINGS_API
#define SETTINGS_API __attribute__((visibility("default")))
#endif
#define SETTINGS_PRINTF(text, first) __attribute__((__format__(__printf__, text, first)))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Handles and results ----
 * Threads: any thread, and a signal handler. The call never locks or waits. */

typedef struct settings_registry settings_registry_t;
typedef struct settings_snapshot settings_snapshot_t;
typedef struct settings_origin settings_origin_t;
typedef struct settings_schema settings_schema_t;
typedef struct settings_call settings_call_t;
typedef struct settings_scanner settings_scanner_t;

typedef enum settings_status {
    SETTINGS_ANSWERED = 1, /* --help or --version was answered: the program should end */
    SETTINGS_OK = 0,
    SETTINGS_ERROR_INVALID = -1, /* bad configuration or schema; the diagnostics say why */
    SETTINGS_ERROR_UNKNOWN = -2, /* no such setting */
    SETTINGS_ERROR_TYPE = -3,    /* the setting has another type */
    SETTINGS_ERROR_MEMORY = -4,
    SETTINGS_ERROR_IO = -5,           /* a write failed; errno says why */
    SETTINGS_ERROR_USAGE = -6,        /* an argument that the call can't take, such as NULL */
    SETTINGS_ERROR_SECRET = -7,       /* to replace the file would lose a secret */
    SETTINGS_ERROR_FOREIGN_KEYS = -8, /* to replace the file would lose other programs' keys */
    SETTINGS_ERROR_VERSION = -9       /* the generated code needs a later release of the library */
} settings_status_t;

/* Returns a phrase for the status, such as "out of memory".
 * Ownership: the text is static. */
SETTINGS_API const char *settings_status_text(settings_status_t status);

/* Returns the release of the library that is running, such as "1.1.0".
 * Ownership: the text is static. */
SETTINGS_API const char *settings_version(void);

/* ---- Values ----
 * Threads: any thread, and a signal handler. The call never locks or waits. */

typedef enum settings_type {
    SETTINGS_TYPE_NONE, /* the type of a setting that does not exist */
    SETTINGS_TYPE_BOOL,
    SETTINGS_TYPE_INT,
    SETTINGS_TYPE_UINT,
    SETTINGS_TYPE_DOUBLE,
    SETTINGS_TYPE_STRING,
    SETTINGS_TYPE_PATH,
    SETTINGS_TYPE_CHOICE,
    SETTINGS_TYPE_LIST,
    SETTINGS_TYPE_RANGES,
    SETTINGS_TYPE_SIZE,
    SETTINGS_TYPE_DURATION,
    SETTINGS_TYPE_OCTAL,
    SETTINGS_TYPE_ARRAY, /* a list whose `items` are bools, numbers or choices */
    SETTINGS_TYPE_MAP,
    SETTINGS_TYPE_GROUP
} settings_type_t;

/* `items` is never NULL, and items[count] is NULL. */
typedef struct settings_list {
    const char *const *items;
    size_t count;
} settings_list_t;

/* Both ends are included. */
typedef struct settings_interval {
    uint64_t first;
    uint64_t last;
} settings_interval_t;

/* The intervals are sorted, and neither touch nor overlap. The value "all" is one interval, from 0
 * to UINT64_MAX. */
typedef struct settings_ranges {
    const settings_interval_t *intervals;
    uint32_t count;
    bool blank; /* it is "all" because it was left empty */
} settings_ranges_t;

/* A list whose items are not text. settings_item_type says which pointer to read. */
typedef struct settings_array {
    __extension__ union {
        const bool *bools;
        const int64_t *ints;
        const uint64_t *uints;
        const double *doubles;
        const int *choices;
    };
    size_t count;
} settings_array_t;

typedef struct settings_entry settings_entry_t;

/* A map's entries, in the order in which their keys first appeared, from the lowest layer up. */
typedef struct settings_map {
    const settings_entry_t *entries;
    uint32_t count;
    uint32_t index_size; /* private to settings_map_find */
} settings_map_t;

/* The value of one setting. No later release will make this union larger. */
typedef union settings_value {
    bool as_bool;
    int64_t as_int;
    uint64_t as_uint;      /* uint, octal; size, in bytes */
    double as_double;      /* double; duration, in seconds */
    const char *as_string; /* string, path; never NULL */
    int as_choice;         /* an index into the choices */
    settings_list_t as_list;
    settings_ranges_t as_ranges;
    settings_array_t as_array;
    settings_map_t as_map;
    const void *as_instance; /* for generated code alone */
} settings_value_t;

/* No later release will make this struct larger. */
struct settings_entry {
    const char *key;
    settings_value_t value;          /* settings_item_type says which member to read */
    const settings_origin_t *origin; /* NULL for an entry of the default */
};

/* Returns whether the list has exactly this item. */
SETTINGS_API bool settings_list_contains(settings_list_t list, const char *item);

/* Returns whether one of the intervals includes the number. */
SETTINGS_API bool settings_ranges_contains(settings_ranges_t ranges, uint64_t number);

/* Returns whether the intervals include every number. */
SETTINGS_API bool settings_ranges_is_all(settings_ranges_t ranges);

/* Returns the map's entry that has exactly this key, or NULL. The search uses a hash table.
 * Ownership: the entry is valid as long as the map is. */
SETTINGS_API const settings_entry_t *settings_map_find(settings_map_t map, const char *key);

/* ---- Diagnostics ---- */

typedef enum settings_severity {
    SETTINGS_SEVERITY_NOTE,
    SETTINGS_SEVERITY_WARNING,
    SETTINGS_SEVERITY_ERROR
} settings_severity_t;

/* What a diagnostic is about. The number of a code never changes. */
typedef enum settings_code {
    SETTINGS_CODE_BAD_VALUE = 1,      /* a value fails its type, limits, choices or check */
    SETTINGS_CODE_UNKNOWN_KEY = 2,    /* a key, variable or option that names no setting */
    SETTINGS_CODE_DEPRECATED = 3,     /* an alias or an old prefix */
    SETTINGS_CODE_RETIRED = 4,        /* a key in [retired] */
    SETTINGS_CODE_REPEATED_KEY = 5,   /* a key comes twice in one file */
    SETTINGS_CODE_SYNTAX = 6,         /* a malformed line, JSON text or option */
    SETTINGS_CODE_AMBIGUOUS = 7,      /* the text could mean two things */
    SETTINGS_CODE_ENCODING = 8,       /* not UTF-8, or a format that is not read */
    SETTINGS_CODE_FILE = 9,           /* a file can't be read or written */
    SETTINGS_CODE_INCLUDE_CYCLE = 10, /* a file that is already being read */
    SETTINGS_CODE_UNDEFINED = 11,     /* $NAME, $env:NAME or ~ has no value */
    SETTINGS_CODE_LIMIT = 12,         /* past one of the documented limits */
    SETTINGS_CODE_READONLY = 13,      /* a readonly setting was set */
    SETTINGS_CODE_FIXED = 14,         /* a fixed setting would change */
    SETTINGS_CODE_RULE_ERROR = 15,    /* a rule's `error` */
    SETTINGS_CODE_RULE_OVERRIDE = 16, /* a rule's `force` overrode a user */
    SETTINGS_CODE_SCHEMA = 17,        /* a mistake in the schema */
    SETTINGS_CODE_MEMORY = 18,
    SETTINGS_CODE_MORE = 19,             /* counts the diagnostics that were left out */
    SETTINGS_CODE_RULE_WARNING = 20,     /* a rule's `warning` */
    SETTINGS_CODE_UNKNOWN_ITEM = 21,     /* a list keeps an item that is none of its choices */
    SETTINGS_CODE_FUNCTION_WARNING = 22, /* from settings_call_warn */
    SETTINGS_CODE_UNFINISHED_FILE = 23,  /* a file is empty, cut or gone since the last load */
    SETTINGS_CODE_REQUIRED = 24,         /* no user set a `required` setting */
    SETTINGS_CODE_INSTANCE_COUNT = 25,   /* a group has too few or too many instances */
    SETTINGS_CODE_WRONG_SOURCE = 26,     /* a setting's `sources` leave out the one that gave it */
    SETTINGS_CODE_WRONG_COMMAND = 27,    /* an option belongs to another command */
    SETTINGS_CODE_EXTRA_OPERAND = 28,    /* no positional setting is left for an operand */
    SETTINGS_CODE_POLICY_OVERRIDE = 29,  /* one of the `policy_files` overrode a user */
    SETTINGS_CODE_VALIDATION = 30, /* the schema's `validate` function refused the configuration */
    SETTINGS_CODE_RELOAD_DELAYED = 31, /* changes of the files will be seen late */
    SETTINGS_CODE_EDIT_SHADOWED = 32,  /* an edit has no effect, since another source prevails */
    SETTINGS_CODE_EDIT_REFUSED = 33    /* an edit could not be made without harm to the file */
} settings_code_t;

typedef enum settings_layer {
    SETTINGS_LAYER_DEFAULT,
    SETTINGS_LAYER_COMPUTED,
    SETTINGS_LAYER_FILE,
    SETTINGS_LAYER_ENV,
    SETTINGS_LAYER_ARGV,
    SETTINGS_LAYER_API,
    SETTINGS_LAYER_RULE,
    SETTINGS_LAYER_FALLBACK
} settings_layer_t;

/* The library allocates a diagnostic, which is valid during the callback. No member holds a
 * secret. */
typedef struct settings_diagnostic {
    settings_severity_t severity;
    settings_code_t code;
    settings_layer_t layer; /* the kind of place */
    uint32_t line;          /* from 1; 0 if there is none */
    const char *file;       /* NULL outside files */
    const char *place;      /* printable: "run.ini:3", "environment", "command line" */
    const char *setting;    /* its name, or a member's path; NULL if no setting is concerned */
    const char *text;       /* printable: one line, without place and severity */
} settings_diagnostic_t;

/* A sink is called on the thread that made the change, outside any lock, once the change has
 * succeeded or failed. */
typedef void settings_diagnostic_fn(const settings_diagnostic_t *diagnostic, void *data);

/* Sends all of the registry's diagnostics, notes too, to `sink`. NULL restores the default,
 * which prints errors and warnings on standard error.
 * Ownership: `data` must stay valid until the sink is replaced.
 * Threads: any thread, but not a signal handler. The call waits for the callbacks that other
 * threads are in. */
SETTINGS_API void settings_on_diagnostic(settings_registry_t *registry,
                                         settings_diagnostic_fn *sink, void *data);

/* Prints the diagnostic as "PLACE: SEVERITY: TEXT". It uses colour only on a terminal, and never
 * if NO_COLOR is set.
 * Threads: any thread, but not a signal handler. The call takes no lock of the registry. */
SETTINGS_API void settings_print_diagnostic(const settings_diagnostic_t *diagnostic, FILE *stream);

/* Returns the name of the layer, such as "default", "file" or "env".
 * Ownership: the text is static.
 * Threads: any thread, and a signal handler. The call never locks or waits. */
SETTINGS_API const char *settings_layer_name(settings_layer_t layer);

/* ---- Loading and changing ----
 * Each change is all or nothing, and reports every problem that it finds. A load reads the
 * environment, so no thread may change that meanwhile.
 * Threads: any thread, but not a signal handler. Calls that change one registry take turns. */

/* Reads the files, the environment and argv. On success, it removes the words that it has read
 * from argv. This argv replaces any earlier one. With NULL for `argc` and `argv`, the call is
 * the same as settings_reload. Returns SETTINGS_ANSWERED if it has answered --help or --version.
 * After the first success of a load or reload, the `fixed` settings can't change. */
SETTINGS_API settings_status_t settings_load(settings_registry_t *registry, int *argc, char **argv);

/* Reads the files and the environment again. It keeps the values that argv, buffers, pipes and
 * settings_set have given. A file that has become empty, cut short or missing is reported with
 * SETTINGS_CODE_UNFINISHED_FILE. */
SETTINGS_API settings_status_t settings_reload(settings_registry_t *registry);

/* Reads text or JSON as a config file that comes after all others, and reads no other source
 * again. `name` stands for the file in messages. A later buffer of the same name replaces this
 * one. */
SETTINGS_API settings_status_t settings_load_buffer(settings_registry_t *registry, const char *name,
                                                    const char *text, size_t length);

typedef struct settings_pair {
    const char *key;
    const char *text;
} settings_pair_t;

/* Gives the setting a value, which is parsed as a variable's would be. The value beats files,
 * variables and options until it is unset. The call runs the rules again, but reads neither the
 * files nor the environment. */
SETTINGS_API settings_status_t settings_set(settings_registry_t *registry, const char *name,
                                            const char *text);

/* Removes the value that settings_set has given to the setting, so that the other sources count
 * again. */
SETTINGS_API settings_status_t settings_unset(settings_registry_t *registry, const char *name);

/* Sets all of the pairs in one change, or none of them. A pair whose text is NULL unsets its
 * setting. */
SETTINGS_API settings_status_t settings_set_many(settings_registry_t *registry,
                                                 const settings_pair_t *pairs, size_t count);

/* Looks for the schema's absolute files and folders under `folder`, as in a system's image, from
 * the next load on. NULL restores the real root. */
SETTINGS_API settings_status_t settings_use_root(settings_registry_t *registry, const char *folder);

/* Sets the stream on which settings_load answers --help and --version. NULL restores standard
 * output.
 * Ownership: the stream must stay open until it is replaced. */
SETTINGS_API void settings_answer_on(settings_registry_t *registry, FILE *stream);

/* Frees the snapshots that have been replaced, and returns how many it has freed. It keeps those
 * that a running watcher was given. Once settings_acquire has been called without
 * settings_reclaim, it frees nothing, since such holds are not counted.
 * Threads: only while no thread is in a getter, or uses a snapshot or a value from before the
 * last change. */
SETTINGS_API size_t settings_collect(settings_registry_t *registry);

/* Frees the registry, and unmounts it if it is a mounted plug-in. Generated getters then give
 * the defaults again, so a plug-in calls this before it is unloaded.
 * Threads: only while no other thread uses the registry. */
SETTINGS_API void settings_free(settings_registry_t *registry);

/* ---- Declarations ----
 * Settings are numbered from 0, in the schema's order.
 * Threads: any thread, and a signal handler. The call never locks or waits. */

typedef int32_t settings_id_t;
enum { SETTINGS_NO_ID = -1 };

/* The properties that a setting may be declared with. They are no [flag] of a schema. */
typedef enum settings_flag {
    SETTINGS_FLAG_SECRET = 1 << 0,
    SETTINGS_FLAG_FIXED = 1 << 1,
    SETTINGS_FLAG_READONLY = 1 << 2,
    SETTINGS_FLAG_APPEND = 1 << 3,
    SETTINGS_FLAG_REQUIRED = 1 << 4
} settings_flag_t;

/* Returns the number of plain settings, which are those outside any group. Groups and their
 * members have higher ids. */
SETTINGS_API settings_id_t settings_count(const settings_registry_t *registry);

/* Returns the id for a name, an alias or a variable, in any spelling that a file may use.
 * Returns SETTINGS_NO_ID if there is no such setting. It also finds a group ("pool"), the
 * declaration of a member ("pool.size"), and a member of one of the current instances
 * ("pool.www.size"). To read an instance of a snapshot that you hold, use
 * settings_find_in_instance instead. */
SETTINGS_API settings_id_t settings_find(const settings_registry_t *registry, const char *name);

/* Returns the name of the setting, or NULL for an unknown id. A member has the name of its
 * declaration, such as "pool.size", in every instance.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_name(const settings_registry_t *registry, settings_id_t id);

/* Returns the setting's environment variable, or NULL for an unknown id. That of a member has
 * NAME in place of the instance.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_variable(const settings_registry_t *registry, settings_id_t id);

/* Returns the setting's help, or NULL for an unknown id.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_help(const settings_registry_t *registry, settings_id_t id);

/* Returns the setting's type, or SETTINGS_TYPE_NONE for an unknown id. */
SETTINGS_API settings_type_t settings_type(const settings_registry_t *registry, settings_id_t id);

/* Returns the type of a list's items or of a map's values. */
SETTINGS_API settings_type_t settings_item_type(const settings_registry_t *registry,
                                                settings_id_t id);

/* Returns whether the setting is declared with that property, such as `secret`. */
SETTINGS_API bool settings_has_flag(const settings_registry_t *registry, settings_id_t id,
                                    settings_flag_t flag);

/* Returns whether the setting has this category. */
SETTINGS_API bool settings_in_category(const settings_registry_t *registry, settings_id_t id,
                                       const char *category);

/* Returns one of the setting's categories, or NULL for an index past the last.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_category(const settings_registry_t *registry, settings_id_t id,
                                           size_t index);

/* Returns one of the setting's choices, or NULL for an index past the last.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_choice(const settings_registry_t *registry, settings_id_t id,
                                         size_t index);

/* Returns one of the setting's deprecated names, or NULL for an index past the last.
 * Ownership: the text belongs to the registry, and is valid until settings_free. */
SETTINGS_API const char *settings_alias(const settings_registry_t *registry, settings_id_t id,
                                        size_t index);

/* Returns the name that a schema uses for the type, such as "bool". Both SETTINGS_TYPE_LIST and
 * SETTINGS_TYPE_ARRAY give "list".
 * Ownership: the text is static. */
SETTINGS_API const char *settings_type_name(settings_type_t type);

/* ---- Getters by name ----
 * A getter writes `*value` only on success. It returns SETTINGS_ERROR_UNKNOWN for an unknown
 * name and SETTINGS_ERROR_TYPE for a setting of another type, and reports no diagnostic.
 * "labels[KEY]" names the value of a map's entry.
 * Threads: any thread, and a signal handler. The call never locks or waits. */

/* Reads a bool. */
SETTINGS_API settings_status_t settings_get_bool(const settings_registry_t *registry,
                                                 const char *name, bool *value);

/* Reads an int. */
SETTINGS_API settings_status_t settings_get_int(const settings_registry_t *registry,
                                                const char *name, int64_t *value);

/* Reads a uint, an octal, or a size in bytes. */
SETTINGS_API settings_status_t settings_get_uint(const settings_registry_t *registry,
                                                 const char *name, uint64_t *value);

/* Reads a double, or a duration in seconds. */
SETTINGS_API settings_status_t settings_get_double(const settings_registry_t *registry,
                                                   const char *name, double *value);

/* Reads a string, a path, or the first spelling of a choice.
 * Ownership: the value belongs to the current snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_get_string(const settings_registry_t *registry,
                                                   const char *name, const char **value);

/* Reads a list of strings or of paths.
 * Ownership: the value belongs to the current snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_get_list(const settings_registry_t *registry,
                                                 const char *name, settings_list_t *value);

/* Reads a set of ranges.
 * Ownership: the value belongs to the current snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_get_ranges(const settings_registry_t *registry,
                                                   const char *name, settings_ranges_t *value);

/* Reads a list whose items are bools, numbers or choices.
 * Ownership: the value belongs to the current snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_get_array(const settings_registry_t *registry,
                                                  const char *name, settings_array_t *value);

/* Reads a map.
 * Ownership: the value belongs to the current snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_get_map(const settings_registry_t *registry,
                                                const char *name, settings_map_t *value);

/* ---- Snapshots ----
 * A snapshot has all values of one moment, with their origins. It never changes.
 * Threads: any thread, and a signal handler. The call never locks or waits. */

/* Returns the newest snapshot.
 * Ownership: the snapshot belongs to the registry. It is valid until settings_free, or until
 * settings_collect once it has been replaced. After settings_reclaim, use settings_acquire
 * instead. */
SETTINGS_API const settings_snapshot_t *settings_current(const settings_registry_t *registry);

/* Returns a snapshot of the schema's defaults, without any source, rule or fallback.
 * Ownership: the snapshot belongs to the registry, and is valid until settings_free. */
SETTINGS_API const settings_snapshot_t *settings_defaults(const settings_registry_t *registry);

/* Returns a number that rises with each snapshot that a registry publishes. The defaults have 0. */
SETTINGS_API uint64_t settings_generation(const settings_snapshot_t *snapshot);

/* Reads a setting's value in the snapshot. Returns SETTINGS_ERROR_UNKNOWN for an unknown id.
 * Ownership: the value belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API settings_status_t settings_value_of(const settings_snapshot_t *snapshot,
                                                 settings_id_t id, settings_value_t *value);

/* Returns the value as text that settings_set, a variable or an option reads back. Like any
 * getter, it gives a secret too. Returns NULL for an unknown id, or if there is no memory.
 * Ownership: the caller releases the text with free.
 * Threads: any thread, but not a signal handler. The call takes no lock of the registry. */
SETTINGS_API char *settings_value_text(const settings_snapshot_t *snapshot, settings_id_t id);

/* Returns whether a file, a variable, argv or settings_set has set the setting, even if a rule
 * has overridden that value. */
SETTINGS_API bool settings_is_set(const settings_snapshot_t *snapshot, settings_id_t id);

/* Returns whether the value, before any fallback, differs from the default or the computed
 * default. */
SETTINGS_API bool settings_is_changed(const settings_snapshot_t *snapshot, settings_id_t id);

/* Returns false if the schema, or a rule that holds, marks the setting as having no effect. */
SETTINGS_API bool settings_is_active(const settings_snapshot_t *snapshot, settings_id_t id);

/* Returns where the setting's value came from, or NULL for an unknown id.
 * Ownership: the origin belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const settings_origin_t *settings_origin_of(const settings_snapshot_t *snapshot,
                                                         settings_id_t id);

/* Returns the origin that this one has overridden. The default is the last origin, and gives
 * NULL.
 * Ownership: the origin belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const settings_origin_t *settings_origin_shadowed(const settings_origin_t *origin);

/* Returns the kind of source that the origin is. */
SETTINGS_API settings_layer_t settings_origin_layer(const settings_origin_t *origin);

/* Returns the name of the origin's file, variable, option, rule or function. For a fallback, it
 * returns the name of the other setting. Any other origin gives "".
 * Ownership: the text belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const char *settings_origin_name(const settings_origin_t *origin);

/* Returns the origin's line in its file, counted from 1. An origin outside a file gives 0. */
SETTINGS_API uint32_t settings_origin_line(const settings_origin_t *origin);

/* Returns one of the variables that `$env:NAME = value` lines ask a launcher to export, or NULL
 * for an index past the last.
 * Ownership: the pair belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const settings_pair_t *settings_exported_variable(const settings_snapshot_t *snapshot,
                                                               size_t index);

typedef enum settings_file_state {
    SETTINGS_FILE_READ, /* of a folder: it was listed */
    SETTINGS_FILE_MISSING,
    SETTINGS_FILE_MASKED,  /* a file of the same name in a higher place was read instead */
    SETTINGS_FILE_REPEATED /* it is one of the standard files, and had been read already */
} settings_file_state_t;

/* A file or folder that a load looked for. The library allocates it. */
typedef struct settings_file {
    const char *name; /* as origins and messages give it */
    const char *path; /* the name as an absolute path, with its links left as they are */
    settings_file_state_t state;
    bool is_folder;
} settings_file_t;

/* Returns one of the files and folders that the load looked for, or NULL for an index past the
 * last. They are ordered from the lowest layer up, and an included file follows the file that
 * includes it.
 * Ownership: the description belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const settings_file_t *settings_file_at(const settings_snapshot_t *snapshot,
                                                     size_t index);

/* ---- Groups ----
 * A member of an instance has an id of its own, which every function that takes an id accepts.
 * Use such an id only with the snapshot that it came from, since a later instance may get the
 * same one. Wherever a name is taken, "pool.www.size" names a member of the instance "www".
 * settings_set of "pool[www]" makes an empty instance, and settings_unset of it drops all that
 * settings_set has given to the instance.
 * Threads: any thread, and a signal handler. The call never locks or waits. */

/* Returns the id of one of the schema's groups, or SETTINGS_NO_ID for an index past the last. */
SETTINGS_API settings_id_t settings_group(const settings_registry_t *registry, size_t index);

/* Returns the id of the declaration of one of the group's members, or SETTINGS_NO_ID for an
 * index past the last. */
SETTINGS_API settings_id_t settings_member(const settings_registry_t *registry, settings_id_t group,
                                           size_t index);

/* Returns how many instances the group has in the snapshot. */
SETTINGS_API size_t settings_instance_count(const settings_snapshot_t *snapshot,
                                            settings_id_t group);

/* Returns the name of one of the group's instances, or NULL for an index past the last.
 * Ownership: the text belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const char *settings_instance_name(const settings_snapshot_t *snapshot,
                                                settings_id_t group, size_t index);

/* Returns the id that a declared member has in the named instance, or SETTINGS_NO_ID if the
 * snapshot has no such instance. Given the group's id for `member`, it returns an id whose
 * origin tells where the instance was declared. */
SETTINGS_API settings_id_t settings_find_in_instance(const settings_snapshot_t *snapshot,
                                                     settings_id_t member, const char *instance);

/* Returns the name of the instance that the id belongs to, or NULL for an id outside any
 * instance.
 * Ownership: the text belongs to the snapshot, and is valid as long as that is. */
SETTINGS_API const char *settings_instance_of(const settings_snapshot_t *snapshot,
                                              settings_id_t id);

typedef enum settings_instance_event {
    SETTINGS_INSTANCE_REMOVED,
    SETTINGS_INSTANCE_CHANGED, /* the value of a member differs */
    SETTINGS_INSTANCE_ADDED
} settings_instance_event_t;

/* No later release will make this struct larger. */
typedef struct settings_instance_change {
    settings_instance_event_t event;
    const char *name;
    size_t cursor[4]; /* private to settings_next_instance_change */
} settings_instance_change_t;

/* Moves `change`, which must start zeroed, to the group's next instance that differs between two
 * snapshots of one registry. Returns false after the last. The removed instances come first, so
 * that a program can release what they held before the others need it.
 * Ownership: the instance's name is valid as long as both snapshots are. */
SETTINGS_API bool settings_next_instance_change(const settings_snapshot_t *before,
                                                const settings_snapshot_t *after,
                                                settings_id_t group,
                                                settings_instance_change_t *change);

/* ---- Watching ----
 * Threads: any thread, but not a signal handler. Calls that change one registry take turns. */

/* The library allocates a change, which is valid during the callback. */
typedef struct settings_change {
    settings_registry_t *registry;
    const settings_snapshot_t *before;
    const settings_snapshot_t *after;
    /* The settings whose values differ, in rising order. A group is among them if its instances
     * differ in any way, their order included. */
    const settings_id_t *ids;
    size_t count; /* at least 1 */
} settings_change_t;

/* A watcher is called on the thread that made the change, after it and outside any lock, so it may
 * change the registry itself. One thread's changes are told in their order. Changes from two
 * threads may be told at once, and in either order: settings_generation tells which is the later. A
 * watcher that may so have ended on a replaced value is called once more, on one of those threads,
 * with the current values. */
typedef void settings_watch_fn(const settings_change_t *change, void *data);

/* Adds a watcher, which is called after each change that alters a value.
 * Ownership: `data` must stay valid until settings_unwatch. */
SETTINGS_API settings_status_t settings_watch(settings_registry_t *registry,
                                              settings_watch_fn *watcher, void *data);

/* Removes the watcher that was added with this function and `data`. Afterwards `data` may be
 * freed, unless the caller is itself a watcher or a sink.
 * Threads: any thread, but not a signal handler. The call waits for the callbacks that other
 * threads are in, unless it is made from a watcher or a sink. */
SETTINGS_API settings_status_t settings_unwatch(settings_registry_t *registry,
                                                settings_watch_fn *watcher, void *data);

/* ---- Reclaiming ----
 * These calls are for a program that changes its settings while other threads read them.
 * Threads: any thread, and a signal handler. The call never locks or waits. */

/* Makes each later change free the older snapshots that no one holds. The generated getters of
 * bools, numbers and choices stay safe in any thread and signal handler. Every other value, and
 * every origin, must be read from a held snapshot. Only a thread that makes all the changes may
 * do without a hold, until its next change. The snapshots from before this call are never
 * reclaimed. A mounted plug-in follows its host, so the call gives SETTINGS_ERROR_USAGE for one.
 * Threads: any thread, but not a signal handler. Calls that change one registry take turns. */
SETTINGS_API settings_status_t settings_reclaim(settings_registry_t *registry);

/* Returns the current snapshot, and holds it. Holds may nest. A signal handler must release the
 * holds that it takes, and no others.
 * Ownership: the caller gives the snapshot to settings_release once. It is valid until then. */
SETTINGS_API const settings_snapshot_t *settings_acquire(const settings_registry_t *registry);

/* Ends a hold, which any thread may have taken. The snapshot must come from settings_acquire.
 * The call does nothing for NULL. */
SETTINGS_API void settings_release(const settings_snapshot_t *snapshot);

/* ---- Following the files ----
 * The library starts no thread.
 * Threads: any thread, but not a signal handler. Calls that change one registry take turns. */

/* Returns a descriptor that becomes readable when a file or folder that the last load looked for
 * may have changed. On failure it returns a negative settings_status_t, which is
 * SETTINGS_ERROR_USAGE for a mounted plug-in. Later calls return the same descriptor. In the
 * child of a fork, the call closes the parent's descriptor and returns a new one.
 * Ownership: the descriptor belongs to the registry, and settings_free closes it. */
SETTINGS_API int settings_files_fd(settings_registry_t *registry);

/* Reloads the registry if its files have changed and have come to rest. Call it when the
 * descriptor from settings_files_fd is readable; without one, it gives SETTINGS_ERROR_USAGE. If
 * a file is still being written, it returns SETTINGS_OK, and the descriptor becomes readable
 * again later. The call takes about 15 ms for a save, and 100 ms for a file that is gone. It
 * does not repeat the messages of the reload before it. */
SETTINGS_API settings_status_t settings_reload_changed(settings_registry_t *registry);

/* ---- Plug-ins ----
 * Once a plug-in is mounted as "gzip", its setting `level` is the host's gzip_level.
 * Threads: any thread, but not a signal handler. Calls that change one registry take turns. */

/* Joins the plug-in's settings with the host's, and reloads if the host has been loaded. From
 * then on, the host's changes give the plug-in its values, and the plug-in's changes are made in
 * the host. If the host reclaims its snapshots, the plug-in must follow the rules of
 * settings_reclaim too. The host's own plain settings keep their ids, and any other id of the
 * host's must be looked up again.
 * Ownership: the host uses the plug-in's registry until it is unmounted, and never frees it. */
SETTINGS_API settings_status_t settings_mount(settings_registry_t *host, const char *name,
                                              settings_registry_t *plugin);

/* Removes the plug-in's settings from the host, and gives the plug-in back the values that it
 * had before it was mounted. Unless the result is SETTINGS_ERROR_USAGE, the host no longer uses
 * the plug-in's code or memory. After any other failure, the host still accepts the plug-in's
 * keys.
 * Threads: any thread, but not a signal handler. The call waits for the callbacks that other
 * threads are in. */
SETTINGS_API settings_status_t settings_unmount(settings_registry_t *host,
                                                settings_registry_t *plugin);

/* Tells the host that plug-ins are yet to be mounted. Until settings_finish_mounting, loads skip
 * unknown keys, variables and long options, which may be those plug-ins'. They also leave argv
 * as it is, and put off --help and warnings. */
SETTINGS_API settings_status_t settings_start_mounting(settings_registry_t *host);

/* Ends what settings_start_mounting began, whatever the result, and then works as settings_load
 * does. So it reports the keys that no plug-in has claimed. With NULL for `argc` and `argv`, it
 * uses the argv of the last load. It then reads nothing if the host was loaded before, and no
 * load has succeeded since settings_start_mounting. */
SETTINGS_API settings_status_t settings_finish_mounting(settings_registry_t *host, int *argc,
                                                        char **argv);

/* ---- Writing ----
 * No format holds a secret.
 * Threads: any thread, but not a signal handler. The call takes no lock of the registry. */

typedef enum settings_format {
    SETTINGS_FORMAT_TABLE,
    SETTINGS_FORMAT_CSV,
    SETTINGS_FORMAT_JSON, /* the report of settings-avail --json */
    SETTINGS_FORMAT_MARKDOWN,
    SETTINGS_FORMAT_CONFIG_TEXT,
    SETTINGS_FORMAT_CONFIG_JSON,
    SETTINGS_FORMAT_RECORD,  /* {VARIABLE: {"value", "source"}}: a layout's "settings" member */
    SETTINGS_FORMAT_HELP,    /* all of --help */
    SETTINGS_FORMAT_OPTIONS, /* only the list of options, for a help text of your own */
    SETTINGS_FORMAT_MAN,
    SETTINGS_FORMAT_JSON_SCHEMA,
    SETTINGS_FORMAT_BASH,
    SETTINGS_FORMAT_ZSH,
    SETTINGS_FORMAT_FISH
} settings_format_t;

/* Writes all settings in the format, and flushes the stream. */
SETTINGS_API settings_status_t settings_write(const settings_snapshot_t *snapshot,
                                              settings_format_t format, FILE *stream);

/* Writes the `count` settings whose ids are in `ids`, and flushes the stream. */
SETTINGS_API settings_status_t settings_write_some(const settings_snapshot_t *snapshot,
                                                   settings_format_t format,
                                                   const settings_id_t *ids, size_t count,
                                                   FILE *stream);

/* Writes all settings to a file, which it creates or replaces. The file keeps its owner, mode,
 * attributes and links. A reader or a crash finds the old file or the new one, unless only
 * writing in place can keep those.
 * The call gives SETTINGS_ERROR_SECRET for a file that gave the snapshot a secret, itself or
 * through an include. The two config formats keep a file's ignored keys. They give
 * SETTINGS_ERROR_FOREIGN_KEYS if those keys would have to be turned from text into JSON or back,
 * or if the instance that holds them is gone. */
SETTINGS_API settings_status_t settings_write_file(const settings_snapshot_t *snapshot,
                                                   settings_format_t format, const char *path);

/* Changes these settings in a config file, which is text or JSON, and leaves the rest of the file
 * as it is. A pair whose text is NULL removes its setting, or an unknown key of a text file. A
 * missing file is made, with its folders, unless it would mask one of the standard files. An
 * edit that adds an error is refused, with diagnostics. An error that remains in another source
 * gives a warning. The file is saved as settings_write_file saves one. The registry keeps its
 * values until the next reload.
 * Threads: any thread, but not a signal handler. The call waits up to 30 seconds for other
 * editors of the file. */
SETTINGS_API settings_status_t settings_edit_file(settings_registry_t *registry, const char *path,
                                                  const settings_pair_t *pairs, size_t count);

/* Describes a program that reads some options itself; it is no [command] of a schema. Where a text
 * is NULL, the schema's is used. */
typedef struct settings_command {
    size_t size; /* sizeof(settings_command_t), since later releases may add members */
    const char *name;
    const char *version;
    const char *usage;   /* what follows the name: "[OPTION...] FILE" */
    const char *summary; /* one line */
    /* Each line is a paragraph, and an indented line is kept as it is. "# TITLE" starts a section.
     * Only the man page has the text from the first section on. */
    const char *description;
    /* Each pair is an option and its help, such as {"-o --output FILE", "Write there."}. The pair
     * {NULL, "TITLE"} starts a group. FILE, PATH, DIR and "a|b" are completed, [FILE] is optional,
     * and FILE... repeats. An option here hides a setting's option of the same name. */
    const settings_pair_t *options;
    size_t option_count;
    const settings_id_t *ids; /* the settings to show; NULL for all */
    size_t id_count;
} settings_command_t;

/* Writes the help, the options, the man page or a completion of a program that reads some
 * options itself. `snapshot` is NULL for a program that has no settings. */
SETTINGS_API settings_status_t settings_write_command(const settings_snapshot_t *snapshot,
                                                      settings_format_t format,
                                                      const settings_command_t *command,
                                                      FILE *stream);

/* Writes a setting's value, where it came from, which values it has overridden, and which rule
 * has acted on it. */
SETTINGS_API settings_status_t settings_explain(const settings_snapshot_t *snapshot,
                                                settings_id_t id, FILE *stream);

/* Runs a command line of settings-avail, and returns its exit status. argv[0] is the command's
 * name. The query loads a fresh registry with the same declarations, so what `registry` got from
 * argv, buffers or settings_set plays no part. `registry` may be NULL if argv has --schema. */
SETTINGS_API int settings_query(const settings_registry_t *registry, int argc, char *const *argv,
                                FILE *out, FILE *err);

/* ---- Scanning ----
 * A scanner hands a program its options one by one. It is for a command line that a schema can't
 * describe, such as one whose options take several words or act in their order.
 * Threads: one thread at a time for each scanner. */

typedef enum settings_argument_kind {
    SETTINGS_ARGUMENT_END,     /* the command line has no more words */
    SETTINGS_ARGUMENT_OPTION,  /* one of the command's options */
    SETTINGS_ARGUMENT_SETTING, /* an option that settings_load would take for the registry */
    SETTINGS_ARGUMENT_OPERAND,
    SETTINGS_ARGUMENT_END_OF_OPTIONS, /* the first "--", after which every word is an operand */
    SETTINGS_ARGUMENT_UNKNOWN         /* any other option; settings_scanner_next fails with it */
} settings_argument_kind_t;

/* The library allocates an argument, which is valid until the next call on its scanner. */
typedef struct settings_argument {
    settings_argument_kind_t kind;
    const char *name;      /* the option as it was typed, without a value, or the operand */
    size_t option;         /* for SETTINGS_ARGUMENT_OPTION, the index among the command's options */
    settings_id_t setting; /* the setting that the option names, or SETTINGS_NO_ID */
    settings_list_t words; /* the option's values; each points into argv */
    bool is_joined;        /* the first value is part of the option's word, as in -j3 or --jobs=3 */
    int start, end;        /* the argument lies in the words from argv[start] to argv[end - 1] */
    const char
        *error; /* printable: why settings_scanner_next gave SETTINGS_ERROR_INVALID, or NULL */
} settings_argument_t;

/* Returns a scanner for the options in `command`, and for the registry's unless that is NULL.
 * Each synopsis says how many words its option takes: "A B" is two, "A [B]" is one or two, and
 * "A..." is one or more. Returns NULL if there is no memory, or if `command` or `argv` is NULL.
 * Ownership: the caller releases the scanner with settings_scanner_free. The registry, the
 * options and argv are not copied, and must outlive it. */
SETTINGS_API settings_scanner_t *settings_scanner_new(const settings_registry_t *registry,
                                                      const settings_command_t *command, int argc,
                                                      char *const *argv);

/* Frees the scanner. */
SETTINGS_API void settings_scanner_free(settings_scanner_t *scanner);

/* Finds the next argument. After SETTINGS_ERROR_INVALID, the argument's `error` says what is
 * wrong, and the next call goes on with the following word. SETTINGS_ERROR_USAGE with an `error`
 * means that a synopsis is malformed.
 * Ownership: the argument belongs to the scanner, and is valid until the next call on that. */
SETTINGS_API settings_status_t settings_scanner_next(settings_scanner_t *scanner,
                                                     const settings_argument_t **argument);

/* Returns whether an option takes a doubtful word: one that it can do without, one that is itself
 * an option, or the word after a setting's switch. `so_far` has the words that it has taken. If
 * that is none and `is_joined` is set, `word` is the rest of the option's own word, and would
 * otherwise be read as more letters. */
typedef bool settings_doubtful_word_fn(const settings_argument_t *so_far, const char *word,
                                       void *data);

/* Lets `takes` decide whether an option takes each doubtful word. By default, one of the
 * program's options takes all the words that it can, up to the next option, and a setting's
 * switch takes none.
 * Ownership: `data` must outlive the scanner. */
SETTINGS_API void settings_scanner_on_doubtful_word(settings_scanner_t *scanner,
                                                    settings_doubtful_word_fn *takes, void *data);

/* ---- The program's own functions ----
 * A schema names these functions in `check`, `computed`, `validate` and `translate_json`. They
 * run while the registry is being changed, so they may read it but must not change it.
 * Threads: only inside the program's function that was given `call`. */

/* Judges a value that has passed the type, limits and choices. To reject it, call
 * settings_refuse. */
typedef void settings_check_fn(settings_call_t *call, const settings_value_t *value);

/* Gives a default with settings_provide, or leaves the schema's `default` by doing nothing.
 * With settings_refuse it fails the load. */
typedef void settings_computed_fn(settings_call_t *call);

/* Judges a whole configuration that has passed every other test, before it is published. It reads
 * that with settings_call_candidate, and calls settings_refuse once for each fault. */
typedef void settings_validate_fn(settings_call_t *call);

/* Reads a JSON layout of the program's own. It is called once for each JSON file, with the file's
 * values in order. An entry's key is its path, as in "log.level", and an array's text is its items
 * with commas between them. The entries that it does not take are read as usual. */
typedef void settings_translate_fn(settings_call_t *call, const settings_pair_t *entries,
                                   size_t count);

/* Returns the snapshot that is being made. A validating function sees the final values. A
 * computing function sees what users have set, and the defaults that were computed before its
 * own, but no rules, fallbacks or inheritance. A computing function that calls this runs again
 * at every change. Any other function gets NULL.
 * Ownership: the snapshot is valid until the program's function returns. */
SETTINGS_API const settings_snapshot_t *settings_call_candidate(settings_call_t *call);

/* Names a setting that a validating function's next settings_refuse or settings_call_warn is
 * about. The message then has that setting's value and place. If the setting is a secret, the
 * function's own words are withheld. */
SETTINGS_API settings_status_t settings_call_blame(settings_call_t *call, const char *name);

/* Takes the entry at `index` of a translating function as a value for the setting `name`, or
 * drops the entry if `name` is NULL. With NULL for `text`, the value is the entry's own. One
 * entry may be taken for several settings. Where two calls name one setting, the later one wins. */
SETTINGS_API void settings_call_take(settings_call_t *call, size_t index, const char *name,
                                     const char *text);

/* Reports a warning, and lets the change go on. From a translating function, the warning is
 * about the entry that was taken last. A warning about a secret setting is withheld. */
SETTINGS_API void settings_call_warn(settings_call_t *call, const char *format, ...)
    SETTINGS_PRINTF(2, 3);

/* Fails the change. In the message, the reason follows the setting's name and text. From a
 * translating function, the reason is about the entry that was taken last. A reason about a
 * secret setting is withheld. */
SETTINGS_API void settings_refuse(settings_call_t *call, const char *format, ...)
    SETTINGS_PRINTF(2, 3);

/* Gives a computed default as text, which is parsed as a user's text would be. Numbers are
 * formatted in the C locale. */
SETTINGS_API void settings_provide(settings_call_t *call, const char *format, ...)
    SETTINGS_PRINTF(2, 3);

/* Returns the name of the setting that the call is about, or NULL in a validating or translating
 * function.
 * Ownership: the text is valid until the program's function returns. */
SETTINGS_API const char *settings_call_setting(const settings_call_t *call);

/* Returns the name of the instance that the call is about, or NULL if the setting is no member
 * of a group.
 * Ownership: the text is valid until the program's function returns. */
SETTINGS_API const char *settings_call_instance(const settings_call_t *call);

/* Returns the data that was bound with the function at run time, or NULL in generated code.
 * Ownership: the data is the program's own. */
SETTINGS_API void *settings_call_data(const settings_call_t *call);

/* ---- Building a registry at run time ----
 * A schema gathers declarations, and settings_new judges them together. A failure of any of
 * these calls makes settings_new fail too, so one check at the end is enough.
 * Threads: one thread at a time for each schema. */

typedef enum settings_section {
    SETTINGS_SECTION_SCHEMA,
    SETTINGS_SECTION_SETTING,
    SETTINGS_SECTION_RULE,
    SETTINGS_SECTION_RETIRED,
    SETTINGS_SECTION_GROUP,
    SETTINGS_SECTION_FLAG,
    SETTINGS_SECTION_COMMAND
} settings_section_t;

/* Returns an empty schema, or NULL if there is no memory.
 * Ownership: the caller releases the schema with settings_schema_free. */
SETTINGS_API settings_schema_t *settings_schema_new(void);

/* Frees the schema. Registries that were made from it stay valid. */
SETTINGS_API void settings_schema_free(settings_schema_t *schema);

/* Sends the schema's diagnostics to `sink`. Registries that are made from the schema start with
 * that sink.
 * Ownership: `data` must stay valid while the schema or one of those registries has the sink. */
SETTINGS_API void settings_schema_on_diagnostic(settings_schema_t *schema,
                                                settings_diagnostic_fn *sink, void *data);

/* Adds the sections of a schema file. */
SETTINGS_API settings_status_t settings_schema_read_file(settings_schema_t *schema,
                                                         const char *path);

/* Adds the sections of a schema's text. `name` stands for the file in messages. */
SETTINGS_API settings_status_t settings_schema_read_buffer(settings_schema_t *schema,
                                                           const char *name, const char *text,
                                                           size_t length);

/* Adds one section, with the keys that a schema file would have. `name` is NULL for [schema] and
 * [retired]. The texts are taken as they are, so they have no quotes or comments. */
SETTINGS_API settings_status_t settings_schema_add(settings_schema_t *schema,
                                                   settings_section_t section, const char *name,
                                                   const settings_pair_t *keys, size_t count);

/* Binds a function to the name that the schema's key `check` gives it. A name that the schema
 * never uses gets a warning. A check that is not bound is skipped.
 * Ownership: `data` must outlive the registries that are made from the schema. */
SETTINGS_API settings_status_t settings_schema_bind_check(settings_schema_t *schema,
                                                          const char *function,
                                                          settings_check_fn *check, void *data);

/* Binds a function to the name that the schema's key `computed` gives it. A name that the schema
 * never uses gets a warning. A setting whose function is not bound has its `default`.
 * Ownership: `data` must outlive the registries that are made from the schema. */
SETTINGS_API settings_status_t settings_schema_bind_computed(settings_schema_t *schema,
                                                             const char *function,
                                                             settings_computed_fn *computed,
                                                             void *data);

/* Binds a function to the name that the schema's key `translate_json` gives it. A name that the
 * schema never uses gets a warning.
 * Ownership: `data` must outlive the registries that are made from the schema. */
SETTINGS_API settings_status_t settings_schema_bind_translate(settings_schema_t *schema,
                                                              const char *function,
                                                              settings_translate_fn *translate,
                                                              void *data);

/* Binds a function to the name that the schema's key `validate` gives it. A name that the schema
 * never uses gets a warning. A function that is not bound is skipped.
 * Ownership: `data` must outlive the registries that are made from the schema. */
SETTINGS_API settings_status_t settings_schema_bind_validate(settings_schema_t *schema,
                                                             const char *function,
                                                             settings_validate_fn *validate,
                                                             void *data);

/* Returns a registry that holds the schema's defaults. If the schema has mistakes, it reports
 * all of them and returns NULL.
 * Ownership: the caller releases the registry with settings_free. The registry does not need the
 * schema afterwards. */
SETTINGS_API settings_registry_t *settings_new(const settings_schema_t *schema);

#ifdef __cplusplus
}
#endif

#endif
