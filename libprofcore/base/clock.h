/* Time in nanoseconds. All of it is safe in a signal handler. */
#ifndef PC_CLOCK_H
#define PC_CLOCK_H

#include <stdint.h>
#include <time.h>

#define PC_SECOND UINT64_C(1000000000)
/* Later than any run ends, yet a few of them can be added up. */
#define PC_NEVER (UINT64_C(1) << 61)

static inline uint64_t pc_time_of(struct timespec time)
{
    return (uint64_t)time.tv_sec * PC_SECOND + (uint64_t)time.tv_nsec;
}

static inline uint64_t pc_read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return pc_time_of(time);
}

/* The clock of every sample and of the timeline. */
static inline uint64_t pc_now(void)
{
    return pc_read_clock(CLOCK_MONOTONIC);
}

/* A setting's seconds, kept within 0 and PC_NEVER. */
static inline uint64_t pc_nanoseconds(double seconds)
{
    const double nanoseconds = seconds * (double)PC_SECOND;
    if (nanoseconds >= (double)PC_NEVER)
        return PC_NEVER;
    return nanoseconds > 0 ? (uint64_t)(nanoseconds + 0.5) : 0;
}

static inline double pc_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / (double)PC_SECOND;
}

static inline struct timespec pc_timespec(uint64_t nanoseconds)
{
    return (struct timespec){.tv_sec = (time_t)(nanoseconds / PC_SECOND),
                             .tv_nsec = (long)(nanoseconds % PC_SECOND)};
}

#endif
