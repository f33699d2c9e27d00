#include "tables.h"

#include "base/escape.h"

#include <inttypes.h>
#include <string.h>

static const char *const trace_headers[] = {
    [GPU_DOMAIN_KERNEL] =
        "\"Kind\",\"Agent_Id\",\"Queue_Id\",\"Thread_Id\",\"Dispatch_Id\",\"Kernel_Id\","
        "\"Kernel_Name\",\"Correlation_Id\",\"Start_Timestamp\",\"End_Timestamp\","
        "\"Private_Segment_Size\",\"Group_Segment_Size\","
        "\"Workgroup_Size_X\",\"Workgroup_Size_Y\",\"Workgroup_Size_Z\","
        "\"Grid_Size_X\",\"Grid_Size_Y\",\"Grid_Size_Z\"\n",
    [GPU_DOMAIN_COPY] =
        "\"Kind\",\"Direction\",\"Source_Agent_Id\",\"Destination_Agent_Id\",\"Correlation_Id\","
        "\"Start_Timestamp\",\"End_Timestamp\",\"Queue_Id\",\"Thread_Id\",\"Bytes\"\n",
};

/* Writes a comma and the number. Rows are too many for fprintf. */
static void put_number(FILE *stream, uint64_t number)
{
    char text[sizeof ",18446744073709551615"];
    char *const end = text + sizeof text;
    char *start = end;
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    *--start = ',';
    fwrite_unlocked(start, 1, (size_t)(end - start), stream);
}

static void put_name(FILE *stream, const gpu_record_t *record)
{
    putc_unlocked(',', stream);
    pc_put_csv(stream, pc_gpu_record_name(record));
}

static void put_dispatch(FILE *stream, const gpu_record_t *record)
{
    const gpu_dispatch_t *const dispatch = &record->dispatch;
    put_number(stream, record->agent_id);
    put_number(stream, record->queue_id);
    put_number(stream, record->thread_id);
    put_number(stream, dispatch->id);
    put_number(stream, profcore_gpu_kernel_id(dispatch->kernel));
    put_name(stream, record);
    put_number(stream, record->correlation_id);
    put_number(stream, record->start_ns);
    put_number(stream, record->end_ns);
    put_number(stream, dispatch->private_bytes);
    put_number(stream, dispatch->group_bytes);
    for (size_t i = 0; i < GPU_DIMENSIONS; i++)
        put_number(stream, dispatch->workgroup[i]);
    for (size_t i = 0; i < GPU_DIMENSIONS; i++)
        put_number(stream, dispatch->grid[i]);
}

static void put_copy(FILE *stream, const gpu_record_t *record)
{
    const gpu_direction_t direction = record->copy.direction;
    put_name(stream, record);
    put_number(stream, direction == GPU_HOST_TO_DEVICE ? GPU_HOST_AGENT : record->agent_id);
    put_number(stream, direction == GPU_DEVICE_TO_HOST ? GPU_HOST_AGENT : record->agent_id);
    put_number(stream, record->correlation_id);
    put_number(stream, record->start_ns);
    put_number(stream, record->end_ns);
    put_number(stream, record->queue_id);
    put_number(stream, record->thread_id);
    put_number(stream, record->copy.bytes);
}

bool pc_gpu_put_trace_header(FILE *stream, const void *data)
{
    const gpu_table_t *const table = data;
    return fputs(trace_headers[table->domain], stream) != EOF;
}

bool pc_gpu_put_trace_rows(FILE *stream, const void *data)
{
    const gpu_table_t *const table = data;
    for (size_t i = 0; i < table->batch.count; i++) {
        const gpu_record_t *const record = &table->batch.records[i];
        if (record->domain != table->domain)
            continue;
        pc_put_csv(stream, pc_gpu_domain_name(record->domain));
        if (record->domain == GPU_DOMAIN_KERNEL)
            put_dispatch(stream, record);
        else
            put_copy(stream, record);
        putc_unlocked('\n', stream);
    }
    return true;
}

bool pc_gpu_put_stats(FILE *stream, const void *data)
{
    const gpu_table_t *const table = data;
    const uint64_t whole_ns = table->ranked->domains[table->domain].total_ns;
    fputs("\"Name\",\"Calls\",\"TotalDurationNs\",\"AverageNs\",\"Percentage\",\"MinNs\",\"MaxNs\","
          "\"StdDev\"\n",
          stream);
    for (size_t i = 0; i < table->ranked->count; i++) {
        const gpu_stat_t *const stat = &table->ranked->names[i];
        if (stat->domain != table->domain)
            continue;
        pc_put_csv(stream, stat->name);
        fprintf(stream, ",%" PRIu64 ",%" PRIu64 ",%f,%.4f,%" PRIu64 ",%" PRIu64 ",%f\n",
                stat->calls, stat->total_ns, pc_gpu_stat_mean(stat),
                pc_gpu_stat_share(stat, whole_ns), stat->min_ns, stat->max_ns,
                pc_gpu_stat_deviation(stat));
    }
    return true;
}

bool pc_gpu_put_summary(FILE *stream, const void *data)
{
    static const struct {
        const char *symbol;
        double nanoseconds;
        int decimals;
    } units[] = {
        [PROFCORE_GPU_STATS_SUMMARY_UNITS_SEC] = {"s", 1e9, 6},
        [PROFCORE_GPU_STATS_SUMMARY_UNITS_MSEC] = {"ms", 1e6, 3},
        [PROFCORE_GPU_STATS_SUMMARY_UNITS_USEC] = {"us", 1e3, 1},
        [PROFCORE_GPU_STATS_SUMMARY_UNITS_NSEC] = {"ns", 1, 0},
    };
    const profcore_gpu_stats_summary_units_t unit = profcore_get_gpu_stats_summary_units();
    const gpu_stats_t *const ranked = ((const gpu_table_t *)data)->ranked;
    uint64_t whole_ns = 0;
    for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++)
        whole_ns += ranked->domains[domain].total_ns;

    fprintf(stream, "Time on the device, in %s\n%6s %9s %13s %13s %13s %13s  %s\n",
            units[unit].symbol, "SHARE", "CALLS", "TOTAL", "MEAN", "MIN", "MAX", "NAME");
    for (size_t i = 0; i < ranked->count; i++) {
        const gpu_stat_t *const stat = &ranked->names[i];
        const double times[] = {(double)stat->total_ns, pc_gpu_stat_mean(stat),
                                (double)stat->min_ns, (double)stat->max_ns};
        fprintf(stream, "%5.1f%% %9" PRIu64, pc_gpu_stat_share(stat, whole_ns), stat->calls);
        for (size_t column = 0; column < sizeof times / sizeof *times; column++)
            fprintf(stream, " %13.*f", units[unit].decimals,
                    times[column] / units[unit].nanoseconds);
        fputs("  ", stream);
        pc_put_plain(stream, stat->name);
        fputc('\n', stream);
    }
    return true;
}
