/* Written by settings-gen from the schema "sample". Edit that, not this. */
#ifndef SAMPLE_settings_h
#define SAMPLE_settings_h

#include <libsettings/table.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SAMPLE_MODE_NORMAL,
    SAMPLE_MODE_FAST,
    SAMPLE_MODE_SAFE
} sample_mode_t;

/* The registry, for the settings_* functions. NULL only without memory. */
settings_registry_t *sample_settings(void);

/* Reads the files, the environment and argv, from which it removes what it read; NULL for both
 * skips argv. 0: go on. Below 0: errors were reported, and nothing has changed. Above 0: --help
 * or --version was answered. */
settings_status_t sample_settings_load(int *argc, char **argv);

/* Reads the files and the environment again, and keeps what argv and the API gave. */
settings_status_t sample_settings_reload(void);

typedef struct sample_values {
    sample_mode_t mode;
    int64_t threads;
    uint64_t seed;
    bool cache;
    uint64_t cache_size;
    double rate;
    double io_rate;
    double timeout;
    const char *label;
    const char *output;
    const char *scratch;
    const char *token;
    settings_list_t tags;
    settings_ranges_t cpus;
    int64_t cores;
    double pause;
    uint64_t mask;
    settings_list_t hosts;
    settings_list_t config_file;
} sample_values_t;

/* Hidden, so that each module has its own, and a getter reaches it directly. */
extern settings_binding_t sample_settings_binding __attribute__((visibility("hidden")));

/* All values at one moment, for reading several that must agree. */
static inline const sample_values_t *sample_snapshot(void)
{
    const void *const values = __atomic_load_n(&sample_settings_binding.values, __ATOMIC_ACQUIRE);
#ifdef __cplusplus
    return static_cast<const sample_values_t *>(values);
#else
    return (const sample_values_t *)values;
#endif
}

/* The values in a snapshot, such as a watcher's; NULL if it is another registry's. */
const sample_values_t *sample_values_of(const settings_snapshot_t *snapshot);

/* A getter takes no lock, is safe in a signal handler, and gives the default before any load. */

/* Trades checking for speed. */
static inline sample_mode_t sample_get_mode(void)
{
    return sample_snapshot()->mode;
}

/* Number of worker threads. */
static inline int64_t sample_get_threads(void)
{
    return sample_snapshot()->threads;
}

/* Starts the random numbers. */
static inline uint64_t sample_get_seed(void)
{
    return sample_snapshot()->seed;
}

/* Keep results in memory. */
static inline bool sample_get_cache(void)
{
    return sample_snapshot()->cache;
}

/* Memory for kept results. */
static inline uint64_t sample_get_cache_size(void)
{
    return sample_snapshot()->cache_size;
}

/* Samples a second. */
static inline double sample_get_rate(void)
{
    return sample_snapshot()->rate;
}

/* Samples a second of input and output. */
static inline double sample_get_io_rate(void)
{
    return sample_snapshot()->io_rate;
}

/* Longest wait for a reply. */
static inline double sample_get_timeout(void)
{
    return sample_snapshot()->timeout;
}

/* Names the run. */
static inline const char *sample_get_label(void)
{
    return sample_snapshot()->label;
}

/* Folder for results. */
static inline const char *sample_get_output(void)
{
    return sample_snapshot()->output;
}

/* Folder for work in progress. */
static inline const char *sample_get_scratch(void)
{
    return sample_snapshot()->scratch;
}

/* Credential for the server. */
static inline const char *sample_get_token(void)
{
    return sample_snapshot()->token;
}

/* Labels for the results. */
static inline settings_list_t sample_get_tags(void)
{
    return sample_snapshot()->tags;
}

/* Processors to run on. */
static inline settings_ranges_t sample_get_cpus(void)
{
    return sample_snapshot()->cpus;
}

/* Processors of this machine. */
static inline int64_t sample_get_cores(void)
{
    return sample_snapshot()->cores;
}

/* Rest between two requests. */
static inline double sample_get_pause(void)
{
    return sample_snapshot()->pause;
}

/* Rights that new files lack. */
static inline uint64_t sample_get_mask(void)
{
    return sample_snapshot()->mask;
}

/* Servers to ask. */
static inline settings_list_t sample_get_hosts(void)
{
    return sample_snapshot()->hosts;
}

/* Config files to read in place of the default ones, separated by colons; later files win.
 * Inside a file, it includes them at that line. */
static inline settings_list_t sample_get_config_file(void)
{
    return sample_snapshot()->config_file;
}

/* The schema names these functions, and the program defines them. */
settings_check_fn sample_check_label;
settings_computed_fn sample_count_cores;

#ifdef __cplusplus
}
#endif

#endif
