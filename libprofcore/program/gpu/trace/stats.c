#include "stats.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Welford's update, which stays accurate when durations are long and alike. */
static void add_duration(gpu_stat_t *stat, uint64_t duration_ns)
{
    const double from_old_mean = (double)duration_ns - pc_gpu_stat_mean(stat);
    if (stat->calls == 0 || duration_ns < stat->min_ns)
        stat->min_ns = duration_ns;
    if (duration_ns > stat->max_ns)
        stat->max_ns = duration_ns;
    stat->calls++;
    stat->total_ns += duration_ns;
    stat->squares += from_old_mean * ((double)duration_ns - pc_gpu_stat_mean(stat));
}

static gpu_stat_t *stat_of(gpu_stats_t *stats, const gpu_record_t *record)
{
    const size_t index = record->domain == GPU_DOMAIN_COPY
                             ? record->copy.direction
                             : GPU_SHARED_MEMORY + profcore_gpu_kernel_id(record->dispatch.kernel);
    for (; stats->count <= index; stats->count++) {
        if (!PC_MAKE_ROOM(stats->names, stats->count))
            return NULL;
    }
    return &stats->names[index];
}

bool pc_gpu_stats_add(gpu_stats_t *stats, const gpu_record_t *record)
{
    gpu_stat_t *const stat = stat_of(stats, record);
    if (!stat)
        return false;
    gpu_stat_t *const domain = &stats->domains[record->domain];
    stat->name = pc_gpu_record_name(record);
    domain->name = pc_gpu_domain_name(record->domain);
    stat->domain = domain->domain = record->domain;
    add_duration(stat, record->end_ns - record->start_ns);
    add_duration(domain, record->end_ns - record->start_ns);
    return true;
}

static int by_falling_total(const void *left, const void *right)
{
    const gpu_stat_t *const a = left;
    const gpu_stat_t *const b = right;
    if (a->total_ns != b->total_ns)
        return a->total_ns < b->total_ns ? 1 : -1;
    return strcmp(a->name, b->name);
}

bool pc_gpu_stats_rank(const gpu_stats_t *stats, gpu_stats_t *ranked)
{
    *ranked = *stats;
    ranked->count = 0;
    ranked->names = calloc(stats->count + 1, sizeof *ranked->names);
    if (!ranked->names)
        return false;
    for (size_t i = 0; i < stats->count; i++) {
        if (stats->names[i].calls)
            ranked->names[ranked->count++] = stats->names[i];
    }
    qsort(ranked->names, ranked->count, sizeof *ranked->names, by_falling_total);
    return true;
}

double pc_gpu_stat_mean(const gpu_stat_t *stat)
{
    return stat->calls ? (double)stat->total_ns / (double)stat->calls : 0;
}

double pc_gpu_stat_deviation(const gpu_stat_t *stat)
{
    return stat->calls > 1 && stat->squares > 0 ? sqrt(stat->squares / (double)(stat->calls - 1))
                                                : 0;
}

double pc_gpu_stat_share(const gpu_stat_t *stat, uint64_t whole_ns)
{
    return whole_ns ? 100 * (double)stat->total_ns / (double)whole_ns : 0;
}
