/* Each argument is STEP[:NAME[:COUNT]]. NAME is a kernel, but for the step "queue". */
#include "subject.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { THREADS = 4, PACE_US = 10000, LARGE_BYTES = 32 << 20 };

static subject_t subject;
static cl_kernel kernel;
static long count;

static long long now_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void dispatch(const cl_event *after, cl_event *event)
{
    const size_t one = 1;
    CHECK(clEnqueueNDRangeKernel(subject.queue, kernel, 1, NULL, &one, &one, after != NULL, after,
                                 event));
}

static void run(void)
{
    for (long i = 0; i < count; i++)
        dispatch(NULL, NULL);
    CHECK(clFinish(subject.queue));
}

static void lockstep(void)
{
    for (long i = 0; i < count; i++) {
        dispatch(NULL, NULL);
        CHECK(clFinish(subject.queue));
    }
}

/* Waits for the event, and releases it. */
static void print_times(cl_event event)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    CHECK(clWaitForEvents(1, &event));
    const cl_int status =
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    printf("timed %d %llu %llu\n", status, (unsigned long long)start, (unsigned long long)end);
    CHECK(clReleaseEvent(event));
}

static void timed(void)
{
    for (long i = 0; i < count; i++) {
        cl_event event = NULL;
        dispatch(NULL, &event);
        print_times(event);
    }
}

/* Each round writes a large buffer, copies it and reads the copy. */
static void timed_copies(void)
{
    static char host[LARGE_BYTES];
    cl_mem buffers[2];
    for (size_t i = 0; i < 2; i++) {
        cl_int status = CL_SUCCESS;
        buffers[i] = clCreateBuffer(subject.context, 0, sizeof host, NULL, &status);
        CHECK(status);
    }
    cl_command_queue queue = subject.queue;
    for (long i = 0; i < count; i++) {
        cl_event event = NULL;
        CHECK(clEnqueueWriteBuffer(queue, buffers[0], CL_FALSE, 0, sizeof host, host, 0, NULL,
                                   &event));
        print_times(event);
        CHECK(
            clEnqueueCopyBuffer(queue, buffers[0], buffers[1], 0, 0, sizeof host, 0, NULL, &event));
        print_times(event);
        CHECK(
            clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof host, host, 0, NULL, &event));
        print_times(event);
    }
    for (size_t i = 0; i < 2; i++)
        CHECK(clReleaseMemObject(buffers[i]));
}

static void paced(void)
{
    for (long i = 0; i < count; i++) {
        const long long before = now_ns();
        dispatch(NULL, NULL);
        printf("paced %lld %lld\n", before, now_ns());
        CHECK(clFinish(subject.queue));
        usleep(PACE_US);
    }
}

static void shapes(void)
{
    const size_t grid[] = {8, 6, 4};
    const size_t workgroup[] = {4, 3, 2};
    CHECK(clEnqueueNDRangeKernel(subject.queue, kernel, 3, NULL, grid, workgroup, 0, NULL, NULL));
    CHECK(clEnqueueNDRangeKernel(subject.queue, kernel, 2, NULL, grid, NULL, 0, NULL, NULL));
    CHECK(clEnqueueTask(subject.queue, kernel, 0, NULL, NULL));
    CHECK(clFinish(subject.queue));
}

static void refused(void)
{
    const size_t one = 1;
    cl_command_queue queue = subject.queue;
    printf("refused %d", clEnqueueNDRangeKernel(queue, kernel, 0, NULL, &one, NULL, 0, NULL, NULL));
    printf(" %d", clEnqueueNDRangeKernel(NULL, kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
    printf(" %d\n", clEnqueueReadBuffer(queue, subject.buffer, CL_TRUE, BUFFER_BYTES, 1, &(char){0},
                                        0, NULL, NULL));
}

static cl_event dispatch_behind_gate(void)
{
    cl_int status = CL_SUCCESS;
    cl_event gate = clCreateUserEvent(subject.context, &status);
    CHECK(status);
    for (long i = 0; i < count; i++)
        dispatch(&gate, NULL);
    return gate;
}

/* A tracer that waited for one of these would never return. */
static void gated(void)
{
    cl_event gate = dispatch_behind_gate();
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK(clFinish(subject.queue));
    CHECK(clReleaseEvent(gate));
}

static void abandoned(void)
{
    dispatch_behind_gate();
    exit(EXIT_SUCCESS);
}

static void *run_in_thread(void *unused)
{
    run();
    return unused;
}

static void threads(void)
{
    pthread_t handles[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&handles[i], NULL, run_in_thread, NULL));
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_join(handles[i], NULL));
}

static void properties(void)
{
    cl_command_queue_properties flags = 0;
    cl_queue_properties list[8] = {0};
    size_t size = 0;
    CHECK(clGetCommandQueueInfo(subject.queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL));
    CHECK(
        clGetCommandQueueInfo(subject.queue, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &size));
    printf("properties %llu", (unsigned long long)flags);
    for (size_t i = 0; i < size / sizeof *list; i++)
        printf(" %llu", (unsigned long long)list[i]);
    printf("\n");
}

static void copies(void)
{
    copy_everything(&subject);
}

static void result(void)
{
    cl_uint value = 0;
    CHECK(clEnqueueReadBuffer(subject.queue, subject.buffer, CL_TRUE, 0, sizeof value, &value, 0,
                              NULL, NULL));
    printf("result %u\n", value);
}

static void clock_time(void)
{
    printf("clock %lld\n", now_ns());
}

/* Dies once its standard input ends. */
static void killed(void)
{
    while (getchar() != EOF)
        continue;
    raise(SIGKILL);
}

static const struct {
    const char *name;
    void (*take)(void);
} steps[] = {
    {"run", run},
    {"lockstep", lockstep},
    {"timed", timed},
    {"paced", paced},
    {"shapes", shapes},
    {"refused", refused},
    {"gated", gated},
    {"abandoned", abandoned},
    {"threads", threads},
    {"properties", properties},
    {"copies", copies},
    {"result", result},
    {"clock", clock_time},
    {"killed", killed},
    {"timed-copies", timed_copies},
};

static void take_step(char *text)
{
    const char *const step = strsep(&text, ":");
    const char *const name = strsep(&text, ":");
    count = text ? strtol(text, NULL, 10) : 1;
    if (name && strcmp(step, "queue") == 0) {
        open_queue(&subject, name);
        return;
    }
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (strcmp(step, steps[i].name) != 0)
            continue;
        kernel = open_kernel(&subject, name ? name : "scale");
        steps[i].take();
        CHECK(clReleaseKernel(kernel));
        return;
    }
    check_status(CL_INVALID_VALUE, step);
}

int main(int argc, char **argv)
{
    int first = 1;
    /* After "--fork", a child takes the steps, and then its parent does. */
    if (argc > 1 && strcmp(argv[1], "--fork") == 0) {
        first++;
        if (fork() > 0)
            wait(NULL);
    }
    printf("started %lld\n", now_ns());
    open_subject(&subject);
    for (int i = first; i < argc; i++)
        take_step(argv[i]);
    close_subject(&subject);
    return EXIT_SUCCESS;
}
