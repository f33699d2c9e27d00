#include "sampling/probe.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "runtime/stack.h"
#include "runtime/timeline.h"
#include "sampling/calls.h"
#include "sampling/waits.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    /* Four ticks' worth at the highest rate. A slower timer uses, and so touches, less of it. */
    MOST_QUEUED = 1 << 14,
    LEAST_QUEUED = 1 << 8,
    /* A stack is walked at most once in this long for each of its frames, which keeps the cost of
     * even the deepest near a twentieth. The samples between repeat it. */
    REST_PER_FRAME_NS = 4000,
    SAMPLES_PER_NAME = 64
};

typedef struct sample {
    uint64_t time;
    uint32_t frame;
    uint32_t weight;
} sample_t;

typedef struct probe {
    pc_probes_t *owner;
    const pc_timer_t *timer;
    pc_sampler_t *sampler;
    uint64_t armed_at;
    _Atomic uint32_t thread_cell;

    /* The handler's own. */
    uint32_t last_frame;
    uint64_t next_walk; /* on a clock that stops during walks */
    uint32_t taken;

    /* What was counted of the wait that began at `advanced_since`, before its signal came. */
    _Atomic uint64_t advanced;
    uint64_t advanced_since;

    /* From the handler to the timeline. */
    _Atomic uint32_t queued;
    _Atomic uint32_t passed;
    uint32_t capacity;
    sample_t *queue;
} probe_t;

/* It has a mapping of its own, of which only the pages in use take memory. */
struct pc_probes {
    size_t size;
    uint32_t index;
    pid_t tid;
    pc_wait_t *_Atomic *wait; /* NULL for a thread that was found */
    probe_t items[PC_MOST_TIMERS];
    size_t count;
    uint64_t walking_time;
    size_t most_frames;
    uintptr_t frames[];
};

atomic_int pc_wait_signal;
PC_THREAD_LOCAL pc_wait_t *_Atomic pc_own_wait;

/* Threads get their cells at their first sample, so short ones cost none. */
static uint32_t thread_cell(probe_t *probe)
{
    const uint32_t fresh = probe->thread_cell ? 0 : pc_journal_new_cell();
    if (fresh) {
        probe->thread_cell = fresh;
        pc_cell_t *cell = pc_journal_cell(fresh);
        cell->parent = probe->timer->cell;
        cell->thread.index = probe->owner->index;
        cell->thread.tid = probe->owner->tid;
        cell->kind = PC_CELL_THREAD;
    }
    return probe->thread_cell;
}

static void note_own_name(probe_t *probe)
{
    if (thread_cell(probe))
        prctl(PR_GET_NAME, pc_journal_cell(probe->thread_cell)->thread.name);
}

/* Returns whether the timeline takes the sample too. */
static bool count_sample(const probe_t *probe, sample_t sample)
{
    pc_journal_cell(sample.frame)->weight += sample.weight;
    if (probe->thread_cell)
        pc_journal_cell(probe->thread_cell)->weight += sample.weight;
    return probe->thread_cell && probe->timer->in_timeline && pc_timeline_covers(sample.time);
}

static size_t copy_wait(const pc_wait_t *wait, uintptr_t *frames, size_t most)
{
    const size_t depth = wait->depth < most ? wait->depth : most;
    for (size_t i = 0; i < depth; i++)
        frames[i] = wait->frames[i];
    return depth;
}

/* No walk counts as rest, whichever timer it is for. So however slow the walks are, the program
 * gets on, and the signals of perf events don't pile up until the kernel kills it. */
static void walk_stack(probe_t *probe, const void *context, uint64_t start)
{
    pc_probes_t *owner = probe->owner;
    const size_t depth = pc_stack_capture(context, owner->frames, owner->most_frames);
    probe->last_frame = pc_calls_find(probe->timer->cell, owner->frames, depth);
    probe->next_walk = start - owner->walking_time + depth * REST_PER_FRAME_NS;
    owner->walking_time += pc_now() - start;
}

static uint32_t sampled_frame(probe_t *probe, const void *context, uint64_t now)
{
    pc_probes_t *owner = probe->owner;
    pc_wait_t *wait = probe->timer->measure == PC_MEASURE_WALL_TIME ? pc_own_wait : NULL;
    /* A wait that seems to go on, though its signal got through, was left by longjmp. */
    if (wait && atomic_exchange(&wait->state, PC_WAIT_OVER) == PC_WAIT_ENDING)
        return pc_calls_find(probe->timer->cell, owner->frames,
                             copy_wait(wait, owner->frames, owner->most_frames));
    if (now - owner->walking_time >= probe->next_walk)
        walk_stack(probe, context, now);
    return probe->last_frame;
}

void pc_probe_on_sample(void *data, uint32_t weight, void *context)
{
    probe_t *probe = data;
    const uint64_t now = pc_now();
    const uint64_t advanced = atomic_exchange(&probe->advanced, 0);
    if (now >= probe->timer->end || weight <= advanced)
        return;
    if (probe->taken++ % SAMPLES_PER_NAME == 0)
        note_own_name(probe);
    const sample_t sample = {now, sampled_frame(probe, context, now), weight - (uint32_t)advanced};
    if (!count_sample(probe, sample))
        return;
    if (probe->queued - probe->passed == probe->capacity) {
        pc_journal_note_loss(PC_LOSS_TIMELINE_WRITE);
        return;
    }
    probe->queue[probe->queued % probe->capacity] = sample;
    probe->queued++;
}

