/* The causal backend's life cycle: its samplers, and the thread that runs the experiments. */
#include "advice.h"
#include "experiment_context.h"
#include "pacer.h"

#include "base/clock.h"
#include "causal_records/naming.h"
#include "profcore_settings.h"
#include "program/lifecycle/preload.h"
#include "program/signals/sampler.h"
#include "program/unwind/stack.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { LONGEST_JOIN_SECONDS = 30 };

static causal_context_t context;
static pthread_t experimenter;
static pc_sampler_plan_t plan;
static atomic_bool sampling;
static bool whole_run;
static bool began;
static bool concluded;
static atomic_bool stopping;
static bool exiting;
static int exit_status;

static bool prepare_sampler(void)
{
    profcore_causal_backend_t backend = profcore_get_causal_backend();
    plan = (pc_sampler_plan_t){.trigger = PC_TRIGGER_PERF,
                               .signal = (int)profcore_get_sampling_overflow_signal(),
                               .period_ns = CAUSAL_PERIOD_NS,
                               .perf_type = PERF_TYPE_SOFTWARE,
                               .perf_config = PERF_COUNT_SW_TASK_CLOCK,
                               .on_sample = causal_pacer_sample};
    if (backend != PROFCORE_CAUSAL_BACKEND_TIMER) {
        int error = pc_sampler_prepare(&plan);
        if (error == 0)
            return true;
        if (backend == PROFCORE_CAUSAL_BACKEND_PERF) {
            pc_error("can't sample with perf events: %s; or use -b timer", pc_perf_advice(error));
            return false;
        }
        pc_warning("sampling with a timer, which is coarser than perf events: %s",
                   pc_perf_advice(error));
    }
    plan.trigger = PC_TRIGGER_CPUTIME;
    plan.signal = (int)profcore_get_sampling_cputime_signal();
    int error = pc_sampler_prepare(&plan);
    if (error != 0)
        pc_error("can't sample with a timer: %s", strerror(error));
    return error == 0;
}

/* Starts or stops the thread's sampler, as `sampling` says. */
static void update_sampler(pc_thread_t *thread, void *unused)
{
    (void)unused;
    if (!sampling) {
        pc_sampler_stop(thread->data);
        thread->data = NULL;
    } else if (!thread->data) {
        thread->data = pc_sampler_start(&plan, thread->tid, NULL);
        if (!thread->data && errno != ESRCH)
            pc_warning("a thread can't be sampled, so predictions may be wrong: %s",
                       strerror(errno));
    }
}

static void set_sampling(bool wanted)
{
    sampling = wanted;
    pc_threads_visit(update_sampler, NULL);
}

static void conclude(void)
{
    concluded = true;
    if (whole_run && exit_status != 0) {
        pc_warning("this run of %s is left out, since it ended with status %d",
                   program_invocation_short_name, exit_status);
        pc_session_claim(CAUSAL_EXPLAINED_CLAIM);
        return;
    }
    if (whole_run) {
        causal_whole_run_record(&context);
        causal_record_samples(&context.recorder, context.catalog, context.runtime, true);
    }
    if (context.recorder.experiments > 0)
        causal_advise_of_doubts(&context);
    else if (!context.recorder.failed)
        causal_advise_of_no_experiment(&context, began);
}

static void *experiment(void *unused)
{
    if (whole_run) {
        causal_whole_run_follow(&context);
    } else if (causal_series_await(&context)) {
        began = true;
        set_sampling(true);
        causal_series_run(&context);
        causal_pacer_halt();
        set_sampling(false);
        causal_record_samples(&context.recorder, context.catalog, context.runtime, true);
    }
    if (stopping)
        conclude();
    return unused;
}

static void close_context(void)
{
    causal_catalog_free(context.catalog);
    causal_scope_free(context.scope);
}

static bool open_context(void)
{
    context.cpus = get_nprocs();
    pc_program_t program;
    pc_program_identify(&program);
    context.scope = causal_scope_new(program.path);
    if (!context.scope)
        return false;
    context.catalog = causal_catalog_new(context.scope);
    if (!context.catalog)
        pc_error("out of memory");
    return context.catalog && sem_init(&context.closing, 0, 0) == 0;
}

static bool start(void)
{
    profcore_speedups_t pool;
    if (!profcore_speedups_parse(profcore_get_causal_fixed_speedup(), &pool, NULL) ||
        !prepare_sampler() || !open_context()) {
        close_context();
        return false;
    }
    uint64_t seed = profcore_get_causal_random_seed();
    if (seed == 0)
        seed = pc_now() ^ (uint64_t)getpid() << 40;
    pc_detail("causal experiments with the seed %llu, sampled by %s", (unsigned long long)seed,
              plan.trigger == PC_TRIGGER_PERF ? "perf events" : "a timer");

    whole_run = profcore_get_causal_end_to_end();
    if (whole_run)
        causal_whole_run_begin(&context, seed, &pool);
    else
        causal_planner_init(&context.planner, &pool, seed);
    sampling = began = whole_run;
    stopping = concluded = false;
    if (pc_thread_spawn(&experimenter, "profcore-causal", experiment, NULL))
        return true;
    causal_pacer_halt();
    close_context();
    return false;
}

/* A signal handler that calls exit may have interrupted malloc, whose lock is then never released.
 * So the experimenter does the last work, the wait for it is bounded, and an exit frees nothing. */
static bool stop(void)
{
    if (whole_run)
        causal_whole_run_stop_clock();
    causal_pacer_halt();
    stopping = true;
    sem_post(&context.closing);
    /* ThreadSanitizer does not know pthread_clockjoin_np, and would report the thread as leaked. */
    const struct timespec patience = pc_timespec(
        exiting ? pc_read_clock(CLOCK_REALTIME) + LONGEST_JOIN_SECONDS * PC_SECOND : INT64_MAX);
    if (!pthread_equal(experimenter, pthread_self()) &&
        pthread_timedjoin_np(experimenter, NULL, &patience) != 0)
        return false;
    if (!concluded)
        conclude();
    if (!exiting)
        close_context();
    return !context.recorder.failed;
}

static void end(int status, void *unused)
{
    (void)unused;
    exiting = true;
    exit_status = status;
    pc_stop_at_exit();
}

/* A destructor would not learn the status. */
__attribute__((constructor)) static void watch_exit(void)
{
    on_exit(end, NULL);
}

static void thread_creating(pc_thread_t *child)
{
    causal_pacer_hand_over((uintptr_t)child);
}

static void thread_started(pc_thread_t *thread)
{
    update_sampler(thread, NULL);
    if (thread->tid == gettid())
        causal_pacer_enter((uintptr_t)thread);
}

static void thread_ending(pc_thread_t *thread)
{
    pc_sampler_stop(thread->data);
    thread->data = NULL;
    if (thread->tid == gettid())
        causal_pacer_hand_over((uintptr_t)pthread_self());
}

/* A child's threads could not be paused in step with its parent's. */
static bool forked(void)
{
    causal_pacer_halt();
    return false;
}

static const pc_backend_t backend = {
    .wanted = profcore_get_use_causal,
    .start = start,
    .stop = stop,
    .needs_service = true,
    .thread_creating = thread_creating,
    .thread_started = thread_started,
    .thread_ending = thread_ending,
    .forked = forked,
};

const pc_backend_t *const pc_preloaded_backends[] = {&backend, NULL};
