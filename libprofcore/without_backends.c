/* profcore.h and gpu.h in a build without the backends. The library has the same symbols in every
 * build, so that a program which was linked against one starts with any, and is told what lacks. */
#include <libprofcore/gpu.h>
#include <libprofcore/profcore.h>

#include <errno.h>
#include <stdio.h>

profcore_status_t profcore_start(void)
{
    fputs("profcore: error: can't profile, since this libprofcore was built without its backends\n",
          stderr);
    return PROFCORE_ERROR_START;
}

profcore_status_t profcore_stop(void)
{
    return PROFCORE_OK;
}

bool profcore_is_running(void)
{
    return false;
}

profcore_gpu_selection_t *profcore_gpu_selection_new(void)
{
    errno = ENOTSUP;
    return NULL;
}

/* No selection or kernel can exist, so the functions below can only be given NULL. */

static void *invalid(void)
{
    errno = EINVAL;
    return NULL;
}

void profcore_gpu_selection_free(profcore_gpu_selection_t *selection)
{
    (void)selection;
}

const profcore_gpu_verdict_t *profcore_gpu_select(profcore_gpu_selection_t *selection,
                                                  const char *symbol, uint32_t device)
{
    (void)selection;
    (void)symbol;
    (void)device;
    return invalid();
}

profcore_gpu_kernel_t *profcore_gpu_kernel_of(profcore_gpu_selection_t *selection,
                                              const char *symbol)
{
    (void)selection;
    (void)symbol;
    return invalid();
}

const profcore_gpu_verdict_t *profcore_gpu_select_kernel(profcore_gpu_kernel_t *kernel,
                                                         uint32_t device)
{
    (void)kernel;
    (void)device;
    return invalid();
}

const char *profcore_gpu_kernel_name(const profcore_gpu_kernel_t *kernel)
{
    (void)kernel;
    return NULL;
}

uint64_t profcore_gpu_kernel_id(const profcore_gpu_kernel_t *kernel)
{
    (void)kernel;
    return 0;
}

bool profcore_gpu_kernel_included(const profcore_gpu_kernel_t *kernel)
{
    (void)kernel;
    return false;
}

uint64_t profcore_gpu_elapsed_ns(const profcore_gpu_selection_t *selection)
{
    (void)selection;
    return 0;
}

bool profcore_gpu_in_period(const profcore_gpu_selection_t *selection, uint64_t elapsed_ns,
                            uint64_t *until_ns)
{
    (void)selection;
    (void)elapsed_ns;
    if (until_ns)
        *until_ns = UINT64_MAX;
    return false;
}

const profcore_gpu_counter_group_t *
profcore_gpu_counter_group_at(const profcore_gpu_selection_t *selection, size_t index)
{
    (void)selection;
    (void)index;
    return NULL;
}

const profcore_gpu_att_counter_t *
profcore_gpu_att_counter_at(const profcore_gpu_selection_t *selection, size_t index)
{
    (void)selection;
    (void)index;
    return NULL;
}

const profcore_gpu_pc_sampling_t *
profcore_gpu_pc_sampling_of(const profcore_gpu_selection_t *selection)
{
    (void)selection;
    return NULL;
}
