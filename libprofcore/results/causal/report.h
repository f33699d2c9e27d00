/* Gathers the results of causal runs into profiles, and writes a report beside each. */
#ifndef PROFCORE_CAUSAL_REPORT_H
#define PROFCORE_CAUSAL_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Starts zeroed. Release it with causal_report_free. */
typedef struct causal_report {
    json_t *bases;    /* the set of those that were added */
    json_t *profiles; /* each one's records, by its path without an extension */
    bool failed;      /* something could not be read or written, and it said why */
} causal_report_t;

/* A causal_store's base, for the report in `data`. One that was added already is skipped. */
void causal_report_add_base(const char *base, void *data);
/* The files of a profile: its own, and those of each process or rank. There may be none. */
void causal_report_add_profile(causal_report_t *report, const char *profile);
/* All results in a folder and below it, or the profile that a file belongs to. */
void causal_report_add_path(causal_report_t *report, const char *path);

/* How many runs started at or after a time, in nanoseconds since the epoch. */
size_t causal_report_runs_since(const causal_report_t *report, int64_t time);

/* Writes each profile's PATH.txt, PATH.csv and PATH.svg, and its short table on `stream`. */
void causal_report_write(causal_report_t *report, FILE *stream);
void causal_report_free(causal_report_t *report);

#endif
