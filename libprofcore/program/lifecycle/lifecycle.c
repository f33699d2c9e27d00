#include "program/lifecycle/lifecycle.h"

#include "base/clock.h"
#include "base/lock.h"
#include "monitor/monitor.h"
#include "profcore_settings.h"
#include "program/signals/sampler.h"
#include "program/signals/signals.h"
#include "program/threads/service.h"
#include "results/results.h"
#include "session/default_sampling.h"
#include "session/job.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"
#include "session/timeline.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { MOST_BACKENDS = 8, TICK_NS = 250000000, LINKED_SCAN_NS = 10000000 };

static pc_lock_t lock;
static _Atomic pid_t running_in; /* 0 while stopped */
static pc_role_t current_role;
static _Atomic uint64_t start_time;
static const pc_backend_t *active[MOST_BACKENDS + 1];
static size_t active_count;

uint64_t pc_start_time(void)
{
    return start_time;
}

bool pc_is_running(void)
{
    return running_in == getpid();
}

static bool owns_session(void)
{
    return pc_session()->owner == getpid();
}

/* The service thread's job. Where no launcher owns the session, it is the monitor too. */
static uint64_t serve(void)
{
    static uint64_t next_tick;
    static uint64_t next_scan;
    const uint64_t now = pc_now();
    if (now >= next_scan) {
        next_scan = now + (current_role == PC_ROLE_LINKED ? LINKED_SCAN_NS : TICK_NS);
        pc_threads_scan();
    }
    if (now >= next_tick) {
        next_tick = now + TICK_NS;
        for (size_t i = 0; i < active_count; i++) {
            if (active[i]->tick)
                active[i]->tick();
        }
    }
    const uint64_t next_step = owns_session() ? pc_monitor_step() : PC_NEVER;
    return MIN(next_step, MIN(next_scan, next_tick));
}

static void follow_threads(void)
{
    running_in = getpid();
    active[active_count] = NULL;
    if (active_count > 0)
        pc_threads_follow(active);
}

/* A signal handler may fork in the middle of malloc, so a process that had one thread allocates
 * nothing here. */
static void after_fork_in_child(void)
{
    const int saved_errno = errno;
    sigset_t mask;
    pc_signals_block_all(&mask);
    lock = (pc_lock_t){0};
    pc_samplers_forget();
    pc_service_forget();
    pc_threads_forget();
    pc_monitor_forget();
    pc_journal_begin_child();
    if (running_in) {
        size_t count = 0;
        for (size_t i = 0; i < active_count; i++) {
            if (active[i]->forked && active[i]->forked())
                active[count++] = active[i];
        }
        active_count = count;
        follow_threads();
        /* Only scans find a linked program's threads. Its parent had our thread, and so the fork
         * has waited for the allocator. */
        if (current_role == PC_ROLE_LINKED && count > 0)
            pc_service_start(serve);
    }
    pc_journal_close_parent();
    pc_signals_set_mask(&mask);
    errno = saved_errno;
}

static void watch_forks(void)
{
    pthread_atfork(pc_service_pause, pc_service_resume, after_fork_in_child);
}

static profcore_status_t prepare(pc_role_t role)
{
    const bool launched = role == PC_ROLE_PRELOADED && pc_session_offered();
    if (launched && !pc_session_join(NULL))
        return PROFCORE_ERROR_START; /* the run is over, and this process has outlived it */
    /* The launcher has shown the warnings. A program that links the library has its own sink. */
    if (role == PC_ROLE_PRELOADED)
        settings_on_diagnostic(profcore_settings(),
                               launched ? pc_log_errors_only : pc_log_diagnostic, NULL);
    if (profcore_settings_load(NULL, NULL) != 0 || !pc_sample_by_default())
        return PROFCORE_ERROR_SETTINGS;
    return launched || pc_session_create(NULL) ? PROFCORE_OK : PROFCORE_ERROR_START;
}

