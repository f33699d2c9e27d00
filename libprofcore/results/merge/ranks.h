/* The stored results of a job's ranks, as their metadata describes them. */
#ifndef PC_RANKS_H
#define PC_RANKS_H

#include <jansson.h>
#include <stdbool.h>

typedef struct pc_rank {
    char *metadata; /* its path */
    long number;    /* the rank, or else the pid */
    long job_size;  /* 0 if unknown */
    bool is_rank;
} pc_rank_t;

/* Sorted by number. Either all are ranks, or none is. */
typedef struct pc_ranks {
    pc_rank_t *items;
    size_t count;
    size_t others;   /* processes without a rank, such as mpirun, which were left out */
    size_t damaged;  /* files and folders that were left out, each with an error */
    long job_size;   /* 0 if no rank has noted it */
    json_t *periods; /* the shortest period of each timer, by the timer's name */
} pc_ranks_t;

/* Finds the results under each path, which is a folder or a metadata file. The paths end with NULL.
 * Returns false, once it has said why, if they are not those of one job. Either way, release the
 * ranks with pc_ranks_free. */
bool pc_ranks_find(pc_ranks_t *ranks, char *const *paths);
void pc_ranks_free(pc_ranks_t *ranks);

/* The object that holds "info" and "settings". Release it with json_decref. NULL, with an error, if
 * it is damaged. */
json_t *pc_rank_read_metadata(const pc_rank_t *rank);
/* The path of the rank's folded stacks for a timer. Release it with free. */
char *pc_rank_stacks_path(const pc_rank_t *rank, const char *timer);

#endif
