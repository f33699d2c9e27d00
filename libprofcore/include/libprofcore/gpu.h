/*
 * The GPU selection: which dispatches a tool collects, under what names, with which counters.
 *
 *     profcore_settings_load(NULL, NULL);
 *     profcore_gpu_selection_t *selection = profcore_gpu_selection_new();
 *     ...
 *     const profcore_gpu_verdict_t *verdict = profcore_gpu_select(selection, symbol, device);
 *     if (verdict && verdict->collected)
 *         measure(verdict->name, verdict->counters);
 *
 * It serves the settings that have a grammar or depend on one another. For the others, such as
 * the size of the thread trace's buffer, call their getters. It talks to no device.
 *
 * Threads. Any thread may call anything, but for profcore_gpu_selection_free. Only the first
 * sight of a symbol takes a lock or allocates; after it, calls are safe in a signal handler.
 *
 * Lifetimes. Arguments are copied. All that a selection returns is constant, and lives as long as
 * the selection.
 *
 * Growth. Only the library allocates these structs, and later releases may add members at their
 * end. So they are never passed in arrays.
 */
#ifndef LIBPROFCORE_GPU_H
#define LIBPROFCORE_GPU_H

#include "profcore_settings.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct profcore_gpu_selection profcore_gpu_selection_t;
typedef struct profcore_gpu_kernel profcore_gpu_kernel_t;

/* Takes the settings as they are now; a later reload does not change it. Its counts of dispatches
 * and its clock start at zero. NULL without memory, or with errno ENOTSUP from a library that was
 * built without the backends. */
PROFCORE_API profcore_gpu_selection_t *profcore_gpu_selection_new(void);
/* No other thread may be using the selection. NULL is ignored. */
PROFCORE_API void profcore_gpu_selection_free(profcore_gpu_selection_t *selection);

/* ---- Dispatches ---- */

/* Hardware counters that are read together. */
typedef struct profcore_gpu_counter_group {
    size_t index;          /* for profcore_gpu_counter_group_at */
    settings_list_t names; /* sorted, each once, and at least one */
} profcore_gpu_counter_group_t;

typedef struct profcore_gpu_verdict {
    bool collected;
    const char *name; /* to show: demangled and truncated as the settings say */
    profcore_gpu_kernel_t *kernel;
    /* Whose turn it is. NULL if the dispatch is not collected, or no counters are set. */
    const profcore_gpu_counter_group_t *counters;
} profcore_gpu_verdict_t;

/* The caller numbers the devices, from 0 and below this. */
enum { PROFCORE_GPU_DEVICE_LIMIT = 4096 };

/* Counts one dispatch of the kernel whose symbol this is, and judges it by the patterns, the
 * range and the collection periods. Call it once for every dispatch, in or out of a period.
 * NULL with errno: ENOMEM, or EINVAL for a NULL argument or a device past the limit. */
PROFCORE_API const profcore_gpu_verdict_t *profcore_gpu_select(profcore_gpu_selection_t *selection,
                                                               const char *symbol, uint32_t device);

/* ---- Kernels, for a tool that learns of them before they run. Symbols that are shown under one
 * name are one kernel, and their dispatches are counted together. ---- */

/* Counts no dispatch. NULL with errno, as profcore_gpu_select. */
PROFCORE_API profcore_gpu_kernel_t *profcore_gpu_kernel_of(profcore_gpu_selection_t *selection,
                                                           const char *symbol);
/* profcore_gpu_select without the look-up, whose cost grows with the length of the symbol. */
PROFCORE_API const profcore_gpu_verdict_t *profcore_gpu_select_kernel(profcore_gpu_kernel_t *kernel,
                                                                      uint32_t device);

PROFCORE_API const char *profcore_gpu_kernel_name(const profcore_gpu_kernel_t *kernel);
/* From 1, in the order in which the selection first saw the kernels. */
PROFCORE_API uint64_t profcore_gpu_kernel_id(const profcore_gpu_kernel_t *kernel);
/* Whether its name passes the patterns. If not, none of its dispatches is ever collected. */
PROFCORE_API bool profcore_gpu_kernel_included(const profcore_gpu_kernel_t *kernel);

/* ---- Collection periods, for what is no dispatch, and for a tool that starts and stops ---- */

/* The selection's clock: nanoseconds of CLOCK_MONOTONIC since it was made. */
PROFCORE_API uint64_t profcore_gpu_elapsed_ns(const profcore_gpu_selection_t *selection);
/* Whether that time lies in a collection period; always, if none is set. Unless `until_ns` is
 * NULL, it gets the time at which to ask again, or UINT64_MAX if the answer is final. */
PROFCORE_API bool profcore_gpu_in_period(const profcore_gpu_selection_t *selection,
                                         uint64_t elapsed_ns, uint64_t *until_ns);

/* ---- What to program a device with. Lists are read from index 0 until NULL. ---- */

/* In the order in which they take turns. */
PROFCORE_API const profcore_gpu_counter_group_t *
profcore_gpu_counter_group_at(const profcore_gpu_selection_t *selection, size_t index);

/* A counter to write into the thread trace (ATT). */
typedef struct profcore_gpu_att_counter {
    const char *name;
    uint32_t simd_mask;
} profcore_gpu_att_counter_t;

/* In the order written, each pair of name and mask once. */
PROFCORE_API const profcore_gpu_att_counter_t *
profcore_gpu_att_counter_at(const profcore_gpu_selection_t *selection, size_t index);

typedef struct profcore_gpu_pc_sampling {
    profcore_gpu_pc_sampling_method_t method; /* never none */
    profcore_gpu_pc_sampling_unit_t unit;     /* never none */
    uint64_t interval;                        /* above 0; microseconds if the unit is time */
} profcore_gpu_pc_sampling_t;

/* NULL if PC sampling is off. Whether a device offers the combination is for the tool to ask. */
PROFCORE_API const profcore_gpu_pc_sampling_t *
profcore_gpu_pc_sampling_of(const profcore_gpu_selection_t *selection);

#ifdef __cplusplus
}
#endif

#endif
