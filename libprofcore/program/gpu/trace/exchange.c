#include "exchange.h"

#include "base/array.h"

enum { SLOTS_IN_SLAB = 1024 };

/* Holds a record while its command is in a queue. */
typedef struct gpu_slot {
    gpu_record_t record;
    union {
        gpu_exchange_t *exchange;
        struct gpu_slot *next_free;
    };
} slot_t;

typedef struct gpu_slab {
    struct gpu_slab *older;
    size_t used;
    slot_t slots[SLOTS_IN_SLAB];
} slab_t;

static slot_t *take_slot(gpu_exchange_t *exchange)
{
    slot_t *const slot = exchange->free_slots;
    if (slot) {
        exchange->free_slots = slot->next_free;
        return slot;
    }
    if (!exchange->slabs || exchange->slabs->used == SLOTS_IN_SLAB) {
        slab_t *const slab = malloc(sizeof *slab);
        if (!slab)
            return NULL;
        slab->older = exchange->slabs;
        slab->used = 0;
        exchange->slabs = slab;
    }
    return &exchange->slabs->slots[exchange->slabs->used++];
}

gpu_record_t *pc_gpu_record_open(gpu_exchange_t *exchange, const gpu_record_t *launched)
{
    pc_lock(&exchange->lock);
    slot_t *const slot = take_slot(exchange);
    const uint64_t correlation_id = slot ? ++exchange->tally.opened : 0;
    exchange->tally.dropped += !slot;
    pc_unlock(&exchange->lock);
    if (!slot)
        return NULL;
    slot->record = *launched;
    slot->record.correlation_id = correlation_id;
    slot->exchange = exchange;
    return &slot->record;
}

static bool append_record(gpu_record_list_t *list, const gpu_record_t *record)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + SLOTS_IN_SLAB;
        gpu_record_t *const records = reallocarray(list->records, capacity, sizeof *records);
        if (!records)
            return false;
        list->records = records;
        list->capacity = capacity;
    }
    list->records[list->count++] = *record;
    return true;
}

void pc_gpu_record_close(gpu_record_t *record, bool timed)
{
    slot_t *const slot = (slot_t *)record;
    gpu_exchange_t *const exchange = slot->exchange;
    pc_lock(&exchange->lock);
    if (!timed || !append_record(&exchange->finished, record))
        exchange->tally.dropped++;
    exchange->tally.closed++;
    slot->next_free = exchange->free_slots;
    exchange->free_slots = slot;
    pc_unlock(&exchange->lock);
}

static int by_start(const void *left, const void *right)
{
    const gpu_record_t *const a = left;
    const gpu_record_t *const b = right;
    return a->start_ns == b->start_ns ? PC_COMPARE(a->correlation_id, b->correlation_id)
                                      : PC_COMPARE(a->start_ns, b->start_ns);
}

gpu_batch_t pc_gpu_exchange_take(gpu_exchange_t *exchange)
{
    gpu_record_list_t *const taken = &exchange->taken;
    const gpu_record_list_t emptied = {.records = taken->records, .capacity = taken->capacity};
    pc_lock(&exchange->lock);
    *taken = exchange->finished;
    exchange->finished = emptied;
    pc_unlock(&exchange->lock);

    /* Those of one in-order queue mostly come sorted. */
    for (size_t i = 1; i < taken->count; i++) {
        if (by_start(&taken->records[i - 1], &taken->records[i]) > 0) {
            qsort(taken->records, taken->count, sizeof *taken->records, by_start);
            break;
        }
    }
    return (gpu_batch_t){taken->records, taken->count};
}

gpu_tally_t pc_gpu_exchange_tally(gpu_exchange_t *exchange)
{
    pc_lock(&exchange->lock);
    const gpu_tally_t tally = exchange->tally;
    pc_unlock(&exchange->lock);
    return tally;
}
