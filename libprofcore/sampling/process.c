#include "sampling/process.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/service.h"
#include "runtime/session.h"

enum { MOST_SOURCES = 8 };
typedef enum state { UNTRIED, OPEN, ABSENT } state_t;

static state_t states[MOST_SOURCES];
static uint64_t period;
static uint64_t due;
static uint64_t end;

static bool wanted(void)
{
    return profcore_get_use_process_sampling();
}

static void open_source(size_t i)
{
    states[i] = pc_metric_sources[i]->open() ? OPEN : ABSENT;
}

static void close_source(size_t i)
{
    if (states[i] == OPEN && pc_metric_sources[i]->close)
        pc_metric_sources[i]->close();
    states[i] = UNTRIED;
}

static uint64_t poll_sources(uint64_t now)
{
    if (now >= end)
        return PC_NEVER;
    for (size_t i = 0; pc_metric_sources[i]; i++) {
        if (states[i] == UNTRIED)
            open_source(i);
        if (states[i] == OPEN)
            pc_metric_sources[i]->sample(pc_now());
    }
    /* Polls that were missed are skipped, not made up for. */
    due += ((pc_now() - due) / period + 1) * period;
    return due;
}

static void schedule(void)
{
    due = pc_now();
    pc_service_schedule(poll_sources, due);
}

static bool start(void)
{
    const double duration = profcore_get_process_sampling_duration();
    period = pc_nanoseconds(1 / profcore_get_process_sampling_freq());
    end = duration > 0 ? pc_session()->start_time + pc_nanoseconds(duration) : PC_NEVER;
    for (size_t i = 0; pc_metric_sources[i]; i++) {
        if (pc_metric_sources[i]->is_light)
            open_source(i);
    }
    schedule();
    return true;
}

static bool stop(void)
{
    for (size_t i = 0; pc_metric_sources[i]; i++) {
        if (states[i] == OPEN && pc_metric_sources[i]->is_light && pc_now() < end)
            pc_metric_sources[i]->sample(pc_now());
        close_source(i);
    }
    return true;
}

static bool forked(void)
{
    for (size_t i = 0; pc_metric_sources[i]; i++) {
        if (pc_metric_sources[i]->is_light) {
            close_source(i);
            open_source(i);
        } else {
            states[i] = ABSENT;
        }
    }
    schedule();
    return true;
}

const pc_backend_t pc_process_backend = {
    .wanted = wanted, .start = start, .stop = stop, .forked = forked};
