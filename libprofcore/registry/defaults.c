/* The schema's `computed` functions. They run at every load in every process, so they read no
 * file, and most of them do nothing unless a variable is set. */
#define PROFCORE_SETTINGS_IMPLEMENTATION
#include "profcore_settings.h"

#include "gpus.h"

#include <inttypes.h>
#include <libenv/env.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

enum { MOST_POOL_THREADS = 4 };

/* NULL if it is unset or empty. This stays out of libenv's record, which would allocate. */
static const char *variable(const char *name)
{
    const char *const text = secure_getenv(name);
    return text && *text ? text : NULL;
}

/* Of two spellings of a variable, the one that is set; NULL if neither is. */
static const char *name_in_use(const char *current, const char *old)
{
    return variable(current) ? current : variable(old) ? old : NULL;
}

void profcore_default_num_gpus(settings_call_t *call)
{
    const char *const root = variable("ROCPROFSYS_SYSFS_ROOT");
    settings_provide(call, "%zu", profcore_count_gpus(root ? root : "/sys"));
}

void profcore_default_thread_pool_size(settings_call_t *call)
{
    /* The call fails only on a host with more CPUs than the set can hold. */
    cpu_set_t cpus;
    const int half =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) / 2 : MOST_POOL_THREADS;
    settings_provide(call, "%d",
                     half < 1                   ? 1
                     : half < MOST_POOL_THREADS ? half
                                                : MOST_POOL_THREADS);
}

void profcore_default_num_threads_hint(settings_call_t *call)
{
    const char *const name = name_in_use("ROCPROFSYS_NUM_THREADS", "OMNITRACE_NUM_THREADS");
    uint64_t threads = 0;
    if (name && env_parse_uint(variable(name), &threads) != ENV_OK)
        settings_refuse(call, "%s is not a number of threads", name);
    else if (name)
        settings_provide(call, "%" PRIu64, threads);
}

void profcore_default_tmpdir(settings_call_t *call)
{
    const char *const folder = variable("TMPDIR");
    if (folder)
        settings_provide(call, "%s", folder);
}

void profcore_default_perfetto_backend(settings_call_t *call)
{
    const char *const name =
        name_in_use("ROCPROFSYS_PERFETTO_BACKEND_SYSTEM", "OMNITRACE_PERFETTO_BACKEND_SYSTEM");
    bool system = false;
    if (name && env_parse_bool(variable(name), &system) != ENV_OK)
        settings_refuse(call, "%s is neither true nor false", name);
    else if (system)
        settings_provide(call, "system");
}

void profcore_default_cputime_signal(settings_call_t *call)
{
    settings_provide(call, "%d", SIGPROF);
}

void profcore_default_realtime_signal(settings_call_t *call)
{
    settings_provide(call, "%d", SIGRTMIN);
}

void profcore_default_overflow_signal(settings_call_t *call)
{
    settings_provide(call, "%d", SIGRTMIN + 1);
}
