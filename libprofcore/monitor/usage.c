/* Each process's memory and its use of the CPUs. */
#include "monitor/metrics.h"

#include "base/clock.h"
#include "profcore_settings.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

/* The kernel counts CPU time in ticks, so a share of a shorter time would be mostly noise. */
enum { SHORTEST_SHARE_NS = 100000000 };

enum { RESIDENT, PEAK, VIRTUAL, USER, KERNEL, FAULTS, SWITCHES, COUNTER_COUNT };

static const struct {
    const char *category, *name, *unit;
    const char *metric, *group; /* in cpu_metrics */
} counters[COUNTER_COUNT] = {
    [RESIDENT] = {"process_memory_hwm", "Resident memory", "B", "page_rss", "memory"},
    [PEAK] = {"process_memory_hwm", "Peak resident memory", "B", "peak_rss", "memory"},
    [VIRTUAL] = {"process_virtual_memory", "Virtual memory", "B", "virt_mem", "memory"},
    [USER] = {"process_user_cpu_time", "User CPU use", "%", "user_time", "cpu_time"},
    [KERNEL] = {"process_kernel_cpu_time", "Kernel CPU use", "%", "kernel_time", "cpu_time"},
    [FAULTS] = {"process_page_fault", "Page faults", "1/s", "page_faults", NULL},
    [SWITCHES] = {"process_context_switch", "Context switches", "1/s", "ctx_switches", NULL},
};

static pc_metric_t metrics[COUNTER_COUNT];

/* Resident memory answers to two categories: its own, and that of the peak, as in release 1.0. */
static pc_metric_t open_counter(size_t i)
{
    static const char resident[] = "process_physical_memory";
    const bool by_own_category =
        i == RESIDENT && (settings_list_contains(profcore_get_enable_categories(), resident) ||
                          settings_list_contains(profcore_get_disable_categories(), resident));
    if (!pc_cpu_metric_chosen(counters[i].metric, counters[i].group))
        return 0;
    return pc_metric_new(by_own_category ? resident : counters[i].category, counters[i].name,
                         counters[i].unit);
}

static bool open_usage(void)
{
    bool any = false;
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        metrics[i] = open_counter(i);
        any |= metrics[i] != 0;
    }
    return any;
}

void pc_usage_put_memory(pc_process_t *process, uint64_t now, pc_memory_use_t memory)
{
    if (memory.virtual_size == 0)
        return;
    pc_metric_put(process, metrics[RESIDENT], now, (double)memory.resident);
    if (memory.peak_resident > process->peak_resident) {
        process->peak_resident = memory.peak_resident;
        pc_metric_put(process, metrics[PEAK], now, (double)memory.peak_resident);
    }
    pc_metric_put(process, metrics[VIRTUAL], now, (double)memory.virtual_size);
}

/* /proc counts them only for each thread, and forgets those of a thread that has ended. */
static uint64_t count_switches(pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return 0;
    uint64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(threads));)
        count += pc_read_context_switches(pid, (pid_t)strtol(entry->d_name, NULL, 10));
    closedir(threads);
    return count;
}

static void put_rate(pc_process_t *process, size_t counter, uint64_t now, uint64_t before,
                     uint64_t after, double scale)
{
    if (process->read_at > 0 && after >= before)
        pc_metric_put(process, metrics[counter], now,
                      scale * (double)(after - before) / pc_seconds(now - process->read_at));
}

static void poll_rates(pc_process_t *process, uint64_t now)
{
    pc_process_stat_t stat;
    if (now < process->read_at + SHORTEST_SHARE_NS || !pc_read_process_stat(process->pid, &stat))
        return;
    const uint64_t switches = metrics[SWITCHES] ? count_switches(process->pid) : 0;
    const double percent_a_tick = 100 / (double)sysconf(_SC_CLK_TCK);
    put_rate(process, USER, now, process->stat.user_time, stat.user_time, percent_a_tick);
    put_rate(process, KERNEL, now, process->stat.kernel_time, stat.kernel_time, percent_a_tick);
    put_rate(process, FAULTS, now, process->stat.faults, stat.faults, 1);
    put_rate(process, SWITCHES, now, process->switches, switches, 1);
    if (process->peak_resident > 0)
        pc_metric_put(process, metrics[PEAK], now, (double)process->peak_resident);
    process->read_at = now;
    process->stat = stat;
    process->switches = switches;
}

static void poll_usage(pc_process_t *processes, uint64_t now)
{
    for (pc_process_t *process = processes; process; process = process->next) {
        if (!process->is_in_proc)
            continue;
        pc_usage_put_memory(process, now, pc_read_memory_use(process->pid));
        poll_rates(process, now);
    }
}

const pc_metric_source_t pc_usage_metrics = {
    .hertz = profcore_get_process_sampling_freq, .open = open_usage, .poll = poll_usage};
