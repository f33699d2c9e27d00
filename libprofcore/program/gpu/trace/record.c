#include "record.h"

const char *pc_gpu_domain_name(gpu_domain_t domain)
{
    return domain == GPU_DOMAIN_KERNEL ? "KERNEL_DISPATCH" : "MEMORY_COPY";
}

const char *pc_gpu_domain_word(gpu_domain_t domain)
{
    return domain == GPU_DOMAIN_KERNEL ? "kernel" : "memory_copy";
}

const char *pc_gpu_record_name(const gpu_record_t *record)
{
    static const char *const directions[] = {
        [GPU_HOST_TO_DEVICE] = "MEMORY_COPY_HOST_TO_DEVICE",
        [GPU_DEVICE_TO_HOST] = "MEMORY_COPY_DEVICE_TO_HOST",
        [GPU_DEVICE_TO_DEVICE] = "MEMORY_COPY_DEVICE_TO_DEVICE",
        [GPU_SHARED_MEMORY] = "MEMORY_COPY_SHARED",
    };
    if (record->domain == GPU_DOMAIN_KERNEL)
        return profcore_gpu_kernel_name(record->dispatch.kernel);
    return directions[record->copy.direction];
}
