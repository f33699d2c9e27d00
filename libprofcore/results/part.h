/* One journal, read back: what one process measured between its start or exec and its end. */
#ifndef PC_PART_H
#define PC_PART_H

#include "session/journal.h"

#include <sys/types.h>

enum { PC_MOST_TEXTS = 5 };

/* A record and its texts; those that it lacks are empty. */
typedef struct pc_fact {
    pc_record_t record;
    const char *texts[PC_MOST_TEXTS];
    char *storage; /* of the texts, in a part's own facts */
} pc_fact_t;

/* The places in `texts`, by kind of record. */
enum { PC_TEXT_STEM, PC_TEXT_SUFFIX, PC_TEXT_TIMELINE, PC_TEXT_PROGRAM, PC_TEXT_JOB_SIZE };
enum { PC_TEXT_TIMER, PC_TEXT_COUNTS };
enum { PC_TEXT_CATEGORY, PC_TEXT_TRACK, PC_TEXT_UNIT };
enum { PC_TEXT_SPAN, PC_TEXT_ARGUMENTS };
enum { PC_TEXT_PATH };

typedef struct pc_part {
    char *folder;
    pc_fact_t *facts; /* the first is that of the process */
    size_t fact_count;
    char *stem; /* of the names of its results */
    char *suffix;
    pc_cell_t *cells;
    uint32_t cell_count;
    uint32_t *nodes; /* for each cell, its place in a profile, once it has been added to one */
} pc_part_t;

/* False if the process ended before it had written anything. Release it with pc_part_free. */
bool pc_part_read(pc_part_t *part, const char *folder);
void pc_part_free(pc_part_t *part);

/* Cells take the most memory, so they are read only while they are needed. */
bool pc_part_read_cells(pc_part_t *part);
void pc_part_drop_cells(pc_part_t *part);

pid_t pc_part_pid(const pc_part_t *part);
/* -1 if it has none. */
long pc_part_rank(const pc_part_t *part);
/* PC_TEXT_TIMELINE or another name of its results, with the pids in it. Release it with free. */
char *pc_part_name(const pc_part_t *part, size_t text);
/* NULL if there is none. */
const pc_fact_t *pc_part_find(const pc_part_t *part, pc_record_kind_t kind, uint32_t id);
/* NULL unless the cell exists and is of that kind: the program could have written over it. */
const pc_cell_t *pc_part_cell(const pc_part_t *part, uint32_t number, pc_cell_kind_t kind);

/* Visits the timeline's records in the order of their arrival, holding one at a time. */
typedef void pc_fact_fn(const pc_fact_t *fact, void *data);
void pc_part_visit_events(const pc_part_t *part, pc_fact_fn *visit, void *data);

#endif
