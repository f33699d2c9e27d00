/*
 * Makes a speed-up virtual: credits the threads that run the selected code, and pauses the others.
 *
 * The calls for a thread are made by that thread. They do nothing in the profiler's own threads,
 * leave errno alone, and are safe in a signal handler. An `object` is any address that stands for
 * what threads hand each other, and `site` is where the program made the call.
 */
#ifndef PROFCORE_CAUSAL_PACER_H
#define PROFCORE_CAUSAL_PACER_H

#include <stdbool.h>
#include <stdint.h>

enum { CAUSAL_PERIOD_NS = 1000000 };

/* ---- For the thread that runs the experiments. ---- */

/* Cancels all debts, and speeds the selection up by `percent` from now on. */
void causal_pacer_begin(unsigned percent);
/* From now on, as before the first begin, nothing pauses and nothing is counted. */
void causal_pacer_halt(void);

/* They only ever rise. */
typedef struct causal_totals {
    int64_t inserted;    /* nanoseconds */
    uint64_t hits;       /* samples in the selection */
    uint64_t cut_pauses; /* times that a thread went on, still in debt after the longest pause */
} causal_totals_t;

causal_totals_t causal_pacer_totals(void);

/* ---- For the program's threads. ---- */

/* A pc_sample_fn. */
void causal_pacer_sample(void *unused, uint32_t weight, void *context);

/* Starts the thread at the virtual time at which its creator handed `object` over. */
void causal_pacer_enter(uintptr_t object);
/* Before the thread may wake another. */
void causal_pacer_release(uintptr_t object, uintptr_t site);
/* The same without a pause, where one would hold up the profiler itself. */
void causal_pacer_hand_over(uintptr_t object);

/* Before a call that may block. One of the next two must follow it. */
void causal_pacer_arrive(uintptr_t site);
/* The call got `object`, and `other` too, from another thread. */
void causal_pacer_acquire(uintptr_t object, uintptr_t other);
/* The clock or a device ended the call, so the thread still owes all that accrued. */
void causal_pacer_time_out(void);

#endif
