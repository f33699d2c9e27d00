/*
 * The OpenCL layer. The loader calls it in place of the driver, and it passes every call on.
 *
 * It never waits for, flushes or polls a queue. It asks each selected command for an event, sets a
 * callback on that, and keeps no reference: the driver holds an event until its callbacks have run.
 */
#ifndef PC_GPU_LAYER_H
#define PC_GPU_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "program/gpu/trace/trace.h"

/* The next layer, or the driver. */
extern const cl_icd_dispatch *pc_cl_next;
/* Set once the loader has let go of the layer. The driver may still call back, but `pc_cl_next` and
 * the code behind it may be gone. */
extern _Atomic bool pc_cl_unloaded;

/* Answers one of the clGet...Info calls, whose last three arguments are these. */
cl_int pc_cl_answer(const void *answer, size_t answer_size, size_t room, void *value, size_t *size);

/* Each puts its file's wrappers into the layer's table. */
void pc_cl_wrap_queues(cl_icd_dispatch *table);
void pc_cl_wrap_kernels(cl_icd_dispatch *table);
void pc_cl_wrap_copies(cl_icd_dispatch *table);

typedef struct cl_queue_identity {
    cl_device_id device;
    uint32_t agent_id;
    uint32_t queue_id;
} cl_queue_identity_t;

/* False for an invalid queue, or without memory. */
bool pc_cl_identify_queue(cl_command_queue queue, cl_queue_identity_t *identity);

/* A command on its way into a queue. */
typedef struct cl_launch {
    gpu_trace_t *trace; /* NULL unless it may be recorded */
    cl_event *event;    /* what to give the driver: the program's, `own_event` or NULL */
    cl_event own_event;
    cl_queue_identity_t queue;
    gpu_record_t record;
} cl_launch_t;

/* Before the call to the driver. With a NULL `trace`, the launch leaves the call as it is. */
void pc_cl_launch_begin(cl_launch_t *launch, gpu_trace_t *trace, cl_event *programs_event);
/* After it. Returns whether there is a command to record, and then pc_cl_launch_end must follow. */
bool pc_cl_launch_queued(cl_launch_t *launch, cl_command_queue queue, cl_int status);
void pc_cl_launch_end(cl_launch_t *launch, bool collected);

#endif
