/* Stands in for NVML, with three GPUs: one that has every sensor, one that may not be used, and one
 * without a power sensor. With -DOLD_DRIVER it lacks the newer functions, and under
 * MOCK_NVML_BROKEN it does not start. */
#include "monitor/gpus/nvml_abi.h"

#include <stdbool.h>
#include <stdlib.h>

#define DECLARE(type, symbol) type symbol;
NVML_FUNCTIONS(DECLARE)

enum { UNINITIALIZED = 1, INVALID_ARGUMENT, NOT_SUPPORTED, NO_PERMISSION, DRIVER_NOT_LOADED = 9 };
enum { DEVICES = 3, FORBIDDEN_DEVICE = 1 };

static struct nvmlDevice_st {
    unsigned int busy, celsius, milliwatts, mib_used;
} devices[DEVICES] = {{97, 71, 312500, 6144}, {0}, {0, 30, 0, 1}};

static bool started;

nvml_status_t nvmlInit_v2(void)
{
    started = !getenv("MOCK_NVML_BROKEN");
    return started ? NVML_OK : DRIVER_NOT_LOADED;
}

const char *nvmlErrorString(nvml_status_t status)
{
    return status == DRIVER_NOT_LOADED ? "Driver Not Loaded" : "Unknown Error";
}

nvml_status_t nvmlDeviceGetCount_v2(unsigned int *count)
{
    *count = DEVICES;
    return started ? NVML_OK : UNINITIALIZED;
}

nvml_status_t nvmlDeviceGetHandleByIndex_v2(unsigned int index, nvml_device_t *device)
{
    if (index >= DEVICES || index == FORBIDDEN_DEVICE)
        return NO_PERMISSION;
    *device = &devices[index];
    return NVML_OK;
}

nvml_status_t nvmlDeviceGetUtilizationRates(nvml_device_t device, nvml_utilization_t *percent)
{
    *percent = (nvml_utilization_t){.gpu = device->busy, .memory = 55};
    return NVML_OK;
}

nvml_status_t nvmlDeviceGetTemperature(nvml_device_t device, unsigned int sensor,
                                       unsigned int *celsius)
{
    *celsius = device->celsius;
    return sensor == NVML_SENSOR_DIE ? NVML_OK : INVALID_ARGUMENT;
}

nvml_status_t nvmlDeviceGetPowerUsage(nvml_device_t device, unsigned int *milliwatts)
{
    *milliwatts = device->milliwatts;
    return device->milliwatts ? NVML_OK : NOT_SUPPORTED;
}

nvml_status_t nvmlDeviceGetDecoderUtilization(nvml_device_t device, unsigned int *percent,
                                              unsigned int *period_us)
{
    *percent = device->busy / 2;
    *period_us = 167000;
    return NVML_OK;
}

#ifndef OLD_DRIVER
nvml_status_t nvmlDeviceGetJpgUtilization(nvml_device_t device, unsigned int *percent,
                                          unsigned int *period_us)
{
    *percent = device->busy / 4;
    *period_us = 167000;
    return NVML_OK;
}

nvml_status_t nvmlDeviceGetMemoryInfo_v2(nvml_device_t device, nvml_memory_t *bytes)
{
    if (bytes->version != NVML_MEMORY_VERSION)
        return INVALID_ARGUMENT;
    bytes->total = 80ULL << 30;
    bytes->reserved = 512ULL << 20;
    bytes->used = (unsigned long long)device->mib_used << 20;
    bytes->free = bytes->total - bytes->reserved - bytes->used;
    /* The first device counts as nvml.h says, and the others leave the reserve out. */
    bytes->used += device == devices ? bytes->reserved : 0;
    return NVML_OK;
}
#endif
