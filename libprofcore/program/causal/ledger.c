#include "ledger.h"

#include <stddef.h>
#include <sys/param.h>

static int64_t load(const _Atomic int64_t *shared)
{
    return atomic_load_explicit(shared, memory_order_relaxed);
}

static void raise_to(_Atomic int64_t *shared, int64_t value)
{
    int64_t seen = load(shared);
    while (seen < value && !atomic_compare_exchange_weak(shared, &seen, value))
        continue;
}

static size_t stamp_index(uintptr_t object)
{
    return (size_t)((object * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - CAUSAL_STAMP_BITS));
}

static int64_t virtual_time(const causal_account_t *account, int64_t now)
{
    return now - account->credit - account->overslept;
}

static void take_forgiveness(const causal_ledger_t *ledger, causal_account_t *account)
{
    int64_t forgiven = load(&ledger->forgiven);
    account->credit = MAX(account->credit, forgiven);
}

void causal_ledger_earn(causal_ledger_t *ledger, causal_account_t *account, int64_t saved)
{
    take_forgiveness(ledger, account);
    account->credit += saved;
    raise_to(&ledger->inserted, account->credit);
}

int64_t causal_ledger_debt(const causal_ledger_t *ledger, causal_account_t *account)
{
    take_forgiveness(ledger, account);
    int64_t debt = load(&ledger->inserted) - account->credit;
    int64_t covered = MIN(debt, account->overslept);
    account->credit += covered;
    account->overslept -= covered;
    return debt - covered;
}

void causal_ledger_pay(const causal_ledger_t *ledger, causal_account_t *account, int64_t paused)
{
    account->overslept += paused;
    causal_ledger_debt(ledger, account);
}

void causal_ledger_excuse(const causal_ledger_t *ledger, causal_account_t *account, int64_t waited)
{
    int64_t debt = causal_ledger_debt(ledger, account);
    account->credit += MIN(debt, waited);
}

void causal_ledger_forgive(causal_ledger_t *ledger)
{
    atomic_store(&ledger->forgiven, load(&ledger->inserted));
    /* A debtor's stamp would bring its debt back. */
    for (size_t i = 0; i < 1 << CAUSAL_STAMP_BITS; i++) {
        atomic_store_explicit(&ledger->released[i].real_time, 0, memory_order_relaxed);
        atomic_store_explicit(&ledger->released[i].virtual_time, 0, memory_order_relaxed);
    }
}

void causal_ledger_release(causal_ledger_t *ledger, const causal_account_t *account,
                           uintptr_t object, int64_t now)
{
    causal_stamp_t *stamp = &ledger->released[stamp_index(object)];
    raise_to(&stamp->virtual_time, virtual_time(account, now));
    atomic_store_explicit(&stamp->real_time, now, memory_order_relaxed);
}

bool causal_ledger_acquire(const causal_ledger_t *ledger, causal_account_t *account,
                           causal_wait_t wait)
{
    const causal_stamp_t *first = &ledger->released[stamp_index(wait.object)];
    const causal_stamp_t *second = &ledger->released[stamp_index(wait.other)];
    int64_t really_free = MAX(load(&first->real_time), load(&second->real_time));
    int64_t virtually_free = MAX(load(&first->virtual_time), load(&second->virtual_time));

    take_forgiveness(ledger, account);
    bool woken = really_free > wait.began;
    int64_t resumed = virtual_time(account, woken ? wait.began : wait.ended);
    if (virtually_free > resumed)
        resumed = virtually_free + (woken ? MAX(wait.ended - really_free, 0) : 0);

    int64_t lag = wait.ended - resumed;
    int64_t inserted = load(&ledger->inserted);
    account->credit = MIN(lag, inserted);
    account->overslept = lag - account->credit;
    return woken;
}
