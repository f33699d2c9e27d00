/* The clock rates of the CPUs in sampling_cpus. */
#include "sampling/process.h"

#include "profcore_settings.h"
#include "runtime/array.h"
#include "runtime/clock.h"
#include "runtime/output.h"
#include "runtime/private_file.h"
#include "runtime/timeline.h"

#include <libenv/env.h>

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>

enum {
    MOST_KEPT_OPEN = 32,
    /* Each CPU adds this much to the least time between two polls, so that hundreds cost little. */
    REST_PER_CPU_NS = 500000,
    /* /proc/cpuinfo is slow to make, and a machine with no cpufreq seldom changes its rate. */
    REST_PER_CPUINFO_NS = 1000000000
};

typedef struct cpu {
    unsigned long number;
    char *path;
    pc_private_file_t file;
    pc_track_t track;
} cpu_t;

static cpu_t *cpus;
static size_t cpu_count;
static bool has_cpufreq;
static pc_private_file_t cpuinfo;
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
    if (cpu_count <= MOST_KEPT_OPEN)
        has_cpufreq |= pc_private_file_open(&cpu->file, path, O_RDONLY);
    char label[64];
    snprintf(label, sizeof label, "CPU %lu frequency", cpu->number);
    cpu->track = pc_timeline_counter("cpu_frequency", label, "MHz");
}

static void sample_cpufreq(uint64_t now)
{
    for (cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
        char kilohertz[32];
        const bool has_text = cpu->file.path
                                  ? pc_private_file_read(&cpu->file, kilohertz, sizeof kilohertz)
                                  : pc_read_once(cpu->path, kilohertz, sizeof kilohertz);
        if (has_text && isdigit((unsigned char)kilohertz[0]))
            pc_timeline_value(cpu->track, now, (double)strtoull(kilohertz, NULL, 10) / 1000);
    }
}

/* Takes a line such as "cpu MHz : 2596.122". */
static bool read_field(const char *line, const char *key, double *value)
{
    const char *colon = strncmp(line, key, strlen(key)) == 0 ? strchr(line, ':') : NULL;
    return colon && env_parse_double(colon + 1, value) == ENV_OK;
}

typedef struct cpuinfo_reader {
    uint64_t now;
    double number; /* of the CPU that the present lines describe */
} cpuinfo_reader_t;

static bool read_cpuinfo_line(const char *line, void *data)
{
    cpuinfo_reader_t *reader = data;
    double megahertz = 0;
    read_field(line, "processor", &reader->number);
    if (!read_field(line, "cpu MHz", &megahertz))
        return true;
    for (const cpu_t *cpu = cpus; cpu < cpus + cpu_count; cpu++) {
        if ((double)cpu->number == reader->number)
            pc_timeline_value(cpu->track, reader->now, megahertz);
    }
    return true;
}

static void sample_cpus(uint64_t now)
{
    if (now < next_poll)
        return;
    next_poll = now + (has_cpufreq ? cpu_count * REST_PER_CPU_NS : REST_PER_CPUINFO_NS);
    if (has_cpufreq)
        sample_cpufreq(now);
    else
        pc_private_file_visit_lines(&cpuinfo, read_cpuinfo_line,
                                    &(cpuinfo_reader_t){.now = now, .number = -1});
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
    if (cpu_count > 0 && !has_cpufreq)
        pc_private_file_open(&cpuinfo, "/proc/cpuinfo", O_RDONLY);
    return cpu_count > 0;
}

static void close_cpus(void)
{
    for (size_t i = 0; i < cpu_count; i++) {
        pc_private_file_close(&cpus[i].file);
        free(cpus[i].path);
    }
    pc_private_file_close(&cpuinfo);
    free(cpus);
    cpus = NULL;
    cpu_count = 0;
    has_cpufreq = false;
    next_poll = 0;
}

const pc_metric_source_t pc_cpu_metrics = {
    .open = open_cpus, .sample = sample_cpus, .close = close_cpus, .is_light = true};
