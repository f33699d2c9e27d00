#include "results/map.h"

#include "base/hash.h"

#include <stdbool.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

struct pc_map_slot {
    uint64_t key;
    uint32_t value;
};

static struct pc_map_slot *probe(const pc_map_t *map, uint64_t key)
{
    size_t place = pc_hash_number(0, key) % map->capacity;
    while (map->slots[place].value && map->slots[place].key != key)
        place = (place + 1) % map->capacity;
    return &map->slots[place];
}

static bool grow(pc_map_t *map)
{
    pc_map_t larger = {.capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY,
                       .count = map->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value)
            *probe(&larger, map->slots[i].key) = map->slots[i];
    }
    free(map->slots);
    *map = larger;
    return true;
}

uint32_t *pc_map_slot(pc_map_t *map, uint64_t key)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(map))
        return NULL;
    struct pc_map_slot *slot = probe(map, key);
    slot->key = key;
    map->count += slot->value == 0;
    return &slot->value;
}
