/* An analysis, shown in three ways. Each is a pc_write_fn that takes a causal_analysis_t. */
#ifndef PROFCORE_CAUSAL_VIEWS_H
#define PROFCORE_CAUSAL_VIEWS_H

#include "analysis.h"

#include <stdio.h>

/* The ranked table: whole, or its first rows, for a terminal. */
bool causal_write_table(FILE *stream, const void *analysis);
bool causal_write_short_table(FILE *stream, const void *analysis);
/* Every curve in steps of 5%, for other programs. */
bool causal_write_csv(FILE *stream, const void *analysis);
bool causal_write_plot(FILE *stream, const void *analysis);

/* "Throughput" or "Latency". */
const char *causal_section_kind(const causal_section_t *section);
/* Why the section predicts nothing yet and what to do, or NULL if it does. */
const char *causal_section_advice(const causal_section_t *section);

#endif
