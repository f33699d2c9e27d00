/* Wraps the calls that copy memory. Mapping is left out: whether it copies is the driver's secret.
 */
#include "layer.h"

/* How much a call copies: `bytes`, or a `region` of bytes or of an image's pixels. */
typedef struct extent {
    size_t bytes;
    const size_t *region;
    cl_mem image;
} extent_t;

static uint64_t bytes_in(extent_t extent)
{
    if (!extent.region)
        return extent.bytes;
    size_t element = 1;
    if (extent.image)
        pc_cl_next->clGetImageInfo(extent.image, CL_IMAGE_ELEMENT_SIZE, sizeof element, &element,
                                   NULL);
    return (uint64_t)element * extent.region[0] * extent.region[1] * extent.region[2];
}

/* Returns the event to give the driver. The period is judged now, since the call may block. */
static cl_event *begin_copy(cl_launch_t *launch, cl_event *event)
{
    gpu_trace_t *const trace = pc_gpu_trace(GPU_DOMAIN_COPY);
    const profcore_gpu_selection_t *const selection = trace ? trace->selection : NULL;
    const bool collected =
        selection && profcore_gpu_in_period(selection, profcore_gpu_elapsed_ns(selection), NULL);
    pc_cl_launch_begin(launch, collected ? trace : NULL, event);
    return launch->event;
}

static cl_int end_copy(cl_launch_t *launch, cl_command_queue queue, cl_int status,
                       gpu_direction_t direction, extent_t extent)
{
    if (pc_cl_launch_queued(launch, queue, status)) {
        launch->record.domain = GPU_DOMAIN_COPY;
        launch->record.copy = (gpu_copy_t){.direction = direction, .bytes = bytes_in(extent)};
        pc_cl_launch_end(launch, true);
    }
    return status;
}

static cl_int CL_API_CALL read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      size_t offset, size_t size, void *host, cl_uint wait_count,
                                      const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, wait_count,
                                        wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_HOST, (extent_t){.bytes = size});
}

static cl_int CL_API_CALL write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t size, const void *host,
                                       cl_uint wait_count, const cl_event *wait_list,
                                       cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, wait_count,
                                         wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_HOST_TO_DEVICE, (extent_t){.bytes = size});
}

static cl_int CL_API_CALL copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                      size_t from_offset, size_t to_offset, size_t size,
                                      cl_uint wait_count, const cl_event *wait_list,
                                      cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, wait_count,
                                        wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_DEVICE, (extent_t){.bytes = size});
}

static cl_int CL_API_CALL read_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                         const size_t *buffer_origin, const size_t *host_origin,
                                         const size_t *region, size_t buffer_row,
                                         size_t buffer_slice, size_t host_row, size_t host_slice,
                                         void *host, cl_uint wait_count, const cl_event *wait_list,
                                         cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueReadBufferRect(
        queue, buffer, blocking, buffer_origin, host_origin, region, buffer_row, buffer_slice,
        host_row, host_slice, host, wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_HOST, (extent_t){.region = region});
}

static cl_int CL_API_CALL write_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                          const size_t *buffer_origin, const size_t *host_origin,
                                          const size_t *region, size_t buffer_row,
                                          size_t buffer_slice, size_t host_row, size_t host_slice,
                                          const void *host, cl_uint wait_count,
                                          const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueWriteBufferRect(
        queue, buffer, blocking, buffer_origin, host_origin, region, buffer_row, buffer_slice,
        host_row, host_slice, host, wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_HOST_TO_DEVICE, (extent_t){.region = region});
}

static cl_int CL_API_CALL copy_rectangle(cl_command_queue queue, cl_mem from, cl_mem to,
                                         const size_t *from_origin, const size_t *to_origin,
                                         const size_t *region, size_t from_row, size_t from_slice,
                                         size_t to_row, size_t to_slice, cl_uint wait_count,
                                         const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueCopyBufferRect(
        queue, from, to, from_origin, to_origin, region, from_row, from_slice, to_row, to_slice,
        wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_DEVICE, (extent_t){.region = region});
}

static cl_int CL_API_CALL read_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                     const size_t *origin, const size_t *region, size_t row,
                                     size_t slice, void *host, cl_uint wait_count,
                                     const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, host,
                                       wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_HOST,
                    (extent_t){.region = region, .image = image});
}

static cl_int CL_API_CALL write_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                      const size_t *origin, const size_t *region, size_t row,
                                      size_t slice, const void *host, cl_uint wait_count,
                                      const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, host,
                                        wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_HOST_TO_DEVICE,
                    (extent_t){.region = region, .image = image});
}

static cl_int CL_API_CALL copy_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t *from_origin, const size_t *to_origin,
                                     const size_t *region, cl_uint wait_count,
                                     const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status =
        pc_cl_next->clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, wait_count,
                                       wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_DEVICE,
                    (extent_t){.region = region, .image = from});
}

static cl_int CL_API_CALL copy_image_to_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                               const size_t *origin, const size_t *region,
                                               size_t offset, cl_uint wait_count,
                                               const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueCopyImageToBuffer(
        queue, from, to, origin, region, offset, wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_DEVICE,
                    (extent_t){.region = region, .image = from});
}

static cl_int CL_API_CALL copy_buffer_to_image(cl_command_queue queue, cl_mem from, cl_mem to,
                                               size_t offset, const size_t *origin,
                                               const size_t *region, cl_uint wait_count,
                                               const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueCopyBufferToImage(
        queue, from, to, offset, origin, region, wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_DEVICE_TO_DEVICE,
                    (extent_t){.region = region, .image = to});
}

static cl_int CL_API_CALL copy_shared(cl_command_queue queue, cl_bool blocking, void *to,
                                      const void *from, size_t size, cl_uint wait_count,
                                      const cl_event *wait_list, cl_event *event)
{
    cl_launch_t launch;
    const cl_int status = pc_cl_next->clEnqueueSVMMemcpy(
        queue, blocking, to, from, size, wait_count, wait_list, begin_copy(&launch, event));
    return end_copy(&launch, queue, status, GPU_SHARED_MEMORY, (extent_t){.bytes = size});
}

void pc_cl_wrap_copies(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueReadBufferRect = read_rectangle;
    table->clEnqueueWriteBufferRect = write_rectangle;
    table->clEnqueueCopyBufferRect = copy_rectangle;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueCopyImageToBuffer = copy_image_to_buffer;
    table->clEnqueueCopyBufferToImage = copy_buffer_to_image;
    table->clEnqueueSVMMemcpy = copy_shared;
}
