/* Process sampling: quantities that the service thread reads at a steady rate. */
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

typedef struct pc_polled_source {
    const pc_metric_source_t *source;
    double (*hertz)(void); /* the getter of the setting that gives its rate */
} pc_polled_source_t;

/* At most 8, and then one with no source. They stand beside the table of backends. */
extern const pc_polled_source_t pc_metric_sources[];

/* Whether cpu_metrics asks for the metric: by its name, by that of its group, or as all. */
bool pc_cpu_metric_chosen(const char *metric, const char *group);

extern const pc_metric_source_t pc_usage_metrics;
extern const pc_metric_source_t pc_cpu_metrics;
extern const pc_metric_source_t pc_cpu_load_metrics;

#endif
