/* The part of NVML's binary interface that we call, so that no build needs NVIDIA's header.
 * It agrees with the nvml.h of CUDA 13.2. */
#ifndef PC_GPU_NVML_ABI_H
#define PC_GPU_NVML_ABI_H

#define NVML_LIBRARY "libnvidia-ml.so.1"

typedef unsigned int nvml_status_t;
typedef struct nvmlDevice_st *nvml_device_t;

typedef struct nvml_utilization {
    unsigned int gpu;
    unsigned int memory;
} nvml_utilization_t;

/* The second version, which tells how much the driver reserves. */
typedef struct nvml_memory {
    unsigned int version;
    unsigned long long total;
    unsigned long long reserved;
    unsigned long long free;
    unsigned long long used;
} nvml_memory_t;

enum { NVML_OK = 0, NVML_SENSOR_DIE = 0, NVML_MEMORY_VERSION = 2 << 24 | sizeof(nvml_memory_t) };

typedef nvml_status_t nvml_init_fn(void);
typedef const char *nvml_error_text_fn(nvml_status_t status);
typedef nvml_status_t nvml_count_fn(unsigned int *count);
typedef nvml_status_t nvml_handle_fn(unsigned int index, nvml_device_t *device);
typedef nvml_status_t nvml_utilization_fn(nvml_device_t device, nvml_utilization_t *percent);
typedef nvml_status_t nvml_temperature_fn(nvml_device_t device, unsigned int sensor,
                                          unsigned int *celsius);
typedef nvml_status_t nvml_power_fn(nvml_device_t device, unsigned int *milliwatts);
typedef nvml_status_t nvml_memory_fn(nvml_device_t device, nvml_memory_t *bytes);
typedef nvml_status_t nvml_engine_fn(nvml_device_t device, unsigned int *percent,
                                     unsigned int *period_us);

/* X(type, symbol) for each function. */
#define NVML_FUNCTIONS(X)                                                                          \
    X(nvml_init_fn, nvmlInit_v2)                                                                   \
    X(nvml_error_text_fn, nvmlErrorString)                                                         \
    X(nvml_count_fn, nvmlDeviceGetCount_v2)                                                        \
    X(nvml_handle_fn, nvmlDeviceGetHandleByIndex_v2)                                               \
    X(nvml_utilization_fn, nvmlDeviceGetUtilizationRates)                                          \
    X(nvml_temperature_fn, nvmlDeviceGetTemperature)                                               \
    X(nvml_power_fn, nvmlDeviceGetPowerUsage)                                                      \
    X(nvml_memory_fn, nvmlDeviceGetMemoryInfo_v2)                                                  \
    X(nvml_engine_fn, nvmlDeviceGetDecoderUtilization)                                             \
    X(nvml_engine_fn, nvmlDeviceGetJpgUtilization)

#endif
