#include "tracks.h"

#include "base/array.h"
#include "session/timeline.h"

#include <inttypes.h>
#include <stdio.h>

/* Viewers can't draw spans that overlap on one track, and those of an out-of-order queue do. */
typedef struct lane {
    pc_track_t track;
    uint64_t free_from_ns; /* on the device's clock */
    uint64_t drawn_until;  /* on the timeline's */
} lane_t;

typedef struct lanes {
    lane_t *items;
    size_t count;
} lanes_t;

typedef struct gpu_queue_tracks {
    int64_t clock_offset; /* from the device's clock to the timeline's */
    lanes_t lanes[GPU_DOMAIN_COUNT];
} queue_t;

static queue_t *queue_of(gpu_tracks_t *tracks, size_t id)
{
    for (; tracks->count <= id; tracks->count++) {
        if (!PC_MAKE_ROOM(tracks->queues, tracks->count))
            return NULL;
    }
    return &tracks->queues[id];
}

/* The device stamped the command as queued during the call that launched it, which bounds the
 * offset. Moving it only as far as those bounds demand follows drift without adding jitter. */
static void align_clocks(queue_t *queue, const gpu_record_t *record)
{
    const int64_t least = (int64_t)(record->called_at - record->queued_ns);
    const int64_t most = (int64_t)(record->returned_at - record->queued_ns);
    if (queue->clock_offset < least)
        queue->clock_offset = least;
    else if (queue->clock_offset > most)
        queue->clock_offset = most;
}

static lane_t *free_lane(lanes_t *lanes, const gpu_record_t *record)
{
    for (size_t i = 0; i < lanes->count; i++) {
        if (lanes->items[i].free_from_ns <= record->start_ns)
            return &lanes->items[i];
    }
    if (!PC_MAKE_ROOM(lanes->items, lanes->count))
        return NULL;

    const bool kernels = record->domain == GPU_DOMAIN_KERNEL;
    char name[96];
    const int length = snprintf(name, sizeof name, "Agent %" PRIu32 " queue %" PRIu32 " %s",
                                record->agent_id, record->queue_id, kernels ? "kernels" : "copies");
    if (lanes->count > 0)
        snprintf(name + length, sizeof name - (size_t)length, " (%zu)", lanes->count + 1);
    lane_t *const lane = &lanes->items[lanes->count++];
    const char *const category = kernels ? "rocm_kernel_dispatch" : "rocm_memory_copy";
    if (pc_timeline_shows(category, category) && pc_journal_open())
        lane->track = pc_timeline_track(&pc_own_journal, category, name, NULL);
    return lane;
}

void pc_gpu_tracks_add(gpu_tracks_t *tracks, const gpu_record_t *record)
{
    queue_t *const queue = queue_of(tracks, record->queue_id);
    lane_t *const lane = queue ? free_lane(&queue->lanes[record->domain], record) : NULL;
    if (!lane || !lane->track)
        return;

    align_clocks(queue, record);
    uint64_t start = record->start_ns + (uint64_t)queue->clock_offset;
    if (start < lane->drawn_until)
        start = lane->drawn_until;
    lane->drawn_until = start + (record->end_ns - record->start_ns);
    lane->free_from_ns = record->end_ns;

    char arguments[192];
    if (record->domain == GPU_DOMAIN_KERNEL) {
        const gpu_dispatch_t *const dispatch = &record->dispatch;
        snprintf(arguments, sizeof arguments,
                 "{\"dispatch\":%" PRIu64 ",\"grid\":[%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]}",
                 dispatch->id, dispatch->grid[0], dispatch->grid[1], dispatch->grid[2]);
    } else {
        snprintf(arguments, sizeof arguments, "{\"bytes\":%" PRIu64 "}", record->copy.bytes);
    }
    pc_timeline_span(&pc_own_journal, lane->track, pc_gpu_record_name(record), start,
                     lane->drawn_until, arguments);
}

void pc_gpu_tracks_free(gpu_tracks_t *tracks)
{
    for (size_t i = 0; i < tracks->count; i++) {
        for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++)
            free(tracks->queues[i].lanes[domain].items);
    }
    free(tracks->queues);
    *tracks = (gpu_tracks_t){0};
}
