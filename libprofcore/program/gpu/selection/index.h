/* A hash map from text to kernels. Unlike common/map.h, it can be read without a lock while another
 * thread adds to it, which each launch of a kernel relies on. Writers must take turns. */
#ifndef PC_GPU_INDEX_H
#define PC_GPU_INDEX_H

#include <libprofcore/gpu.h>

/* Starts zeroed. */
typedef struct gpu_index {
    struct gpu_index_table *_Atomic table;
    size_t count;
} gpu_index_t;

profcore_gpu_kernel_t *pc_gpu_index_find(const gpu_index_t *index, const char *key);
/* Copies the key, which must be new. False without memory. */
bool pc_gpu_index_add(gpu_index_t *index, const char *key, profcore_gpu_kernel_t *kernel);
/* Leaves the kernels alone. */
void pc_gpu_index_free(gpu_index_t *index);

#endif
