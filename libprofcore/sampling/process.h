/* Process sampling: quantities that the service thread reads at process_sampling_freq. */
#ifndef PC_PROCESS_H
#define PC_PROCESS_H

#include "runtime/backend.h"

/* All three run on the service thread, but `close`, which follows its end. */
typedef struct pc_metric_source {
    /* Makes its counters with pc_timeline_counter. Returns false if it has none. */
    bool (*open)(void);
    /* Gives each counter's value to pc_timeline_value, and leaves out what it can't read. */
    void (*sample)(uint64_t now);
    void (*close)(void); /* may be NULL */
    /* It opens at once and uses no library. Such a source is opened before the program runs, is
     * sampled once more at its end, and is closed and opened again in the child of a fork. */
    bool is_light;
} pc_metric_source_t;

extern const pc_backend_t pc_process_backend;

/* The sources, at most 8, ending with NULL. They stand beside the table of backends. */
extern const pc_metric_source_t *const pc_metric_sources[];

extern const pc_metric_source_t pc_usage_metrics;
extern const pc_metric_source_t pc_cpu_metrics;

#endif
