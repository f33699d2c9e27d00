#include "experiment_context.h"

#include "pacer.h"
#include "points.h"

#include "base/clock.h"
#include "profcore_settings.h"
#include "session/log.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Short experiments keep close to their baselines, and many of them trace a curve. They grow with
 * the run, so that a long one feels the far end of deep queues and keeps its files small. */
enum {
    SHORTEST_NS = 160000000,
    LONGEST_NS = 1000000000,
    RUNTIME_PER_LENGTH = 250,
    SETTLING_PER_LENGTH = 4,
    FIRST_LOOK_NS = 20000000,
    POLL_NS = 200000,
    FINEST_POLL_NS = 100000,
    /* With more visits than this, a part of one at either end no longer matters. */
    FEW_VISITS = 200,
    MOST_POINTS = 64,
    /* The virtual clock stood still if it ran this many times slower than the real one. */
    STANDSTILL = 50
};

typedef struct series {
    causal_context_t *context;
    int64_t collected_at;
    uint64_t recent_after; /* stacks with a higher number are recent */
    unsigned scale;
    const causal_point_t *slowest; /* of the points that the last experiment saw visited */
    double baseline;               /* the time between its visits; 0 if unknown */
    bool pauses_were_cut;          /* in the last experiment */
    unsigned short random[3];
} series_t;

static int64_t now(void)
{
    return (int64_t)pc_now();
}

bool causal_series_await(causal_context_t *context)
{
    while (!causal_points_first())
        if (!causal_sleep(context, FIRST_LOOK_NS))
            return false;
    return causal_sleep(context, (int64_t)pc_nanoseconds(profcore_get_causal_delay()));
}

static void collect(series_t *series)
{
    causal_context_t *context = series->context;
    int64_t elapsed = now() - series->collected_at;
    series->collected_at += elapsed;
    series->recent_after = context->last_stack;
    context->last_stack = causal_catalog_collect(context->catalog);
    context->runtime += elapsed;
    for (causal_location_t *at = causal_catalog_first(context->catalog); at; at = at->next)
        if (at->last_stack > series->recent_after)
            at->active_time += elapsed;
}

/* Among what ran lately. Baselines go by share alone: Coz's viewer needs some for each location. */
static causal_location_t *pick(series_t *series, bool baseline)
{
    causal_location_t *picked = NULL;
    double total = 0;
    for (causal_location_t *at = causal_catalog_first(series->context->catalog); at;
         at = at->next) {
        if (at->last_stack <= series->recent_after)
            continue;
        double share = causal_sample_weight(at->samples, at->own_samples) * CAUSAL_PERIOD_NS /
                       (double)series->context->runtime;
        double interest = baseline ? share : causal_planner_interest(share, at->evidence);
        if (causal_planner_prefers(&series->context->planner, interest, &total))
            picked = at;
    }
    return picked;
}

/* Waits for `length`, looking at the latency points if there are any. The looks are at random
 * times, so that they keep step with nothing in the program. */
static bool watch(series_t *series, int64_t length, bool latency)
{
    if (!latency)
        return causal_sleep(series->context, length);
    for (int64_t end = now() + length; now() < end;) {
        if (!causal_sleep(series->context, (int64_t)(2 * POLL_NS * erand48(series->random))))
            return false;
        causal_points_poll();
    }
    return true;
}

/* A measurement that starts and ends at a visit counts whole units of work. */
static bool await_visit(series_t *series, int64_t length, bool latency)
{
    if (!series->slowest)
        return true;
    uint64_t expected = causal_point_tally(series->slowest).visits;
    if (expected == 0 || expected >= FEW_VISITS)
        return true;
    int64_t step = MAX(length / (int64_t)(expected * 100), FINEST_POLL_NS);
    uint64_t visits = causal_point_visits(series->slowest);
    for (int64_t end = now() + length; now() < end;) {
        if (causal_point_visits(series->slowest) != visits)
            break;
        if (!watch(series, step, latency))
            return false;
    }
    return true;
}

