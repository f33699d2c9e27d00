#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 16 };

static const char *source =
    "kernel void sgemm_f32(global uint *x) { x[get_global_id(0)] += 1; }\n"
    "kernel void sgemm_f16(global uint *x) { x[get_global_id(0)] += 2; }\n"
    "kernel void scale(global uint *x) { x[get_global_id(0)] *= 3; }\n"
    "kernel void spin(global uint *x) {\n"
    "    volatile local uint state[16];\n"
    "    state[0] = x[0];\n"
    "    for (uint i = 0; i < 2000000; i++) state[0] = state[0] * 1664525 + i;\n"
    "    x[0] = state[0];\n"
    "}\n";

void check_status(cl_int status, const char *call)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "subject: %s gave %d\n", call, status);
    exit(EXIT_FAILURE);
}

static cl_platform_id find_platform(void)
{
    const char *const chosen = getenv("SUBJECT_PLATFORM");
    const char *const wanted = chosen ? chosen : "Portable Computing Language";
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    CHECK(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count));
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        char name[256];
        CHECK(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL));
        if (strcmp(name, wanted) == 0)
            return platforms[i];
    }
    check_status(CL_INVALID_PLATFORM, wanted);
    return NULL;
}

void open_subject(subject_t *subject)
{
    static cl_uint zeros[BUFFER_BYTES / sizeof(cl_uint)];
    cl_int status = CL_SUCCESS;
    CHECK(clGetDeviceIDs(find_platform(), CL_DEVICE_TYPE_ALL, 1, &subject->device, NULL));
    subject->context = clCreateContext(NULL, 1, &subject->device, NULL, NULL, &status);
    CHECK(status);
    subject->program = clCreateProgramWithSource(subject->context, 1, &source, NULL, &status);
    CHECK(status);
    CHECK(clBuildProgram(subject->program, 0, NULL, NULL, NULL, NULL));
    subject->buffer =
        clCreateBuffer(subject->context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, &status);
    CHECK(status);
    open_queue(subject, "plain");
}

void close_subject(subject_t *subject)
{
    CHECK(clReleaseCommandQueue(subject->queue));
    CHECK(clReleaseMemObject(subject->buffer));
    CHECK(clReleaseProgram(subject->program));
    CHECK(clReleaseContext(subject->context));
}

void open_queue(subject_t *subject, const char *kind)
{
    static const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES,
                                               CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    if (subject->queue)
        CHECK(clReleaseCommandQueue(subject->queue));
    cl_int status = CL_SUCCESS;
    if (strstr(kind, "list")) {
        subject->queue = clCreateCommandQueueWithProperties(
            subject->context, subject->device, strcmp(kind, "list") == 0 ? list : NULL, &status);
    } else {
        cl_command_queue_properties flags = 0;
        if (strcmp(kind, "timed") == 0)
            flags = CL_QUEUE_PROFILING_ENABLE;
        else if (strcmp(kind, "unordered") == 0)
            flags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        subject->queue = clCreateCommandQueue(subject->context, subject->device, flags, &status);
    }
    CHECK(status);
}

cl_kernel open_kernel(const subject_t *subject, const char *name)
{
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(subject->program, name, &status);
    CHECK(status);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &subject->buffer));
    return kernel;
}
