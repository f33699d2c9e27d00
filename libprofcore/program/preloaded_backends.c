/* The backends of libprofcore-preload.so. */
#include "program/gpu/backend.h"
#include "program/lifecycle/preload.h"
#include "program/sampling/sampling.h"

#include <stddef.h>

const pc_backend_t *const pc_preloaded_backends[] = {
#ifdef PC_HAS_OPENCL
    &pc_gpu_backend,
#endif
    &pc_sampling_backend,
    &pc_process_backend,
    NULL,
};

/* Before the destructors of the drivers that the backends call. */
__attribute__((destructor)) static void end(void)
{
    pc_stop_at_exit();
}
