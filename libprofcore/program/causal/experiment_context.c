#include "experiment_context.h"

#include "base/clock.h"
#include "base/raw_file.h"
#include "program/threads/threads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_WAIT_NS = 200000000 };

bool causal_sleep(causal_context_t *context, int64_t length)
{
    uint64_t deadline = pc_now() + (uint64_t)MAX(length, 0);
    do {
        struct timespec until = pc_timespec(MIN(deadline, pc_now() + LONGEST_WAIT_NS));
        if (sem_clockwait(&context->closing, CLOCK_MONOTONIC, &until) == 0) {
            sem_post(&context->closing);
            return false;
        }
        if (pc_threads_program_ended())
            return false;
    } while (pc_now() < deadline);
    return true;
}

void causal_check_load(causal_context_t *context)
{
    char text[128];
    /* As in "0.20 0.18 0.12 1/80 11206", where the 1 is this thread. */
    const char *slash = pc_read_text("/proc/loadavg", text, sizeof text) ? strchr(text, '/') : NULL;
    const char *ready = slash ? memrchr(text, ' ', (size_t)(slash - text)) : NULL;
    context->looks += ready != NULL;
    context->crowded_looks += ready && strtol(ready, NULL, 10) - 1 > context->cpus;
}

double causal_sample_weight(uint64_t samples, uint64_t own_samples)
{
    return (double)own_samples + 0.1 * (double)(samples - own_samples);
}
