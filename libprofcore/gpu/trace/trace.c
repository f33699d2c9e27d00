/* The life cycle of the trace, and the hand-over of records from the driver to the writer. */
#include "trace.h"

#include "results.h"

#include "gpu/gpu_backend.h"
#include "runtime/array.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "runtime/session.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SETTLING_NS = 1000000000, SETTLING_STEP_NS = 200000 };

typedef struct entry {
    gpu_record_t record;
    gpu_trace_t *trace;
    struct entry *older;
} entry_t;

struct gpu_trace {
    gpu_trace_t *older;
    profcore_gpu_selection_t *selection;
    gpu_results_t results;
    atomic_bool used;
    _Atomic uint64_t given_up; /* commands that have been waited for in vain */
    _Atomic uint64_t dispatches;
    _Atomic uint64_t opened;
    _Atomic uint64_t closed;
    _Atomic uint64_t dropped;
    entry_t *_Atomic finished; /* the newest */
};

static gpu_trace_t *_Atomic running;
static gpu_trace_t *newest;

/* A driver may report a command a moment after the program has seen it finish. The wait is bounded
 * because a program may also exit with commands that never run. */
static void settle(void)
{
    gpu_trace_t *const trace = running;
    if (!trace)
        return;
    const uint64_t deadline = pc_now() + SETTLING_NS;
    const uint64_t opened = trace->opened;
    const struct timespec step = pc_timespec(SETTLING_STEP_NS);
    while (trace->closed + trace->given_up < opened) {
        if (pc_now() < deadline)
            nanosleep(&step, NULL);
        else
            trace->given_up++;
    }
}

gpu_trace_t *pc_gpu_trace(gpu_domain_t domain)
{
    gpu_trace_t *const trace = running;
    if (!trace)
        return NULL;
    if (!trace->used && !atomic_exchange(&trace->used, true)) {
        pc_session_claim(PC_GPU_TRACED_CLAIM);
        /* Registered this late, it runs before the exit handlers that tear the driver down. */
        atexit(settle);
    }
    return trace->results.traced[domain] ? trace : NULL;
}

profcore_gpu_selection_t *pc_gpu_trace_selection(const gpu_trace_t *trace)
{
    return trace->selection;
}

uint64_t pc_gpu_trace_count_dispatch(gpu_trace_t *trace)
{
    return ++trace->dispatches;
}

gpu_record_t *pc_gpu_record_open(gpu_trace_t *trace, const gpu_record_t *launched)
{
    entry_t *const entry = malloc(sizeof *entry);
    if (!entry) {
        trace->dropped++;
        return NULL;
    }
    entry->record = *launched;
    entry->record.correlation_id = ++trace->opened;
    entry->trace = trace;
    return &entry->record;
}

void pc_gpu_record_close(gpu_record_t *record, bool timed)
{
    entry_t *const entry = (entry_t *)record;
    gpu_trace_t *const trace = entry->trace;
    if (timed) {
        entry->older = trace->finished;
        while (!atomic_compare_exchange_weak(&trace->finished, &entry->older, entry))
            continue;
    } else {
        trace->dropped++;
        free(entry);
    }
    trace->closed++;
}

static int by_start(const void *left, const void *right)
{
    const gpu_record_t *const a = *(const gpu_record_t *const *)left;
    const gpu_record_t *const b = *(const gpu_record_t *const *)right;
    return a->start_ns == b->start_ns ? PC_COMPARE(a->correlation_id, b->correlation_id)
                                      : PC_COMPARE(a->start_ns, b->start_ns);
}

static void save_finished(gpu_trace_t *trace)
{
    entry_t *entry = atomic_exchange(&trace->finished, NULL);
    size_t count = 0;
    for (const entry_t *counted = entry; counted; counted = counted->older)
        count++;

    const gpu_record_t **const records = calloc(count + 1, sizeof(gpu_record_t *));
    if (records) {
        size_t place = count;
        for (const entry_t *listed = entry; listed; listed = listed->older)
            records[--place] = &listed->record;
        qsort(records, count, sizeof(gpu_record_t *), by_start);
        pc_gpu_results_add(&trace->results, (gpu_batch_t){records, count});
    } else {
        trace->dropped += count;
    }
    free(records);
    while (entry) {
        entry_t *const older = entry->older;
        free(entry);
        entry = older;
    }
}

static bool wanted(void)
{
    return profcore_get_gpu_kernel_trace() || profcore_get_gpu_memory_copy_trace();
}

static bool start(void)
{
    running = NULL;
    gpu_trace_t *const trace = calloc(1, sizeof *trace);
    if (trace)
        trace->selection = profcore_gpu_selection_new();
    if (!trace || !trace->selection) {
        pc_error("can't trace the GPU: out of memory");
        free(trace);
        return false;
    }
    trace->results.traced[GPU_DOMAIN_KERNEL] = profcore_get_gpu_kernel_trace();
    trace->results.traced[GPU_DOMAIN_COPY] = profcore_get_gpu_memory_copy_trace();
    trace->older = newest;
    newest = trace;
    running = trace;
    return true;
}

static void tick(void)
{
    if (newest->used)
        save_finished(newest);
}

static bool stop(void)
{
    settle();
    running = NULL;
    gpu_trace_t *const trace = newest;
    if (!trace->used)
        return true;

    const uint64_t closed = trace->closed;
    const uint64_t unfinished = trace->opened - closed;
    save_finished(trace);
    if (unfinished)
        pc_warning("the GPU trace lacks commands that had not finished at the end: %" PRIu64,
                   unfinished);
    if (trace->dropped)
        pc_warning("the GPU trace lacks commands that failed or could not be timed: %" PRIu64,
                   (uint64_t)trace->dropped);
    const bool complete = pc_gpu_results_finish(&trace->results);
    pc_gpu_results_free(&trace->results);
    return complete;
}

/* The child starts a trace of its own, with its own counts, clock and files. */
static bool forked(void)
{
    pc_gpu_results_free(&newest->results);
    return start();
}

const pc_backend_t pc_gpu_backend = {
    .wanted = wanted,
    .start = start,
    .stop = stop,
    .tick = tick,
    .forked = forked,
};
