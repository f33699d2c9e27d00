/* The measurements in a profile's records, one for each experiment and progress point. */
#ifndef PROFCORE_CAUSAL_TRIALS_H
#define PROFCORE_CAUSAL_TRIALS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct causal_trial {
    const char *point;
    const char *location;
    bool latency;
    unsigned speedup; /* percent */
    size_t run;       /* the index of its record */
    int64_t time;
    double cost; /* the virtual time between visits, or that a request takes */
    double gain; /* for the analysis to fill */
} causal_trial_t;

typedef struct causal_trials {
    causal_trial_t *items; /* release it with free */
    size_t count;
    size_t experiments;
    size_t malformed;
} causal_trials_t;

/* Names point into the records. False without memory. */
bool causal_trials_read(const json_t *records, causal_trials_t *trials);

/* A new object that maps each location to the part of the time for which it was running at all. A
 * location that it lacks is taken to run throughout. */
json_t *causal_presences(const json_t *records);

#endif
