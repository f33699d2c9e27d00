/* The sampling of one thread. */
#ifndef PC_PROBE_H
#define PC_PROBE_H

#include "program/sampling/timers.h"
#include "program/threads/threads.h"

typedef struct pc_probes pc_probes_t;

/* For the timers' plans. */
pc_sample_fn pc_probe_on_sample;

/* Starts a probe for each timer that selects the thread. NULL without memory. */
pc_probes_t *pc_probes_new(const pc_thread_t *thread, const pc_timer_t *timers, size_t count);
void pc_probes_free(pc_probes_t *probes);

/*
 * The real-time timer's signal would end a sleep or a poll early, with EINTR. So the preloaded
 * library holds it off during such a wait, and notes the stack that the time belongs to: that of
 * `caller`, with libc's `function` as its leaf. Beginning returns the signal that it held off, for
 * pc_probe_end_wait, or 0 if the thread has no such timer.
 */
int pc_probe_begin_wait(uintptr_t function, uintptr_t caller);
void pc_probe_end_wait(int signal);

#endif
