/* A string map adds two things to the common hash map: it owns its names and values, and it lists
 * its entries in the order in which they were added. */
#ifndef LIBENV_STRING_MAP_H
#define LIBENV_STRING_MAP_H

#include "common/map.h"

typedef struct envp_entry {
    struct envp_entry *next;
    char *value; /* The value may be NULL. */
    char name[];
} envp_entry_t;

/* A zeroed map is empty. If a fork stops another thread in envp_map_put, the child can list and
 * clear the map, but must not search or change it. */
typedef struct envp_map {
    envp_entry_t *first;
    envp_entry_t *last;
    stg_map_t index;   /* The index leads from a name to its entry. */
    stg_arena_t arena; /* The arena holds the entries and the index, but not the values. */
} envp_map_t;

static inline size_t envp_map_count(const envp_map_t *map)
{
    return map->index.count;
}

/* Returns the entry of the name, which is `length` bytes without a NUL, or NULL if it has none. */
envp_entry_t *envp_map_find(const envp_map_t *map, const char *name, size_t length);
/* Returns NULL if the name has no entry or no value. */
char *envp_map_get(const envp_map_t *map, const char *name, size_t length);
/* Copies the name and takes ownership of `value`, which comes from malloc. When memory runs out, it
 * frees `value` and returns false. */
bool envp_map_put(envp_map_t *map, const char *name, size_t length, char *value);
/* Frees everything, and leaves the map empty. */
void envp_map_clear(envp_map_t *map);

#endif
