/* What every preloaded library has: its start, and the wrappers for threads. */
#include "program/lifecycle/preload.h"

#include "base/interpose.h"
#include "program/threads/threads.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <threads.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

static profcore_status_t start(void)
{
    return pc_start(PC_ROLE_PRELOADED, pc_preloaded_backends);
}

PC_EXPORT extern const pc_control_t profcore_preloaded_control_1;
const pc_control_t profcore_preloaded_control_1 = {start, pc_stop, pc_is_running};

__attribute__((constructor)) static void begin(void)
{
    start();
}

PC_EXPORT int pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                             void *(*run)(void *), void *data)
{
    return pc_thread_create(PC_NEXT(pthread_create), handle, attributes, run, data);
}

typedef struct c11_start {
    thrd_start_t run;
    void *data;
} c11_start_t;

static void *run_c11_thread(void *data)
{
    const c11_start_t call = *(c11_start_t *)data;
    free(data);
    return (void *)(uintptr_t)call.run(call.data); /* NOLINT(performance-no-int-to-ptr) */
}

/* glibc's own reaches pthread_create by a path that can't be wrapped. */
PC_EXPORT int thrd_create(thrd_t *handle, thrd_start_t run, void *data)
{
    c11_start_t *call = malloc(sizeof *call);
    if (!call)
        return thrd_nomem;
    *call = (c11_start_t){run, data};
    const int error = pthread_create(handle, NULL, run_c11_thread, call);
    if (!error)
        return thrd_success;
    free(call);
    return error == ENOMEM ? thrd_nomem : thrd_error;
}

PC_EXPORT int unshare(int flags)
{
    const bool suspended = pc_suspend_own_thread();
    const int result = PC_NEXT(unshare)(flags);
    if (suspended)
        pc_restore_own_thread();
    return result;
}

PC_EXPORT int setns(int descriptor, int kind)
{
    const bool suspended = pc_suspend_own_thread();
    const int result = PC_NEXT(setns)(descriptor, kind);
    if (suspended)
        pc_restore_own_thread();
    return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
