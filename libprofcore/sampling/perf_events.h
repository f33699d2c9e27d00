#ifndef PC_PERF_EVENTS_H
#define PC_PERF_EVENTS_H

#include "runtime/sampler.h"

/* Puts sampling_overflow_event's type and config in the plan, and returns its proper name. NULL,
 * with a message that lists the events, if it is unknown. */
const char *pc_overflow_event(pc_sampler_plan_t *plan);

#endif
