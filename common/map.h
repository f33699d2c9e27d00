/* A hash map from text to a pointer, which lives in an arena. */
#ifndef STG_MAP_H
#define STG_MAP_H

#include "common/arena.h"

#include <stdint.h>

typedef struct stg_map_entry {
    const char *key;
    const void *value;
    uint32_t length; /* no input is longer */
    uint32_t hash;   /* spares a visit to each key, which in a large map misses the cache */
} stg_map_entry_t;

/* Starts zeroed. */
typedef struct stg_map {
    stg_map_entry_t *entries;
    size_t slots;
    size_t count;
} stg_map_t;

/* The same on every machine, since generated tables hold its results. */
uint32_t stg_hash(const char *text, size_t length);

/* NULL if absent. */
const void *stg_map_get(const stg_map_t *map, const char *key, size_t length);
/* The key is not copied. Without memory, nothing is stored and the arena says so. */
void stg_map_put(stg_map_t *map, stg_arena_t *arena, const char *key, size_t length,
                 const void *value);

#endif
