#include "table.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 8, SLOTS_PER_ENTRY = 2 };

/* FNV-1a. */
static size_t hash(const char *name, size_t length)
{
    uint64_t bits = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        bits = (bits ^ (unsigned char)name[i]) * UINT64_C(0x100000001b3);
    return (size_t)(bits ^ bits >> 32);
}

/* The slot that holds the name, or the free one where it belongs. */
static size_t *slot_of(const envp_table_t *table, const char *name, size_t length)
{
    for (size_t probe = hash(name, length);; probe++) {
        size_t *const slot = &table->slots[probe & (table->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const char *const held = table->entries[*slot - 1].name;
        if (strncmp(held, name, length) == 0 && held[length] == '\0')
            return slot;
    }
}

/* A fork stops a thread as a signal does. These fences make a thing whole before the table points
 * to it, and unreachable before it is freed. */
static void keep_order(void)
{
    atomic_signal_fence(memory_order_seq_cst);
}

static bool make_room(envp_table_t *table)
{
    if (table->count * SLOTS_PER_ENTRY < table->slot_count)
        return true;
    const size_t slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOT_COUNT;
    envp_entry_t *const entries = calloc(slot_count / SLOTS_PER_ENTRY, sizeof *entries);
    size_t *const slots = calloc(slot_count, sizeof *slots);
    if (!entries || !slots) {
        free(entries);
        free(slots);
        return false;
    }
    for (size_t i = 0; i < table->count; i++)
        entries[i] = table->entries[i];
    const envp_table_t old = *table;
    keep_order();
    table->entries = entries;
    table->slots = slots;
    table->slot_count = slot_count;
    keep_order();
    free(old.entries);
    free(old.slots);
    for (size_t i = 0; i < table->count; i++)
        *slot_of(table, entries[i].name, strlen(entries[i].name)) = i + 1;
    return true;
}

/* 0, or 1 more than the index of the name's entry. */
static size_t position_of(const envp_table_t *table, const char *name, size_t length)
{
    return table->count ? *slot_of(table, name, length) : 0;
}

envp_entry_t *envp_table_find(const envp_table_t *table, const char *name, size_t length)
{
    const size_t held = position_of(table, name, length);
    return held ? &table->entries[held - 1] : NULL;
}

char *envp_table_get(const envp_table_t *table, const char *name, size_t length)
{
    const envp_entry_t *const entry = envp_table_find(table, name, length);
    return entry ? entry->value : NULL;
}

bool envp_table_put(envp_table_t *table, const char *name, size_t length, char *value)
{
    const size_t held = position_of(table, name, length);
    if (held) {
        char *const old = table->entries[held - 1].value;
        keep_order();
        table->entries[held - 1].value = value;
        keep_order();
        free(old);
        return true;
    }
    char *const copy = make_room(table) ? strndup(name, length) : NULL;
    if (!copy) {
        free(value);
        return false;
    }
    table->entries[table->count] = (envp_entry_t){.name = copy, .value = value};
    keep_order();
    table->count++;
    *slot_of(table, name, length) = table->count;
    return true;
}

void envp_table_clear(envp_table_t *table)
{
    for (size_t i = 0; i < table->count; i++) {
        free(table->entries[i].name);
        free(table->entries[i].value);
    }
    free(table->entries);
    free(table->slots);
    *table = (envp_table_t){0};
}
