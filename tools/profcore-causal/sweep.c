#include "sweep.h"

#include "base/array.h"
#include "registry/speedups.h"
#include "session/log.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const struct {
    const char *setting;
    const char *option;
} axes[SWEEP_AXES] = {
    [SWEEP_SPEEDUPS] = {"causal_fixed_speedup", "-s"},
    [SWEEP_FUNCTION_SCOPE] = {"causal_function_scope", "-F"},
    [SWEEP_SOURCE_SCOPE] = {"causal_source_scope", "-S"},
    [SWEEP_BINARY_SCOPE] = {"causal_binary_scope", "-B"},
    [SWEEP_FUNCTION_EXCLUDE] = {"causal_function_exclude", "-FE"},
    [SWEEP_SOURCE_EXCLUDE] = {"causal_source_exclude", "-SE"},
    [SWEEP_BINARY_EXCLUDE] = {"causal_binary_exclude", "-BE"},
};

const char *sweep_setting(sweep_axis_t axis)
{
    return axes[axis].setting;
}

const char *sweep_option(sweep_axis_t axis)
{
    return axes[axis].option;
}

bool sweep_add(sweep_t *sweep, sweep_axis_t axis, const char *value)
{
    size_t *count = &sweep->axes[axis].count;
    char *copy = PC_MAKE_ROOM(sweep->axes[axis].values, *count) ? strdup(value) : NULL;
    if (copy)
        sweep->axes[axis].values[(*count)++] = copy;
    return copy != NULL;
}

static void clear_axis(sweep_t *sweep, sweep_axis_t axis)
{
    for (size_t i = 0; i < sweep->axes[axis].count; i++)
        free(sweep->axes[axis].values[i]);
    free(sweep->axes[axis].values);
    sweep->axes[axis].values = NULL;
    sweep->axes[axis].count = 0;
}

void sweep_free(sweep_t *sweep)
{
    for (sweep_axis_t axis = 0; axis < SWEEP_AXES; axis++)
        clear_axis(sweep, axis);
}

bool sweep_split_speedups(sweep_t *sweep, settings_list_t configured)
{
    settings_list_t given = {(const char *const *)sweep->axes[SWEEP_SPEEDUPS].values,
                             sweep->axes[SWEEP_SPEEDUPS].count};
    if (given.count == 0 && configured.count == 0)
        return true;
    profcore_speedups_t pool;
    profcore_problem_t problem = {"out of memory"};
    bool split = profcore_speedups_parse(given.count > 0 ? given : configured, &pool, &problem);
    clear_axis(sweep, SWEEP_SPEEDUPS);
    for (size_t i = 0; split && i < pool.count; i++) {
        char text[sizeof "255"];
        snprintf(text, sizeof text, "%u", pool.percent[i]);
        split = sweep_add(sweep, SWEEP_SPEEDUPS, text);
    }
    if (!split)
        pc_error("-s: %s", problem.text);
    return split;
}

size_t sweep_runs(const sweep_t *sweep)
{
    size_t runs = MIN(sweep->iterations, SWEEP_MOST_RUNS + 1);
    for (sweep_axis_t axis = 0; axis < SWEEP_AXES; axis++)
        runs = MIN(runs * MAX(sweep->axes[axis].count, 1), SWEEP_MOST_RUNS + 1);
    return runs;
}

const char *sweep_value(const sweep_t *sweep, size_t run, sweep_axis_t axis)
{
    if (sweep->axes[axis].count == 0)
        return NULL;
    for (sweep_axis_t faster = axis + 1; faster < SWEEP_AXES; faster++)
        run /= MAX(sweep->axes[faster].count, 1);
    return sweep->axes[axis].values[run % sweep->axes[axis].count];
}
