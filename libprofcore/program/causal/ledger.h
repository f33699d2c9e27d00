/*
 * The books of a virtual speed-up, in nanoseconds.
 *
 * A thread's virtual time is the real time less its credit. It earns credit by running the
 * selected code, and every other thread must match that credit by pausing. Virtual time is then
 * the time of a program in which that code really is faster.
 *
 * Nothing here reads a clock or takes a lock. An account belongs to one thread.
 */
#ifndef PROFCORE_CAUSAL_LEDGER_H
#define PROFCORE_CAUSAL_LEDGER_H

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { CAUSAL_STAMP_BITS = 9, CAUSAL_CACHE_LINE = 64 };

/* When an object was last released. */
typedef struct causal_stamp {
    alignas(CAUSAL_CACHE_LINE) _Atomic int64_t virtual_time;
    _Atomic int64_t real_time;
} causal_stamp_t;

/* Both start zeroed. */
typedef struct causal_ledger {
    _Atomic int64_t inserted; /* the credit that every thread must reach */
    _Atomic int64_t forgiven; /* the part of it that no thread owes any more */
    causal_stamp_t released[1 << CAUSAL_STAMP_BITS]; /* by a hash of the lock or thread */
} causal_ledger_t;

typedef struct causal_account {
    int64_t credit;
    int64_t overslept; /* set against later debts; no other thread has to match it */
} causal_account_t;

/* The thread ran selected code, which the speed-up would have shortened by `saved`. */
void causal_ledger_earn(causal_ledger_t *ledger, causal_account_t *account, int64_t saved);
/* For how long the thread must pause. */
int64_t causal_ledger_debt(const causal_ledger_t *ledger, causal_account_t *account);
void causal_ledger_pay(const causal_ledger_t *ledger, causal_account_t *account, int64_t paused);
/* The thread waited for one that left no stamp, and is taken to have paid. The wait is as good as
 * a pause, but only for as long as it lasted, and buys nothing in advance. */
void causal_ledger_excuse(const causal_ledger_t *ledger, causal_account_t *account, int64_t waited);
/* Cancels all debts, so that one experiment's don't fall into the next. */
void causal_ledger_forgive(causal_ledger_t *ledger);

/* A call that took an object, at once or after a wait. Times are real. */
typedef struct causal_wait {
    uintptr_t object;
    uintptr_t other; /* a condition variable's mutex; else the object again */
    int64_t began;
    int64_t ended;
} causal_wait_t;

/* Credit reaches the ledger late and pauses overshoot, so threads never quite agree on the virtual
 * time. These two hand it from the thread that releases an object to the one that takes it, so
 * that the disagreement is not mistaken for a wait, or for the lack of one. */
void causal_ledger_release(causal_ledger_t *ledger, const causal_account_t *account,
                           uintptr_t object, int64_t now);
/* Returns whether the object was released during the wait. */
bool causal_ledger_acquire(const causal_ledger_t *ledger, causal_account_t *account,
                           causal_wait_t wait);

#endif
