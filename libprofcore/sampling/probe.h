/* The sampling of one thread. Calls for one thread must take turns. */
#ifndef PC_PROBE_H
#define PC_PROBE_H

#include "runtime/threads.h"
#include "sampling/timers.h"

typedef struct pc_probes pc_probes_t;

/* For the timers' plans. */
pc_sample_fn pc_probe_on_sample;

/* One probe for each timer that selects the thread. NULL if none does, or without memory. */
pc_probes_t *pc_probes_new(const pc_thread_t *thread, const pc_timer_t *timers, size_t count);
/* Runs the samplers of the timers that are on at this time, stops the others, and passes the
 * samples so far to the timeline. */
void pc_probes_update(pc_probes_t *probes, uint64_t now);
void pc_probes_free(pc_probes_t *probes);

#endif
