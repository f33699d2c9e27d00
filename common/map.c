#include "common/map.h"

#include <endian.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 16 };

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static uint64_t word_at(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return le64toh(word);
}

uint32_t stg_hash(const char *text, size_t length)
{
    uint64_t hash = length;
    uint64_t last = 0;
    if (length >= sizeof last) {
        for (size_t at = 0; at + sizeof last < length; at += sizeof last)
            hash = mix(hash, word_at(text + at));
        last = word_at(text + length - sizeof last);
    } else {
        for (size_t at = 0; at < length; at++)
            last = last << 8 | (unsigned char)text[at];
    }
    return (uint32_t)mix(mix(hash, last), 0);
}

struct stg_map_entry {
    const char *key;
    size_t length;
    union {
        const void *stored;
        void *owned; /* from stg_map_get_or_add */
    } value;
};

static uint32_t nonzero_hash(const char *key, size_t length)
{
    return stg_hash(key, length) | 1U << 31;
}

/* Returns the key's slot, or the free slot where the key belongs. */
static size_t find_slot(const stg_map_t *map, const char *key, size_t length, uint32_t hash)
{
    const size_t mask = map->slots - 1;
    for (size_t slot = hash & mask;; slot = (slot + 1) & mask)
        if (!map->hashes[slot] ||
            (map->hashes[slot] == hash && map->entries[slot]->length == length &&
             memcmp(map->entries[slot]->key, key, length) == 0))
            return slot;
}

static stg_map_entry_t *find_entry(const stg_map_t *map, const char *key, size_t length)
{
    if (!map->slots)
        return NULL;
    const size_t slot = find_slot(map, key, length, nonzero_hash(key, length));
    return map->hashes[slot] ? map->entries[slot] : NULL;
}

const void *stg_map_get(const stg_map_t *map, const char *key, size_t length)
{
    const stg_map_entry_t *const entry = find_entry(map, key, length);
    return entry ? entry->value.stored : NULL;
}

const char *stg_map_key_at(const stg_map_t *map, size_t slot)
{
    return map->hashes[slot] ? map->entries[slot]->key : NULL;
}

static bool grow(stg_map_t *map, stg_arena_t *arena)
{
    stg_map_t grown = {.slots = map->slots ? map->slots * 2 : FIRST_SLOT_COUNT,
                       .count = map->count};
    grown.hashes = stg_arena_zeroed(arena, grown.slots, sizeof *grown.hashes);
    grown.entries = stg_arena_alloc(arena, grown.slots * sizeof(stg_map_entry_t *));
    if (!grown.hashes || !grown.entries)
        return false;
    const size_t mask = grown.slots - 1;
    for (size_t old = 0; old < map->slots; old++) {
        if (!map->hashes[old])
            continue;
        size_t slot = map->hashes[old] & mask;
        while (grown.hashes[slot])
            slot = (slot + 1) & mask;
        grown.hashes[slot] = map->hashes[old];
        grown.entries[slot] = map->entries[old];
    }
    *map = grown;
    return true;
}

/* Returns the key's entry, which has no value if it is new, or NULL without memory. */
static stg_map_entry_t *add_entry(stg_map_t *map, stg_arena_t *arena, const char *key,
                                  size_t length)
{
    if (map->count >= map->slots / 4 * 3 && !grow(map, arena))
        return NULL;
    const uint32_t hash = nonzero_hash(key, length);
    const size_t slot = find_slot(map, key, length, hash);
    if (map->hashes[slot])
        return map->entries[slot];
    stg_map_entry_t *const entry = stg_arena_alloc(arena, sizeof *entry);
    if (entry) {
        *entry = (stg_map_entry_t){.key = key, .length = length};
        map->hashes[slot] = hash;
        map->entries[slot] = entry;
        map->count++;
    }
    return entry;
}

void stg_map_put(stg_map_t *map, stg_arena_t *arena, const char *key, size_t length,
                 const void *value)
{
    stg_map_entry_t *const entry = key ? add_entry(map, arena, key, length) : NULL;
    if (entry)
        *entry = (stg_map_entry_t){.key = key, .length = length, .value.stored = value};
}

void *stg_map_get_or_add(stg_map_t *map, stg_arena_t *arena, const char *key, size_t size)
{
    stg_map_entry_t *const entry = add_entry(map, arena, key, strlen(key));
    if (entry && !entry->value.owned)
        entry->value.owned = stg_arena_zeroed(arena, 1, size);
    return entry ? entry->value.owned : NULL;
}
