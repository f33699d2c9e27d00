/* Where the GPU backend joins the profiler's libraries and its launcher. */
#ifndef PC_GPU_BACKEND_H
#define PC_GPU_BACKEND_H

#include "profcore_settings.h"
#include "runtime/backend.h"

#include <libenv/env.h>

/* The trace of kernels and copies. It belongs in the library that holds the OpenCL layer. */
extern const pc_backend_t pc_gpu_backend;

static inline bool pc_gpu_tracing(void)
{
    return profcore_get_gpu_kernel_trace() || profcore_get_gpu_memory_copy_trace();
}

/* The variable from which an OpenCL loader reads its layers. */
#define PC_GPU_LAYERS_VARIABLE "OPENCL_LAYERS"

/* What a process claims in its session once it has traced an OpenCL call. */
#define PC_GPU_TRACED_CLAIM "traced OpenCL"
/* And once a file of the trace could not be written. */
#define PC_GPU_FAILED_CLAIM "failed to write the GPU trace"

/* gpu_output_path/gpu_output_file_name, absolute. Release it with free. NULL on failure. */
char *pc_gpu_stem(void);

/* Says what is asked for and will not be collected. If tracing is on, it has the child's OpenCL
 * loader take `library` as a layer. Says why if it can't. */
bool pc_gpu_before_run(env_child_t *environment, const char *library);
/* Says so if tracing was on and no process used OpenCL. Returns false if a trace could not be
 * written. Call it before the session ends. */
bool pc_gpu_after_run(void);

#endif
