/* A hash map from text to pointers. Its memory comes from an arena, and is freed with it. */
#ifndef STG_MAP_H
#define STG_MAP_H

#include "common/arena.h"

#include <stdint.h>

typedef struct stg_map_entry {
    const char *key;
    const void *value;
    uint32_t length; /* No input has a key of 4 GiB. */
    uint32_t hash;   /* Comparing hashes first avoids a cache miss for each key that is passed. */
} stg_map_entry_t;

/* A zeroed map is empty. */
typedef struct stg_map {
    stg_map_entry_t *entries;
    size_t slots;
    size_t count;
} stg_map_t;

/* The hash must stay the same on every machine and in every release: generated code stores it. */
uint32_t stg_hash(const char *text, size_t length);

/* Returns the key's value, or NULL if the map lacks the key. */
const void *stg_map_get(const stg_map_t *map, const char *key, size_t length);
/* Adds the key or replaces its value. The key is not copied. If it is NULL, as after a failed copy,
 * or if memory runs out, nothing is stored; the arena's `failed` tells of both. */
void stg_map_put(stg_map_t *map, stg_arena_t *arena, const char *key, size_t length,
                 const void *value);

#endif
