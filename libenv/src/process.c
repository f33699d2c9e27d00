#include "process.h"

#include <libenv/env.h>

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

/* MPI's variables come first: the ranks that mpirun starts in a Slurm job all inherit one
 * SLURM_PROCID, and would overwrite each other's files. */
static const char *const rank_variables[] = {"OMPI_COMM_WORLD_RANK",
                                             "MV2_COMM_WORLD_RANK",
                                             "PMIX_RANK",
                                             "PMI_RANK",
                                             "PMI_ID",
                                             "SLURM_PROCID",
                                             NULL};
static const char *const size_variables[] = {
    "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE",
    "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS",        NULL};
static const char *const job_variables[] = {"SLURM_JOB_ID", NULL};

static void write_number(stg_buffer_t *out, uint64_t number)
{
    stg_buffer_printf(out, "%" PRIu64, number);
}

void envp_write_pid(stg_buffer_t *out)
{
    write_number(out, (uint64_t)getpid());
}

void envp_write_parent_pid(stg_buffer_t *out)
{
    write_number(out, (uint64_t)getppid());
}

void envp_write_group_id(stg_buffer_t *out)
{
    write_number(out, (uint64_t)getpgrp());
}

void envp_write_session_id(stg_buffer_t *out)
{
    write_number(out, (uint64_t)getsid(0));
}

/* The kernel ends each pid in the file with a space. */
static uint64_t count_pids(const char *path)
{
    FILE *const file = fopen(path, "re");
    if (!file)
        return 0;
    uint64_t count = 0;
    for (int c = getc(file); c != EOF; c = getc(file))
        count += c == ' ';
    fclose(file);
    return count;
}

void envp_write_sibling_count(stg_buffer_t *out)
{
    char pattern[sizeof "/proc/-2147483648/task/*/children"];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", getppid());
    glob_t threads = {0};
    out->failed |= glob(pattern, GLOB_NOSORT, NULL, &threads) == GLOB_NOSPACE;
    uint64_t count = 0;
    for (size_t i = 0; i < threads.gl_pathc; i++)
        count += count_pids(threads.gl_pathv[i]);
    globfree(&threads);
    write_number(out, count ? count : 1);
}

/* Returns the clock ticks from the host's boot to this process's start, or 0 if unknown. */
static long long start_ticks(void)
{
    enum { NAME_FIELD = 2, START_FIELD = 22 };
    FILE *const file = fopen("/proc/self/stat", "re");
    if (!file)
        return 0;
    char line[1024];
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    /* The program's name may hold spaces and brackets, so the count starts at its end. */
    const char *at = strrchr(line, ')');
    for (int field = NAME_FIELD; at && field < START_FIELD; field++)
        at = strchr(at + 1, ' ');
    return at ? strtoll(at, NULL, 10) : 0;
}

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The time is computed once, so that all file names agree even if someone sets the clock. */
static time_t launch_time(void)
{
    static _Atomic time_t cached;
    if (cached == 0) {
        const double start = (double)start_ticks() / (double)sysconf(_SC_CLK_TCK);
        const double age = start > 0 ? read_clock(CLOCK_BOOTTIME) - start : 0;
        time_t unset = 0;
        atomic_compare_exchange_strong(&cached, &unset, (time_t)(read_clock(CLOCK_REALTIME) - age));
    }
    return cached;
}

void envp_write_launch_time(stg_buffer_t *out)
{
    const time_t launch = launch_time();
    struct tm local;
    char text[sizeof "-2147483648-12-31_23.59"];
    tzset();
    if (localtime_r(&launch, &local))
        stg_buffer_add(out, text, strftime(text, sizeof text, "%F_%H.%M", &local));
}

void envp_write_hostname(stg_buffer_t *out)
{
    struct utsname host;
    if (uname(&host) == 0)
        stg_buffer_puts(out, host.nodename);
}

void envp_write_working_directory(stg_buffer_t *out)
{
    char *const directory = getcwd(NULL, 0);
    out->failed |= !directory && errno == ENOMEM;
    /* For a directory that was removed, "" would turn "%cwd%/out" into a path under the root. */
    stg_buffer_puts(out, directory ? directory : ".");
    free(directory);
}

/* Reads the first of the variables that holds a number. Returns false if none does. */
static bool read_first_number(const char *const *variables, uint64_t *number)
{
    for (; *variables; variables++) {
        if (env_parse_uint(secure_getenv(*variables), number) == ENV_OK)
            return true;
    }
    return false;
}

static void write_first_number(stg_buffer_t *out, const char *const *variables, uint64_t fallback)
{
    uint64_t number;
    write_number(out, read_first_number(variables, &number) ? number : fallback);
}

void envp_write_job_id(stg_buffer_t *out)
{
    write_first_number(out, job_variables, 0);
}

void envp_write_job_size(stg_buffer_t *out)
{
    write_first_number(out, size_variables, 1);
}

void envp_write_rank(stg_buffer_t *out)
{
    write_first_number(out, rank_variables, 0);
}

bool envp_has_rank(void)
{
    uint64_t rank;
    return read_first_number(rank_variables, &rank);
}
