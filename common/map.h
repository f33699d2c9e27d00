/* A hash map from text to pointers. Its memory comes from an arena, and is freed with it. */
#ifndef STG_MAP_H
#define STG_MAP_H

#include "common/arena.h"

#include <stdint.h>

typedef struct stg_map_slot stg_map_slot_t;
typedef struct stg_map_entry stg_map_entry_t;

/* A zeroed map is empty. Only the slots are visited at random, and they are small, so that a large
 * map costs few cache misses. */
typedef struct stg_map {
    stg_map_slot_t *slots;
    stg_map_entry_t **entries; /* in the order in which the keys were added */
    size_t slot_count;
    size_t count;
} stg_map_t;

/* The hash must stay the same on every machine and in every release: generated code stores it. */
uint32_t stg_hash(const char *text, size_t length);

/* Returns the key's value, or NULL if the map lacks the key. */
const void *stg_map_get(const stg_map_t *map, const char *key, size_t length);
/* Returns the key that was added as number `index`, which is below `count`. */
const char *stg_map_key_at(const stg_map_t *map, size_t index);
/* Adds the key or replaces its value. The key is not copied. If it is NULL, as after a failed copy,
 * or if memory runs out, nothing is stored; the arena's `failed` tells of both. */
void stg_map_put(stg_map_t *map, stg_arena_t *arena, const char *key, size_t length,
                 const void *value);
/* Returns the value of a key that ends in a NUL. A new key gets `size` zeroed bytes from the arena
 * as its value. Returns NULL without memory. */
void *stg_map_get_or_add(stg_map_t *map, stg_arena_t *arena, const char *key, size_t size);

#endif
