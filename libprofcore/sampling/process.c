#include "sampling/process.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/service.h"
#include "runtime/session.h"

enum { MOST_SOURCES = 8 };
typedef enum state { UNTRIED, OPEN, ABSENT } state_t;

typedef struct poll {
    const pc_metric_source_t *source;
    state_t state;
    uint64_t period;
    uint64_t due;
} poll_t;

static poll_t polls[MOST_SOURCES];
static size_t poll_count;
static uint64_t begin;
static uint64_t end;

bool pc_cpu_metric_chosen(const char *metric, const char *group)
{
    const settings_list_t chosen = profcore_get_cpu_metrics();
    if (settings_list_contains(chosen, "none"))
        return false;
    return chosen.count == 0 || settings_list_contains(chosen, "all") ||
           settings_list_contains(chosen, metric) ||
           (group && settings_list_contains(chosen, group));
}

static bool wanted(void)
{
    return profcore_get_use_process_sampling();
}

static void open_source(poll_t *poll)
{
    poll->state = poll->source->open() ? OPEN : ABSENT;
}

static void close_source(poll_t *poll)
{
    if (poll->state == OPEN && poll->source->close)
        poll->source->close();
    poll->state = UNTRIED;
}

static void poll_source(poll_t *poll)
{
    if (poll->state == UNTRIED)
        open_source(poll);
    if (poll->state != OPEN) {
        poll->due = PC_NEVER;
        return;
    }
    poll->source->sample(pc_now());
    /* Polls that were missed are skipped, not made up for. */
    poll->due += ((pc_now() - poll->due) / poll->period + 1) * poll->period;
}

static uint64_t poll_sources(uint64_t now)
{
    uint64_t next = PC_NEVER;
    for (poll_t *poll = polls; now < end && poll < polls + poll_count; poll++) {
        if (now >= poll->due)
            poll_source(poll);
        if (poll->due < next)
            next = poll->due;
    }
    return next;
}

static void schedule(void)
{
    const uint64_t now = pc_now();
    const uint64_t first = now > begin ? now : begin;
    for (poll_t *poll = polls; poll < polls + poll_count; poll++)
        poll->due = first;
    pc_service_schedule(poll_sources, first);
}

static bool start(void)
{
    const double duration = profcore_get_process_sampling_duration();
    begin = pc_session()->start_time + pc_nanoseconds(profcore_get_process_sampling_delay());
    end = duration > 0 ? begin + pc_nanoseconds(duration) : PC_NEVER;
    poll_count = 0;
    for (const pc_polled_source_t *row = pc_metric_sources; row->source; row++) {
        poll_t *poll = &polls[poll_count++];
        *poll = (poll_t){.source = row->source, .period = pc_nanoseconds(1 / row->hertz())};
        if (poll->source->is_light)
            open_source(poll);
    }
    schedule();
    return true;
}

static bool stop(void)
{
    for (poll_t *poll = polls; poll < polls + poll_count; poll++) {
        const uint64_t now = pc_now();
        if (poll->state == OPEN && poll->source->is_light && now >= begin && now < end)
            poll->source->sample(now);
        close_source(poll);
    }
    return true;
}

static bool forked(void)
{
    for (poll_t *poll = polls; poll < polls + poll_count; poll++) {
        if (poll->source->is_light) {
            close_source(poll);
            open_source(poll);
        } else {
            poll->state = ABSENT;
        }
    }
    schedule();
    return true;
}

const pc_backend_t pc_process_backend = {
    .wanted = wanted, .start = start, .stop = stop, .forked = forked};
