#include "program/sampling/timers.h"

#include "base/clock.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/perf_events.h"
#include "session/session.h"
#include "session/timeline.h"

#include <linux/perf_event.h>
#include <string.h>
#include <sys/param.h>

/* Past these, taking a sample would bring on the next, and the program would stand still. */
enum { MOST_HERTZ = 10000, LEAST_HARDWARE_EVENTS = 100000 };

static uint64_t period_of(const char *name, double hertz)
{
    if (hertz > MOST_HERTZ)
        pc_warning("the %s timer runs at its limit of %d Hz, not at %g", name, MOST_HERTZ, hertz);
    return pc_nanoseconds(1 / (hertz > MOST_HERTZ ? MOST_HERTZ : hertz));
}

static pc_timer_t cputime_timer(void)
{
    return (pc_timer_t){
        .name = "cputime",
        .counts = "CPU time",
        .measure = PC_MEASURE_CPU_TIME,
        .plan = {.trigger = PC_TRIGGER_CPUTIME,
                 .signal = (int)profcore_get_sampling_cputime_signal(),
                 .period_ns = period_of("cputime", profcore_get_sampling_cputime_freq())},
        .threads = profcore_get_sampling_cputime_tids(),
        .delay = pc_nanoseconds(profcore_get_sampling_cputime_delay()),
    };
}

static pc_timer_t realtime_timer(void)
{
    return (pc_timer_t){
        .name = "realtime",
        .counts = "wall-clock time",
        .measure = PC_MEASURE_WALL_TIME,
        .plan = {.trigger = PC_TRIGGER_REALTIME,
                 .signal = (int)profcore_get_sampling_realtime_signal(),
                 .period_ns = period_of("realtime", profcore_get_sampling_realtime_freq())},
        .threads = profcore_get_sampling_realtime_tids(),
        .delay = pc_nanoseconds(profcore_get_sampling_realtime_delay()),
    };
}

/* Its `counts` is NULL if the event is unknown. */
static pc_timer_t overflow_timer(void)
{
    pc_timer_t timer = {
        .name = "overflow",
        .measure = PC_MEASURE_EVENTS,
        .plan = {.trigger = PC_TRIGGER_PERF,
                 .signal = (int)profcore_get_sampling_overflow_signal()},
        .threads = profcore_get_sampling_overflow_tids(),
        .delay = pc_nanoseconds(profcore_get_sampling_delay()),
    };
    const pc_perf_event_t *event = pc_overflow_event();
    if (!event)
        return timer;
    timer.counts = event->name;
    timer.plan.perf_type = event->type;
    timer.plan.perf_config = event->config;
    const double amount = profcore_get_sampling_overflow_freq();
    if (pc_perf_is_clock(&timer.plan)) {
        timer.measure = PC_MEASURE_CPU_TIME;
        timer.plan.period_ns = period_of("overflow", amount);
    } else {
        const double least = timer.plan.perf_type == PERF_TYPE_SOFTWARE ? 1 : LEAST_HARDWARE_EVENTS;
        timer.plan.perf_count = (uint64_t)(amount > least ? amount : least);
    }
    return timer;
}

static bool prepare(pc_timer_t *timer, pc_timer_t wanted, pc_sample_fn *on_sample)
{
    if (!wanted.counts)
        return false;
    const bool is_perf = wanted.plan.trigger == PC_TRIGGER_PERF;
    const double duration = profcore_get_sampling_duration();
    *timer = wanted;
    timer->plan.on_sample = on_sample;
    timer->plan.start = pc_session()->start_time + timer->delay;
    timer->plan.end = duration > 0 ? timer->plan.start + pc_nanoseconds(duration) : PC_NEVER;
    timer->in_timeline =
        pc_timeline_shows(is_perf ? "overflow_sampling" : "timer_sampling", "sampling");
    const int error = pc_sampler_prepare(&timer->plan);
    if (error)
        pc_warning("can't sample %s: %s", timer->counts,
                   is_perf ? pc_perf_advice(error) : strerror(error));
    else if (timer->plan.perf_count == LEAST_HARDWARE_EVENTS &&
             profcore_get_sampling_overflow_freq() < LEAST_HARDWARE_EVENTS)
        pc_warning("%s is sampled once in %d events, the limit for a hardware counter",
                   timer->counts, LEAST_HARDWARE_EVENTS);
    return !error;
}

size_t pc_timers_prepare(pc_timer_t timers[PC_MOST_TIMERS], pc_sample_fn *on_sample)
{
    size_t count = 0;
    if (profcore_get_sampling_cputime())
        count += prepare(&timers[count], cputime_timer(), on_sample);
    if (profcore_get_sampling_realtime())
        count += prepare(&timers[count], realtime_timer(), on_sample);
    if (profcore_get_sampling_overflow())
        count += prepare(&timers[count], overflow_timer(), on_sample);
    if (count == 0 && !profcore_get_sampling_cputime()) {
        pc_warning("sampling CPU time instead");
        count += prepare(&timers[count], cputime_timer(), on_sample);
    }
    return count;
}

bool pc_timer_add_to_journal(pc_timer_t *timer)
{
    timer->cell = pc_journal_new_cell(&pc_own_journal, PC_CELL_TIMER, 0);
    if (!timer->cell)
        return false;
    pc_cell_t *cell = pc_journal_cell(&pc_own_journal, timer->cell);
    cell->timer.period = timer->plan.period_ns;
    cell->timer.end = timer->plan.end;
    cell->timer.in_timeline = timer->in_timeline;
    pc_queue_t *queue = pc_own_journal.queue;
    if (!queue->sampling_period && settings_ranges_is_all(timer->threads)) {
        queue->sampling_start = MAX(timer->plan.start, pc_now());
        queue->sampling_end = timer->plan.end;
        queue->sampling_period = timer->plan.period_ns;
    }
    const pc_record_t record = {.kind = PC_RECORD_TIMER,
                                .id = timer->cell,
                                .extra = timer->measure,
                                .first = timer->plan.perf_count ? timer->plan.perf_count
                                                                : timer->plan.period_ns,
                                .second = timer->delay};
    return pc_journal_note(&pc_own_journal, record,
                           (const char *[]){timer->name, timer->counts, NULL});
}
