#ifndef PC_PERF_EVENTS_H
#define PC_PERF_EVENTS_H

#include <stdint.h>

typedef struct pc_perf_event {
    const char *name;
    uint32_t type;   /* such as PERF_TYPE_SOFTWARE */
    uint64_t config; /* such as PERF_COUNT_SW_TASK_CLOCK */
} pc_perf_event_t;

/* The event that sampling_overflow_event names. NULL, with a message that lists the events, if it
 * is unknown. */
const pc_perf_event_t *pc_overflow_event(void);

#endif
