#include "lifecycle.h"

#include "profcore_settings.h"
#include "results/results.h"
#include "runtime/backend.h"
#include "runtime/clock.h"
#include "runtime/default_sampling.h"
#include "runtime/job.h"
#include "runtime/lock.h"
#include "runtime/log.h"
#include "runtime/output.h"
#include "runtime/sampler.h"
#include "runtime/service.h"
#include "runtime/session.h"
#include "runtime/timeline.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BACKENDS = 8, LINKED_SCAN_NS = 10000000 };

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

static uint64_t tick(uint64_t now)
{
    for (size_t i = 0; i < active_count; i++) {
        if (active[i]->tick)
            active[i]->tick();
    }
    pc_timeline_flush();
    return now + PC_TICK_NS;
}

static uint64_t scan(uint64_t now)
{
    pc_threads_scan();
    return now + (current_role == PC_ROLE_LINKED ? LINKED_SCAN_NS : PC_TICK_NS);
}

static void set_going(void)
{
    running_in = getpid();
    active[active_count] = NULL;
    if (active_count == 0)
        return;
    pc_threads_follow(active);
    pc_service_schedule(tick, pc_now() + PC_TICK_NS);
    pc_service_schedule(scan, pc_now() + LINKED_SCAN_NS);
    if (!pc_service_start())
        pc_warning("can't start the profiler's thread: %s; the results will lack parts",
                   strerror(errno));
}

static void after_fork_in_child(void)
{
    const int saved_errno = errno;
    lock = (pc_lock_t){0};
    pc_samplers_forget();
    pc_service_forget();
    pc_threads_forget();
    pc_timeline_forget();
    if (running_in) {
        size_t kept = 0;
        for (size_t i = 0; i < active_count; i++) {
            if (active[i]->forked && active[i]->forked())
                active[kept++] = active[i];
        }
        active_count = kept;
        set_going();
    }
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

static profcore_status_t start(pc_role_t role)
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
    bool refused = !pc_timeline_start();
    const bool profiled = profiles_this_rank();
    for (size_t i = 0; profiled && pc_backends[i] && active_count < MOST_BACKENDS; i++) {
        if (!pc_backends[i]->wanted())
            continue;
        if (pc_backends[i]->start())
            active[active_count++] = pc_backends[i];
        else
            refused = true;
    }
    if (refused && active_count == 0) {
        pc_timeline_stop();
        pc_results_discard();
        pc_session_end();
        return PROFCORE_ERROR_START;
    }
    pc_detail("%s process %d, %s", profiled ? "profiling" : "rank_filter_output leaves out",
              getpid(), program_invocation_short_name);
    set_going();
    return PROFCORE_OK;
}

static profcore_status_t stop(void)
{
    pc_service_stop();
    pc_service_forget();
    pc_threads_unfollow();
    bool written = true;
    while (active_count > 0) {
        const pc_backend_t *backend = active[--active_count];
        if (backend->stop && !backend->stop())
            written = false;
    }
    pc_timeline_stop();
    running_in = 0;
    if (pc_session()->owner == getpid()) {
        written &= pc_results_write(&(pc_outcome_t){.pid = getpid(), .status = PC_STATUS_UNKNOWN});
        pc_output_next_set();
    }
    pc_session_end();
    return written ? PROFCORE_OK : PROFCORE_ERROR_RESULTS;
}

/* A thread that was cancelled in here would keep the lock for ever. */
static profcore_status_t change(bool to_running, pc_role_t role)
{
    const int saved_errno = errno;
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pc_lock(&lock);
    profcore_status_t status = PROFCORE_OK;
    if (to_running != pc_is_running())
        status = to_running ? start(role) : stop();
    pc_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);
    errno = saved_errno;
    return status;
}

profcore_status_t pc_start(pc_role_t role)
{
    return change(true, role);
}

profcore_status_t pc_stop(void)
{
    return change(false, current_role);
}

void pc_stop_at_exit(void)
{
    if (pc_is_running())
        pc_stop();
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
    pc_service_start();
    pc_unlock(&lock);
    errno = saved_errno;
}
