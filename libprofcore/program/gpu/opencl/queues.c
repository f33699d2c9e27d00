/* Numbers the queues and their devices. A device times commands only on a queue that was made with
 * profiling on, so every queue is; the program still sees the properties that it asked for. */
#include "layer.h"

#include "base/array.h"
#include "base/lock.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* What a queue's creator asked for, where we changed that. */
typedef struct request {
    bool profiling_added;
    cl_queue_properties *list; /* what CL_QUEUE_PROPERTIES_ARRAY should give */
    size_t list_size;          /* in bytes */
} request_t;

/* A queue or a device. It is kept after its release, until the driver reuses the handle. */
typedef struct known {
    const void *handle;
    cl_queue_identity_t identity;
    request_t request;
} known_t;

/* No call to the driver is made under the lock. */
static pc_lock_t lock;
static void *queues;
static void *devices;
static uint32_t queue_count;
static uint32_t device_count;

static int by_handle(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const known_t *)left)->handle;
    const uintptr_t b = (uintptr_t)((const known_t *)right)->handle;
    return PC_COMPARE(a, b);
}

static known_t *find(void *const *tree, const void *handle)
{
    known_t *const *const node = tfind(&(known_t){.handle = handle}, tree, by_handle);
    return node ? *node : NULL;
}

static known_t *find_or_add(void **tree, const void *handle)
{
    known_t *known = find(tree, handle);
    if (known)
        return known;
    known = calloc(1, sizeof *known);
    if (!known)
        return NULL;
    known->handle = handle;
    if (tsearch(known, tree, by_handle))
        return known;
    free(known);
    return NULL;
}

/* Takes over the request's list. */
static void add_queue(cl_command_queue handle, cl_device_id device, request_t request)
{
    pc_lock(&lock);
    known_t *const agent = handle ? find_or_add(&devices, device) : NULL;
    known_t *const queue = agent ? find_or_add(&queues, handle) : NULL;
    if (queue) {
        if (!agent->identity.agent_id)
            agent->identity.agent_id = ++device_count;
        queue->identity = (cl_queue_identity_t){device, agent->identity.agent_id, ++queue_count};
        free(queue->request.list);
        queue->request = request;
    } else {
        free(request.list);
    }
    pc_unlock(&lock);
}

/* Zeroed if the queue is unknown. The list lasts while the program holds the queue. */
static known_t recall(cl_command_queue handle)
{
    pc_lock(&lock);
    const known_t *const queue = find(&queues, handle);
    const known_t copy = queue ? *queue : (known_t){0};
    pc_unlock(&lock);
    return copy;
}

bool pc_cl_identify_queue(cl_command_queue queue, cl_queue_identity_t *identity)
{
    *identity = recall(queue).identity;
    /* A queue from an extension's function has passed no layer. */
    cl_device_id device = NULL;
    if (!identity->queue_id &&
        pc_cl_next->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device,
                                          NULL) == CL_SUCCESS) {
        add_queue(queue, device, (request_t){0});
        *identity = recall(queue).identity;
    }
    return identity->queue_id != 0;
}

static cl_command_queue CL_API_CALL create_queue(cl_context context, cl_device_id device,
                                                 cl_command_queue_properties flags, cl_int *status)
{
    cl_command_queue queue = pc_cl_next->clCreateCommandQueue(
        context, device, flags | CL_QUEUE_PROFILING_ENABLE, status);
    add_queue(queue, device, (request_t){.profiling_added = !(flags & CL_QUEUE_PROFILING_ENABLE)});
    return queue;
}

/* A list is pairs of a key and a value, and then 0. Gives the place of the key, or of that 0. */
static size_t place_of(const cl_queue_properties *list, cl_queue_properties key)
{
    size_t place = 0;
    while (list && list[place] && list[place] != key)
        place += 2;
    return place;
}

static cl_command_queue CL_API_CALL create_queue_from_list(cl_context context, cl_device_id device,
                                                           const cl_queue_properties *list,
                                                           cl_int *status)
{
    const size_t end = place_of(list, 0);
    const size_t place = place_of(list, CL_QUEUE_PROPERTIES);
    const cl_queue_properties flags = place < end ? list[place + 1] : 0;
    /* Room for the program's list, and after it for ours, which may have one more pair. */
    cl_queue_properties *const both = flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)
                                          ? NULL
                                          : calloc(2 * (end + 1) + 2, sizeof *both);
    request_t request = {0};
    if (both) {
        cl_queue_properties *const ours = both + end + 1;
        for (size_t i = 0; i < end; i++)
            both[i] = ours[i] = list[i];
        ours[place] = CL_QUEUE_PROPERTIES;
        ours[place + 1] = flags | CL_QUEUE_PROFILING_ENABLE;
        request = (request_t){true, both, list ? (end + 1) * sizeof *list : 0};
        list = ours;
    }
    cl_command_queue queue =
        pc_cl_next->clCreateCommandQueueWithProperties(context, device, list, status);
    add_queue(queue, device, request);
    return queue;
}

static cl_int CL_API_CALL get_queue_info(cl_command_queue queue, cl_command_queue_info what,
                                         size_t room, void *value, size_t *size)
{
    const request_t request = recall(queue).request;
    /* Before OpenCL 3.0, the driver refuses the question about the list. */
    if (what == CL_QUEUE_PROPERTIES_ARRAY && request.list &&
        pc_cl_next->clGetCommandQueueInfo(queue, what, 0, NULL, &(size_t){0}) == CL_SUCCESS)
        return pc_cl_answer(request.list, request.list_size, room, value, size);

    const cl_int status = pc_cl_next->clGetCommandQueueInfo(queue, what, room, value, size);
    if (status == CL_SUCCESS && what == CL_QUEUE_PROPERTIES && value && request.profiling_added) {
        cl_command_queue_properties flags = 0;
        memcpy(&flags, value, sizeof flags);
        flags &= ~(cl_command_queue_properties)CL_QUEUE_PROFILING_ENABLE;
        memcpy(value, &flags, sizeof flags);
    }
    return status;
}

static cl_int CL_API_CALL get_event_times(cl_event event, cl_profiling_info what, size_t room,
                                          void *value, size_t *size)
{
    cl_command_queue queue = NULL;
    if (pc_cl_next->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue,
                                   NULL) == CL_SUCCESS &&
        recall(queue).request.profiling_added)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    return pc_cl_next->clGetEventProfilingInfo(event, what, room, value, size);
}

static void before_fork(void)
{
    pc_lock(&lock);
}

static void after_fork(void)
{
    pc_unlock(&lock);
}

static void guard_forks(void)
{
    pthread_atfork(before_fork, after_fork, after_fork);
}

void pc_cl_wrap_queues(cl_icd_dispatch *table)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_forks);
    table->clCreateCommandQueue = create_queue;
    table->clCreateCommandQueueWithProperties = create_queue_from_list;
    table->clGetCommandQueueInfo = get_queue_info;
    table->clGetEventProfilingInfo = get_event_times;
}
