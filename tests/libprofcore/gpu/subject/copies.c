#include "subject.h"

#include <stdio.h>

static const size_t origin[] = {0, 0, 0};
static unsigned char host[BUFFER_BYTES];

static void copy_buffers(cl_command_queue queue, cl_mem first, cl_mem second)
{
    const size_t region[] = {8, 4, 2};
    CHECK(clEnqueueWriteBuffer(queue, first, CL_TRUE, 0, 1000, host, 0, NULL, NULL));
    CHECK(clEnqueueCopyBuffer(queue, first, second, 0, 0, 900, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, second, CL_FALSE, 0, 800, host, 0, NULL, NULL));
    CHECK(clEnqueueWriteBufferRect(queue, first, CL_FALSE, origin, origin, region, 16, 64, 8, 32,
                                   host, 0, NULL, NULL));
    CHECK(clEnqueueCopyBufferRect(queue, first, second, origin, origin, region, 16, 64, 32, 128, 0,
                                  NULL, NULL));
    CHECK(clEnqueueReadBufferRect(queue, second, CL_TRUE, origin, origin, region, 32, 128, 16, 64,
                                  host, 0, NULL, NULL));
}

static void copy_images(const subject_t *subject)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8};
    cl_mem images[2];
    for (size_t i = 0; i < 2; i++) {
        cl_int status = CL_SUCCESS;
        images[i] = clCreateImage(subject->context, 0, &format, &shape, NULL, &status);
        CHECK(status);
    }
    const size_t region[] = {5, 3, 1};
    cl_command_queue queue = subject->queue;
    CHECK(
        clEnqueueWriteImage(queue, images[0], CL_TRUE, origin, region, 32, 0, host, 0, NULL, NULL));
    CHECK(clEnqueueCopyImage(queue, images[0], images[1], origin, origin, region, 0, NULL, NULL));
    CHECK(clEnqueueCopyImageToBuffer(queue, images[1], subject->buffer, origin, region, 4, 0, NULL,
                                     NULL));
    CHECK(clEnqueueCopyBufferToImage(queue, subject->buffer, images[0], 8, origin, region, 0, NULL,
                                     NULL));
    CHECK(clEnqueueReadImage(queue, images[0], CL_TRUE, origin, region, 0, 0, host, 0, NULL, NULL));
    for (size_t i = 0; i < 2; i++)
        CHECK(clReleaseMemObject(images[i]));
}

void copy_everything(const subject_t *subject)
{
    for (size_t i = 0; i < sizeof host; i++)
        host[i] = (unsigned char)(i * 7);
    cl_int status = CL_SUCCESS;
    cl_mem second = clCreateBuffer(subject->context, 0, BUFFER_BYTES, NULL, &status);
    CHECK(status);
    copy_buffers(subject->queue, subject->buffer, second);
    CHECK(clReleaseMemObject(second));
    copy_images(subject);
    CHECK(clEnqueueSVMMemcpy(subject->queue, CL_TRUE, host + 100, host, 70, 0, NULL, NULL));

    unsigned int checksum = 0;
    for (size_t i = 0; i < sizeof host; i++)
        checksum = checksum * 31 + host[i];
    printf("copied %u\n", checksum);
}
