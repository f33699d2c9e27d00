/* Written by settings-gen from the schema "sample". Edit that, not this. */
#ifndef SAMPLE_settings_h
#define SAMPLE_settings_h

#include <libsettings/table2.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
#ifndef SAMPLE_MODE_NORMAL
    SAMPLE_MODE_NORMAL,
#else
    SAMPLE_MODE_NORMAL_,
#endif
#ifndef SAMPLE_MODE_FAST
    SAMPLE_MODE_FAST,
#else
    SAMPLE_MODE_FAST_,
#endif
#ifndef SAMPLE_MODE_SAFE
    SAMPLE_MODE_SAFE
#else
    SAMPLE_MODE_SAFE_
#endif
} sample_mode_t;

/* The registry, for the settings_* functions. NULL if there is no memory, or if the library is
 * too old. */
__attribute__((__visibility__("hidden")))
settings_registry_t *sample_settings(void);

/* Reads the files, the environment and argv, from which it removes what it read; NULL for both
 * skips argv. 0: go on. Below 0: errors were reported, and nothing has changed. Above 0: --help
 * or --version was answered. */
__attribute__((__visibility__("hidden")))
settings_status_t sample_settings_load(int *argc, char **argv);

/* Reads the files and the environment again, and keeps what argv and the API gave. */
__attribute__((__visibility__("hidden")))
settings_status_t sample_settings_reload(void);

/* A macro with the name of a field, such as st_mtime, is put aside. */
#pragma push_macro("mode")
#undef mode
#pragma push_macro("threads")
#undef threads
#pragma push_macro("seed")
#undef seed
#pragma push_macro("cache")
#undef cache
#pragma push_macro("cache_size")
#undef cache_size
#pragma push_macro("rate")
#undef rate
#pragma push_macro("io_rate")
#undef io_rate
#pragma push_macro("timeout")
#undef timeout
#pragma push_macro("label")
#undef label
#pragma push_macro("output")
#undef output
#pragma push_macro("scratch")
#undef scratch
#pragma push_macro("token")
#undef token
#pragma push_macro("tags")
#undef tags
#pragma push_macro("cpus")
#undef cpus
#pragma push_macro("cores")
#undef cores
#pragma push_macro("pause")
#undef pause
#pragma push_macro("mask")
#undef mask
#pragma push_macro("hosts")
#undef hosts
#pragma push_macro("config_file")
#undef config_file

typedef struct sample_values sample_values_t;

struct sample_values {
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
};

/* Hidden, so that each module has its own, and a getter reaches it directly. */
extern settings_binding_t sample_settings_binding __attribute__((__visibility__("hidden")));

/* All values at one moment. After settings_reclaim, hold a snapshot instead. */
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
__attribute__((__visibility__("hidden")))
const sample_values_t *sample_values_of(const settings_snapshot_t *snapshot);

/* A getter takes no lock, is safe in a signal handler, and gives the default before any load. */

/* Trades checking for speed. */
static inline sample_mode_t sample_get_mode(void)
{
    sample_mode_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->mode, sample_result);
    return sample_result;
}

/* Number of worker threads. */
static inline int64_t sample_get_threads(void)
{
    int64_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->threads, sample_result);
    return sample_result;
}

/* Starts the random numbers. */
static inline uint64_t sample_get_seed(void)
{
    uint64_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->seed, sample_result);
    return sample_result;
}

/* Keep results in memory. */
static inline bool sample_get_cache(void)
{
    bool sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->cache, sample_result);
    return sample_result;
}

/* Memory for kept results. */
static inline uint64_t sample_get_cache_size(void)
{
    uint64_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->cache_size, sample_result);
    return sample_result;
}

/* Samples a second. */
static inline double sample_get_rate(void)
{
    double sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->rate, sample_result);
    return sample_result;
}

/* Samples a second of input and output. */
static inline double sample_get_io_rate(void)
{
    double sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->io_rate, sample_result);
    return sample_result;
}

/* Longest wait for a reply. */
static inline double sample_get_timeout(void)
{
    double sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->timeout, sample_result);
    return sample_result;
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
    int64_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->cores, sample_result);
    return sample_result;
}

/* Rest between two requests. */
static inline double sample_get_pause(void)
{
    double sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->pause, sample_result);
    return sample_result;
}

/* Rights that new files lack. */
static inline uint64_t sample_get_mask(void)
{
    uint64_t sample_result;
    SETTINGS_TABLE2_LOAD(sample_snapshot()->mask, sample_result);
    return sample_result;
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

#pragma pop_macro("mode")
#pragma pop_macro("threads")
#pragma pop_macro("seed")
#pragma pop_macro("cache")
#pragma pop_macro("cache_size")
#pragma pop_macro("rate")
#pragma pop_macro("io_rate")
#pragma pop_macro("timeout")
#pragma pop_macro("label")
#pragma pop_macro("output")
#pragma pop_macro("scratch")
#pragma pop_macro("token")
#pragma pop_macro("tags")
#pragma pop_macro("cpus")
#pragma pop_macro("cores")
#pragma pop_macro("pause")
#pragma pop_macro("mask")
#pragma pop_macro("hosts")
#pragma pop_macro("config_file")

/* The schema names these functions, and the program defines them. */
settings_check_fn sample_check_label;
settings_computed_fn sample_count_cores;

#ifdef __cplusplus
}
#endif

#endif
