/* Wraps the calls that dispatch a kernel. */
#include "layer.h"

#include <stdlib.h>

enum { USUAL_NAME_SIZE = 512 };

/* The driver is asked at each dispatch: it reuses the handles of released kernels, so a cache
 * would have to follow every reference to them. */
static profcore_gpu_kernel_t *look_up(gpu_trace_t *trace, cl_kernel handle)
{
    size_t size = 0;
    if (pc_cl_next->clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char usual[USUAL_NAME_SIZE];
    char *const symbol = size < sizeof usual ? usual : malloc(size + 1);
    profcore_gpu_kernel_t *kernel = NULL;
    if (symbol && pc_cl_next->clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, symbol,
                                              NULL) == CL_SUCCESS) {
        symbol[size] = '\0';
        kernel = profcore_gpu_kernel_of(trace->selection, symbol);
    }
    if (symbol != usual)
        free(symbol);
    return kernel;
}

typedef struct dispatch {
    gpu_trace_t *trace;
    cl_kernel handle;
    profcore_gpu_kernel_t *kernel;
    cl_launch_t launch;
} dispatch_t;

typedef struct sizes {
    cl_uint dimensions;
    const size_t *grid;
    const size_t *workgroup;
} sizes_t;

static void begin_dispatch(dispatch_t *dispatch, cl_kernel handle, cl_event *event)
{
    dispatch->trace = pc_gpu_trace(GPU_DOMAIN_KERNEL);
    dispatch->handle = handle;
    dispatch->kernel = dispatch->trace ? look_up(dispatch->trace, handle) : NULL;
    const bool included = dispatch->kernel && profcore_gpu_kernel_included(dispatch->kernel);
    pc_cl_launch_begin(&dispatch->launch, included ? dispatch->trace : NULL, event);
}

static void describe(dispatch_t *dispatch, uint64_t id, sizes_t sizes)
{
    dispatch->launch.record.domain = GPU_DOMAIN_KERNEL;
    gpu_dispatch_t *const described = &dispatch->launch.record.dispatch;
    *described = (gpu_dispatch_t){.kernel = dispatch->kernel, .id = id};
    for (cl_uint i = 0; i < GPU_DIMENSIONS; i++) {
        const bool used = i < sizes.dimensions;
        described->grid[i] = !used ? 1 : sizes.grid ? sizes.grid[i] : 0;
        described->workgroup[i] = !used ? 1 : sizes.workgroup ? sizes.workgroup[i] : 0;
    }
    cl_device_id device = dispatch->launch.queue.device;
    pc_cl_next->clGetKernelWorkGroupInfo(dispatch->handle, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                                         sizeof(cl_ulong), &described->private_bytes, NULL);
    pc_cl_next->clGetKernelWorkGroupInfo(dispatch->handle, device, CL_KERNEL_LOCAL_MEM_SIZE,
                                         sizeof(cl_ulong), &described->group_bytes, NULL);
}

/* The verdict comes after the call, since one that the driver refuses is no dispatch. */
static cl_int end_dispatch(dispatch_t *dispatch, cl_command_queue queue, cl_int status,
                           sizes_t sizes)
{
    const bool queued = pc_cl_launch_queued(&dispatch->launch, queue, status);
    if (!dispatch->trace || status != CL_SUCCESS)
        return status;
    const uint64_t id = ++dispatch->trace->dispatches;
    if (queued) {
        /* The device matters only to counter groups, which are not read here. */
        const bool collected = profcore_gpu_select_kernel(dispatch->kernel, 0)->collected;
        if (collected)
            describe(dispatch, id, sizes);
        pc_cl_launch_end(&dispatch->launch, collected);
    }
    return status;
}

static cl_int CL_API_CALL enqueue_range(cl_command_queue queue, cl_kernel kernel,
                                        cl_uint dimensions, const size_t *offset,
                                        const size_t *grid, const size_t *workgroup,
                                        cl_uint wait_count, const cl_event *wait_list,
                                        cl_event *event)
{
    dispatch_t dispatch;
    begin_dispatch(&dispatch, kernel, event);
    const cl_int status =
        pc_cl_next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, grid, workgroup,
                                           wait_count, wait_list, dispatch.launch.event);
    return end_dispatch(&dispatch, queue, status, (sizes_t){dimensions, grid, workgroup});
}

static cl_int CL_API_CALL enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                                       const cl_event *wait_list, cl_event *event)
{
    dispatch_t dispatch;
    begin_dispatch(&dispatch, kernel, event);
    const cl_int status =
        pc_cl_next->clEnqueueTask(queue, kernel, wait_count, wait_list, dispatch.launch.event);
    return end_dispatch(&dispatch, queue, status, (sizes_t){0});
}

void pc_cl_wrap_kernels(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue_range;
    table->clEnqueueTask = enqueue_task;
}
