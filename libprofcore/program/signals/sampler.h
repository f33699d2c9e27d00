/* Interrupts one thread at a steady rate, with a timer or a perf event. */
#ifndef PC_SAMPLER_H
#define PC_SAMPLER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef enum pc_trigger {
    PC_TRIGGER_CPUTIME,  /* fires only at the kernel's tick, so `weight` is often above 1 */
    PC_TRIGGER_REALTIME, /* also while the thread waits */
    PC_TRIGGER_PERF      /* in user code only */
} pc_trigger_t;

/* Runs in the sampled thread, in a signal handler, with all signals blocked; errno is saved.
 * `weight` is the number of periods that passed, and `context` is for pc_stack_capture. */
typedef void pc_sample_fn(void *data, uint32_t weight, void *context);

typedef struct pc_sampler_plan {
    pc_trigger_t trigger;
    int signal;
    uint64_t period_ns;  /* for a perf event that is no clock, the kernel aims at this on average */
    uint64_t perf_count; /* unless 0, the events between two samples, in place of period_ns */
    uint32_t perf_type;  /* such as PERF_TYPE_SOFTWARE */
    uint64_t perf_config; /* such as PERF_COUNT_SW_TASK_CLOCK */
    uint64_t start;       /* there are no samples before this time of pc_now */
    uint64_t end;         /* nor after this one, unless it is 0 */
    pc_sample_fn *on_sample;
} pc_sampler_plan_t;

typedef struct pc_sampler pc_sampler_t;

/* Takes over the plan's signal, whose other uses still reach the program, and checks that the
 * kernel offers the trigger. Call it from a backend's `start`. Returns 0 or an errno value. */
int pc_sampler_prepare(const pc_sampler_plan_t *plan);

/* Whether the plan's perf event counts nanoseconds. */
bool pc_perf_is_clock(const pc_sampler_plan_t *plan);

/* Why pc_sampler_prepare failed for a perf event, and what to do about it. */
const char *pc_perf_advice(int error);

/* Any thread may start or stop the sampler of any other, with its signals blocked if a handler may
 * set an action. The plan must outlast the sampler. NULL,
 * with errno, on failure. */
pc_sampler_t *pc_sampler_start(const pc_sampler_plan_t *plan, pid_t tid, void *data);
/* Once it returns, on_sample is not running and will not run. Takes NULL too. */
void pc_sampler_stop(pc_sampler_t *sampler);

/* Calls `function` with the sampler's data, if it is the calling thread's real-time sampler.
 * Meanwhile it can't be stopped. The caller must have blocked all signals. */
bool pc_sampler_call(pc_sampler_t *sampler, void (*function)(void *data, const void *argument),
                     const void *argument);

/* In the child of a fork, which inherits no timer. */
void pc_samplers_forget(void);

#endif
