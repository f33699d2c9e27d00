/* Polls the selected sensors of the selected GPUs, as one source of process sampling. */
#include "devices.h"

#include "monitor/metrics.h"
#include "profcore_settings.h"
#include "registry/gpus.h"
#include "session/log.h"
#include "session/output.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct {
    const char *choice; /* in rocm_smi_metrics and amd_smi_metrics */
    const char *category;
    const char *label;
    const char *unit;
} metrics[GPU_METRIC_COUNT] = {
    [GPU_METRIC_BUSY] = {"busy", "device_busy", "busy", "%"},
    [GPU_METRIC_TEMPERATURE] = {"temp", "device_temp", "temperature", "C"},
    [GPU_METRIC_POWER] = {"power", "device_power", "power", "W"},
    [GPU_METRIC_MEMORY] = {"mem_usage", "device_memory_usage", "memory", "B"},
    [GPU_METRIC_VIDEO_BUSY] = {"vcn_activity", "device_vcn_activity", "video busy", "%"},
    [GPU_METRIC_JPEG_BUSY] = {"jpeg_activity", "device_jpeg_activity", "JPEG busy", "%"},
};

/* A bit for each metric. The usual ones are the default of both settings. */
typedef unsigned int metric_set_t;
enum {
    USUAL_METRICS = (1 << GPU_METRIC_VIDEO_BUSY) - 1,
    ALL_METRICS = (1 << GPU_METRIC_COUNT) - 1
};

typedef struct poller {
    gpu_devices_t devices;
    pc_metric_t series[GPU_DEVICE_LIMIT][GPU_METRIC_COUNT];
} poller_t;

static poller_t *poller;

static metric_set_t listed_metrics(settings_list_t list)
{
    if (list.count == 0)
        return USUAL_METRICS;
    if (settings_list_contains(list, "none"))
        return 0;
    metric_set_t set = settings_list_contains(list, "all") ? ALL_METRICS : 0;
    for (gpu_metric_t metric = 0; metric < GPU_METRIC_COUNT; metric++) {
        if (settings_list_contains(list, metrics[metric].choice))
            set |= 1U << metric;
    }
    return set;
}

/* The newer name decides, unless it asks for just what it does by default. */
static metric_set_t chosen_metrics(void)
{
    if (!profcore_get_use_rocm_smi() || !profcore_get_use_amd_smi())
        return 0;
    const metric_set_t newer = listed_metrics(profcore_get_amd_smi_metrics());
    return newer == USUAL_METRICS ? listed_metrics(profcore_get_rocm_smi_metrics()) : newer;
}

/* NVML is slow to start, so it is left alone unless a chosen GPU may be NVIDIA's. */
static void find_devices(gpu_devices_t *devices, uint64_t last_chosen)
{
    char *const root = pc_output_absolute(profcore_get_sysfs_root());
    if (!root)
        return;
    pc_gpu_add_amd_devices(devices, root);
    if (last_chosen >= devices->count && profcore_count_gpus(root) > devices->count)
        pc_gpu_add_nvidia_devices(devices);
    free(root);
}

static void close_metrics(void)
{
    for (size_t i = 0; poller && i < poller->devices.count; i++) {
        const gpu_device_t *const device = &poller->devices.items[i];
        if (device->release)
            device->release(device->handle);
    }
    free(poller);
    poller = NULL;
}

static bool open_metrics(void)
{
    const metric_set_t chosen = chosen_metrics();
    const settings_ranges_t gpus = profcore_get_sampling_gpus();
    poller = chosen && gpus.count ? calloc(1, sizeof *poller) : NULL;
    if (!poller)
        return false;

    const uint64_t last_chosen = gpus.intervals[gpus.count - 1].last;
    find_devices(&poller->devices, last_chosen);
    if (!settings_ranges_is_all(gpus) && last_chosen >= poller->devices.count)
        pc_warning("sampling_gpus names GPU %" PRIu64 ", but %zu can be polled, numbered from 0",
                   last_chosen, poller->devices.count);

    bool any = false;
    for (size_t i = 0; i < poller->devices.count; i++) {
        if (!poller->devices.items[i].read || !settings_ranges_contains(gpus, i))
            continue;
        any = true;
        for (gpu_metric_t metric = 0; metric < GPU_METRIC_COUNT; metric++) {
            char name[64];
            snprintf(name, sizeof name, "GPU %zu %s", i, metrics[metric].label);
            if (chosen & (1U << metric))
                poller->series[i][metric] =
                    pc_metric_new(metrics[metric].category, name, metrics[metric].unit);
        }
    }
    return any;
}

static void poll_metrics(pc_process_t *processes, uint64_t now)
{
    for (size_t gpu = 0; gpu < poller->devices.count; gpu++) {
        const gpu_device_t *const device = &poller->devices.items[gpu];
        for (gpu_metric_t metric = 0; metric < GPU_METRIC_COUNT; metric++) {
            double value = 0;
            if (poller->series[gpu][metric] && device->read(device->handle, metric, &value))
                pc_metric_put_all(processes, poller->series[gpu][metric], now, value);
        }
    }
}

const pc_metric_source_t pc_gpu_metrics = {
    .hertz = profcore_get_amd_smi_freq,
    .open = open_metrics,
    .poll = poll_metrics,
    .close = close_metrics,
};
