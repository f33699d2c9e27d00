/* The host's GPUs, as sources of readings. Each vendor's file adds its own to one list. */
#ifndef PC_GPU_DEVICES_H
#define PC_GPU_DEVICES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum gpu_metric {
    GPU_METRIC_BUSY,        /* percent */
    GPU_METRIC_TEMPERATURE, /* degrees Celsius */
    GPU_METRIC_POWER,       /* watts */
    GPU_METRIC_MEMORY,      /* bytes in use */
    GPU_METRIC_VIDEO_BUSY,  /* percent */
    GPU_METRIC_JPEG_BUSY,   /* percent */
    GPU_METRIC_COUNT
} gpu_metric_t;

enum { GPU_DEVICE_LIMIT = 256 };

typedef struct gpu_device {
    /* False if the device has no such reading at present. */
    bool (*read)(void *handle, gpu_metric_t metric, double *value);
    void (*release)(void *handle);
    void *handle;
} gpu_device_t;

/* A device that can't be read keeps its number, with no functions. */
typedef struct gpu_devices {
    gpu_device_t items[GPU_DEVICE_LIMIT];
    size_t count;
} gpu_devices_t;

/* In the order of their PCI addresses. */
void pc_gpu_add_amd_devices(gpu_devices_t *devices, const char *sysfs_root);
/* In NVML's order, which is nvidia-smi's. Warns if NVML is missing or does not start. */
void pc_gpu_add_nvidia_devices(gpu_devices_t *devices);

#endif
