#include "experiment_context.h"

#include "causal_records/naming.h"
#include "pacer.h"

#include "base/clock.h"
#include "profcore_settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

/* Until the location has been sampled it has no addresses, and the speed-up no effect. */
enum { SEARCHING_POLL_NS = 1000000, FOLLOWING_POLL_NS = 20000000 };

static causal_experiment_t experiment;
static char *wanted; /* the location's name; NULL for the first that is sampled */

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : NULL;
}

/* The earlier run may have had another scope or mode. */
static bool is_eligible(const causal_scope_t *scope, const json_t *sample)
{
    const json_t *info = json_object_get(sample, "info");
    const char *name = text_of(sample, "location"), *binary = text_of(info, "binary");
    pc_place_t place = {text_of(info, "dfunc"), text_of(info, "file"),
                        (uint32_t)json_integer_value(json_object_get(info, "line"))};
    if (!name || !binary)
        return false;
    bool is_line = !place.function || strcmp(name, place.function) != 0;
    return is_line == causal_scope_by_line(scope) && causal_scope_has_binary(scope, binary) &&
           causal_scope_judge(scope, &place) == CAUSAL_IN_SCOPE;
}

/* A pick must be made before the program has shown what it runs, so earlier runs have to tell. */
static char *pick_from(causal_context_t *context, const json_t *records)
{
    const char *picked = NULL;
    double total = 0;
    size_t i, j;
    json_t *record, *sample;
    json_array_foreach (records, i, record) {
        json_array_foreach (json_object_get(record, "samples"), j, sample) {
            double weight = causal_sample_weight(
                (uint64_t)json_integer_value(json_object_get(sample, "count")),
                (uint64_t)json_integer_value(json_object_get(sample, "own_count")));
            if (is_eligible(context->scope, sample) &&
                causal_planner_prefers(&context->planner, weight, &total))
                picked = text_of(sample, "location");
        }
    }
    return picked ? strdup(picked) : NULL;
}

void causal_whole_run_begin(causal_context_t *context, uint64_t seed,
                            const profcore_speedups_t *pool)
{
    char *base = causal_base_path();
    json_t *records = base && !profcore_get_causal_file_reset() ? causal_store_read(base) : NULL;
    /* Or every run with one seed would be the same experiment. */
    causal_planner_init(&context->planner, pool, seed + json_array_size(records));
    wanted = pick_from(context, records);
    json_decref(records);
    free(base);

    causal_catalog_prepare(context->catalog, getauxval(AT_PHDR));
    experiment.speedup = causal_planner_speedup(&context->planner);
    causal_pacer_begin(experiment.speedup);
    experiment.start = (int64_t)pc_now();
}

static causal_location_t *find_wanted(const causal_context_t *context)
{
    if (wanted)
        return causal_catalog_find(context->catalog, wanted);
    causal_location_t *hottest = causal_catalog_first(context->catalog);
    for (causal_location_t *at = hottest; at; at = at->next)
        if (at->own_samples > hottest->own_samples)
            hottest = at;
    return hottest;
}

void causal_whole_run_follow(causal_context_t *context)
{
    causal_location_t *location = NULL;
    while (causal_sleep(context, location ? FOLLOWING_POLL_NS : SEARCHING_POLL_NS)) {
        causal_catalog_collect(context->catalog);
        if (!location)
            location = find_wanted(context);
        if (location) {
            causal_catalog_select(context->catalog, location);
            causal_check_load(context);
        }
    }
    experiment.location = location;
}

void causal_whole_run_stop_clock(void)
{
    causal_pacer_release(0, 0);
    causal_totals_t totals = causal_pacer_totals();
    experiment.end = (int64_t)pc_now();
    experiment.inserted = totals.inserted;
    experiment.hits = totals.hits;
}

void causal_whole_run_record(causal_context_t *context)
{
    causal_catalog_collect(context->catalog);
    /* What was wanted never ran, so nothing was sped up, and the run is as good as a baseline. */
    if (!experiment.location) {
        experiment.location = causal_catalog_first(context->catalog);
        experiment.speedup = 0;
    }
    context->runtime = experiment.end - experiment.start;
    for (causal_location_t *at = causal_catalog_first(context->catalog); at; at = at->next)
        at->active_time = context->runtime;
    if (experiment.location)
        causal_record_experiment(&context->recorder, &experiment, program_invocation_short_name);
    free(wanted);
}
