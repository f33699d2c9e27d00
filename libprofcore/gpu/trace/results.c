#include "results.h"

#include "files.h"
#include "tables.h"

#include "gpu/gpu_backend.h"
#include "runtime/log.h"
#include "runtime/output.h"
#include "runtime/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const trace_names[] = {"kernel_trace.csv", "memory_copy_trace.csv"};
static const char *const stats_names[] = {"kernel_stats.csv", "memory_copy_stats.csv"};

static bool write_stats(const gpu_results_t *results, gpu_domain_t domain, bool first)
{
    gpu_stats_t ranked;
    if (!pc_gpu_stats_rank(&results->stats, &ranked)) {
        pc_error("can't write %s_%s: out of memory", results->stem, stats_names[domain]);
        return false;
    }
    const gpu_table_t table = {.domain = domain, .ranked = &ranked};
    const bool written =
        pc_gpu_write_file(results->stem, stats_names[domain],
                          first ? GPU_FILE_CREATE : GPU_FILE_REPLACE, pc_gpu_put_stats, &table);
    free(ranked.names);
    return written;
}

static bool make_files(gpu_results_t *results)
{
    pc_session_claim(PC_GPU_TRACED_CLAIM);
    const gpu_domain_t first =
        results->traced[GPU_DOMAIN_KERNEL] ? GPU_DOMAIN_KERNEL : GPU_DOMAIN_COPY;
    results->stem = pc_gpu_claim_stem(trace_names[first]);
    if (!results->stem)
        return false;
    for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++) {
        const gpu_table_t table = {.domain = domain};
        if (results->traced[domain] &&
            !(pc_gpu_write_file(results->stem, trace_names[domain], GPU_FILE_START,
                                pc_gpu_put_trace_header, &table) &&
              write_stats(results, domain, true)))
            return false;
    }
    return true;
}

static bool extend_files(gpu_results_t *results, gpu_batch_t batch)
{
    bool grown[GPU_DOMAIN_COUNT] = {false};
    for (size_t i = 0; i < batch.count; i++) {
        if (!pc_gpu_stats_add(&results->stats, batch.records[i])) {
            pc_error("can't go on with the GPU trace: out of memory");
            return false;
        }
        grown[batch.records[i]->domain] = true;
    }
    for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++) {
        const gpu_table_t table = {.domain = domain, .batch = batch};
        if (grown[domain] && !(pc_gpu_write_file(results->stem, trace_names[domain],
                                                 GPU_FILE_APPEND, pc_gpu_put_trace_rows, &table) &&
                               write_stats(results, domain, false)))
            return false;
    }
    return true;
}

void pc_gpu_results_add(gpu_results_t *results, gpu_batch_t batch)
{
    if (!results->failed && !results->stem)
        results->failed = !make_files(results);
    if (!results->failed)
        results->failed = !extend_files(results, batch);
    for (size_t i = 0; i < batch.count; i++)
        pc_gpu_tracks_add(&results->tracks, batch.records[i]);
}

static bool show_summary(const gpu_results_t *results)
{
    gpu_stats_t ranked = {0};
    char *name = NULL;
    const char *const place = profcore_get_gpu_stats_summary_output();
    if (!pc_gpu_stats_rank(&results->stats, &ranked) || asprintf(&name, "%s.txt", place) < 0) {
        pc_error("can't show the GPU summary: out of memory");
        free(ranked.names);
        return false;
    }
    const gpu_table_t table = {.ranked = &ranked};
    bool shown = false;
    if (strcmp(place, "stdout") == 0)
        shown = pc_gpu_send(STDOUT_FILENO, pc_gpu_put_summary, &table);
    else if (strcmp(place, "stderr") == 0 || !*place)
        shown = pc_gpu_send(STDERR_FILENO, pc_gpu_put_summary, &table);
    else
        shown = pc_gpu_write_file(results->stem, name, GPU_FILE_CREATE, pc_gpu_put_summary, &table);
    free(name);
    free(ranked.names);
    return shown;
}

bool pc_gpu_results_finish(gpu_results_t *results)
{
    const bool complete =
        !results->failed && (!profcore_get_gpu_stats_summary() || show_summary(results));
    pc_gpu_tracks_free(&results->tracks);
    free(results->stats.names);
    free(results->stem);
    results->stats = (gpu_stats_t){0};
    results->stem = NULL;
    return complete;
}
