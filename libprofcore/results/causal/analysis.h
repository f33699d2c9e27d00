/* From a profile's records to a curve for each progress point and location. */
#ifndef PROFCORE_CAUSAL_ANALYSIS_H
#define PROFCORE_CAUSAL_ANALYSIS_H

#include "causal_records/curve.h"

#include <jansson.h>
#include <stdbool.h>

enum { CAUSAL_COLUMNS = 3 };

typedef struct causal_finding {
    const char *location;
    causal_observation_t *observations;
    size_t count;
    unsigned farthest; /* the highest speed-up tried, in percent */
    double presence;   /* the part of the run in which the location ran at all */
    double baseline_doubt;
    double rank_by;
    causal_curve_t curve;
} causal_finding_t;

/* What is known of one progress point. */
typedef struct causal_section {
    const char *point;
    bool latency;
    size_t experiments; /* the baselines too */
    size_t baselines;
    unsigned columns[CAUSAL_COLUMNS]; /* the speed-ups to show, in percent and rising */
    size_t column_count;
    size_t ranking_column;
    causal_finding_t *findings; /* the most promising first */
    size_t count;
} causal_section_t;

typedef struct causal_analysis {
    causal_section_t *sections;
    size_t count;
    size_t runs;
    size_t experiments;
    size_t malformed; /* experiments that were left out */
} causal_analysis_t;

/* Names point into the records. False without memory. Either way, release the analysis. */
bool causal_analyse(const json_t *records, causal_analysis_t *analysis);
void causal_analysis_free(causal_analysis_t *analysis);

/* For the whole run, as fractions. The margin is for 95% confidence, and may be infinite. */
typedef struct causal_prediction {
    double gain;
    double margin;
} causal_prediction_t;

causal_prediction_t causal_predict(const causal_finding_t *finding, double speedup);

#endif
