#include "program/sampling/probe.h"

#include "base/clock.h"
#include "base/interpose.h"
#include "profcore_settings.h"
#include "program/sampling/calls.h"
#include "program/signals/signals.h"
#include "program/unwind/stack.h"
#include "session/log.h"
#include "session/samples.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    /* A stack is walked at most once in this long for each of its frames, which keeps the cost of
     * even the deepest near a twentieth. The samples between repeat it. */
    REST_PER_FRAME_NS = 4000,
    SAMPLES_PER_NAME = 64,
    DEEPEST_WAIT = 128
};

typedef struct probe {
    pc_probes_t *owner;
    const pc_timer_t *timer;
    pc_sampler_t *sampler;
    uint32_t thread_cell;
    uint32_t last_frame;
    uint64_t next_walk; /* on a clock that stops during walks */
    uint32_t taken;

    uint32_t wait_cell;
    uint64_t wait_start;
    uint64_t counted_in_wait; /* the part of the next signal's weight that is counted already */
} probe_t;

/* It has a mapping of its own, of which only the pages in use take memory. */
struct pc_probes {
    size_t size;
    pc_thread_t thread;
    probe_t items[PC_MOST_TIMERS];
    size_t count;
    uint64_t walking_time;
    size_t most_frames;
    ucontext_t wait_context; /* the thread's own stack may be too small for it */
    uintptr_t frames[];
};

typedef struct wait_site {
    uintptr_t function;
    uintptr_t caller;
} wait_site_t;

/* The thread's real-time sampler. Unlike a probe, it stays valid when another thread stops it. */
static PC_THREAD_LOCAL pc_sampler_t *wait_sampler;
static PC_THREAD_LOCAL int wait_signal;
/* The signal that was held off is about to arrive. */
static PC_THREAD_LOCAL volatile bool wait_is_ending;

static pc_cell_t *cell(uint32_t number)
{
    return pc_journal_cell(&pc_own_journal, number);
}

/* Threads get their cells at their first sample, so short ones cost none. */
static void note_thread(probe_t *probe)
{
    if (!probe->thread_cell)
        probe->thread_cell =
            pc_journal_new_cell(&pc_own_journal, PC_CELL_THREAD, probe->timer->cell);
    if (!probe->thread_cell)
        return;
    cell(probe->thread_cell)->thread.index = probe->owner->thread.index;
    cell(probe->thread_cell)->thread.tid = probe->owner->thread.tid;
    syscall(SYS_prctl, PR_GET_NAME, cell(probe->thread_cell)->thread.name);
}

static void open_wait(void *data, const void *argument)
{
    probe_t *probe = data;
    const wait_site_t *site = argument;
    if (!probe->wait_cell) {
        note_thread(probe);
        probe->wait_cell = pc_journal_new_cell(&pc_own_journal, PC_CELL_WAIT, probe->thread_cell);
    }
    if (!probe->wait_cell)
        return;
    uintptr_t *frames = probe->owner->frames;
    getcontext(&probe->owner->wait_context);
    const size_t depth = pc_stack_capture(&probe->owner->wait_context, frames, DEEPEST_WAIT);
    size_t leaf = 0;
    while (leaf + 1 < depth && frames[leaf + 1] != site->caller - 1)
        leaf++;
    frames[leaf] = site->function;
    cell(probe->wait_cell)->wait.frame = pc_calls_find(
        probe->timer->cell, frames + leaf, MIN(depth - leaf, probe->owner->most_frames));
    probe->wait_start = MAX(pc_now(), probe->timer->plan.start);
    cell(probe->wait_cell)->wait.counted_until = probe->wait_start;
}

static void close_wait(void *data, const void *unused)
{
    (void)unused;
    probe_t *probe = data;
    if (!probe->wait_start)
        return;
    pc_samples_count_wait(&pc_own_journal, probe->wait_cell, pc_now());
    const uint64_t until = atomic_exchange(&cell(probe->wait_cell)->wait.counted_until, 0);
    probe->counted_in_wait = (until - probe->wait_start) / probe->timer->plan.period_ns;
    probe->wait_start = 0;
}

