/*
 * An OpenCL layer for the place between the tracer and PoCL. It counts what reaches the driver, and
 * makes PoCL behave as other drivers may:
 *
 *     SPY_SYMBOL=TEXT  every kernel has this name
 *     SPY_SHIFT=1      the device's clock is days ahead of the host's
 *     SPY_LATE=1       callbacks come well after the command has finished
 *     SPY_FAIL=1       callbacks are told that the command failed
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LATE_US = 50000 };

static cl_icd_dispatch driver;
static atomic_long waits;
static atomic_long events_made;
static atomic_long references;

static cl_int count_event(cl_int status, const cl_event *event)
{
    events_made += status == CL_SUCCESS && event;
    references += status == CL_SUCCESS && event;
    return status;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *grid, const size_t *workgroup,
                            cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    waits += wait_count;
    return count_event(driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, grid,
                                                     workgroup, wait_count, wait_list, event),
                       event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *host, cl_uint wait_count, const cl_event *wait_list,
                          cl_event *event)
{
    waits += wait_count + blocking;
    return count_event(driver.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host,
                                                  wait_count, wait_list, event),
                       event);
}

static cl_int retain_event(cl_event event)
{
    references++;
    return driver.clRetainEvent(event);
}

static cl_int release_event(cl_event event)
{
    references--;
    return driver.clReleaseEvent(event);
}

static cl_int finish(cl_command_queue queue)
{
    waits++;
    return driver.clFinish(queue);
}

static cl_int flush(cl_command_queue queue)
{
    waits++;
    return driver.clFlush(queue);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    waits++;
    return driver.clWaitForEvents(count, events);
}

static cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, size_t room, void *value,
                              size_t *size)
{
    const char *const symbol = getenv("SPY_SYMBOL");
    if (!symbol || what != CL_KERNEL_FUNCTION_NAME)
        return driver.clGetKernelInfo(kernel, what, room, value, size);
    if (size)
        *size = strlen(symbol) + 1;
    return !value || (size_t)snprintf(value, room, "%s", symbol) < room ? CL_SUCCESS
                                                                        : CL_INVALID_VALUE;
}

static cl_int get_event_times(cl_event event, cl_profiling_info what, size_t room, void *value,
                              size_t *size)
{
    const cl_int status = driver.clGetEventProfilingInfo(event, what, room, value, size);
    if (status == CL_SUCCESS && value && getenv("SPY_SHIFT"))
        *(cl_ulong *)value += 1000000000000000;
    return status;
}

typedef void callback_fn(cl_event event, cl_int status, void *data);

typedef struct callback {
    cl_event event;
    callback_fn *call;
    void *data;
} callback_t;

static void *call_late(void *data)
{
    const callback_t callback = *(callback_t *)data;
    free(data);
    driver.clWaitForEvents(1, &callback.event);
    usleep(LATE_US);
    callback.call(callback.event, CL_COMPLETE, callback.data);
    return NULL;
}

static cl_int set_callback(cl_event event, cl_int when, callback_fn *call, void *data)
{
    if (getenv("SPY_FAIL")) {
        call(event, CL_OUT_OF_RESOURCES, data);
        return CL_SUCCESS;
    }
    callback_t *const callback = getenv("SPY_LATE") ? malloc(sizeof *callback) : NULL;
    if (!callback)
        return driver.clSetEventCallback(event, when, call, data);
    *callback = (callback_t){event, call, data};
    driver.clRetainEvent(event); /* for good: releasing it would race with the exit */
    pthread_t thread;
    if (pthread_create(&thread, NULL, call_late, callback) != 0)
        abort();
    pthread_detach(thread);
    return CL_SUCCESS;
}

__attribute__((destructor)) static void report(void)
{
    printf("spy %ld %ld %ld\n", (long)waits, (long)references, (long)events_made);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof(cl_uint)))
        return CL_INVALID_VALUE;
    if (param_value)
        *(cl_layer_api_version *)param_value = CL_LAYER_API_VERSION_100;
    if (param_value_size_ret)
        *param_value_size_ret = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    enum { ENTRIES = sizeof driver / sizeof(void *) };
    static cl_icd_dispatch table;
    *num_entries_ret = num_entries < ENTRIES ? num_entries : ENTRIES;
    memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void *));
    table = driver;
    table.clEnqueueNDRangeKernel = enqueue_range;
    table.clEnqueueReadBuffer = read_buffer;
    table.clRetainEvent = retain_event;
    table.clReleaseEvent = release_event;
    table.clFinish = finish;
    table.clFlush = flush;
    table.clWaitForEvents = wait_for_events;
    table.clGetKernelInfo = get_kernel_info;
    table.clGetEventProfilingInfo = get_event_times;
    table.clSetEventCallback = set_callback;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
