/* Follows one command from the call that queues it to the driver's word that it has finished. */
#include "layer.h"

#include "base/clock.h"

#include <unistd.h>

static bool read_time(cl_event event, cl_profiling_info which, uint64_t *nanoseconds)
{
    return pc_cl_next->clGetEventProfilingInfo(event, which, sizeof *nanoseconds, nanoseconds,
                                               NULL) == CL_SUCCESS;
}

static void CL_CALLBACK on_finished(cl_event event, cl_int status, void *data)
{
    gpu_record_t *const record = data;
    const bool timed = status == CL_COMPLETE && !pc_cl_unloaded &&
                       read_time(event, CL_PROFILING_COMMAND_QUEUED, &record->queued_ns) &&
                       read_time(event, CL_PROFILING_COMMAND_START, &record->start_ns) &&
                       read_time(event, CL_PROFILING_COMMAND_END, &record->end_ns) &&
                       record->start_ns <= record->end_ns;
    pc_gpu_record_close(record, timed);
}

void pc_cl_launch_begin(cl_launch_t *launch, gpu_trace_t *trace, cl_event *programs_event)
{
    *launch = (cl_launch_t){.trace = trace, .event = programs_event};
    if (!trace)
        return;
    if (!programs_event)
        launch->event = &launch->own_event;
    launch->record.called_at = pc_now();
}

bool pc_cl_launch_queued(cl_launch_t *launch, cl_command_queue queue, cl_int status)
{
    if (!launch->trace)
        return false;
    launch->record.returned_at = pc_now();
    if (status == CL_SUCCESS && pc_cl_identify_queue(queue, &launch->queue))
        return true;
    /* A blocking call that fails late may have made the event all the same. */
    pc_cl_launch_end(launch, false);
    return false;
}

void pc_cl_launch_end(cl_launch_t *launch, bool collected)
{
    if (collected) {
        launch->record.agent_id = launch->queue.agent_id;
        launch->record.queue_id = launch->queue.queue_id;
        launch->record.thread_id = (uint32_t)gettid();
        gpu_record_t *const record = pc_gpu_record_open(&launch->trace->exchange, &launch->record);
        if (record && pc_cl_next->clSetEventCallback(*launch->event, CL_COMPLETE, on_finished,
                                                     record) != CL_SUCCESS)
            pc_gpu_record_close(record, false);
    }
    if (launch->own_event)
        pc_cl_next->clReleaseEvent(launch->own_event);
}
