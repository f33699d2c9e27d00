/* The backends of libprofcore-preload.so. */
#include "sampling/process.h"
#include "sampling/sampling.h"

#include <stddef.h>

const pc_backend_t *const pc_backends[] = {&pc_sampling_backend, &pc_process_backend, NULL};
