/* What a selection holds: its copy of the settings, and the kernels that it has seen. */
#ifndef PC_GPU_SELECTION_H
#define PC_GPU_SELECTION_H

#include "index.h"
#include "names.h"

#include "base/lock.h"
#include "registry/counters.h"
#include "registry/patterns.h"
#include "registry/periods.h"

typedef struct gpu_counter_group {
    profcore_gpu_counter_group_t shown;
    profcore_counters_t parsed; /* owns the texts */
    const char **names;         /* those, and then NULL */
} gpu_counter_group_t;

struct profcore_gpu_selection {
    gpu_naming_t naming;
    profcore_patterns_t *include;
    profcore_patterns_t *exclude;
    settings_interval_t *intervals;
    settings_ranges_t range; /* of those intervals */
    bool whole_range;
    profcore_periods_t periods;
    uint64_t start_ns;

    gpu_counter_group_t *groups;
    size_t group_count;
    uint64_t group_interval;
    _Atomic uint64_t *collected_on_device; /* NULL unless there are groups to take turns */

    profcore_att_counters_t parsed_att; /* owns the texts */
    profcore_gpu_att_counter_t *att_counters;
    profcore_gpu_pc_sampling_t pc_sampling;

    pc_lock_t adding; /* held to change what follows */
    gpu_index_t by_symbol;
    gpu_index_t by_name;
    profcore_gpu_kernel_t *newest;
};

void pc_gpu_free_kernels(profcore_gpu_selection_t *selection);

#endif
