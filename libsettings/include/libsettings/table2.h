/*
 * Version 2 of the table that generated code hands to the library. Only settings-gen writes one.
 *
 * The declarations are arrays of numbers, which refer to each other by index. So they lie in
 * read-only memory, and a process relocates next to none of them. What the numbers mean is private
 * to settings-gen and the library.
 *
 * The table grows without a new version. A later release may add words at the end of a record,
 * parts at the end of the list, and members at the end of settings_table2_t, which `release` tells
 * of. A word or a part that a table lacks counts as zero or as empty. A library refuses a table
 * from a later release than its own.
 */
#ifndef LIBSETTINGS_TABLE2_H
#define LIBSETTINGS_TABLE2_H

#include <libsettings/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All records of one kind, such as the settings or the rules. */
typedef struct settings_table2_part {
    const uint32_t *words;
    uint32_t record_count;
    uint32_t record_words; /* the length of each record */
} settings_table2_part_t;

/* Stands for any function that a schema names. Its record says which type it really has. */
typedef void settings_table2_fn(void);

typedef struct settings_table2 {
    uint32_t version; /* 2 */
    uint32_t release; /* of settings-gen, as 1000 * major + minor */
    uint32_t values_size;
    uint32_t part_count;
    const settings_table2_part_t *parts;
    const char *text;
    const settings_value_t *constants;
    settings_table2_fn *const *functions;
    const void *defaults;
} settings_table2_t;

/* The one writable object of generated code. Both members are read and written atomically. */
typedef struct settings_binding {
    const void *values; /* what the getters read; at first, the table's defaults */
    settings_registry_t *registry;
} settings_binding_t;

/* Reads a field of the values, which a registry that reclaims may be rewriting at that moment.
 * Where this can't be one load, settings_reclaim fails. */
#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2
#define SETTINGS_TABLE2_LOADS_ARE_ATOMIC 1
#define SETTINGS_TABLE2_LOAD(field, result) __atomic_load(&(field), &(result), __ATOMIC_RELAXED)
#else
#define SETTINGS_TABLE2_LOADS_ARE_ATOMIC 0
#define SETTINGS_TABLE2_LOAD(field, result) ((void)((result) = (field)))
#endif

/* Gives the binding's registry, which the first call makes. Without memory, or if the table needs a
 * later library, it gives NULL and prints a message on standard error. */
SETTINGS_API settings_status_t settings_table2_bind(settings_binding_t *binding,
                                                    const settings_table2_t *table,
                                                    settings_registry_t **registry);

/* Returns the snapshot's block of values, or NULL if the snapshot is of another table. */
SETTINGS_API const void *settings_table2_values(const settings_table2_t *table,
                                                const settings_snapshot_t *snapshot);

#ifdef __cplusplus
}
#endif

#endif
