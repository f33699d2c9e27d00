/* The kernels that a selection has seen, and its verdict on each of their dispatches. */
#include "selection.h"

#include "base/clock.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

struct profcore_gpu_kernel {
    const profcore_gpu_selection_t *selection;
    profcore_gpu_kernel_t *older;
    char *name;
    uint64_t id;
    bool included;
    _Atomic uint64_t dispatches;
    /* Every possible verdict is made in advance, so that judging a dispatch only picks one. */
    profcore_gpu_verdict_t skipped;
    profcore_gpu_verdict_t collected[]; /* one for each counter group, or one alone */
};

static bool passes_patterns(const profcore_gpu_selection_t *selection, const char *name)
{
    return (profcore_patterns_empty(selection->include) ||
            profcore_patterns_match(selection->include, name)) &&
           !profcore_patterns_match(selection->exclude, name);
}

/* On success, the kernel owns `name`. */
static profcore_gpu_kernel_t *add_kernel(profcore_gpu_selection_t *selection, char *name)
{
    const size_t verdicts = selection->group_count ? selection->group_count : 1;
    profcore_gpu_kernel_t *const kernel =
        calloc(1, sizeof *kernel + verdicts * sizeof kernel->collected[0]);
    if (!kernel || !pc_gpu_index_add(&selection->by_name, name, kernel)) {
        free(kernel);
        return NULL;
    }
    kernel->selection = selection;
    kernel->name = name;
    kernel->id = selection->by_name.count;
    kernel->included = passes_patterns(selection, name);
    kernel->skipped = (profcore_gpu_verdict_t){.name = name, .kernel = kernel};
    for (size_t i = 0; i < verdicts; i++) {
        kernel->collected[i] = kernel->skipped;
        kernel->collected[i].collected = true;
        kernel->collected[i].counters = profcore_gpu_counter_group_at(selection, i);
    }
    kernel->older = selection->newest;
    selection->newest = kernel;
    return kernel;
}

static profcore_gpu_kernel_t *learn_symbol(profcore_gpu_selection_t *selection, const char *symbol)
{
    /* Demangling may load a library, which is best not done under a lock. */
    char *name = pc_gpu_kernel_name(symbol, selection->naming);
    if (!name)
        return NULL;

    pc_lock(&selection->adding);
    profcore_gpu_kernel_t *kernel = pc_gpu_index_find(&selection->by_name, name);
    if (!kernel) {
        kernel = add_kernel(selection, name);
        if (kernel)
            name = NULL;
    }
    if (kernel && !pc_gpu_index_find(&selection->by_symbol, symbol) &&
        !pc_gpu_index_add(&selection->by_symbol, symbol, kernel))
        kernel = NULL;
    pc_unlock(&selection->adding);

    free(name);
    return kernel;
}

profcore_gpu_kernel_t *profcore_gpu_kernel_of(profcore_gpu_selection_t *selection,
                                              const char *symbol)
{
    if (!selection || !symbol) {
        errno = EINVAL;
        return NULL;
    }
    profcore_gpu_kernel_t *kernel = pc_gpu_index_find(&selection->by_symbol, symbol);
    if (!kernel)
        kernel = learn_symbol(selection, symbol);
    if (!kernel)
        errno = ENOMEM;
    return kernel;
}

void pc_gpu_free_kernels(profcore_gpu_selection_t *selection)
{
    pc_gpu_index_free(&selection->by_symbol);
    pc_gpu_index_free(&selection->by_name);
    while (selection->newest) {
        profcore_gpu_kernel_t *const kernel = selection->newest;
        selection->newest = kernel->older;
        free(kernel->name);
        free(kernel);
    }
}

/* Counts only while the count can matter, so that threads seldom write to one cache line. */
static bool count_in_range(profcore_gpu_kernel_t *kernel)
{
    if (kernel->selection->whole_range)
        return true;
    const settings_ranges_t range = kernel->selection->range;
    const uint64_t last = range.count ? range.intervals[range.count - 1].last : 0;
    if (atomic_load_explicit(&kernel->dispatches, memory_order_relaxed) >= last)
        return false;
    const uint64_t before = atomic_fetch_add_explicit(&kernel->dispatches, 1, memory_order_relaxed);
    return settings_ranges_contains(range, before + 1);
}

static bool in_period_now(const profcore_gpu_selection_t *selection)
{
    return selection->periods.count == 0 ||
           profcore_periods_cover(selection->periods, pc_now() - selection->start_ns);
}

static size_t take_turn(const profcore_gpu_selection_t *selection, uint32_t device)
{
    if (!selection->collected_on_device)
        return 0;
    const uint64_t before =
        atomic_fetch_add_explicit(&selection->collected_on_device[device], 1, memory_order_relaxed);
    return before / selection->group_interval % selection->group_count;
}

const profcore_gpu_verdict_t *profcore_gpu_select_kernel(profcore_gpu_kernel_t *kernel,
                                                         uint32_t device)
{
    if (!kernel || device >= PROFCORE_GPU_DEVICE_LIMIT) {
        errno = EINVAL;
        return NULL;
    }
    if (!kernel->included || !count_in_range(kernel) || !in_period_now(kernel->selection))
        return &kernel->skipped;
    return &kernel->collected[take_turn(kernel->selection, device)];
}

const profcore_gpu_verdict_t *profcore_gpu_select(profcore_gpu_selection_t *selection,
                                                  const char *symbol, uint32_t device)
{
    profcore_gpu_kernel_t *const kernel = profcore_gpu_kernel_of(selection, symbol);
    return kernel ? profcore_gpu_select_kernel(kernel, device) : NULL;
}

const char *profcore_gpu_kernel_name(const profcore_gpu_kernel_t *kernel)
{
    return kernel->name;
}

uint64_t profcore_gpu_kernel_id(const profcore_gpu_kernel_t *kernel)
{
    return kernel->id;
}

bool profcore_gpu_kernel_included(const profcore_gpu_kernel_t *kernel)
{
    return kernel->included;
}
