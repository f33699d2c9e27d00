/*
 * Hands records from the program's threads, by way of the driver's, to the one that writes them.
 * Its memory is reused: a malloc for each record would fragment the heap that the driver uses, and
 * contend for its lock.
 */
#ifndef PC_GPU_EXCHANGE_H
#define PC_GPU_EXCHANGE_H

#include "record.h"

#include "base/lock.h"

typedef struct gpu_tally {
    uint64_t opened;
    uint64_t closed;
    uint64_t dropped; /* closed without times, or lost for want of memory */
} gpu_tally_t;

/* Unlike an array of base/array.h, this list keeps its capacity when it is emptied. */
typedef struct gpu_record_list {
    gpu_record_t *records;
    size_t count;
    size_t capacity;
} gpu_record_list_t;

/* Starts zeroed. It is never freed, since a driver may report a command at any later time. */
typedef struct gpu_exchange {
    pc_lock_t lock;
    gpu_tally_t tally;
    struct gpu_slab *slabs;
    struct gpu_slot *free_slots;
    gpu_record_list_t finished;
    gpu_record_list_t taken; /* the writer's own */
} gpu_exchange_t;

/* A copy of `launched` with its correlation id, to be closed once. NULL without memory. */
gpu_record_t *pc_gpu_record_open(gpu_exchange_t *exchange, const gpu_record_t *launched);
void pc_gpu_record_close(gpu_record_t *record, bool timed);

/* What was closed with times since the last call. It is valid until the next. */
gpu_batch_t pc_gpu_exchange_take(gpu_exchange_t *exchange);
gpu_tally_t pc_gpu_exchange_tally(gpu_exchange_t *exchange);

#endif