/* False if the program ended first. */
static bool measure(series_t *series, causal_experiment_t *experiment)
{
    int64_t length =
        MIN(MAX(series->context->runtime / RUNTIME_PER_LENGTH, SHORTEST_NS), LONGEST_NS);
    /* At an even pace, a disturbance that comes every second could hit every baseline. */
    length = (int64_t)((double)length * series->scale * (0.6 + 0.8 * erand48(series->random)));
    causal_pacer_begin(experiment->speedup);
    if (!causal_sleep(series->context, length / SETTLING_PER_LENGTH) ||
        !await_visit(series, length, false))
        return false;

    bool latency = causal_points_begin();
    causal_totals_t before = causal_pacer_totals();
    experiment->start = now();
    if (!watch(series, length, latency) || !await_visit(series, length, latency))
        return false;
    causal_totals_t after = causal_pacer_totals();
    experiment->end = now();
    experiment->inserted = after.inserted - before.inserted;
    experiment->hits = after.hits - before.hits;
    series->pauses_were_cut = after.cut_pauses != before.cut_pauses;
    causal_points_end(experiment->end - experiment->start, experiment->inserted);
    return true;
}

/* Fits the next experiment's length to the visits of the last. False if there were none. */
static bool adapt(series_t *series)
{
    uint64_t visits[MOST_POINTS] = {0};
    size_t count = 0;
    const causal_point_t *slowest = NULL;
    for (causal_point_t *point = causal_points_first(); point; point = causal_point_next(point)) {
        uint64_t seen = causal_point_tally(point).visits;
        if (seen > 0 && count < MOST_POINTS)
            visits[count++] = seen;
        /* Points that keep pace with each other must not take turns at being the slowest. */
        if (seen > 0 && (!slowest || 3 * seen < 2 * causal_point_tally(slowest).visits))
            slowest = point;
    }
    series->scale = causal_planner_rescale(series->scale, visits, MAX(count, 1));
    if (slowest != series->slowest)
        series->baseline = 0;
    series->slowest = slowest;
    return slowest != NULL;
}

/* A rough gain, which only steers the next picks. The report judges with all the baselines. */
static void learn(series_t *series, causal_location_t *location,
                  const causal_experiment_t *experiment)
{
    double period = (double)causal_virtual_duration(experiment) /
                    (double)causal_point_tally(series->slowest).visits;
    if (experiment->speedup == 0) {
        series->baseline = period;
        return;
    }
    if (!location->evidence)
        location->evidence = calloc(1, sizeof *location->evidence);
    /* Without baselines in this run, the picks should at least spread. */
    double gain = series->baseline > 0 ? 1 - period / series->baseline : 0;
    if (location->evidence)
        causal_evidence_add(location->evidence, experiment->speedup / 100.0, gain);
}

/* Code that never stops running and takes no time would pause the other threads for ever. What
 * they did between their longest pauses would seem to have taken no time either. */
static bool stopped_the_clock(const series_t *series, const causal_experiment_t *experiment)
{
    return series->pauses_were_cut &&
           causal_virtual_duration(experiment) < (experiment->end - experiment->start) / STANDSTILL;
}

static bool run_one(series_t *series)
{
    causal_context_t *context = series->context;
    if (!pick(series, true)) {
        causal_pacer_begin(0);
        return causal_sleep(context, FIRST_LOOK_NS);
    }
    causal_experiment_t experiment = {.speedup = causal_planner_speedup(&context->planner)};
    causal_location_t *location = pick(series, experiment.speedup == 0);
    experiment.location = location;
    causal_catalog_select(context->catalog, location);
    if (!measure(series, &experiment))
        return false;
    if (stopped_the_clock(series, &experiment)) {
        pc_detail("left out: %s never stops, so it can't take %u%% less time", location->name,
                  experiment.speedup);
        return true;
    }
    if (!adapt(series))
        return true;

    learn(series, location, &experiment);
    causal_record_experiment(&context->recorder, &experiment, NULL);
    pc_detail("experiment %zu: %s, %u%% faster", context->recorder.experiments, location->name,
              experiment.speedup);
    /* For a run that is killed: often enough to be fair, and seldom enough to be small. */
    if (powerof2(context->recorder.experiments))
        causal_record_samples(&context->recorder, context->catalog, context->runtime, false);
    return !context->recorder.failed;
}

void causal_series_run(causal_context_t *context)
{
    series_t series = {.context = context, .collected_at = now(), .scale = 1};
    memcpy(series.random, &series.collected_at, sizeof series.random);
    uint64_t duration = pc_nanoseconds(profcore_get_causal_duration());
    int64_t deadline = now() + (int64_t)(duration > 0 ? duration : PC_NEVER);
    bool going = true;
    while (going && (now() < deadline || context->recorder.experiments == 0)) {
        going = run_one(&series);
        collect(&series);
        causal_check_load(context);
    }
}
