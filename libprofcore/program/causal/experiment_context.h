/* What the two ways of experimenting share. The backend owns it, and lends it to one thread. */
#ifndef PROFCORE_CAUSAL_EXPERIMENT_CONTEXT_H
#define PROFCORE_CAUSAL_EXPERIMENT_CONTEXT_H

#include "catalog.h"
#include "planner.h"
#include "recorder.h"

#include <semaphore.h>

typedef struct causal_context {
    causal_scope_t *scope;
    causal_catalog_t *catalog;
    causal_planner_t planner;
    causal_recorder_t recorder;
    int64_t runtime;     /* for how long samples were collected */
    uint64_t last_stack; /* the last that was collected */
    int cpus;
    unsigned looks, crowded_looks; /* at the machine's load */
    sem_t closing;                 /* posted when the program ends */
} causal_context_t;

/* Returns false, at once, when the program has ended. */
bool causal_sleep(causal_context_t *context, int64_t length);

/* Counts whether more threads are ready to run than the machine has CPUs. */
void causal_check_load(causal_context_t *context);

/* How often a location's samples count towards picking it. Those of its callees count for little:
 * it is the callees that the user would change. */
double causal_sample_weight(uint64_t samples, uint64_t own_samples);

/* ---- series.c: experiments in turn, measured at the progress points. ---- */

/* Waits for the first progress point and causal_delay. False if the program ended first. */
bool causal_series_await(causal_context_t *context);
/* Until the program ends, causal_duration is over or the results can't be written. */
void causal_series_run(causal_context_t *context);

/* ---- whole_run.c: one experiment, measured by the running time. ---- */

/* Before the program runs. */
void causal_whole_run_begin(causal_context_t *context, uint64_t seed,
                            const profcore_speedups_t *pool);
/* Keeps the selection up to date until the program ends. */
void causal_whole_run_follow(causal_context_t *context);
/* In the thread that ends the program: the first at once, the second once `follow` has returned. */
void causal_whole_run_stop_clock(void);
void causal_whole_run_record(causal_context_t *context);

#endif
