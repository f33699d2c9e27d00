#include "activity.h"

#include "base/clock.h"

#include <sys/param.h>
#include <sys/resource.h>

/* Moves the mark, and returns how much of the interval was spent off the CPU. */
static int64_t advance(causal_activity_t *activity, int64_t now)
{
    int64_t elapsed = now - activity->mark;
    int64_t if_running = activity->cpu_time + elapsed;
    activity->mark = now;
    activity->cpu_time =
        elapsed < CAUSAL_BRIEF_NS ? if_running : (int64_t)pc_read_clock(CLOCK_THREAD_CPUTIME_ID);
    return MIN(if_running - activity->cpu_time, elapsed);
}

static void read_counts(causal_activity_t *activity)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    activity->blockings = usage.ru_nvcsw;
    activity->disk_reads = usage.ru_inblock + usage.ru_majflt;
}

causal_interval_t causal_activity_take(causal_activity_t *activity, int64_t now)
{
    causal_activity_t before = *activity;
    causal_interval_t interval = {.busy = now - before.mark};
    int64_t away = advance(activity, now);
    if (away < CAUSAL_BRIEF_NS)
        return interval;

    read_counts(activity);
    if (activity->blockings != before.blockings) {
        interval.busy -= away;
        interval.blocked = activity->disk_reads == before.disk_reads ? away : 0;
    }
    return interval;
}

void causal_activity_skip(causal_activity_t *activity, int64_t now)
{
    if (advance(activity, now) > 0)
        read_counts(activity);
}
