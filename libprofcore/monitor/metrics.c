#include "monitor/metrics.h"

#include "base/array.h"
#include "base/clock.h"
#include "profcore_settings.h"
#include "session/session.h"

#include <sys/param.h>

typedef struct metric {
    const char *category;
    const char *unit;
    char name[64];
} metric_t;

static metric_t *metrics;
static size_t metric_count;

static struct schedule {
    const pc_metric_source_t *source;
    uint64_t due; /* 0 before it is opened, and PC_NEVER if it has no metrics */
} schedules[] = {{.source = &pc_usage_metrics},
                 {.source = &pc_cpu_metrics},
                 {.source = &pc_cpu_load_metrics},
                 {.source = &pc_gpu_metrics}};

bool pc_cpu_metric_chosen(const char *metric, const char *group)
{
    const settings_list_t chosen = profcore_get_cpu_metrics();
    if (settings_list_contains(chosen, "none"))
        return false;
    return chosen.count == 0 || settings_list_contains(chosen, "all") ||
           settings_list_contains(chosen, metric) ||
           (group && settings_list_contains(chosen, group));
}

pc_metric_t pc_metric_new(const char *category, const char *name, const char *unit)
{
    if (!pc_timeline_shows(category, "process_sampling") || !PC_MAKE_ROOM(metrics, metric_count))
        return 0;
    metrics[metric_count] = (metric_t){.category = category, .unit = unit};
    snprintf(metrics[metric_count].name, sizeof metrics->name, "%s", name);
    return (pc_metric_t)++metric_count;
}

void pc_metric_put(pc_process_t *process, pc_metric_t metric, uint64_t now, double value)
{
    while (process->track_count < metric && PC_MAKE_ROOM(process->tracks, process->track_count))
        process->track_count++;
    if (!metric || metric > MIN(metric_count, process->track_count))
        return;
    const metric_t *about = &metrics[metric - 1];
    pc_track_t *track = &process->tracks[metric - 1];
    if (!*track)
        *track = pc_timeline_track(&process->journal, about->category, about->name, about->unit);
    pc_timeline_value(&process->journal, *track, now, value);
}

void pc_metric_put_all(pc_process_t *processes, pc_metric_t metric, uint64_t now, double value)
{
    for (pc_process_t *process = processes; process; process = process->next)
        pc_metric_put(process, metric, now, value);
}

/* The first time, from this one on, at which process sampling is on. */
static uint64_t next_time_on(uint64_t time)
{
    const double duration = profcore_get_process_sampling_duration();
    const uint64_t start =
        pc_session()->start_time + pc_nanoseconds(profcore_get_process_sampling_delay());
    const bool is_over = duration > 0 && time >= start + pc_nanoseconds(duration);
    return is_over || !profcore_get_use_process_sampling() ? PC_NEVER : MAX(time, start);
}

uint64_t pc_metrics_poll(pc_process_t *processes)
{
    const uint64_t now = pc_now();
    if (next_time_on(now) > now)
        return next_time_on(now);
    uint64_t next = PC_NEVER;
    for (struct schedule *each = schedules; each < schedules + PC_COUNT(schedules); each++) {
        if (each->due == 0)
            each->due = each->source->open() ? now : PC_NEVER;
        if (each->due <= now) {
            const uint64_t period = 1 + pc_nanoseconds(1 / each->source->hertz());
            each->source->poll(processes, pc_now());
            /* Polls that were missed are skipped, not made up for. */
            each->due += ((pc_now() - each->due) / period + 1) * period;
        }
        next = MIN(next, each->due);
    }
    return next;
}

void pc_metrics_note_exit(pc_process_t *process)
{
    const uint64_t end = pc_journal_cell(&process->journal, 0)->weight;
    if (next_time_on(end) == end)
        pc_usage_put_memory(process, end, process->journal.queue->last_memory_use);
}

void pc_metrics_close(void)
{
    for (struct schedule *each = schedules; each < schedules + PC_COUNT(schedules); each++) {
        if (each->due > 0 && each->source->close)
            each->source->close();
        each->due = 0;
    }
    free(metrics);
    metrics = NULL;
    metric_count = 0;
}