static void pass_to_timeline(probe_t *probe)
{
    for (; probe->passed != probe->queued; probe->passed++) {
        const sample_t *sample = &probe->queue[probe->passed % probe->capacity];
        pc_timeline_sample(probe->thread_cell, sample->frame, sample->time, sample->weight);
    }
}

/* A wait may last until the process ends, so it is counted as it goes. */
static void count_wait_so_far(probe_t *probe, uint64_t now)
{
    const pc_wait_t *wait = probe->owner->wait ? *probe->owner->wait : NULL;
    if (!wait || probe->timer->measure != PC_MEASURE_WALL_TIME)
        return;
    const uint64_t since = wait->since;
    if (wait->state != PC_WAIT_GOING_ON)
        return;
    uintptr_t frames[PC_DEEPEST_WAIT];
    const size_t depth = copy_wait(wait, frames, probe->owner->most_frames);
    const uint64_t start = since > probe->armed_at ? since : probe->armed_at;
    const uint64_t end = now < probe->timer->end ? now : probe->timer->end;
    const uint64_t due = end > start ? (end - start) / probe->timer->plan.period_ns : 0;
    const uint64_t counted = probe->advanced_since == since ? probe->advanced : 0;
    if (due <= counted || wait->state != PC_WAIT_GOING_ON || wait->since != since)
        return;
    probe->advanced = due;
    probe->advanced_since = since;
    const sample_t sample = {end, pc_calls_find(probe->timer->cell, frames, depth),
                             (uint32_t)(due - counted)};
    if (count_sample(probe, sample))
        pc_timeline_sample(probe->thread_cell, sample.frame, sample.time, sample.weight);
}

static void update(probe_t *probe, uint64_t now, bool is_on)
{
    if (probe->sampler) {
        if (!is_on) {
            pc_sampler_stop(probe->sampler);
            probe->sampler = NULL;
        }
        pass_to_timeline(probe);
        count_wait_so_far(probe, now);
    } else if (is_on && !probe->armed_at) {
        probe->armed_at = now;
        probe->sampler = pc_sampler_start(&probe->timer->plan, probe->owner->tid, probe);
        /* These two mean that the thread has ended. */
        if (!probe->sampler && errno != EINVAL && errno != ESRCH)
            pc_warning("some threads have no %s samples: %s", probe->timer->name, strerror(errno));
    }
}

void pc_probes_update(pc_probes_t *probes, uint64_t now)
{
    for (size_t i = 0; probes && i < probes->count; i++) {
        const pc_timer_t *timer = probes->items[i].timer;
        update(&probes->items[i], now, now >= timer->start && now < timer->end);
    }
}

static uint32_t queue_capacity(const pc_timer_t *timer)
{
    uint32_t capacity = LEAST_QUEUED;
    while (capacity < MOST_QUEUED && timer->plan.period_ns < PC_SECOND / capacity)
        capacity *= 2;
    return capacity;
}

pc_probes_t *pc_probes_new(const pc_thread_t *thread, const pc_timer_t *timers, size_t count)
{
    size_t queue_size = 0;
    for (size_t i = 0; i < count; i++) {
        if (settings_ranges_contains(timers[i].threads, thread->index))
            queue_size += queue_capacity(&timers[i]) * sizeof(sample_t);
    }
    const size_t most_frames = profcore_get_max_depth() ? profcore_get_max_depth() : 1;
    const size_t size = sizeof(pc_probes_t) + most_frames * sizeof(uintptr_t) + queue_size;
    pc_probes_t *probes = queue_size ? mmap(NULL, size, PROT_READ | PROT_WRITE,
                                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                     : MAP_FAILED;
    if (probes == MAP_FAILED)
        return NULL;
    const bool is_self = thread->tid == gettid();
    probes->size = size;
    probes->index = thread->index;
    probes->tid = thread->tid;
    probes->wait = is_self ? &pc_own_wait : NULL;
    probes->most_frames = most_frames;
    /* A huge page would fill the mappings of several threads at a touch. */
    madvise(probes, size, MADV_NOHUGEPAGE);
    madvise(probes, size, MADV_DONTFORK);
    sample_t *queue = (void *)(probes->frames + most_frames);
    for (const pc_timer_t *timer = timers; timer < timers + count; timer++) {
        if (!settings_ranges_contains(timer->threads, thread->index))
            continue;
        probe_t *probe = &probes->items[probes->count++];
        probe->owner = probes;
        probe->timer = timer;
        probe->capacity = queue_capacity(timer);
        probe->queue = queue;
        queue += probe->capacity;
        if (is_self && timer->measure == PC_MEASURE_WALL_TIME)
            note_own_name(probe);
    }
    return probes;
}

void pc_probes_free(pc_probes_t *probes)
{
    if (!probes)
        return;
    for (size_t i = 0; i < probes->count; i++)
        update(&probes->items[i], pc_now(), false);
    munmap(probes, probes->size);
}
