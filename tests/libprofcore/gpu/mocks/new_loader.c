/*
 * Treats the tracer as Khronos' loader of 2026 does, from the place of a layer in an older loader.
 * It starts the layer in MOCK_LAYER by clInitLayerWithProperties alone. When the program releases
 * its context, it unloads: it calls clDeinitLayer if there is one, and frees the layer's target.
 *
 * With MOCK_HOLD=1, the driver reports the last command only after that.
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef cl_int init_fn(cl_uint count, const cl_icd_dispatch *target, cl_uint *layer_count,
                       const cl_icd_dispatch **layer_table, const cl_properties *properties);
typedef cl_int deinit_fn(void);
typedef void callback_fn(cl_event event, cl_int status, void *data);

static const cl_icd_dispatch *driver;
/* It has pages of its own, so that a use after the unloading is a crash. */
static cl_icd_dispatch *target;
static deinit_fn *deinit;

static struct held {
    cl_event event;
    callback_fn *call;
    void *data;
} held;

static cl_int hold_callback(cl_event event, cl_int when, callback_fn *call, void *data)
{
    const struct held older = held;
    held = (struct held){.event = event, .call = call, .data = data};
    driver->clRetainEvent(event);
    return older.call ? driver->clSetEventCallback(older.event, when, older.call, older.data)
                      : CL_SUCCESS;
}

static cl_int release_and_unload(cl_context context)
{
    if (deinit && deinit() != CL_SUCCESS)
        abort();
    mprotect(target, sizeof *target, PROT_NONE);
    if (held.call)
        held.call(held.event, CL_COMPLETE, held.data);
    printf("unloaded\n");
    return driver->clReleaseContext(context);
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
    enum { ENTRIES = sizeof(cl_icd_dispatch) / sizeof(void *) };
    static cl_icd_dispatch table;
    void *const library = dlopen(getenv("MOCK_LAYER"), RTLD_NOW);
    init_fn *const init = __extension__(init_fn *) dlsym(library, "clInitLayerWithProperties");
    deinit = __extension__(deinit_fn *) dlsym(library, "clDeinitLayer");
    target = mmap(NULL, sizeof *target, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!init || target == MAP_FAILED)
        return CL_INVALID_VALUE;

    const cl_uint count = num_entries < ENTRIES ? num_entries : ENTRIES;
    driver = target_dispatch;
    memcpy(target, driver, count * sizeof(void *));
    if (getenv("MOCK_HOLD"))
        target->clSetEventCallback = hold_callback;
    const cl_icd_dispatch *layer_table = NULL;
    const cl_int status = init(count, target, num_entries_ret, &layer_table, NULL);
    if (status != CL_SUCCESS)
        return status;
    memcpy(&table, layer_table, *num_entries_ret * sizeof(void *));
    table.clReleaseContext = release_and_unload;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
