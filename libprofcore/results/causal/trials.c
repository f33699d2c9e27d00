#include "trials.h"

#include <math.h>
#include <stdlib.h>

/* NAN if it is missing, which fails every comparison. */
static double number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static const char *location_of(const json_t *experiment)
{
    const json_t *selection = json_object_get(experiment, "selection");
    const json_t *name = json_object_get(selection, "location");
    return json_string_value(name ? name
                                  : json_object_get(json_object_get(selection, "info"), "dfunc"));
}

/* For a latency, by Little's law. */
static void add_point(causal_trials_t *trials, causal_trial_t trial, double duration,
                      const json_t *point)
{
    trial.point = json_string_value(json_object_get(point, "name"));
    trial.latency = number(point, "departure") >= 1;
    if (trial.latency)
        trial.cost = fmax(number(point, "in_flight"), 0) * duration / number(point, "departure");
    else if (number(point, "delta") >= 1)
        trial.cost = duration / number(point, "delta");
    else
        return;
    if (trial.point && isfinite(trial.cost) && (trial.cost > 0 || trial.speedup > 0))
        trials->items[trials->count++] = trial;
}

static void add_experiment(causal_trials_t *trials, size_t run, const json_t *experiment)
{
    double speedup = number(experiment, "virtual_speedup");
    double duration = number(experiment, "duration");
    const char *location = location_of(experiment);
    if (!(speedup >= 0 && speedup <= 100 && duration > 0 && location)) {
        trials->malformed++;
        return;
    }
    trials->experiments++;
    /* The location had stopped running, so nothing was sped up. */
    if (speedup > 0 && number(experiment, "selected") == 0)
        return;
    causal_trial_t trial = {
        .location = location,
        .speedup = (unsigned)speedup,
        .run = run,
        .time = (int64_t)json_integer_value(json_object_get(experiment, "start_time")),
    };
    size_t index;
    json_t *point;
    json_array_foreach (json_object_get(experiment, "progress_points"), index, point)
        add_point(trials, trial, duration, point);
}

bool causal_trials_read(const json_t *records, causal_trials_t *trials)
{
    size_t run, index, most = 1;
    json_t *record, *experiment;
    json_array_foreach (records, run, record)
        json_array_foreach (json_object_get(record, "experiments"), index, experiment)
            most += json_array_size(json_object_get(experiment, "progress_points"));
    *trials = (causal_trials_t){.items = calloc(most, sizeof *trials->items)};
    if (!trials->items)
        return false;
    json_array_foreach (records, run, record)
        json_array_foreach (json_object_get(record, "experiments"), index, experiment)
            add_experiment(trials, run, experiment);
    return true;
}

static void add_to(json_t *sums, const char *key, double amount)
{
    json_object_set_new(sums, key,
                        json_real(json_number_value(json_object_get(sums, key)) + amount));
}

/* Only runs that sampled a location count for it: the others may have had another scope. */
json_t *causal_presences(const json_t *records)
{
    json_t *presences = json_object(), *runtimes = json_object();
    size_t run, index;
    json_t *record, *sample;
    json_array_foreach (records, run, record) {
        double runtime = number(record, "runtime");
        json_array_foreach (json_object_get(record, "samples"), index, sample) {
            const char *location = json_string_value(json_object_get(sample, "location"));
            double active = number(sample, "active_time");
            if (location && runtime > 0 && active > 0) {
                add_to(presences, location, fmin(active, runtime));
                add_to(runtimes, location, runtime);
            }
        }
    }
    const char *location;
    json_t *presence;
    json_object_foreach (presences, location, presence)
        json_real_set(presence, json_real_value(presence) / number(runtimes, location));
    json_decref(runtimes);
    return presences;
}
