#include "string_map.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A fork can stop a thread between any two stores, as a signal can. This fence makes an entry or a
 * value complete before the list points to it, and unreachable before it is freed. */
static void order_stores(void)
{
    atomic_signal_fence(memory_order_seq_cst);
}

envp_entry_t *envp_map_find(const envp_map_t *map, const char *name, size_t length)
{
    /* The index stores const pointers, but the entries are this map's to change. */
    const union {
        const void *stored;
        envp_entry_t *entry;
    } found = {.stored = stg_map_get(&map->index, name, length)};
    return found.entry;
}

char *envp_map_get(const envp_map_t *map, const char *name, size_t length)
{
    const envp_entry_t *const entry = envp_map_find(map, name, length);
    return entry ? entry->value : NULL;
}

static void replace_value(envp_entry_t *entry, char *value)
{
    char *const old = entry->value;
    order_stores();
    entry->value = value;
    order_stores();
    free(old);
}

static bool add_entry(envp_map_t *map, const char *name, size_t length, char *value)
{
    envp_entry_t *const entry = stg_arena_zeroed(&map->arena, 1, sizeof *entry + length + 1);
    if (!entry)
        return false;
    memcpy(entry->name, name, length);
    entry->value = value;

    /* The arena's `failed` may be left from an earlier call, so the count tells of a failure. */
    const size_t count_before = envp_map_count(map);
    stg_map_put(&map->index, &map->arena, entry->name, length, entry);
    if (envp_map_count(map) == count_before)
        return false;

    order_stores();
    *(map->last ? &map->last->next : &map->first) = entry;
    map->last = entry;
    return true;
}

bool envp_map_put(envp_map_t *map, const char *name, size_t length, char *value)
{
    envp_entry_t *const entry = envp_map_find(map, name, length);
    if (entry) {
        replace_value(entry, value);
    } else if (!add_entry(map, name, length, value)) {
        free(value);
        return false;
    }
    return true;
}

void envp_map_clear(envp_map_t *map)
{
    for (const envp_entry_t *entry = map->first; entry; entry = entry->next)
        free(entry->value);
    stg_arena_free(&map->arena);
    *map = (envp_map_t){0};
}
