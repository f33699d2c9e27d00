/* An OpenCL program whose arguments are the steps to take. It knows nothing of the profiler. */
#ifndef SUBJECT_H
#define SUBJECT_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

enum { BUFFER_BYTES = 1 << 16 };

typedef struct subject {
    cl_device_id device;
    cl_context context;
    cl_program program;
    cl_mem buffer;
    cl_command_queue queue; /* the newest */
} subject_t;

/* Ends the program, naming the call, unless it succeeded. */
#define CHECK(call) check_status((call), #call)
void check_status(cl_int status, const char *call);

/* The first device of the platform that SUBJECT_PLATFORM names, or else PoCL's, with the kernels
 * built and a queue of the kind "plain". */
void open_subject(subject_t *subject);
void close_subject(subject_t *subject);
/* Replaces the queue. The kinds are plain, timed, unordered, null-list and list. */
void open_queue(subject_t *subject, const char *kind);
/* sgemm_f32, sgemm_f16 and scale do next to nothing; spin takes milliseconds. */
cl_kernel open_kernel(const subject_t *subject, const char *name);

/* One of each call that copies. */
void copy_everything(const subject_t *subject);

#endif
