/* The files of a trace, which grow as it runs so that a crash loses little. */
#ifndef PC_GPU_RESULTS_H
#define PC_GPU_RESULTS_H

#include "files.h"
#include "stats.h"
#include "tracks.h"

/* Starts zeroed, but for `traced`. It belongs to one thread at a time. */
typedef struct gpu_results {
    bool traced[GPU_DOMAIN_COUNT];
    bool begun;
    bool failed; /* the user has been told, and no file is written any more */
    gpu_files_t files;
    gpu_stats_t stats;
    gpu_tracks_t tracks;
} gpu_results_t;

/* The first batch makes the files, even if it is empty. */
void pc_gpu_results_add(gpu_results_t *results, gpu_batch_t batch);
/* Shows the summary if the settings ask for it. False if any result could not be written. */
bool pc_gpu_results_finish(const gpu_results_t *results);
void pc_gpu_results_free(gpu_results_t *results);

#endif
