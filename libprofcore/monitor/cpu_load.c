/* How busy each of the CPUs in sampling_cpus is, with the work of any process. */
#include "monitor/metrics.h"

#include "base/array.h"
#include "base/clock.h"
#include "profcore_settings.h"

#include <ctype.h>
#include <stdio.h>

/* The kernel counts in hundredths of a second, so a share of a shorter time would be coarse. */
enum { REST_NS = 100000000 };

/* The columns of a CPU's line in /proc/stat. Those that follow them repeat a part of these. */
enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, STOLEN, COLUMN_COUNT };

typedef struct cpu {
    unsigned long number;
    uint64_t busy, total; /* ticks at the latest poll */
    pc_metric_t metric;
} cpu_t;

static cpu_t *cpus;
static size_t cpu_count;
static uint64_t next_poll;

/* Reads the line of the next CPU. Those lines come first in the file, after one for their sum. */
static bool read_cpu(FILE *stream, cpu_t *cpu)
{
    char line[256];
    do {
        if (!fgets(line, sizeof line, stream) || strncmp(line, "cpu", 3) != 0)
            return false;
    } while (!isdigit((unsigned char)line[3]));
    char *rest = NULL;
    *cpu = (cpu_t){.number = strtoul(line + 3, &rest, 10)};
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const uint64_t ticks = strtoull(rest, &rest, 10);
        cpu->total += ticks;
        if (column != IDLE && column != IO_WAIT)
            cpu->busy += ticks;
    }
    return true;
}

static void update_cpu(pc_process_t *processes, cpu_t *cpu, cpu_t latest, uint64_t now)
{
    /* The kernel's count of time spent waiting for I/O can go backwards. */
    if (latest.total <= cpu->total || latest.busy < cpu->busy)
        return;
    const double share = (double)(latest.busy - cpu->busy) / (double)(latest.total - cpu->total);
    pc_metric_put_all(processes, cpu->metric, now, share < 1 ? 100 * share : 100);
    cpu->busy = latest.busy;
    cpu->total = latest.total;
}

static void poll_load(pc_process_t *processes, uint64_t now)
{
    FILE *stream = now >= next_poll ? fopen("/proc/stat", "re") : NULL;
    if (!stream)
        return;
    next_poll = now + REST_NS;
    for (cpu_t latest; read_cpu(stream, &latest);) {
        for (cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
            if (cpu->number == latest.number)
                update_cpu(processes, cpu, latest, now);
        }
    }
    fclose(stream);
}

/* `all` leaves the load out: it is the default, and /proc/stat is slow to make on a large host. */
static bool open_load(void)
{
    const bool chosen = settings_list_contains(profcore_get_cpu_metrics(), "load");
    FILE *stream = chosen ? fopen("/proc/stat", "re") : NULL;
    if (!stream)
        return false;
    for (cpu_t cpu; read_cpu(stream, &cpu);) {
        char label[64];
        snprintf(label, sizeof label, "CPU %lu load", cpu.number);
        if (settings_ranges_contains(profcore_get_sampling_cpus(), cpu.number))
            cpu.metric = pc_metric_new("cpu_load", label, "%");
        if (cpu.metric && PC_MAKE_ROOM(cpus, cpu_count))
            cpus[cpu_count++] = cpu;
    }
    fclose(stream);
    next_poll = pc_now() + REST_NS;
    return cpu_count > 0;
}

static void close_load(void)
{
    free(cpus);
    cpus = NULL;
    cpu_count = 0;
}

const pc_metric_source_t pc_cpu_load_metrics = {.hertz = profcore_get_process_sampling_freq,
                                                .open = open_load,
                                                .poll = poll_load,
                                                .close = close_load};
