/*
 * What the benchmark's programs share. Each has two threads and two functions that do its work:
 *
 *     PROGRAM SECONDS [FIRST SECOND [GRAIN]]
 *
 * runs for SECONDS with those functions really faster by FIRST and SECOND percent, and all work
 * scaled by GRAIN. It prints the seconds that a unit of progress took.
 */
#ifndef BENCH_SUBJECT_H
#define BENCH_SUBJECT_H

#include <stdbool.h>
#include <stdint.h>

/* One line, so that a profiler of lines and one of functions speed up the same code. */
#define DEFINE_WORK(name, which, microseconds)                                                     \
    __attribute__((noinline)) static void name(void)                                               \
    {                                                                                              \
        for (uint64_t left = subject_steps(which, microseconds), x = 1; left > 0; left--) {        \
            x = x * x + left;                                                                      \
            __asm__ volatile("" : "+r"(x));                                                        \
        }                                                                                          \
    }

/* Steps for about that many microseconds, give or take a tenth, less the real speed-up. */
uint64_t subject_steps(int which, double microseconds);
/* Counts a unit of progress. False once the time is up. */
bool subject_progress(void);

/* Each program defines what its two threads do. */
void subject_prepare(void);
void *subject_first_thread(void *unused);
void *subject_second_thread(void *unused);

#endif
