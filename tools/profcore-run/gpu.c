#include "gpu.h"

#include "session/gpu_trace.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"

#include <string.h>

#ifdef PC_HAS_OPENCL
static const bool has_layer = true;
#else
static const bool has_layer = false;
#endif

static void name_uncollected(bool asked, const char *what)
{
    if (asked)
        pc_warning("%s not collected: that takes AMD's runtime and a tool such as rocprofv3", what);
}

static void name_unwritten_formats(void)
{
    const settings_list_t formats = profcore_get_gpu_output_format();
    for (size_t i = 0; i < formats.count; i++) {
        if (strcmp(formats.items[i], "csv") != 0)
            pc_warning("the GPU format %s is not written: the trace goes to CSV files and the "
                       "timeline",
                       formats.items[i]);
    }
}

bool gpu_before_run(env_child_t *environment, const char *library)
{
    name_uncollected(profcore_get_gpu_counter_collection() || *profcore_get_gpu_counters() ||
                         profcore_get_gpu_counter_groups().count > 0,
                     "GPU hardware counters are");
    name_uncollected(profcore_get_gpu_advanced_thread_trace() ||
                         *profcore_get_gpu_att_param_perfcounters(),
                     "the GPU thread trace (ATT) is");
    name_uncollected(profcore_get_gpu_pc_sampling_method() != PROFCORE_GPU_PC_SAMPLING_METHOD_NONE,
                     "GPU PC samples are");
    if (!pc_gpu_tracing())
        return true;
    if (!has_layer) {
        pc_error("can't trace kernels or copies: this build has no OpenCL layer (-Dopencl)");
        return false;
    }

    if (!pc_may_write_results(pc_gpu_stem(), "--gpu-output-path"))
        return false;
    name_unwritten_formats();
    const env_status_t status =
        env_child_prepend(environment, PC_GPU_LAYERS_VARIABLE, library, ':');
    if (status != ENV_OK)
        pc_error("can't put %s in " PC_GPU_LAYERS_VARIABLE ": %s", library,
                 env_status_text(status));
    return status == ENV_OK;
}

bool gpu_after_run(void)
{
    if (pc_gpu_tracing() && !pc_session_is_claimed(PC_GPU_TRACED_CLAIM))
        pc_warning("there is no GPU trace, since no OpenCL command was seen; HIP and CUDA are not "
                   "traced, and the OpenCL loader must support layers (ocl-icd 2.3 or later)");
    return !pc_session_is_claimed(PC_GPU_FAILED_CLAIM);
}
