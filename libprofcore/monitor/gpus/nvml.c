/* NVIDIA GPUs, through the NVML library that comes with the driver. */
#include "devices.h"
#include "nvml_abi.h"

#include "session/log.h"

#include <dlfcn.h>

/* A function that the installed driver is too old for is NULL. */
static struct {
#define DECLARE(type, symbol) type *symbol;
    NVML_FUNCTIONS(DECLARE)
#undef DECLARE
} nvml;

static bool read_busy(nvml_device_t device, double *percent)
{
    nvml_utilization_t rates;
    if (!nvml.nvmlDeviceGetUtilizationRates ||
        nvml.nvmlDeviceGetUtilizationRates(device, &rates) != NVML_OK)
        return false;
    *percent = rates.gpu;
    return true;
}

static bool read_temperature(nvml_device_t device, double *celsius)
{
    unsigned int degrees = 0;
    if (!nvml.nvmlDeviceGetTemperature ||
        nvml.nvmlDeviceGetTemperature(device, NVML_SENSOR_DIE, &degrees) != NVML_OK)
        return false;
    *celsius = degrees;
    return true;
}

static bool read_power(nvml_device_t device, double *watts)
{
    unsigned int milliwatts = 0;
    if (!nvml.nvmlDeviceGetPowerUsage ||
        nvml.nvmlDeviceGetPowerUsage(device, &milliwatts) != NVML_OK)
        return false;
    *watts = milliwatts / 1e3;
    return true;
}

static bool read_memory(nvml_device_t device, double *bytes)
{
    nvml_memory_t memory = {.version = NVML_MEMORY_VERSION};
    if (!nvml.nvmlDeviceGetMemoryInfo_v2 ||
        nvml.nvmlDeviceGetMemoryInfo_v2(device, &memory) != NVML_OK)
        return false;
    /* nvidia-smi leaves out what the driver reserves, and nvml.h says that `used` includes it. */
    *bytes = (double)(memory.total - memory.free - memory.reserved);
    return true;
}

static bool read_engine(nvml_engine_fn *get, nvml_device_t device, double *percent)
{
    unsigned int busy = 0;
    unsigned int period_us = 0;
    if (!get || get(device, &busy, &period_us) != NVML_OK)
        return false;
    *percent = busy;
    return true;
}

static bool read_metric(void *device, gpu_metric_t metric, double *value)
{
    switch (metric) {
    case GPU_METRIC_BUSY:
        return read_busy(device, value);
    case GPU_METRIC_TEMPERATURE:
        return read_temperature(device, value);
    case GPU_METRIC_POWER:
        return read_power(device, value);
    case GPU_METRIC_MEMORY:
        return read_memory(device, value);
    case GPU_METRIC_VIDEO_BUSY:
        return read_engine(nvml.nvmlDeviceGetDecoderUtilization, device, value);
    case GPU_METRIC_JPEG_BUSY:
        return read_engine(nvml.nvmlDeviceGetJpgUtilization, device, value);
    case GPU_METRIC_COUNT:
        break;
    }
    return false;
}

/* Returns why NVML can't be used, or NULL. It is never shut down or closed: polling may end as the
 * process exits, when NVML's own clean-up may have run. */
static const char *start_nvml(unsigned int *count)
{
    void *const library = dlopen(NVML_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return dlerror();
#define LOOK_UP(type, symbol) nvml.symbol = __extension__(type *) dlsym(library, #symbol);
    NVML_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
    if (!nvml.nvmlInit_v2 || !nvml.nvmlErrorString || !nvml.nvmlDeviceGetCount_v2 ||
        !nvml.nvmlDeviceGetHandleByIndex_v2)
        return NVML_LIBRARY " is too old";

    nvml_status_t status = nvml.nvmlInit_v2();
    if (status == NVML_OK)
        status = nvml.nvmlDeviceGetCount_v2(count);
    return status == NVML_OK ? NULL : nvml.nvmlErrorString(status);
}

void pc_gpu_add_nvidia_devices(gpu_devices_t *devices)
{
    unsigned int count = 0;
    const char *const problem = start_nvml(&count);
    if (problem) {
        pc_warning("NVIDIA GPUs are not polled: %s", problem);
        return;
    }
    for (unsigned int i = 0; i < count && devices->count < GPU_DEVICE_LIMIT; i++) {
        nvml_device_t handle = NULL;
        const bool usable = nvml.nvmlDeviceGetHandleByIndex_v2(i, &handle) == NVML_OK;
        devices->items[devices->count++] =
            (gpu_device_t){.read = usable ? read_metric : NULL, .handle = handle};
    }
}
