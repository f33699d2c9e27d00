#include "subject.h"

#include <coz.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { STEPS_A_MICROSECOND = 1000 };

static double remaining[2] = {1, 1};
static double grain = 1;
static double deadline;
static atomic_ulong units;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

uint64_t subject_steps(int which, double microseconds)
{
    static _Thread_local unsigned short random[3];
    if (random[0] == 0)
        random[0] = (unsigned short)((uintptr_t)random >> 12 | 1);
    double jitter = 0.9 + 0.2 * erand48(random);
    return (uint64_t)(microseconds * STEPS_A_MICROSECOND * grain * remaining[which] * jitter);
}

bool subject_progress(void)
{
    COZ_PROGRESS_NAMED("unit")
    units++;
    return now() < deadline;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "usage: %s SECONDS [FIRST SECOND [GRAIN]]\n", argv[0]);
        return 2;
    }
    for (int i = 0; i < 2 && i + 2 < argc; i++)
        remaining[i] = 1 - strtod(argv[i + 2], NULL) / 100;
    if (argc > 4)
        grain = strtod(argv[4], NULL);
    subject_prepare();

    double start = now();
    deadline = start + strtod(argv[1], NULL);
    pthread_t first, second;
    if (pthread_create(&first, NULL, subject_first_thread, NULL) != 0 ||
        pthread_create(&second, NULL, subject_second_thread, NULL) != 0)
        return 1;
    pthread_join(first, NULL);
    pthread_join(second, NULL);
    printf("%.9f\n", (now() - start) / (double)units);
    return 0;
}
