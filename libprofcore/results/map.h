/* A hash map from numbers to numbers other than 0. A profile has an entry for each node of its call
 * tree, and common/map.h, which points to its keys and never frees an outgrown table, would take
 * several times the memory. */
#ifndef PC_MAP_H
#define PC_MAP_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. Release `slots` with free. */
typedef struct pc_map {
    struct pc_map_slot *slots;
    size_t capacity;
    size_t count;
} pc_map_t;

/* The key's value, valid until the next call: 0 if it is new, for the caller to replace. NULL
 * without memory. */
uint32_t *pc_map_slot(pc_map_t *map, uint64_t key);

#endif
