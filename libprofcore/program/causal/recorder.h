/* Puts one run's experiments into the store, in Coz's format and as JSON. */
#ifndef PROFCORE_CAUSAL_RECORDER_H
#define PROFCORE_CAUSAL_RECORDER_H

#include "catalog.h"
#include "causal_records/store.h"

/* Times are pc_now's. */
typedef struct causal_experiment {
    const causal_location_t *location;
    unsigned speedup; /* percent */
    int64_t start;
    int64_t end;
    int64_t inserted;
    uint64_t hits;
} causal_experiment_t;

/* Starts zeroed. It touches no file before the first experiment. */
typedef struct causal_recorder {
    causal_store_t *store;
    size_t experiments;
    bool failed; /* and said why; it writes no more */
} causal_recorder_t;

/* The time that the experiment would have taken with the speed-up; at least 1. */
int64_t causal_virtual_duration(const causal_experiment_t *experiment);

/* With the tallies of the progress points; or, if `whole_run` names the program, with one visit to
 * a point of that name. */
void causal_record_experiment(causal_recorder_t *recorder, const causal_experiment_t *experiment,
                              const char *whole_run);
/* Saves how often each location was sampled during `runtime`. The last call ends the record. */
void causal_record_samples(causal_recorder_t *recorder, const causal_catalog_t *catalog,
                           int64_t runtime, bool last);

#endif
