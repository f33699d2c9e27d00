#include "lab.h"

#include "runtime/clock.h"
#include "runtime/threads.h"

#include <sys/param.h>

enum { LONGEST_WAIT_NS = 200000000 };

bool causal_lab_sleep(causal_lab_t *lab, int64_t length)
{
    uint64_t deadline = pc_now() + (uint64_t)MAX(length, 0);
    do {
        struct timespec until = pc_timespec(MIN(deadline, pc_now() + LONGEST_WAIT_NS));
        if (sem_clockwait(&lab->closing, CLOCK_MONOTONIC, &until) == 0) {
            sem_post(&lab->closing);
            return false;
        }
        if (pc_threads_program_ended())
            return false;
    } while (pc_now() < deadline);
    return true;
}

double causal_lab_weight(uint64_t samples, uint64_t own_samples)
{
    return (double)own_samples + 0.1 * (double)(samples - own_samples);
}
