/* The parts of a summary. Each returns false without memory. */
#ifndef PC_TABLES_H
#define PC_TABLES_H

#include "results/profile.h"

#include <stdio.h>

/* A summary fills two screens at most. */
enum { PC_SUMMARY_LINES = 100, PC_MOST_DOUBT_ROWS = 8 };

/* Writes the figures at the start of a node's row. */
typedef struct pc_columns {
    void (*put)(FILE *stream, uint32_t node, const void *data);
    const void *data;
} pc_columns_t;

/* The rows of the calls that have the most samples, each under its caller. */
bool pc_put_call_tree(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                      size_t most_rows, pc_columns_t columns);

/* The hottest source lines of the functions, whose names' numbers end with 0. */
bool pc_put_source_lines(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                         const uint32_t *functions, size_t most_rows);

/* A pc_write_fn for a pc_profile_t. */
bool pc_put_metrics(FILE *stream, const void *profile);

/* Returns how many lines it wrote. */
size_t pc_put_doubts(FILE *stream, const pc_profile_t *profile);

#endif
