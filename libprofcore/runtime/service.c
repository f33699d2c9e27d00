#include "runtime/service.h"

#include "runtime/clock.h"
#include "runtime/interpose.h"
#include "runtime/lock.h"
#include "runtime/log.h"
#include "runtime/tasks.h"
#include "runtime/threads.h"

#include <unistd.h>

enum { MOST_JOBS = 16 };

static struct {
    pc_job_fn *run;
    uint64_t due;
} jobs[MOST_JOBS];
static size_t job_count;

static pthread_t thread;
static pid_t tid;
static bool running;
static atomic_int stopping;
static pc_lock_t working;
static PC_THREAD_LOCAL bool in_service;

void pc_service_schedule(pc_job_fn *job, uint64_t first)
{
    size_t i = 0;
    while (i < job_count && jobs[i].run != job)
        i++;
    if (i == MOST_JOBS) {
        pc_error("the service thread takes at most %d jobs", MOST_JOBS);
        return;
    }
    jobs[i].run = job;
    jobs[i].due = first;
    job_count += i == job_count;
}

/* Returns when the next one is due. */
static uint64_t run_due_jobs(void)
{
    uint64_t next = PC_NEVER;
    pc_lock(&working);
    for (size_t i = 0; i < job_count; i++) {
        const uint64_t now = pc_now();
        if (jobs[i].due <= now)
            jobs[i].due = jobs[i].run(now);
        if (jobs[i].due < next)
            next = jobs[i].due;
    }
    pc_unlock(&working);
    return next;
}

static void *serve(void *unused)
{
    in_service = true;
    tid = gettid();
    pc_unlock(&working);
    while (!stopping) {
        const uint64_t next = run_due_jobs();
        if (pc_threads_program_ended())
            break;
        pc_wait_while(&stopping, 0, next);
    }
    return unused;
}

bool pc_service_start(void)
{
    if (!running) {
        stopping = 0;
        /* The thread releases it. So a fork waits for its start too, in which an allocator that
         * does not guard forks, such as a sanitizer's, may hold a lock. */
        pc_lock(&working);
        running = pc_thread_spawn(&thread, "profcore", serve, NULL);
        if (!running)
            pc_unlock(&working);
    }
    return running;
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
    if (!in_service)
        pc_lock(&working);
}

void pc_service_resume(void)
{
    if (!in_service)
        pc_unlock(&working);
}

void pc_service_forget(void)
{
    job_count = 0;
    running = false;
    working = (pc_lock_t){0};
}
