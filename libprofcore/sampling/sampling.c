#include "sampling/sampling.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/service.h"
#include "sampling/calls.h"
#include "sampling/probe.h"
#include "sampling/waits.h"

static pc_timer_t timers[PC_MOST_TIMERS];
static size_t timer_count;

static bool wanted(void)
{
    return profcore_get_use_sampling();
}

static void update_thread(pc_thread_t *thread, void *unused)
{
    (void)unused;
    pc_probes_update(thread->data, pc_now());
}

static void tick(void)
{
    pc_threads_visit(update_thread, NULL);
}

/* Runs whenever a timer's delay or duration ends. */
static uint64_t switch_timers(uint64_t now)
{
    tick();
    uint64_t next = PC_NEVER;
    for (size_t i = 0; i < timer_count; i++) {
        const uint64_t change = timers[i].start > now ? timers[i].start : timers[i].end;
        if (change > now && change < next)
            next = change;
    }
    return next;
}

static bool begin_in_process(void)
{
    if (!pc_journal_open() || !pc_calls_open())
        return false;
    for (size_t i = 0; i < timer_count; i++) {
        if (!pc_timer_enrol(&timers[i]))
            return false;
        if (timers[i].measure == PC_MEASURE_WALL_TIME)
            pc_wait_signal = timers[i].plan.signal;
    }
    pc_service_schedule(switch_timers, 0);
    return true;
}

static bool start(void)
{
    timer_count = pc_timers_prepare(timers, pc_probe_on_sample);
    return timer_count > 0 && begin_in_process();
}

static bool stop(void)
{
    pc_wait_signal = 0;
    pc_calls_close();
    return true;
}

static void thread_started(pc_thread_t *thread)
{
    thread->data = pc_probes_new(thread, timers, timer_count);
    update_thread(thread, NULL);
}

static void thread_ending(pc_thread_t *thread)
{
    pc_probes_free(thread->data);
}

const pc_backend_t pc_sampling_backend = {
    .wanted = wanted,
    .start = start,
    .stop = stop,
    .tick = tick,
    .thread_started = thread_started,
    .thread_ending = thread_ending,
    .forked = begin_in_process,
};
