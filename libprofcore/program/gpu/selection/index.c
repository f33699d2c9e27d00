#include "index.h"

#include "base/hash.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOTS = 64 };

typedef struct entry {
    uint64_t hash;
    size_t length;
    profcore_gpu_kernel_t *kernel;
    char key[];
} entry_t;

/* Open addressing, at most a quarter full: a second probe costs a mispredicted branch. */
typedef struct gpu_index_table {
    struct gpu_index_table *outgrown; /* kept, since a reader may still be in it */
    size_t mask;
    entry_t *_Atomic slots[];
} table_t;

static uint64_t word_at(const char *text)
{
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    return word;
}

static uint64_t rotate(uint64_t word, unsigned int bits)
{
    return word << bits | word >> (64 - bits);
}

/* Unlike pc_hash_text it takes 32 bytes a step, since C++ symbols run to hundreds of bytes. */
static uint64_t hash_text(const char *text, size_t length)
{
    if (length < sizeof(uint64_t))
        return pc_hash_text(0, text);
    const char *const end = text + length;
    uint64_t hash = length;
    for (; end - text > 32; text += 32)
        hash = pc_hash_number(hash, word_at(text) + rotate(word_at(text + 8), 13) +
                                        rotate(word_at(text + 16), 31) +
                                        rotate(word_at(text + 24), 50));
    for (; end - text > 8; text += 8)
        hash = pc_hash_number(hash, word_at(text));
    /* The second round carries a change in the last bytes down to the bits that pick a slot. */
    return pc_hash_number(pc_hash_number(hash, word_at(end - 8)), 0);
}

profcore_gpu_kernel_t *pc_gpu_index_find(const gpu_index_t *index, const char *key)
{
    const table_t *const table = atomic_load_explicit(&index->table, memory_order_acquire);
    if (!table)
        return NULL;

    const size_t length = strlen(key);
    const uint64_t hash = hash_text(key, length);
    for (size_t slot = hash & table->mask;; slot = (slot + 1) & table->mask) {
        const entry_t *const entry =
            atomic_load_explicit(&table->slots[slot], memory_order_acquire);
        if (!entry)
            return NULL;
        if (entry->hash == hash && entry->length == length && memcmp(entry->key, key, length) == 0)
            return entry->kernel;
    }
}

static void place(table_t *table, entry_t *entry)
{
    size_t slot = entry->hash & table->mask;
    while (table->slots[slot])
        slot = (slot + 1) & table->mask;
    atomic_store_explicit(&table->slots[slot], entry, memory_order_release);
}

static bool make_room(gpu_index_t *index)
{
    table_t *const old = index->table;
    const size_t old_slots = old ? old->mask + 1 : 0;
    if (index->count < old_slots / 4)
        return true;

    const size_t slots = old ? old_slots * 2 : FIRST_SLOTS;
    table_t *const table = calloc(1, sizeof *table + slots * sizeof table->slots[0]);
    if (!table)
        return false;
    table->outgrown = old;
    table->mask = slots - 1;
    for (size_t slot = 0; slot < old_slots; slot++) {
        if (old->slots[slot])
            place(table, old->slots[slot]);
    }
    atomic_store_explicit(&index->table, table, memory_order_release);
    return true;
}

bool pc_gpu_index_add(gpu_index_t *index, const char *key, profcore_gpu_kernel_t *kernel)
{
    const size_t length = strlen(key);
    entry_t *const entry = make_room(index) ? malloc(sizeof *entry + length + 1) : NULL;
    if (!entry)
        return false;
    entry->hash = hash_text(key, length);
    entry->length = length;
    entry->kernel = kernel;
    memcpy(entry->key, key, length + 1);
    place(index->table, entry);
    index->count++;
    return true;
}

void pc_gpu_index_free(gpu_index_t *index)
{
    table_t *table = index->table;
    for (size_t slot = 0; table && slot <= table->mask; slot++)
        free(table->slots[slot]);
    while (table) {
        table_t *const outgrown = table->outgrown;
        free(table);
        table = outgrown;
    }
}
