#include "session/job.h"

#include "base/hash.h"
#include "base/raw_file.h"
#include "profcore_settings.h"

#include <libenv/env.h>

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* MPI ranks that start this close together share a launch time, and so an output folder. */
enum { RANKS_START_WITHIN_SECONDS = 30 };

long pc_named_rank(void)
{
    const char *name = profcore_get_rank_filter_id();
    const char *text = *name ? getenv(name) : NULL;
    int64_t rank = -1;
    return text && env_parse_int(text, &rank) == ENV_OK && rank >= 0 ? (long)rank : -1;
}

/* The number that the placeholder stands for, where %pid% stands for -1. */
static long expand_number(const char *placeholder)
{
    static char *const no_command[] = {NULL};
    env_expander_t *expander = env_expander_new(no_command);
    char *text = NULL;
    int64_t number = -1;
    if (expander && env_expander_define(expander, "pid", "-1") == ENV_OK &&
        env_expand(expander, placeholder, &text) == ENV_OK)
        env_parse_int(text, &number);
    free(text);
    env_expander_free(expander);
    return (long)number;
}

long pc_rank(void)
{
    const long named = pc_named_rank();
    /* %nid% is the rank, or the pid where there is none. */
    return named >= 0 ? named : expand_number("%nid%");
}

long pc_job_size(void)
{
    const long rank = pc_rank();
    const long size = expand_number("%size%");
    return rank >= 0 && size > rank ? size : 0;
}

bool pc_rank_passes(settings_ranges_t filter)
{
    if (settings_ranges_is_all(filter))
        return true;
    const long rank = pc_rank();
    return rank < 0 ? filter.count > 0 : settings_ranges_contains(filter, (uint64_t)rank);
}

/* The path of an empty file that stands for the key. */
static const char *marker(char path[PATH_MAX], const char *folder, const char *scope,
                          const char *key)
{
    snprintf(path, PATH_MAX, "%s/claim-%016" PRIx64, folder,
             pc_hash_text(pc_hash_text(0, scope), key));
    return path;
}

/* Returns whether this call made the marker, or could not tell. */
static bool make_marker(const char *folder, const char *scope, const char *key, time_t *made)
{
    char path[PATH_MAX];
    const bool first = pc_create_empty_file(marker(path, folder, scope, key)) || errno != EEXIST;
    struct stat status;
    if (made && stat(path, &status) == 0)
        *made = status.st_mtime;
    return first;
}

bool pc_claim_in(const char *folder, const char *key)
{
    return make_marker(folder, "", key, NULL);
}

bool pc_is_claimed_in(const char *folder, const char *key)
{
    char path[PATH_MAX];
    return access(marker(path, folder, "", key), F_OK) == 0;
}

/* PMIx gives the ranks on a machine a folder, which it removes when the job ends. */
static bool claim_in_job(const char *key, time_t *made)
{
    const long rank = pc_rank();
    const char *folder = NULL;
    const char *job = NULL;
    env_get_string("PMIX_SERVER_TMPDIR", "", &folder);
    env_get_string("PMIX_NAMESPACE", "", &job);
    if (rank < 0 || !*job || access(folder, W_OK) != 0)
        return rank <= 0;
    return make_marker(folder, job, key, made);
}

bool pc_job_claim(const char *key)
{
    return claim_in_job(key, NULL);
}

time_t pc_job_launch_time(void)
{
    const time_t own = time(NULL);
    time_t first = own;
    claim_in_job("launch time", &first);
    return own - first <= RANKS_START_WITHIN_SECONDS ? first : own;
}
