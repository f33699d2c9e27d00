/* The process's memory and its use of the CPUs. */
#include "sampling/process.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/private_file.h"
#include "runtime/timeline.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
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

static pc_track_t tracks[COUNTER_COUNT];
static pc_private_file_t memory_file;
static struct rusage earlier;
static uint64_t earlier_time;
static double most_resident;

/* Resident memory answers to two categories: its own, and that of the peak, as in release 1.0. */
static pc_track_t open_counter(size_t i)
{
    static const char resident[] = "process_physical_memory";
    const bool by_own_category =
        i == RESIDENT && (settings_list_contains(profcore_get_enable_categories(), resident) ||
                          settings_list_contains(profcore_get_disable_categories(), resident));
    if (!pc_cpu_metric_chosen(counters[i].metric, counters[i].group))
        return 0;
    return pc_timeline_counter(by_own_category ? resident : counters[i].category, counters[i].name,
                               counters[i].unit);
}

static bool open_usage(void)
{
    bool any = false;
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        tracks[i] = open_counter(i);
        any |= tracks[i] != 0;
    }
    if (any)
        pc_private_file_open(&memory_file, "/proc/self/statm", O_RDONLY);
    getrusage(RUSAGE_SELF, &earlier);
    earlier_time = pc_now();
    most_resident = 0;
    return any;
}

static double seconds_between(struct timeval before, struct timeval after)
{
    return (double)(after.tv_sec - before.tv_sec) + (double)(after.tv_usec - before.tv_usec) / 1e6;
}

/* It has two sources: the kernel's record lags behind, and polls miss a brief peak. */
static void note_peak(uint64_t now, double resident)
{
    if (resident > most_resident)
        most_resident = resident;
    pc_timeline_value(tracks[PEAK], now, most_resident);
}

static void sample_rates(uint64_t now)
{
    struct rusage usage;
    if (now < earlier_time + SHORTEST_SHARE_NS || getrusage(RUSAGE_SELF, &usage) != 0)
        return;
    const double seconds = pc_seconds(now - earlier_time);
    const long faults = usage.ru_minflt + usage.ru_majflt - earlier.ru_minflt - earlier.ru_majflt;
    const long switches = usage.ru_nvcsw + usage.ru_nivcsw - earlier.ru_nvcsw - earlier.ru_nivcsw;
    note_peak(now, (double)usage.ru_maxrss * 1024);
    pc_timeline_value(tracks[USER], now,
                      100 * seconds_between(earlier.ru_utime, usage.ru_utime) / seconds);
    pc_timeline_value(tracks[KERNEL], now,
                      100 * seconds_between(earlier.ru_stime, usage.ru_stime) / seconds);
    pc_timeline_value(tracks[FAULTS], now, (double)faults / seconds);
    pc_timeline_value(tracks[SWITCHES], now, (double)switches / seconds);
    earlier = usage;
    earlier_time = now;
}

static void sample_usage(uint64_t now)
{
    char text[128];
    if (pc_private_file_read(&memory_file, text, sizeof text)) {
        char *rest = NULL;
        const double virtual_pages = (double)strtoull(text, &rest, 10);
        const double resident_pages = (double)strtoull(rest, NULL, 10);
        /* Once the first thread has ended, the kernel gives zeros. */
        if (virtual_pages > 0) {
            pc_timeline_value(tracks[VIRTUAL], now, virtual_pages * getpagesize());
            pc_timeline_value(tracks[RESIDENT], now, resident_pages * getpagesize());
            if (resident_pages * getpagesize() > most_resident)
                note_peak(now, resident_pages * getpagesize());
        }
    }
    sample_rates(now);
}

static void close_usage(void)
{
    pc_private_file_close(&memory_file);
}

const pc_metric_source_t pc_usage_metrics = {
    .open = open_usage, .sample = sample_usage, .close = close_usage, .is_light = true};
