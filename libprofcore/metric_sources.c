#include "gpu/gpu_backend.h"
#include "sampling/process.h"

#include <stddef.h>

const pc_metric_source_t *const pc_metric_sources[] = {&pc_usage_metrics, &pc_cpu_metrics,
                                                       &pc_gpu_metrics, NULL};
