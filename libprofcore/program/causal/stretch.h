/*
 * How much of a thread's time went to the selected code.
 *
 * Counting a whole period for each sample would hand out credit in lumps that are longer than
 * the rounds of a finely synchronized program, whose slack could then never absorb them. So the
 * time between two synchronizations, a stretch, is measured with a clock, and the samples only
 * say which part of it was selected. A stretch too short to be sampled takes the part found in
 * others that began at the same call site.
 *
 * Times are in nanoseconds. The state belongs to one thread, and starts zeroed.
 */
#ifndef PROFCORE_CAUSAL_STRETCH_H
#define PROFCORE_CAUSAL_STRETCH_H

#include <stdbool.h>
#include <stdint.h>

enum { CAUSAL_SITES = 32 };

typedef struct causal_site {
    uintptr_t address;
    float samples;
    float hits;
} causal_site_t;

typedef struct causal_stretch {
    int64_t length;
    int64_t reported; /* what was returned so far, with any excess from earlier stretches */
    int64_t period;   /* between samples, as last seen */
    uint32_t samples;
    uint32_t hits;
    uint32_t site;
    causal_site_t sites[CAUSAL_SITES];
} causal_stretch_t;

/* Both take the time that the thread was busy since the last call of either, and return the
 * selected time that no call has returned yet. */
int64_t causal_stretch_sample(causal_stretch_t *stretch, int64_t busy, int64_t period, bool hit);
int64_t causal_stretch_end(causal_stretch_t *stretch, int64_t busy, uintptr_t next_site);

#endif