/* Each process asks for itself, since a launcher that starts mpirun has no rank or another one. */
static bool profiles_this_rank(void)
{
    const char *name = profcore_get_rank_filter_id();
    const char *text = *name ? getenv(name) : NULL;
    if (text && *text && pc_named_rank() < 0)
        pc_warning("rank_filter_id names %s, but its value \"%.40s\" is not a rank", name, text);
    return pc_rank_passes(profcore_get_rank_filter_output());
}

static void close_journal(void)
{
    if (pc_own_journal.queue) {
        pc_timeline_flush(&pc_own_journal);
        pc_journal_cell(&pc_own_journal, 0)->weight = pc_now();
    }
    pc_journal_close(&pc_own_journal);
    pc_output_forget_names();
}

static profcore_status_t start(pc_role_t role, const pc_backend_t *const *backends)
{
    current_role = role;
    const profcore_status_t status = prepare(role);
    if (status != PROFCORE_OK)
        return status;
    /* Only now that we have allocated: an allocator such as jemalloc registers its own handlers at
     * its first call, and must unlock in the child before ours runs. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    start_time = pc_now();
    active_count = 0;
    bool refused = !pc_timeline_prepare();
    bool needs_service = owns_session();
    const bool profiled = profiles_this_rank();
    for (; profiled && *backends && active_count < MOST_BACKENDS; backends++) {
        if (!(*backends)->wanted())
            continue;
        const bool started = (*backends)->start();
        if (started)
            active[active_count++] = *backends;
        refused |= !started;
        needs_service |= started && (*backends)->needs_service;
    }
    if (refused && active_count == 0) {
        close_journal();
        pc_results_discard();
        pc_session_end();
        return PROFCORE_ERROR_START;
    }
    pc_detail("%s process %d, %s", profiled ? "profiling" : "rank_filter_output leaves out",
              getpid(), program_invocation_short_name);
    follow_threads();
    if (needs_service && active_count > 0) {
        pc_threads_scan();
        pc_service_start(serve);
    }
    return PROFCORE_OK;
}

static profcore_status_t stop(void)
{
    pc_service_stop();
    pc_threads_unfollow();
    bool written = true;
    while (active_count > 0) {
        const pc_backend_t *backend = active[--active_count];
        if (backend->stop && !backend->stop())
            written = false;
    }
    close_journal();
    running_in = 0;
    if (owns_session()) {
        pc_monitor_step();
        pc_monitor_finish();
        written &= pc_results_write(&(pc_outcome_t){.pid = getpid(), .status = PC_STATUS_UNKNOWN});
        pc_output_next_set();
    }
    pc_session_end();
    return written ? PROFCORE_OK : PROFCORE_ERROR_RESULTS;
}

/* Starts the backends, or without any stops. A thread that was cancelled in here would keep the
 * lock for ever. */
static profcore_status_t change(pc_role_t role, const pc_backend_t *const *backends)
{
    const int saved_errno = errno;
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pc_lock(&lock);
    profcore_status_t status = PROFCORE_OK;
    if ((backends != NULL) != pc_is_running())
        status = backends ? start(role, backends) : stop();
    pc_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);
    errno = saved_errno;
    return status;
}

profcore_status_t pc_start(pc_role_t role, const pc_backend_t *const *backends)
{
    return change(role, backends);
}

profcore_status_t pc_stop(void)
{
    return change(current_role, NULL);
}

void pc_stop_at_exit(void)
{
    if (pc_is_running())
        pc_stop();
}

void pc_need_service(void)
{
    pc_lock(&lock);
    if (pc_is_running())
        pc_service_start(serve);
    pc_unlock(&lock);
}

bool pc_suspend_own_thread(void)
{
    if (!pc_is_running())
        return false;
    pc_lock(&lock);
    if (pc_service_stop())
        return true;
    pc_unlock(&lock);
    return false;
}

void pc_restore_own_thread(void)
{
    const int saved_errno = errno;
    pc_service_start(serve);
    pc_unlock(&lock);
    errno = saved_errno;
}
