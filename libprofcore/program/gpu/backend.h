/* The trace of kernels and copies. It belongs in the library that holds the OpenCL layer. */
#ifndef PC_GPU_BACKEND_H
#define PC_GPU_BACKEND_H

#include "program/threads/backend.h"
#include "session/gpu_trace.h"

extern const pc_backend_t pc_gpu_backend;

#endif
