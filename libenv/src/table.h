/* Strings by name, hashed, and listed in the order in which their names first came. */
#ifndef LIBENV_TABLE_H
#define LIBENV_TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct envp_entry {
    char *name;
    char *value; /* may be NULL */
} envp_entry_t;

/* All zeros is an empty table. It owns every name and value. A fork that stops envp_table_put
 * halfway leaves a table that the child can list and clear, though not search. */
typedef struct envp_table {
    envp_entry_t *entries;
    size_t count;
    size_t *slots; /* each 0, or 1 more than the index of an entry */
    size_t slot_count;
} envp_table_t;

/* A name is `length` bytes, none of them 0. An entry stays in place until a name is added. */
envp_entry_t *envp_table_find(const envp_table_t *table, const char *name, size_t length);
/* NULL if the name has no entry or no value. */
char *envp_table_get(const envp_table_t *table, const char *name, size_t length);
/* Takes `value` over, even when it fails for lack of memory. */
bool envp_table_put(envp_table_t *table, const char *name, size_t length, char *value);
/* Frees everything, and leaves the table empty. */
void envp_table_clear(envp_table_t *table);

#endif
