/* Turns the settings into a selection, and serves the parts that do not depend on a dispatch. */
#include "selection.h"

#include "base/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static gpu_naming_t chosen_naming(void)
{
    if (profcore_get_gpu_truncate_kernels())
        return GPU_NAMING_TRUNCATED;
    return profcore_get_gpu_demangle_kernels() ? GPU_NAMING_DEMANGLED : GPU_NAMING_SYMBOL;
}

static bool take_patterns(profcore_gpu_selection_t *selection)
{
    selection->include =
        profcore_patterns_new_one(profcore_get_gpu_kernel_filter_include_regex(), NULL);
    selection->exclude =
        profcore_patterns_new_one(profcore_get_gpu_kernel_filter_exclude_regex(), NULL);
    return selection->include && selection->exclude;
}

static bool take_range(profcore_gpu_selection_t *selection)
{
    static const settings_interval_t first_alone = {1, 1};
    settings_ranges_t range = profcore_get_gpu_kernel_filter_range();
    if (range.blank && profcore_get_gpu_advanced_thread_trace())
        range = (settings_ranges_t){.intervals = &first_alone, .count = 1};

    selection->intervals = calloc((size_t)range.count + 1, sizeof *selection->intervals);
    if (!selection->intervals)
        return false;
    for (size_t i = 0; i < range.count; i++)
        selection->intervals[i] = range.intervals[i];
    selection->range = (settings_ranges_t){.intervals = selection->intervals, .count = range.count};
    selection->whole_range = settings_ranges_is_all(range);
    return true;
}

/* A text without counters makes no group. */
static bool add_group(profcore_gpu_selection_t *selection, const char *text)
{
    profcore_counters_t parsed;
    if (!profcore_counters_parse(text, &parsed, NULL))
        return false;
    const char **const names = parsed.count ? calloc(parsed.count + 1, sizeof *names) : NULL;
    if (!names) {
        free(parsed.names);
        return parsed.count == 0;
    }
    memcpy(names, parsed.names, parsed.count * sizeof *names);
    const size_t index = selection->group_count++;
    selection->groups[index] = (gpu_counter_group_t){
        .shown = {.index = index, .names = {.items = names, .count = parsed.count}},
        .parsed = parsed,
        .names = names,
    };
    return true;
}

static bool take_counter_groups(profcore_gpu_selection_t *selection)
{
    const settings_list_t lines = profcore_get_gpu_counter_groups();
    selection->groups = calloc(lines.count + 1, sizeof *selection->groups);
    if (!selection->groups || !add_group(selection, profcore_get_gpu_counters()))
        return false;
    if (selection->group_count > 0)
        return true;

    for (size_t i = 0; i < lines.count; i++) {
        if (!add_group(selection, lines.items[i]))
            return false;
    }
    if (selection->group_count < 2)
        return true;
    selection->group_interval = profcore_get_gpu_counter_groups_interval();
    selection->collected_on_device =
        calloc(PROFCORE_GPU_DEVICE_LIMIT, sizeof *selection->collected_on_device);
    return selection->collected_on_device != NULL;
}

static bool take_att_counters(profcore_gpu_selection_t *selection)
{
    profcore_att_counters_t *const parsed = &selection->parsed_att;
    if (!profcore_att_counters_parse(profcore_get_gpu_att_param_perfcounters(), parsed, NULL))
        return false;
    selection->att_counters = calloc(parsed->count + 1, sizeof *selection->att_counters);
    for (size_t i = 0; selection->att_counters && i < parsed->count; i++) {
        selection->att_counters[i].name = parsed->items[i].name;
        selection->att_counters[i].simd_mask = parsed->items[i].simd_mask;
    }
    return selection->att_counters != NULL;
}

profcore_gpu_selection_t *profcore_gpu_selection_new(void)
{
    profcore_gpu_selection_t *const selection = calloc(1, sizeof *selection);
    if (!selection)
        return NULL;
    selection->naming = chosen_naming();
    selection->pc_sampling = (profcore_gpu_pc_sampling_t){
        .method = profcore_get_gpu_pc_sampling_method(),
        .unit = profcore_get_gpu_pc_sampling_unit(),
        .interval = profcore_get_gpu_pc_sampling_interval(),
    };
    if (!take_patterns(selection) || !take_range(selection) || !take_counter_groups(selection) ||
        !take_att_counters(selection) || !profcore_gpu_periods(&selection->periods)) {
        profcore_gpu_selection_free(selection);
        errno = ENOMEM;
        return NULL;
    }
    selection->start_ns = pc_now();
    return selection;
}

void profcore_gpu_selection_free(profcore_gpu_selection_t *selection)
{
    if (!selection)
        return;
    pc_gpu_free_kernels(selection);
    profcore_patterns_free(selection->include);
    profcore_patterns_free(selection->exclude);
    free(selection->intervals);
    free(selection->periods.items);
    for (size_t i = 0; i < selection->group_count; i++) {
        free(selection->groups[i].parsed.names);
        free(selection->groups[i].names);
    }
    free(selection->groups);
    free(selection->collected_on_device);
    free(selection->parsed_att.items);
    free(selection->att_counters);
    free(selection);
}

uint64_t profcore_gpu_elapsed_ns(const profcore_gpu_selection_t *selection)
{
    return pc_now() - selection->start_ns;
}

bool profcore_gpu_in_period(const profcore_gpu_selection_t *selection, uint64_t elapsed_ns,
                            uint64_t *until_ns)
{
    uint64_t unwanted = 0;
    return profcore_periods_cover_until(selection->periods, elapsed_ns,
                                        until_ns ? until_ns : &unwanted);
}

const profcore_gpu_counter_group_t *
profcore_gpu_counter_group_at(const profcore_gpu_selection_t *selection, size_t index)
{
    return index < selection->group_count ? &selection->groups[index].shown : NULL;
}

const profcore_gpu_att_counter_t *
profcore_gpu_att_counter_at(const profcore_gpu_selection_t *selection, size_t index)
{
    return index < selection->parsed_att.count ? &selection->att_counters[index] : NULL;
}

const profcore_gpu_pc_sampling_t *
profcore_gpu_pc_sampling_of(const profcore_gpu_selection_t *selection)
{
    const bool on = selection->pc_sampling.method != PROFCORE_GPU_PC_SAMPLING_METHOD_NONE;
    return on ? &selection->pc_sampling : NULL;
}
