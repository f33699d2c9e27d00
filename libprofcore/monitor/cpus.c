/* The clock rates of the CPUs in sampling_cpus. */
#include "monitor/metrics.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "session/output.h"

#include <libenv/env.h>

#include <ctype.h>
#include <dirent.h>
#include <unistd.h>

enum {
    /* Each CPU adds this much to the least time between two polls, so that hundreds cost little. */
    REST_PER_CPU_NS = 500000,
    /* /proc/cpuinfo is slow to make, and a machine with no cpufreq seldom changes its rate. */
    REST_PER_CPUINFO_NS = 1000000000
};

typedef struct cpu {
    unsigned long number;
    char *path;
    pc_metric_t metric;
} cpu_t;

static cpu_t *cpus;
static size_t cpu_count;
static bool has_cpufreq;
static uint64_t next_poll;

static int is_chosen_cpu(const struct dirent *entry)
{
    return strncmp(entry->d_name, "cpu", 3) == 0 && isdigit((unsigned char)entry->d_name[3]) &&
           settings_ranges_contains(profcore_get_sampling_cpus(),
                                    strtoul(entry->d_name + 3, NULL, 10));
}

static void add_cpu(const char *folder, const char *name)
{
    char *path = pc_format("%s/%s/cpufreq/scaling_cur_freq", folder, name);
    if (!path || !PC_MAKE_ROOM(cpus, cpu_count)) {
        free(path);
        return;
    }
    cpu_t *cpu = &cpus[cpu_count++];
    cpu->number = strtoul(name + 3, NULL, 10);
    cpu->path = path;
    has_cpufreq |= access(path, R_OK) == 0;
    char label[64];
    snprintf(label, sizeof label, "CPU %lu frequency", cpu->number);
    cpu->metric = pc_metric_new("cpu_frequency", label, "MHz");
}

static void poll_cpufreq(pc_process_t *processes, uint64_t now)
{
    for (cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
        char kilohertz[32];
        if (pc_read_text(cpu->path, kilohertz, sizeof kilohertz) &&
            isdigit((unsigned char)kilohertz[0]))
            pc_metric_put_all(processes, cpu->metric, now,
                              (double)strtoull(kilohertz, NULL, 10) / 1000);
    }
}

/* Takes a line such as "cpu MHz : 2596.122". */
static bool read_field(const char *line, const char *key, double *value)
{
    const char *colon = strncmp(line, key, strlen(key)) == 0 ? strchr(line, ':') : NULL;
    return colon && env_parse_double(colon + 1, value) == ENV_OK;
}

static void poll_cpuinfo(pc_process_t *processes, uint64_t now)
{
    FILE *stream = fopen("/proc/cpuinfo", "re");
    if (!stream)
        return;
    double number = -1; /* of the CPU that the present lines describe */
    for (char line[256]; fgets(line, sizeof line, stream);) {
        double megahertz = 0;
        read_field(line, "processor", &number);
        if (!read_field(line, "cpu MHz", &megahertz))
            continue;
        for (const cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
            if ((double)cpu->number == number)
                pc_metric_put_all(processes, cpu->metric, now, megahertz);
        }
    }
    fclose(stream);
}

static void poll_cpus(pc_process_t *processes, uint64_t now)
{
    if (now < next_poll)
        return;
    next_poll = now + (has_cpufreq ? cpu_count * REST_PER_CPU_NS : REST_PER_CPUINFO_NS);
    if (has_cpufreq)
        poll_cpufreq(processes, now);
    else
        poll_cpuinfo(processes, now);
}

static bool open_cpus(void)
{
    const bool chosen = profcore_get_cpu_freq() || pc_cpu_metric_chosen("frequency", NULL);
    if (!chosen || !pc_timeline_shows("cpu_frequency", "process_sampling"))
        return false;
    char *folder = pc_format("%s/devices/system/cpu", profcore_get_sysfs_root());
    struct dirent **entries = NULL;
    const int count = folder ? scandir(folder, &entries, is_chosen_cpu, versionsort) : 0;
    for (int i = 0; i < count; i++) {
        add_cpu(folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return cpu_count > 0;
}

static void close_cpus(void)
{
    for (size_t i = 0; i < cpu_count; i++)
        free(cpus[i].path);
    free(cpus);
    cpus = NULL;
    cpu_count = 0;
    has_cpufreq = false;
    next_poll = 0;
}

const pc_metric_source_t pc_cpu_metrics = {.hertz = profcore_get_process_sampling_freq,
                                           .open = open_cpus,
                                           .poll = poll_cpus,
                                           .close = close_cpus};
