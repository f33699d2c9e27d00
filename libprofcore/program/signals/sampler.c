#include "program/signals/sampler.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/lock.h"
#include "program/signals/signals.h"
#include "program/unwind/stack.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_SAMPLERS = 1 << 15, STOP_POLL_NS = 100000 };
typedef enum state { FREE, RESERVED, ARMED, SAMPLING } state_t;

/* A signal may outlive its sampler, so samplers stand in a table that is never freed. */
struct pc_sampler {
    atomic_int state;
    _Atomic pid_t tid;
    atomic_int signal;
    atomic_int source;       /* the timer, the descriptor that the perf event once had, or -1 */
    void *_Atomic perf_page; /* NULL for a timer */
    const pc_sampler_plan_t *plan;
    void *data;
};

static pc_sampler_t samplers[MOST_SAMPLERS];
static atomic_int used;
static atomic_bool uses_perf_events;

static bool change_state(pc_sampler_t *sampler, state_t from, state_t to)
{
    int expected = (int)from;
    return atomic_compare_exchange_strong(&sampler->state, &expected, (int)to);
}

/* Keeps other threads from stopping the sampler, if it is the calling thread's. */
static bool enter(pc_sampler_t *sampler, pid_t tid)
{
    if (sampler->tid != tid || !change_state(sampler, ARMED, SAMPLING))
        return false;
    /* Another thread may have stopped it, and armed it for itself, since the first look. */
    const bool is_ours = sampler->tid == tid;
    if (!is_ours)
        sampler->state = ARMED;
    return is_ours;
}

bool pc_sampler_call(pc_sampler_t *sampler, void (*function)(void *data, const void *argument),
                     const void *argument)
{
    if (!enter(sampler, gettid()))
        return false;
    const bool runs = sampler->source >= 0 && sampler->plan->trigger == PC_TRIGGER_REALTIME;
    if (runs)
        function(sampler->data, argument);
    sampler->state = ARMED;
    return runs;
}

static void disarm(pc_sampler_t *sampler)
{
    if (sampler->perf_page)
        munmap(sampler->perf_page, (size_t)getpagesize());
    else if (sampler->source >= 0)
        syscall(SYS_timer_delete, (int)sampler->source);
    sampler->perf_page = NULL;
    sampler->source = -1;
}

/* A CPU timer or a perf event can't wait for a time of day, so it runs from the first, and its
 * early samples are dropped. */
static bool sample_if_source(pc_sampler_t *sampler, pid_t tid, const siginfo_t *info, void *context)
{
    const bool timed = info->si_code == SI_TIMER;
    if (sampler->signal != info->si_signo ||
        sampler->source != (timed ? info->si_timerid : info->si_fd) || !enter(sampler, tid))
        return false;
    const pc_sampler_plan_t *plan = sampler->plan;
    const uint64_t now = pc_now();
    if (plan->end && now >= plan->end)
        disarm(sampler);
    else if (now >= plan->start)
        plan->on_sample(sampler->data, timed ? 1 + (uint32_t)info->si_overrun : 1, context);
    sampler->state = ARMED;
    return true;
}

static bool on_signal(const siginfo_t *info, void *context)
{
    if (info->si_code == SI_TIMER) {
        if ((uintptr_t)info->si_ptr - (uintptr_t)samplers >= sizeof samplers)
            return false;
        sample_if_source(info->si_ptr, gettid(), info, context);
        return true;
    }
    if (!uses_perf_events || (info->si_code != POLL_IN && info->si_code != SI_SIGIO))
        return false;
    const pid_t tid = gettid();
    for (int i = 0; i < used; i++) {
        if (samplers[i].perf_page && sample_if_source(&samplers[i], tid, info, context))
            break;
    }
    return true;
}

/* The kernel's name for the CPU time of any thread in this process. */
static clockid_t cpu_clock_of(pid_t tid)
{
    return (clockid_t)(~(unsigned)tid << 3 | 6);
}

static bool arm_timer(pc_sampler_t *sampler, const pc_sampler_plan_t *plan)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = sampler->signal,
                             .sigev_value.sival_ptr = sampler,
                             ._sigev_un._tid = sampler->tid};
    const clockid_t clock =
        plan->trigger == PC_TRIGGER_CPUTIME ? cpu_clock_of(sampler->tid) : CLOCK_MONOTONIC;
    int timer = 0;
    if (syscall(SYS_timer_create, clock, &event, &timer) != 0)
        return false;
    sampler->source = timer;
    sampler->state = ARMED;
    /* A random start gives a thread that lives for less than a period its fair chance. */
    const uint64_t period = plan->period_ns ? plan->period_ns : 1;
    const uint64_t now = pc_now();
    const uint64_t delay = clock == CLOCK_MONOTONIC && plan->start > now ? plan->start - now : 0;
    const struct itimerspec times = {
        .it_interval = pc_timespec(period),
        .it_value = pc_timespec(delay + 1 + pc_hash_number(now, (uint64_t)timer) % period)};
    syscall(SYS_timer_settime, timer, 0, &times, NULL);
    return true;
}

