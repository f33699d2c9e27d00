#include "pacer.h"

#include "activity.h"
#include "inbox.h"
#include "ledger.h"
#include "points.h"
#include "selection.h"
#include "stretch.h"

#include "base/clock.h"
#include "base/interpose.h"
#include "program/unwind/stack.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DEEPEST_STACK = 128,
    SHORTEST_PAUSE_NS = 50000,   /* the kernel's timers are no finer */
    LONGEST_NAP_NS = 5000000,    /* between looks at whether the debt was forgiven */
    LONGEST_PAUSE_NS = 250000000 /* at once, since the program's signals may be blocked */
};

typedef struct thread {
    bool paced;
    volatile bool in_pacer; /* so a signal handler must leave the rest alone */
    volatile bool waiting;
    unsigned experiment;
    causal_account_t account;
    causal_activity_t activity;
    causal_stretch_t stretch;
} thread_t;

static PC_THREAD_LOCAL thread_t self;

static causal_ledger_t ledger;
static _Atomic uint64_t hits;
static _Atomic uint64_t cut_pauses;
static atomic_bool running;
static atomic_uint experiment;
static atomic_uint speedup;

void causal_pacer_begin(unsigned percent)
{
    speedup = percent;
    experiment++;
    causal_ledger_forgive(&ledger);
    running = true;
}

void causal_pacer_halt(void)
{
    running = false;
}

causal_totals_t causal_pacer_totals(void)
{
    return (causal_totals_t){.inserted = ledger.inserted, .hits = hits, .cut_pauses = cut_pauses};
}

static int64_t now(void)
{
    return (int64_t)pc_now();
}

static bool enter_pacer(void)
{
    if (!self.paced || self.in_pacer || !running)
        return false;
    self.in_pacer = true;
    atomic_signal_fence(memory_order_seq_cst);
    if (self.experiment != experiment) {
        self.experiment = experiment;
        self.account = (causal_account_t){.credit = ledger.forgiven};
        self.stretch = (causal_stretch_t){0};
    }
    if (self.activity.mark == 0) {
        self.account.credit = ledger.inserted;
        causal_activity_skip(&self.activity, now());
    }
    return true;
}

static void leave_pacer(void)
{
    atomic_signal_fence(memory_order_seq_cst);
    self.in_pacer = false;
}

static int64_t take_busy_time(void)
{
    causal_interval_t interval = causal_activity_take(&self.activity, now());
    if (interval.blocked > 0)
        causal_ledger_excuse(&ledger, &self.account, interval.blocked);
    return interval.busy;
}

static void earn(int64_t selected_time)
{
    if (selected_time > 0)
        causal_ledger_earn(&ledger, &self.account, selected_time * speedup / 100);
}

static void end_stretch(uintptr_t site)
{
    earn(causal_stretch_end(&self.stretch, take_busy_time(), site));
}

/* By the system call, which is no cancellation point and passes no wrapper. */
static void nap(int64_t length)
{
    int saved_errno = errno;
    struct timespec time = pc_timespec((uint64_t)length);
    syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &time, NULL);
    errno = saved_errno;
}

/* Debt that accrues meanwhile is paid too, but only while the thread gains on it: the selected
 * code may be spinning until this thread moves. */
static void pay(void)
{
    int64_t debt = causal_ledger_debt(&ledger, &self.account);
    int64_t give_up = self.activity.mark + LONGEST_PAUSE_NS;
    while (debt >= SHORTEST_PAUSE_NS && running) {
        if (self.activity.mark >= give_up) {
            cut_pauses++;
            break;
        }
        nap(MIN(debt, LONGEST_NAP_NS));
        int64_t woke = now();
        causal_ledger_pay(&ledger, &self.account, woke - self.activity.mark);
        causal_activity_skip(&self.activity, woke);
        int64_t left = causal_ledger_debt(&ledger, &self.account);
        if (left >= debt && debt <= LONGEST_NAP_NS)
            break;
        debt = left;
    }
}

void causal_pacer_sample(void *unused, uint32_t weight, void *context)
{
    (void)unused;
    self.paced = true;
    if (self.waiting || !enter_pacer())
        return;
    uintptr_t frames[DEEPEST_STACK];
    size_t depth = pc_stack_capture(context, frames, DEEPEST_STACK);
    causal_inbox_put(frames, depth, weight);
    bool hit = causal_selection_holds_any(frames, depth);
    if (hit) {
        hits += weight;
        causal_points_note_hit();
    }
    int64_t period = (int64_t)weight * CAUSAL_PERIOD_NS;
    earn(causal_stretch_sample(&self.stretch, take_busy_time(), period, hit));
    pay();
    leave_pacer();
}

void causal_pacer_enter(uintptr_t object)
{
    self.paced = true;
    if (!enter_pacer())
        return;
    causal_wait_t since_ever = {.object = object, .other = object, .ended = self.activity.mark};
    causal_ledger_acquire(&ledger, &self.account, since_ever);
    leave_pacer();
}

void causal_pacer_release(uintptr_t object, uintptr_t site)
{
    if (self.waiting || !enter_pacer())
        return;
    end_stretch(site);
    pay();
    causal_ledger_release(&ledger, &self.account, object, self.activity.mark);
    leave_pacer();
}

void causal_pacer_hand_over(uintptr_t object)
{
    if (!enter_pacer())
        return;
    if (!self.waiting)
        end_stretch(0);
    causal_ledger_release(&ledger, &self.account, object, self.activity.mark);
    leave_pacer();
}

void causal_pacer_arrive(uintptr_t site)
{
    if (!enter_pacer())
        return;
    end_stretch(site);
    pay();
    self.waiting = true;
    leave_pacer();
}

/* Enters the pacer if it saw the thread arrive. */
static bool end_wait(void)
{
    if (self.in_pacer || !self.waiting)
        return false;
    bool open = enter_pacer();
    self.waiting = false;
    return open;
}

void causal_pacer_acquire(uintptr_t object, uintptr_t other)
{
    if (!end_wait())
        return;
    causal_wait_t wait = {object, other, self.activity.mark, now()};
    int64_t waited = wait.ended - wait.began;
    if (!causal_ledger_acquire(&ledger, &self.account, wait) && waited >= CAUSAL_BRIEF_NS)
        causal_ledger_excuse(&ledger, &self.account, waited);
    causal_activity_skip(&self.activity, wait.ended);
    leave_pacer();
}

void causal_pacer_time_out(void)
{
    if (!end_wait())
        return;
    causal_activity_skip(&self.activity, now());
    pay();
    leave_pacer();
}
