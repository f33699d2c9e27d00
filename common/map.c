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

struct stg_map_slot {
    uint32_t hash;
    uint32_t number; /* the entry's index plus 1; 0 in a free slot */
};

static stg_map_entry_t *entry_in(const stg_map_t *map, const stg_map_slot_t *slot)
{
    return slot->number ? map->entries[slot->number - 1] : NULL;
}

/* Returns the key's slot, or the free slot where the key belongs. */
static stg_map_slot_t *find_slot(const stg_map_t *map, const char *key, size_t length,
                                 uint32_t hash)
{
    for (size_t at = hash;; at++) {
        stg_map_slot_t *const slot = &map->slots[at & (map->slot_count - 1)];
        if (!slot->number)
            return slot;
        const stg_map_entry_t *const entry = slot->hash == hash ? entry_in(map, slot) : NULL;
        if (entry && entry->length == length && memcmp(entry->key, key, length) == 0)
            return slot;
    }
}

const void *stg_map_get(const stg_map_t *map, const char *key, size_t length)
{
    const stg_map_entry_t *const entry =
        map->count ? entry_in(map, find_slot(map, key, length, stg_hash(key, length))) : NULL;
    return entry ? entry->value.stored : NULL;
}

const char *stg_map_key_at(const stg_map_t *map, size_t index)
{
    return map->entries[index]->key;
}

static size_t capacity_of(const stg_map_t *map)
{
    return map->slot_count / 4 * 3;
}

static bool grow(stg_map_t *map, stg_arena_t *arena)
{
    stg_map_t grown = {.slot_count = map->slot_count ? map->slot_count * 2 : FIRST_SLOT_COUNT,
                       .count = map->count};
    grown.slots = stg_arena_zeroed(arena, grown.slot_count, sizeof *grown.slots);
    grown.entries = stg_arena_alloc(arena, capacity_of(&grown) * sizeof(stg_map_entry_t *));
    if (!grown.slots || !grown.entries)
        return false;
    for (size_t i = 0; i < map->count; i++)
        grown.entries[i] = map->entries[i];
    const size_t mask = grown.slot_count - 1;
    for (size_t old = 0; old < map->slot_count; old++) {
        if (!map->slots[old].number)
            continue;
        size_t at = map->slots[old].hash & mask;
        while (grown.slots[at].number)
            at = (at + 1) & mask;
        grown.slots[at] = map->slots[old];
    }
    *map = grown;
    return true;
}

/* Returns the key's entry, which has no value if it is new, or NULL without memory. */
static stg_map_entry_t *add_entry(stg_map_t *map, stg_arena_t *arena, const char *key,
                                  size_t length)
{
    if (map->count >= capacity_of(map) && !grow(map, arena))
        return NULL;
    const uint32_t hash = stg_hash(key, length);
    stg_map_slot_t *const slot = find_slot(map, key, length, hash);
    if (slot->number)
        return entry_in(map, slot);
    stg_map_entry_t *const entry = stg_arena_alloc(arena, sizeof *entry);
    if (entry) {
        *entry = (stg_map_entry_t){.key = key, .length = length};
        map->entries[map->count++] = entry;
        *slot = (stg_map_slot_t){.hash = hash, .number = (uint32_t)map->count};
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
