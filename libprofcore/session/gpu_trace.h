/* What the launcher and the processes that trace a GPU agree on. */
#ifndef PC_SESSION_GPU_TRACE_H
#define PC_SESSION_GPU_TRACE_H

#include "profcore_settings.h"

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

#endif
