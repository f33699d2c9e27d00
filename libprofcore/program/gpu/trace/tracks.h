/* Puts records on the timeline: a track for each queue's kernels, and one for its copies. */
#ifndef PC_GPU_TRACKS_H
#define PC_GPU_TRACKS_H

#include "record.h"

/* Starts zeroed. */
typedef struct gpu_tracks {
    struct gpu_queue_tracks *queues; /* by id */
    size_t count;
} gpu_tracks_t;

/* Records should come in the order in which they started. */
void pc_gpu_tracks_add(gpu_tracks_t *tracks, const gpu_record_t *record);
void pc_gpu_tracks_free(gpu_tracks_t *tracks);

#endif
