#include "program/sampling/sampling.h"

#include "profcore_settings.h"
#include "program/sampling/calls.h"
#include "program/sampling/probe.h"

static pc_timer_t timers[PC_MOST_TIMERS];
static size_t timer_count;

static bool begin_in_process(void)
{
    bool ready = pc_journal_open() && pc_calls_open();
    for (size_t i = 0; ready && i < timer_count; i++)
        ready = pc_timer_add_to_journal(&timers[i]);
    return ready;
}

static bool start(void)
{
    timer_count = pc_timers_prepare(timers, pc_probe_on_sample);
    return timer_count > 0 && begin_in_process();
}

static bool stop(void)
{
    pc_calls_close();
    return true;
}

static void thread_started(pc_thread_t *thread)
{
    thread->data = pc_probes_new(thread, timers, timer_count);
}

static void thread_ending(pc_thread_t *thread)
{
    pc_probes_free(thread->data);
}

const pc_backend_t pc_sampling_backend = {
    .wanted = profcore_get_use_sampling,
    .start = start,
    .stop = stop,
    .thread_started = thread_started,
    .thread_ending = thread_ending,
    .forked = begin_in_process,
};

/* The monitor sees a process only while it lasts, so the process notes how it ended. */
static bool note_memory_use(void)
{
    pc_own_journal.queue->last_memory_use = pc_read_memory_use(0);
    return true;
}

const pc_backend_t pc_process_backend = {
    .wanted = profcore_get_use_process_sampling,
    .start = pc_journal_open,
    .stop = note_memory_use,
    .forked = pc_journal_open,
};
