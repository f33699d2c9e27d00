#include "gpus.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef int entry_filter_fn(const struct dirent *entry);

static int is_pci_address(const struct dirent *entry)
{
    return fnmatch("[0-9a-f]*:[0-9a-f][0-9a-f]:[0-9a-f][0-9a-f].[0-7]", entry->d_name, 0) == 0;
}

static int is_nvidia_node(const struct dirent *entry)
{
    return fnmatch("nvidia[0-9]*", entry->d_name, 0) == 0;
}

static bool join_path(char path[PATH_MAX], const char *root, const char *name)
{
    return *root && snprintf(path, PATH_MAX, "%s/%s", root, name) < PATH_MAX;
}

static size_t list_entries(const char *root, const char *folder, entry_filter_fn *filter,
                           struct dirent ***entries)
{
    char path[PATH_MAX];
    const int count = join_path(path, root, folder) ? scandir(path, entries, filter, alphasort) : 0;
    return count > 0 ? (size_t)count : 0;
}

static size_t count_entries(const char *root, const char *folder, entry_filter_fn *filter)
{
    struct dirent **entries = NULL;
    const size_t count = list_entries(root, folder, filter, &entries);
    for (size_t i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count;
}

static size_t count_nvidia_gpus(const char *root)
{
    const size_t count = count_entries(root, "../proc/driver/nvidia/gpus", is_pci_address);
    /* Some sandboxes pass the device nodes through, but not the driver's folder in /proc. */
    char control[PATH_MAX];
    if (count == 0 && join_path(control, root, "../dev/nvidiactl") && access(control, F_OK) == 0)
        return count_entries(root, "../dev", is_nvidia_node);
    return count;
}

size_t profcore_list_amd_gpus(const char *sysfs_root, struct dirent ***devices)
{
    *devices = NULL;
    return list_entries(sysfs_root, PROFCORE_AMDGPU_FOLDER, is_pci_address, devices);
}

size_t profcore_count_gpus(const char *sysfs_root)
{
    return count_entries(sysfs_root, PROFCORE_AMDGPU_FOLDER, is_pci_address) +
           count_nvidia_gpus(sysfs_root);
}
