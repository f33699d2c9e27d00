/* AMD GPUs, through the files that the amdgpu driver documents in sysfs. */
#include "devices.h"

#include "base/raw_file.h"
#include "registry/gpus.h"

#include <libenv/env.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { GREATEST_ERRNO = 4095 };

typedef struct amd_device {
    char folder[PATH_MAX];
    char hwmon[NAME_MAX + sizeof "hwmon/"]; /* within the folder; empty if there is none */
} amd_device_t;

typedef struct sensor {
    gpu_metric_t metric;
    bool in_hwmon;
    const char *file;
    double per_unit; /* how many of the file's units make one of the metric's */
} sensor_t;

/* Of a metric's files, the first that answers is taken. Which exist depends on the chip: the MI300
 * has no edge temperature (temp1), only the junction's, and recent chips give no average power. */
static const sensor_t sensors[] = {
    {GPU_METRIC_BUSY, false, "gpu_busy_percent", 1},
    {GPU_METRIC_TEMPERATURE, true, "temp1_input", 1e3},
    {GPU_METRIC_TEMPERATURE, true, "temp2_input", 1e3},
    {GPU_METRIC_POWER, true, "power1_average", 1e6},
    {GPU_METRIC_POWER, true, "power1_input", 1e6},
    {GPU_METRIC_MEMORY, false, "mem_info_vram_used", 1},
    {GPU_METRIC_VIDEO_BUSY, false, "vcn_busy_percent", 1},
};

/* A read fails while the device is suspended or being reset. */
static bool read_sensor(const amd_device_t *device, const sensor_t *sensor, double *value)
{
    if (sensor->in_hwmon && !device->hwmon[0])
        return false;
    char path[sizeof *device + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", device->folder, sensor->in_hwmon ? device->hwmon : ".",
             sensor->file);
    char text[32];
    int64_t number = 0;
    if (!pc_read_text(path, text, sizeof text) || env_parse_int(text, &number) != ENV_OK)
        return false;
    /* Some versions of the driver print a power sensor's error code as an unsigned number. */
    if (sensor->metric == GPU_METRIC_POWER && number > (int64_t)UINT32_MAX - GREATEST_ERRNO)
        return false;
    *value = (double)number / sensor->per_unit;
    return true;
}

static bool read_metric(void *handle, gpu_metric_t metric, double *value)
{
    for (size_t i = 0; i < sizeof sensors / sizeof *sensors; i++) {
        if (sensors[i].metric == metric && read_sensor(handle, &sensors[i], value))
            return true;
    }
    return false;
}

/* The kernel numbers hwmonN across all of the host's sensors. */
static void find_hwmon(amd_device_t *device)
{
    char path[sizeof *device];
    snprintf(path, sizeof path, "%s/hwmon", device->folder);
    DIR *const folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, "hwmon", strlen("hwmon")) == 0)
            snprintf(device->hwmon, sizeof device->hwmon, "hwmon/%s", entry->d_name);
    }
    closedir(folder);
}

static gpu_device_t open_device(const char *sysfs_root, const char *address)
{
    char link[PATH_MAX];
    snprintf(link, sizeof link, "%s/" PROFCORE_AMDGPU_FOLDER "/%s", sysfs_root, address);
    amd_device_t *const device = calloc(1, sizeof *device);
    if (!device || !realpath(link, device->folder)) {
        free(device);
        return (gpu_device_t){0};
    }
    find_hwmon(device);
    return (gpu_device_t){.read = read_metric, .release = free, .handle = device};
}

void pc_gpu_add_amd_devices(gpu_devices_t *devices, const char *sysfs_root)
{
    struct dirent **entries = NULL;
    const size_t count = profcore_list_amd_gpus(sysfs_root, &entries);
    for (size_t i = 0; i < count; i++) {
        if (devices->count < GPU_DEVICE_LIMIT)
            devices->items[devices->count++] = open_device(sysfs_root, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}