static int open_perf_event(const pc_sampler_plan_t *plan, pid_t tid)
{
    struct perf_event_attr event = {.size = sizeof event,
                                    .type = plan->perf_type,
                                    .config = plan->perf_config,
                                    .disabled = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1};
    event.sample_period = plan->perf_count ? plan->perf_count : plan->period_ns;
    if (!plan->perf_count && !pc_perf_is_clock(plan)) {
        event.freq = 1;
        event.sample_freq = PC_SECOND / (plan->period_ns + 1) + 1;
    }
    return (int)syscall(SYS_perf_event_open, &event, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* A mapping keeps the event alive, so that it takes none of the program's descriptors. */
static bool arm_perf_event(pc_sampler_t *sampler, const pc_sampler_plan_t *plan)
{
    const int event = open_perf_event(plan, sampler->tid);
    if (event < 0)
        return false;
    const struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = sampler->tid};
    void *page = MAP_FAILED;
    if (fcntl(event, F_SETOWN_EX, &owner) == 0 &&
        fcntl(event, F_SETSIG, (int)sampler->signal) == 0 && fcntl(event, F_SETFL, O_ASYNC) == 0)
        page = mmap(NULL, (size_t)getpagesize(), PROT_READ, MAP_SHARED, event, 0);
    const int error = errno;
    if (page != MAP_FAILED) {
        sampler->perf_page = page;
        sampler->source = event;
        sampler->state = ARMED;
        ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
    }
    syscall(SYS_close, event);
    errno = error;
    return page != MAP_FAILED;
}

/* Leaves the sampler ARMED, even if it has no source. */
static bool arm(pc_sampler_t *sampler)
{
    const pc_sampler_plan_t *plan = sampler->plan;
    sampler->signal = pc_signal_in_use(plan->signal);
    if (plan->trigger == PC_TRIGGER_PERF ? arm_perf_event(sampler, plan) : arm_timer(sampler, plan))
        return true;
    sampler->state = ARMED;
    return false;
}

/* Waits for a sample, a start or a stop that is under way. False if the sampler is free. */
static bool reserve_unless_free(pc_sampler_t *sampler)
{
    for (int state; (state = sampler->state) != FREE;) {
        if (change_state(sampler, ARMED, RESERVED))
            return true;
        pc_wait_while(&sampler->state, state == ARMED ? RESERVED : state, pc_now() + STOP_POLL_NS);
    }
    return false;
}

/* Once this returns, no sampler can send the signal that was given back. */
static void move_all(void)
{
    for (pc_sampler_t *sampler = samplers; sampler < samplers + used; sampler++) {
        if (!reserve_unless_free(sampler))
            continue;
        if (sampler->signal == pc_signal_in_use(sampler->signal)) {
            sampler->state = ARMED;
        } else {
            disarm(sampler);
            arm(sampler);
        }
    }
}

bool pc_perf_is_clock(const pc_sampler_plan_t *plan)
{
    return plan->perf_type == PERF_TYPE_SOFTWARE && (plan->perf_config == PERF_COUNT_SW_CPU_CLOCK ||
                                                     plan->perf_config == PERF_COUNT_SW_TASK_CLOCK);
}

int pc_sampler_prepare(const pc_sampler_plan_t *plan)
{
    if (plan->trigger == PC_TRIGGER_PERF) {
        const int event = open_perf_event(plan, 0);
        if (event < 0)
            return errno;
        syscall(SYS_close, event);
    }
    pc_stack_prepare();
    static const pc_signal_user_t user = {.handle = on_signal, .move = move_all};
    const int error = pc_signal_take(plan->signal, &user);
    if (error)
        return error;
    if (plan->trigger == PC_TRIGGER_PERF) {
        uses_perf_events = true;
        pc_signals_survive_full_queue();
    }
    pc_signals_unblock();
    return 0;
}

const char *pc_perf_advice(int error)
{
    switch (error) {
    case EACCES:
    case EPERM:
        return "the kernel does not allow perf_event_open here; set kernel.perf_event_paranoid to "
               "2 or less, or give the container CAP_PERFMON";
    case ENOSYS:
        return "this kernel, or the container's system call filter, has no perf_event_open";
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
        return "this machine can't sample that event, as is usual for hardware counters in a "
               "virtual machine; try PERF_COUNT_SW_TASK_CLOCK";
    default:
        return strerror(error);
    }
}

static pc_sampler_t *reserve_free(void)
{
    for (int i = 0; i < MOST_SAMPLERS; i++) {
        if (samplers[i].state != FREE || !change_state(&samplers[i], FREE, RESERVED))
            continue;
        for (int seen = used; seen <= i && !atomic_compare_exchange_weak(&used, &seen, i + 1);)
            continue;
        return &samplers[i];
    }
    errno = EAGAIN;
    return NULL;
}

pc_sampler_t *pc_sampler_start(const pc_sampler_plan_t *plan, pid_t tid, void *data)
{
    pc_sampler_t *sampler = reserve_free();
    if (!sampler)
        return NULL;
    sampler->tid = tid;
    sampler->source = -1;
    sampler->plan = plan;
    sampler->data = data;
    if (arm(sampler))
        return sampler;
    const int error = errno;
    pc_sampler_stop(sampler);
    errno = error;
    return NULL;
}

void pc_sampler_stop(pc_sampler_t *sampler)
{
    if (!sampler || !reserve_unless_free(sampler))
        return;
    disarm(sampler);
    sampler->tid = 0;
    sampler->state = FREE;
}

void pc_samplers_forget(void)
{
    memset(samplers, 0, (size_t)used * sizeof *samplers);
    used = 0;
    pc_signals_forked();
}
