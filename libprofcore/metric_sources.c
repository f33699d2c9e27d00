#include "gpu/gpu_backend.h"
#include "profcore_settings.h"
#include "sampling/process.h"

#include <stddef.h>

const pc_polled_source_t pc_metric_sources[] = {
    {.source = &pc_usage_metrics, .hertz = profcore_get_process_sampling_freq},
    {.source = &pc_cpu_metrics, .hertz = profcore_get_process_sampling_freq},
    {.source = &pc_cpu_load_metrics, .hertz = profcore_get_process_sampling_freq},
    {.source = &pc_gpu_metrics, .hertz = profcore_get_amd_smi_freq},
    {.source = NULL},
};