int pc_probe_begin_wait(uintptr_t function, uintptr_t caller)
{
    if (!wait_sampler)
        return 0;
    /* A signal that is held off here could not be given back in time once the program wants it. */
    pc_signal_give_back(wait_signal);
    const int signal = pc_signal_in_use(wait_signal);
    sigset_t mask;
    pc_signals_block_all(&mask);
    const bool holds_off =
        !sigismember(&mask, signal) &&
        pc_sampler_call(wait_sampler, open_wait, &(wait_site_t){function, caller});
    if (holds_off)
        sigaddset(&mask, signal);
    pc_signals_set_mask(&mask);
    return holds_off ? signal : 0;
}

void pc_probe_end_wait(int signal)
{
    const int saved_errno = errno;
    sigset_t mask;
    pc_signals_block_all(&mask);
    wait_is_ending = pc_sampler_call(wait_sampler, close_wait, NULL);
    sigdelset(&mask, signal);
    pc_signals_set_mask(&mask);
    wait_is_ending = false;
    errno = saved_errno;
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
    if (probe->wait_cell && wait_is_ending) {
        wait_is_ending = false;
        return cell(probe->wait_cell)->wait.frame;
    }
    if (now - probe->owner->walking_time >= probe->next_walk)
        walk_stack(probe, context, now);
    return probe->last_frame;
}

void pc_probe_on_sample(void *data, uint32_t weight, void *context)
{
    probe_t *probe = data;
    /* A wait that is still open, though its signal got through, was left by longjmp. */
    close_wait(probe, NULL);
    const uint64_t counted = probe->counted_in_wait;
    probe->counted_in_wait = 0;
    if (weight <= counted)
        return;
    if (probe->taken++ % SAMPLES_PER_NAME == 0)
        note_thread(probe);
    const uint64_t now = pc_now();
    pc_samples_add(&pc_own_journal, probe->thread_cell, sampled_frame(probe, context, now), now,
                   weight - counted);
}

static void start_probe(pc_probes_t *probes, const pc_timer_t *timer)
{
    probe_t *probe = &probes->items[probes->count++];
    probe->owner = probes;
    probe->timer = timer;
    probe->sampler = pc_sampler_start(&timer->plan, probes->thread.tid, probe);
    /* These two mean that the thread has ended. */
    if (!probe->sampler && errno != EINVAL && errno != ESRCH)
        pc_report_unprofiled("some threads have no samples, since their timers can't be started",
                             errno);
    if (probes->thread.tid == gettid() && timer->measure == PC_MEASURE_WALL_TIME) {
        wait_sampler = probe->sampler;
        wait_signal = timer->plan.signal;
    }
}

pc_probes_t *pc_probes_new(const pc_thread_t *thread, const pc_timer_t *timers, size_t count)
{
    const size_t most_frames = MAX(profcore_get_max_depth(), 1);
    const size_t size = sizeof(pc_probes_t) + MAX(most_frames, DEEPEST_WAIT) * sizeof(uintptr_t);
    pc_probes_t *probes = mmap(NULL, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (probes == MAP_FAILED) {
        pc_report_unprofiled("some threads have no samples", errno);
        return NULL;
    }
    probes->size = size;
    probes->thread = *thread;
    probes->most_frames = most_frames;
    /* A huge page would fill the mappings of several threads at a touch. */
    madvise(probes, size, MADV_NOHUGEPAGE);
    madvise(probes, size, MADV_DONTFORK);
    for (const pc_timer_t *timer = timers; timer < timers + count; timer++) {
        if (settings_ranges_contains(timer->threads, thread->index))
            start_probe(probes, timer);
    }
    return probes;
}

void pc_probes_free(pc_probes_t *probes)
{
    if (!probes)
        return;
    for (size_t i = 0; i < probes->count; i++) {
        pc_sampler_stop(probes->items[i].sampler);
        close_wait(&probes->items[i], NULL);
    }
    munmap(probes, probes->size);
}
