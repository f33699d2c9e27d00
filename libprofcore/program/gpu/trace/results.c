#include "results.h"

#include "tables.h"

#include "session/log.h"
#include "session/timeline.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool out_of_memory(void)
{
    pc_error("can't go on with the GPU trace: out of memory");
    return false;
}

static bool write_stats(const gpu_results_t *results, gpu_domain_t domain)
{
    gpu_stats_t ranked;
    if (!pc_gpu_stats_rank(&results->stats, &ranked))
        return out_of_memory();
    char *const path =
        pc_format("%s_%s_stats.csv", results->files.stem, pc_gpu_domain_word(domain));
    const gpu_table_t table = {.domain = domain, .ranked = &ranked};
    const bool written =
        path && (results->begun ? pc_write_file(path, pc_gpu_put_stats, &table)
                                : pc_gpu_files_write(path, pc_gpu_put_stats, &table));
    if (written && !results->begun)
        pc_gpu_files_mention(path);
    free(path);
    free(ranked.names);
    return written;
}

static bool begin_files(gpu_results_t *results)
{
    bool written = pc_gpu_files_open(&results->files, results->traced);
    for (gpu_domain_t domain = 0; written && domain < GPU_DOMAIN_COUNT; domain++) {
        const gpu_table_t table = {.domain = domain};
        if (results->traced[domain])
            written =
                pc_gpu_files_append(&results->files, domain, pc_gpu_put_trace_header, &table) &&
                write_stats(results, domain);
    }
    results->begun = true;
    return written;
}

static bool extend_files(gpu_results_t *results, gpu_batch_t batch)
{
    bool grown[GPU_DOMAIN_COUNT] = {false};
    for (size_t i = 0; i < batch.count; i++) {
        if (!pc_gpu_stats_add(&results->stats, &batch.records[i]))
            return out_of_memory();
        grown[batch.records[i].domain] = true;
    }
    bool written = true;
    for (gpu_domain_t domain = 0; written && domain < GPU_DOMAIN_COUNT; domain++) {
        const gpu_table_t table = {.domain = domain, .batch = batch};
        if (grown[domain])
            written = pc_gpu_files_append(&results->files, domain, pc_gpu_put_trace_rows, &table) &&
                      write_stats(results, domain);
    }
    return written;
}

void pc_gpu_results_add(gpu_results_t *results, gpu_batch_t batch)
{
    if (!results->begun)
        results->failed = !begin_files(results);
    if (!results->failed)
        results->failed = !extend_files(results, batch);
    for (size_t i = 0; i < batch.count; i++)
        pc_gpu_tracks_add(&results->tracks, &batch.records[i]);
    pc_timeline_flush(&pc_own_journal);
}

/* It passes by the program's own streams, whose buffers and locks are not ours. */
static bool print_summary(int descriptor, const gpu_table_t *table)
{
    char *const text = pc_render(pc_gpu_put_summary, table);
    const bool printed = text && dprintf(descriptor, "%s", text) >= 0;
    free(text);
    return printed;
}

static bool save_summary(const char *stem, const char *name, const gpu_table_t *table)
{
    char *const path = pc_format("%s_%s.txt", stem, name);
    const bool saved = path && pc_gpu_files_write(path, pc_gpu_put_summary, table);
    if (saved)
        pc_gpu_files_mention(path);
    free(path);
    return saved;
}

static bool show_summary(const gpu_results_t *results)
{
    gpu_stats_t ranked;
    if (!pc_gpu_stats_rank(&results->stats, &ranked))
        return out_of_memory();
    const gpu_table_t table = {.ranked = &ranked};
    const char *const place = profcore_get_gpu_stats_summary_output();
    bool shown = false;
    if (strcmp(place, "stdout") == 0)
        shown = print_summary(STDOUT_FILENO, &table);
    else if (strcmp(place, "stderr") == 0 || !*place)
        shown = print_summary(STDERR_FILENO, &table);
    else
        shown = save_summary(results->files.stem, place, &table);
    free(ranked.names);
    return shown;
}

bool pc_gpu_results_finish(const gpu_results_t *results)
{
    return !results->failed && (!profcore_get_gpu_stats_summary() || show_summary(results));
}

void pc_gpu_results_free(gpu_results_t *results)
{
    pc_gpu_files_close(&results->files);
    pc_gpu_tracks_free(&results->tracks);
    free(results->stats.names);
    results->stats = (gpu_stats_t){0};
}
