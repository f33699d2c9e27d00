#include "gpus.h"

#include <fcntl.h>
#include <fnmatch.h>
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

static int open_root(const char *sysfs_root)
{
    return open(sysfs_root, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

static size_t list_entries(int root, const char *folder, entry_filter_fn *filter,
                           struct dirent ***entries)
{
    const int count = scandirat(root, folder, entries, filter, alphasort);
    return count > 0 ? (size_t)count : 0;
}

static size_t count_entries(int root, const char *folder, entry_filter_fn *filter)
{
    struct dirent **entries = NULL;
    const size_t count = list_entries(root, folder, filter, &entries);
    for (size_t i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count;
}

static size_t count_nvidia_gpus(int root)
{
    const size_t count = count_entries(root, "../proc/driver/nvidia/gpus", is_pci_address);
    /* Some sandboxes pass the device nodes through, but not the driver's folder in /proc. */
    if (count == 0 && faccessat(root, "../dev/nvidiactl", F_OK, 0) == 0)
        return count_entries(root, "../dev", is_nvidia_node);
    return count;
}

size_t profcore_list_amd_gpus(const char *sysfs_root, struct dirent ***devices)
{
    *devices = NULL;
    const int root = open_root(sysfs_root);
    if (root < 0)
        return 0;
    const size_t count = list_entries(root, PROFCORE_AMDGPU_FOLDER, is_pci_address, devices);
    close(root);
    return count;
}

size_t profcore_count_gpus(const char *sysfs_root)
{
    const int root = open_root(sysfs_root);
    if (root < 0)
        return 0;
    const size_t count =
        count_entries(root, PROFCORE_AMDGPU_FOLDER, is_pci_address) + count_nvidia_gpus(root);
    close(root);
    return count;
}
