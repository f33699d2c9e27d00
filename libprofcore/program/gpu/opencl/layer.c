/* The functions by which an OpenCL loader takes this library as a layer. */
#include "layer.h"

#include "base/interpose.h"

#include <string.h>

/* Older headers lack these two. */
#ifndef CL_LAYER_PROPERTIES_LIST_END
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties);
cl_int clDeinitLayer(void);
#endif

const cl_icd_dispatch *pc_cl_next;
_Atomic bool pc_cl_unloaded;

PC_EXPORT cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    static const char name[] = "profcore";
    if (param_name != CL_LAYER_API_VERSION && param_name != CL_LAYER_NAME)
        return CL_INVALID_VALUE;
    return param_name == CL_LAYER_NAME ? pc_cl_answer(name, sizeof name, param_value_size,
                                                      param_value, param_value_size_ret)
                                       : pc_cl_answer(&version, sizeof version, param_value_size,
                                                      param_value, param_value_size_ret);
}

static cl_int init_layer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                         cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    /* The table ends with the last function that we wrap; the loader passes later ones on. */
    enum { ENTRIES = offsetof(cl_icd_dispatch, clEnqueueSVMMemcpy) / sizeof(void *) + 1 };
    static cl_icd_dispatch table;
    if (!target_dispatch || !num_entries_ret || !layer_dispatch_ret || num_entries < ENTRIES)
        return CL_INVALID_VALUE;

    pc_cl_next = target_dispatch;
    pc_cl_unloaded = false;
    memcpy(&table, target_dispatch, ENTRIES * sizeof(void *));
    pc_cl_wrap_queues(&table);
    pc_cl_wrap_kernels(&table);
    pc_cl_wrap_copies(&table);
    *num_entries_ret = ENTRIES;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}

PC_EXPORT cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                             cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    return init_layer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* Khronos' newer loader skips a layer that lacks this function. It passes no properties. */
PC_EXPORT cl_int clInitLayerWithProperties(cl_uint num_entries,
                                           const cl_icd_dispatch *target_dispatch,
                                           cl_uint *num_entries_ret,
                                           const cl_icd_dispatch **layer_dispatch_ret,
                                           const cl_properties *properties)
{
    (void)properties;
    return init_layer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* That loader calls this as it is unloaded, which may be long before the process exits. */
PC_EXPORT cl_int clDeinitLayer(void)
{
    pc_gpu_trace_wait();
    pc_cl_unloaded = true;
    return CL_SUCCESS;
}

cl_int pc_cl_answer(const void *answer, size_t answer_size, size_t room, void *value, size_t *size)
{
    if (value && room < answer_size)
        return CL_INVALID_VALUE;
    if (value && answer_size)
        memcpy(value, answer, answer_size);
    if (size)
        *size = answer_size;
    return CL_SUCCESS;
}
