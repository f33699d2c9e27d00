/* Finds the host's GPUs from what their kernel drivers publish, without loading a library. */
#ifndef PROFCORE_REGISTRY_GPUS_H
#define PROFCORE_REGISTRY_GPUS_H

#include <dirent.h>
#include <stddef.h>

/* Under the root of sysfs. It holds a link to each device's folder, named by its PCI address. */
#define PROFCORE_AMDGPU_FOLDER "bus/pci/drivers/amdgpu"

/* The entries of that folder that are devices, sorted by address. As after scandir, release each
 * entry and then `*devices` with free. */
size_t profcore_list_amd_gpus(const char *sysfs_root, struct dirent ***devices);

/* AMD's and NVIDIA's together. The latter are found in the proc and dev folders that stand beside
 * `sysfs_root`. On a host with no GPU, this costs three system calls and reads nothing. */
size_t profcore_count_gpus(const char *sysfs_root);

#endif
