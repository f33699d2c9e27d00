#include "process.h"

#include <libenv/env.h>

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

/* MPI's variables come first: the ranks that mpirun starts in a Slurm job all inherit one
 * SLURM_PROCID, and would overwrite each other's files. */
static const char *const rank_variables[] = {
    "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID", NULL};
static const char *const size_variables[] = {
    "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE",
    "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS",        NULL};
static const char *const job_variables[] = {"SLURM_JOB_ID", NULL};

static time_t launch_time;

/* Early, since a program that links this statically may expand a name in its own constructor. */
__attribute__((constructor(101))) static void note_launch_time(void)
{
    launch_time = time(NULL);
}

static void write_number(envp_buffer_t *out, uint64_t number)
{
    char text[sizeof "18446744073709551615"];
    snprintf(text, sizeof text, "%" PRIu64, number);
    envp_buffer_add_text(out, text);
}

void envp_write_pid(envp_buffer_t *out)
{
    write_number(out, (uint64_t)getpid());
}

void envp_write_parent_pid(envp_buffer_t *out)
{
    write_number(out, (uint64_t)getppid());
}

void envp_write_group_id(envp_buffer_t *out)
{
    write_number(out, (uint64_t)getpgrp());
}

void envp_write_session_id(envp_buffer_t *out)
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

void envp_write_sibling_count(envp_buffer_t *out)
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

void envp_write_launch_time(envp_buffer_t *out)
{
    struct tm local;
    char text[sizeof "-2147483648-12-31_23.59"];
    tzset();
    if (localtime_r(&launch_time, &local))
        envp_buffer_add(out, text, strftime(text, sizeof text, "%F_%H.%M", &local));
}

void envp_write_hostname(envp_buffer_t *out)
{
    struct utsname host;
    if (uname(&host) == 0)
        envp_buffer_add_text(out, host.nodename);
}

void envp_write_working_folder(envp_buffer_t *out)
{
    char *const folder = getcwd(NULL, 0);
    out->failed |= !folder && errno == ENOMEM;
    /* For a folder that was removed, "" would turn "%cwd%/out" into a path under the root. */
    envp_buffer_add_text(out, folder ? folder : ".");
    free(folder);
}

/* Leaves `*number` as it is unless one of the variables holds a number. */
static bool read_first(const char *const *variables, uint64_t *number)
{
    for (; *variables; variables++) {
        if (env_parse_uint(secure_getenv(*variables), number) == ENV_OK)
            return true;
    }
    return false;
}

static void write_first(envp_buffer_t *out, const char *const *variables, uint64_t fallback)
{
    uint64_t number;
    write_number(out, read_first(variables, &number) ? number : fallback);
}

void envp_write_job_id(envp_buffer_t *out)
{
    write_first(out, job_variables, 0);
}

void envp_write_job_size(envp_buffer_t *out)
{
    write_first(out, size_variables, 1);
}

void envp_write_rank(envp_buffer_t *out)
{
    write_first(out, rank_variables, 0);
}

bool envp_has_rank(void)
{
    uint64_t rank;
    return read_first(rank_variables, &rank);
}
