/* Process sampling: quantities that the monitor reads at a steady rate, into the journals. */
#ifndef PC_METRICS_H
#define PC_METRICS_H

#include "session/timeline.h"

/* A process that the monitor follows. */
typedef struct pc_process {
    struct pc_process *next;
    pid_t pid;
    bool is_in_proc; /* false for a process of another machine or pid namespace */
    off_t list_offset;
    pc_track_t *tracks; /* by metric; each is made at its first value */
    size_t track_count;
    uint32_t *waits; /* the PC_CELL_WAITs among the first `cells_seen` cells */
    size_t wait_count;
    uint32_t *threads; /* the PC_CELL_THREADs among those cells */
    size_t thread_count;
    uint32_t cells_seen;
    uint64_t next_thread_check;
    /* The last readings, from which usage.c makes rates. */
    uint64_t read_at;
    pc_process_stat_t stat;
    uint64_t switches;
    uint64_t peak_resident;
    pc_journal_t journal;
} pc_process_t;

/* Polls the sources that are due, and returns when the next one is. */
uint64_t pc_metrics_poll(pc_process_t *processes);
/* Records the memory that an ended process noted at its exit. */
void pc_metrics_note_exit(pc_process_t *process);
void pc_metrics_close(void);

/* ---- For the sources ---- */

/* 0 is no metric: its values are dropped. */
typedef uint32_t pc_metric_t;

/* Gives 0 if the settings turn the category off. The name is copied. */
pc_metric_t pc_metric_new(const char *category, const char *name, const char *unit);
void pc_metric_put(pc_process_t *process, pc_metric_t metric, uint64_t now, double value);
/* A metric of the host goes to every process in the list. */
void pc_metric_put_all(pc_process_t *processes, pc_metric_t metric, uint64_t now, double value);

/* Whether cpu_metrics asks for the metric: by its name, by that of its group, or as all. */
bool pc_cpu_metric_chosen(const char *metric, const char *group);

typedef struct pc_metric_source {
    double (*hertz)(void); /* the getter of the setting that gives its rate */
    /* Makes its metrics. Returns false if it has none. */
    bool (*open)(void);
    /* Puts a value for each metric, and leaves out what it can't read. */
    void (*poll)(pc_process_t *processes, uint64_t now);
    void (*close)(void); /* may be NULL */
} pc_metric_source_t;

extern const pc_metric_source_t pc_usage_metrics;
extern const pc_metric_source_t pc_cpu_metrics;
extern const pc_metric_source_t pc_cpu_load_metrics;
extern const pc_metric_source_t pc_gpu_metrics;

void pc_usage_put_memory(pc_process_t *process, uint64_t now, pc_memory_use_t memory);

#endif
