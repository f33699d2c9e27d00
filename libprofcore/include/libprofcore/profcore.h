/*
 * libprofcore: profile a part of your own program.
 *
 *     profcore_start();
 *     work();
 *     profcore_stop();
 *
 * The settings come from the config files and the environment, or from settings_set on the
 * registry of profcore_settings.h. Any thread may call these, but no signal handler.
 */
#ifndef LIBPROFCORE_PROFCORE_H
#define LIBPROFCORE_PROFCORE_H

#include <stdbool.h>

#ifndef PROFCORE_API
#define PROFCORE_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add reasons; every failure is negative, and is explained on standard error. */
typedef enum profcore_status {
    PROFCORE_OK = 0,
    PROFCORE_ERROR_SETTINGS = -1, /* the configuration is invalid */
    PROFCORE_ERROR_START = -2,    /* the system refused something that profiling needs */
    PROFCORE_ERROR_RESULTS = -3   /* a result could not be written */
} profcore_status_t;

/* Loads the settings and starts profiling every thread, present and future. With no mode or
 * backend chosen, it samples. While profiling runs, as under profcore-run, it does nothing.
 * A library that was built without the backends gives PROFCORE_ERROR_START. */
PROFCORE_API profcore_status_t profcore_start(void);

/* Ends profiling and writes the results; the end of the process does the same. Profiling may then
 * start again, for another set of results. Under profcore-run, they follow the program's end. */
PROFCORE_API profcore_status_t profcore_stop(void);

PROFCORE_API bool profcore_is_running(void);

#ifdef __cplusplus
}
#endif

#endif
