/* One finished command of a device, whatever the API that launched it. */
#ifndef PC_GPU_RECORD_H
#define PC_GPU_RECORD_H

#include <libprofcore/gpu.h>

typedef enum gpu_domain { GPU_DOMAIN_KERNEL, GPU_DOMAIN_COPY, GPU_DOMAIN_COUNT } gpu_domain_t;

typedef enum gpu_direction {
    GPU_HOST_TO_DEVICE,
    GPU_DEVICE_TO_HOST,
    GPU_DEVICE_TO_DEVICE,
    GPU_SHARED_MEMORY /* both ends are in an address space that host and device share */
} gpu_direction_t;

/* Devices are agents from 1. */
enum { GPU_HOST_AGENT = 0, GPU_DIMENSIONS = 3 };

typedef struct gpu_dispatch {
    const profcore_gpu_kernel_t *kernel;
    uint64_t id; /* from 1, among all of the process's dispatches, collected or not */
    uint64_t private_bytes;
    uint64_t group_bytes;
    uint64_t workgroup[GPU_DIMENSIONS]; /* 0 where the driver chose */
    uint64_t grid[GPU_DIMENSIONS];      /* in work-items */
} gpu_dispatch_t;

typedef struct gpu_copy {
    gpu_direction_t direction;
    uint64_t bytes;
} gpu_copy_t;

typedef struct gpu_record {
    gpu_domain_t domain;
    uint32_t agent_id;
    uint32_t queue_id; /* from 1 */
    uint32_t thread_id;
    uint64_t correlation_id; /* from 1, in the order of launch, across both domains */
    uint64_t start_ns;       /* on the device's clock */
    uint64_t end_ns;
    uint64_t queued_ns;
    /* On pc_now's clock, around the launch: `queued_ns` is a moment between the two. */
    uint64_t called_at;
    uint64_t returned_at;
    union {
        gpu_dispatch_t dispatch;
        gpu_copy_t copy;
    };
} gpu_record_t;

/* Records in the order in which they started. */
typedef struct gpu_batch {
    const gpu_record_t *records;
    size_t count;
} gpu_batch_t;

/* KERNEL_DISPATCH or MEMORY_COPY. */
const char *pc_gpu_domain_name(gpu_domain_t domain);
/* In the names of files: kernel or memory_copy. */
const char *pc_gpu_domain_word(gpu_domain_t domain);
/* The kernel's name, or the copy's direction. */
const char *pc_gpu_record_name(const gpu_record_t *record);

#endif
