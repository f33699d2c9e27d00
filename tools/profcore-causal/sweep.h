/* The series of runs that the options multiply into. */
#ifndef CAUSAL_SWEEP_H
#define CAUSAL_SWEEP_H

#include <libsettings/settings.h>

/* From the slowest to change to the fastest. Iterations are slower still. */
typedef enum sweep_axis {
    SWEEP_SPEEDUPS,
    SWEEP_FUNCTION_SCOPE,
    SWEEP_SOURCE_SCOPE,
    SWEEP_BINARY_SCOPE,
    SWEEP_FUNCTION_EXCLUDE,
    SWEEP_SOURCE_EXCLUDE,
    SWEEP_BINARY_EXCLUDE,
    SWEEP_AXES
} sweep_axis_t;

enum { SWEEP_MOST_RUNS = 100000 };

/* Starts zeroed, but for one iteration. Release it with sweep_free. */
typedef struct sweep {
    size_t iterations;
    struct {
        char **values;
        size_t count;
    } axes[SWEEP_AXES];
} sweep_t;

/* The setting that an axis sets, and the option that feeds it, such as "-FE". */
const char *sweep_setting(sweep_axis_t axis);
const char *sweep_option(sweep_axis_t axis);

/* Copies the value. False without memory. */
bool sweep_add(sweep_t *sweep, sweep_axis_t axis, const char *value);
void sweep_free(sweep_t *sweep);

/* Gives each speed-up a run of its own: those of the axis, or without any, those of `configured`.
 * False, with a message, if one is invalid. */
bool sweep_split_speedups(sweep_t *sweep, settings_list_t configured);

/* Past the limit, it counts only to SWEEP_MOST_RUNS + 1. */
size_t sweep_runs(const sweep_t *sweep);
/* NULL if the axis has no values. Runs count from 0. */
const char *sweep_value(const sweep_t *sweep, size_t run, sweep_axis_t axis);

#endif
