/* The life cycle of the trace. */
#include "trace.h"

#include "results.h"

#include "base/clock.h"
#include "program/gpu/backend.h"
#include "program/gpu/opencl/loaders.h"
#include "program/gpu/selection/selection.h"
#include "program/lifecycle/lifecycle.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WAIT_NS = 1000000000, WAIT_STEP_NS = 200000 };

typedef struct run {
    gpu_trace_t trace;
    gpu_results_t results;
    atomic_bool used;
    _Atomic uint64_t given_up; /* commands that have been waited for in vain */
    struct run *older;
} run_t;

static run_t *_Atomic running;
static run_t *newest;

/* A driver may report a command a moment after the program has seen it finish. The wait is bounded
 * because a program may also exit with commands that never run. */
void pc_gpu_trace_wait(void)
{
    run_t *const run = running;
    if (!run)
        return;
    const uint64_t deadline = pc_now() + WAIT_NS;
    const struct timespec step = pc_timespec(WAIT_STEP_NS);
    gpu_tally_t tally = pc_gpu_exchange_tally(&run->trace.exchange);
    const uint64_t opened = tally.opened;
    while (tally.closed + run->given_up < opened) {
        if (pc_now() >= deadline) {
            run->given_up = opened - tally.closed;
            return;
        }
        nanosleep(&step, NULL);
        tally = pc_gpu_exchange_tally(&run->trace.exchange);
    }
}

gpu_trace_t *pc_gpu_trace(gpu_domain_t domain)
{
    run_t *const run = running;
    if (!run)
        return NULL;
    if (!run->used && !atomic_exchange(&run->used, true)) {
        pc_session_claim(PC_GPU_TRACED_CLAIM);
        /* Registered this late, it runs before the exit handlers that tear the driver down. */
        atexit(pc_gpu_trace_wait);
        /* The driver has threads of its own, so one more costs the program nothing. */
        pc_need_service();
    }
    return run->results.traced[domain] ? &run->trace : NULL;
}

static bool start(void)
{
    running = NULL;
    run_t *const run = calloc(1, sizeof *run);
    if (run)
        run->trace.selection = profcore_gpu_selection_new();
    if (!run || !run->trace.selection) {
        pc_error("can't trace the GPU: out of memory");
        free(run);
        return false;
    }
    run->results.traced[GPU_DOMAIN_KERNEL] = profcore_get_gpu_kernel_trace();
    run->results.traced[GPU_DOMAIN_COPY] = profcore_get_gpu_memory_copy_trace();
    run->older = newest;
    newest = run;
    running = run;
    return true;
}

static void tick(void)
{
    if (newest->used)
        pc_gpu_results_add(&newest->results, pc_gpu_exchange_take(&newest->trace.exchange));
    if (newest->results.failed)
        pc_session_claim(PC_GPU_FAILED_CLAIM);
}

static bool stop(void)
{
    pc_gpu_trace_wait();
    running = NULL;
    pc_cl_warn_of_layerless_loaders();
    if (!newest->used)
        return true;

    const gpu_tally_t tally = pc_gpu_exchange_tally(&newest->trace.exchange);
    tick();
    if (tally.opened == 0 && tally.dropped == 0)
        pc_warning("%s used OpenCL, but no command was selected for the GPU trace; see the "
                   "patterns, the range and the periods",
                   program_invocation_short_name);
    if (tally.opened > tally.closed)
        pc_warning("the GPU trace lacks commands that had not finished at the end: %" PRIu64,
                   tally.opened - tally.closed);
    if (tally.dropped)
        pc_warning("the GPU trace lacks commands that failed or could not be timed: %" PRIu64,
                   tally.dropped);
    const bool complete = pc_gpu_results_finish(&newest->results);
    if (!complete)
        pc_session_claim(PC_GPU_FAILED_CLAIM);
    pc_gpu_results_free(&newest->results);
    return complete;
}

/* The child starts a trace of its own, with its own counts, clock and files. */
static bool forked(void)
{
    if (!newest->used) {
        newest->trace.selection->start_ns = pc_now();
        return true;
    }
    /* The child has no mappings that hold locks, and their addresses may be in use again. */
    memset(newest->results.files.locks, 0, sizeof newest->results.files.locks);
    pc_gpu_results_free(&newest->results);
    return start();
}

const pc_backend_t pc_gpu_backend = {
    .wanted = pc_gpu_tracing,
    .start = start,
    .stop = stop,
    .tick = tick,
    .forked = forked,
};
