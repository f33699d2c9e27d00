#include "program/threads/service.h"

#include "base/clock.h"
#include "base/interpose.h"
#include "base/lock.h"
#include "program/threads/tasks.h"
#include "program/threads/threads.h"
#include "session/log.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static pc_job_fn *run_job;
static pthread_t thread;
static pid_t tid;
static atomic_bool running;
static atomic_int stopping;
static pc_lock_t working;
static PC_THREAD_LOCAL bool in_service;
static PC_THREAD_LOCAL bool has_paused;

static void *serve(void *unused)
{
    in_service = true;
    tid = gettid();
    for (;;) {
        const uint64_t next = run_job();
        pc_unlock(&working);
        if (pc_threads_program_ended())
            return unused;
        pc_wait_while(&stopping, 0, next);
        if (stopping)
            return unused;
        pc_lock(&working);
    }
}

void pc_service_start(pc_job_fn *job)
{
    if (running)
        return;
    run_job = job;
    stopping = 0;
    /* The thread releases it. So a fork waits for its start too, in which an allocator that does
     * not guard forks, such as a sanitizer's, may hold a lock. */
    pc_lock(&working);
    running = true;
    if (pc_thread_spawn(&thread, "profcore", serve, NULL))
        return;
    running = false;
    pc_unlock(&working);
    pc_warning("can't start the profiler's thread: %s; the results will lack parts",
               strerror(errno));
}

bool pc_service_stop(void)
{
    if (!running)
        return false;
    running = false;
    stopping = 1;
    pc_wake(&stopping);
    /* As the last thread of all, it runs the process's exit itself. */
    if (in_service)
        return true;
    pthread_join(thread, NULL);
    /* The kernel counts it a little longer, which unshare and setns would notice. */
    const uint64_t patience = pc_now() + PC_SECOND / 10;
    while (pc_task_exists(tid) && pc_now() < patience)
        pc_wait_while(&stopping, 1, pc_now() + PC_SECOND / 50000);
    return true;
}

void pc_service_pause(void)
{
    has_paused = running && !in_service;
    if (has_paused)
        pc_lock(&working);
}

void pc_service_resume(void)
{
    if (has_paused)
        pc_unlock(&working);
}

void pc_service_forget(void)
{
    running = false;
    working = (pc_lock_t){0};
}
