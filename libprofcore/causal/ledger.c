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
}

void causal_ledger_release(causal_ledger_t *ledger, const causal_account_t *account,
                           uintptr_t object, int64_t now)
{
    raise_to(&ledger->released[stamp_index(object)].time, virtual_time(account, now));
}

void causal_ledger_acquire(const causal_ledger_t *ledger, causal_account_t *account,
                           uintptr_t object, int64_t now)
{
    int64_t early = load(&ledger->released[stamp_index(object)].time) - virtual_time(account, now);
    if (early <= 0)
        return;
    int64_t covered = MIN(early, account->overslept);
    account->overslept -= covered;
    account->credit -= early - covered;
}
