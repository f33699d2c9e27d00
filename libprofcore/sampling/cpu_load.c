/* How busy each of the CPUs in sampling_cpus is, with the work of any process. */
#include "sampling/process.h"

#include "profcore_settings.h"
#include "runtime/array.h"
#include "runtime/clock.h"
#include "runtime/private_file.h"
#include "runtime/timeline.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>

/* The kernel counts in hundredths of a second, so a share of a shorter time would be coarse. */
enum { REST_NS = 100000000 };

/* The columns of a CPU's line in /proc/stat. Those that follow them repeat a part of these. */
enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, STOLEN, COLUMN_COUNT };

typedef struct cpu {
    unsigned long number;
    uint64_t busy, total; /* ticks at the latest poll */
    pc_track_t track;
} cpu_t;

static cpu_t *cpus;
static size_t cpu_count;
static pc_private_file_t stat_file;
static uint64_t next_poll;

/* The lines of the CPUs come first, after one for their sum. */
static bool is_cpu_line(const char *line)
{
    return strncmp(line, "cpu", 3) == 0;
}

static bool read_cpu(const char *line, cpu_t *cpu)
{
    if (!is_cpu_line(line) || !isdigit((unsigned char)line[3]))
        return false;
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

static bool add_cpu(const char *line, void *unused)
{
    (void)unused;
    cpu_t cpu;
    if (read_cpu(line, &cpu) &&
        settings_ranges_contains(profcore_get_sampling_cpus(), cpu.number) &&
        PC_MAKE_ROOM(cpus, cpu_count)) {
        char label[64];
        snprintf(label, sizeof label, "CPU %lu load", cpu.number);
        cpu.track = pc_timeline_counter("cpu_load", label, "%");
        cpus[cpu_count++] = cpu;
    }
    return is_cpu_line(line);
}

static void update_cpu(cpu_t *cpu, cpu_t latest, uint64_t now)
{
    /* The kernel's count of time spent waiting for I/O can go backwards. */
    if (latest.total <= cpu->total || latest.busy < cpu->busy)
        return;
    const double share = (double)(latest.busy - cpu->busy) / (double)(latest.total - cpu->total);
    pc_timeline_value(cpu->track, now, share < 1 ? 100 * share : 100);
    cpu->busy = latest.busy;
    cpu->total = latest.total;
}

static bool sample_line(const char *line, void *data)
{
    const uint64_t *now = data;
    cpu_t latest;
    if (!read_cpu(line, &latest))
        return is_cpu_line(line);
    for (cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
        if (cpu->number == latest.number)
            update_cpu(cpu, latest, *now);
    }
    return true;
}

static void sample_load(uint64_t now)
{
    if (now < next_poll)
        return;
    next_poll = now + REST_NS;
    pc_private_file_visit_lines(&stat_file, sample_line, &now);
}

/* `all` leaves the load out: it is the default, and /proc/stat is slow to make on a large host. */
static bool open_load(void)
{
    if (!settings_list_contains(profcore_get_cpu_metrics(), "load") ||
        !pc_timeline_shows("cpu_load", "process_sampling") ||
        !pc_private_file_open(&stat_file, "/proc/stat", O_RDONLY))
        return false;
    pc_private_file_visit_lines(&stat_file, add_cpu, NULL);
    next_poll = pc_now() + REST_NS;
    if (cpu_count == 0)
        pc_private_file_close(&stat_file);
    return cpu_count > 0;
}

static void close_load(void)
{
    pc_private_file_close(&stat_file);
    free(cpus);
    cpus = NULL;
    cpu_count = 0;
}

const pc_metric_source_t pc_cpu_load_metrics = {
    .open = open_load, .sample = sample_load, .close = close_load, .is_light = true};
