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

static stg_map_entry_t make_entry(const char *key, size_t length, const void *value)
{
    return (stg_map_entry_t){
        .key = key, .value = value, .length = (uint32_t)length, .hash = stg_hash(key, length)};
}

/* Returns the key's entry, or the free entry where the key belongs. */
static stg_map_entry_t *find_slot(const stg_map_t *map, const stg_map_entry_t *wanted)
{
    for (size_t slot = wanted->hash;; slot++) {
        stg_map_entry_t *const entry = &map->entries[slot & (map->slots - 1)];
        if (!entry->key || (entry->hash == wanted->hash && entry->length == wanted->length &&
                            memcmp(entry->key, wanted->key, wanted->length) == 0))
            return entry;
    }
}

const void *stg_map_get(const stg_map_t *map, const char *key, size_t length)
{
    if (!map->slots)
        return NULL;
    const stg_map_entry_t wanted = make_entry(key, length, NULL);
    return find_slot(map, &wanted)->value;
}

static bool grow(stg_map_t *map, stg_arena_t *arena)
{
    stg_map_t grown = {.slots = map->slots ? map->slots * 2 : FIRST_SLOT_COUNT,
                       .count = map->count};
    grown.entries = stg_arena_zeroed(arena, grown.slots, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t slot = 0; slot < map->slots; slot++) {
        const stg_map_entry_t entry = map->entries[slot];
        if (entry.key)
            *find_slot(&grown, &entry) = entry;
    }
    *map = grown;
    return true;
}

void stg_map_put(stg_map_t *map, stg_arena_t *arena, const char *key, size_t length,
                 const void *value)
{
    if (!key || (map->count >= map->slots / 4 * 3 && !grow(map, arena)))
        return;
    const stg_map_entry_t added = make_entry(key, length, value);
    stg_map_entry_t *const entry = find_slot(map, &added);
    map->count += !entry->key;
    *entry = added;
}
