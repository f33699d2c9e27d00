#include "analysis.h"

#include "trials.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef int order_fn(const void *left, const void *right);

/* On each side of an experiment. Their median follows a drift, and ignores one disturbance. */
enum { NEAR_BASELINES = 2 };

typedef struct span {
    causal_trial_t *items;
    size_t count;
} span_t;

static int by_point(const void *left, const void *right)
{
    const causal_trial_t *a = left, *b = right;
    int order = strcmp(a->point, b->point);
    return order != 0 ? order : PC_COMPARE(a->latency, b->latency);
}

static int by_location(const void *left, const void *right)
{
    return strcmp(((const causal_trial_t *)left)->location,
                  ((const causal_trial_t *)right)->location);
}

static int by_time(const void *left, const void *right)
{
    return PC_COMPARE(((const causal_trial_t *)left)->time, ((const causal_trial_t *)right)->time);
}

static int by_run_and_time(const void *left, const void *right)
{
    const causal_trial_t *a = left, *b = right;
    return a->run != b->run ? PC_COMPARE(a->run, b->run) : by_time(a, b);
}

static int baselines_first(const void *left, const void *right)
{
    const causal_trial_t *a = left, *b = right;
    return PC_COMPARE(a->speedup > 0, b->speedup > 0);
}

static int by_value(const void *left, const void *right)
{
    return PC_COMPARE(*(const double *)left, *(const double *)right);
}

static int by_promise(const void *left, const void *right)
{
    const causal_finding_t *a = left, *b = right;
    int order = PC_COMPARE(b->rank_by, a->rank_by);
    return order != 0 ? order : strcmp(a->location, b->location);
}

static void sort(span_t span, order_fn *compare)
{
    qsort(span.items, span.count, sizeof *span.items, compare);
}

/* Removes from the sorted span the trials that are equal to its first, and returns them. */
static span_t take_group(span_t *rest, order_fn *compare)
{
    span_t group = {rest->items, 0};
    while (group.count < rest->count && compare(group.items, &rest->items[group.count]) == 0)
        group.count++;
    *rest = (span_t){rest->items + group.count, rest->count - group.count};
    return group;
}

static size_t count_before(span_t sorted, const causal_trial_t *trial, order_fn *compare)
{
    size_t low = 0;
    for (size_t high = sorted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(&sorted.items[middle], trial) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Sets each gain that is still NAN against the nearest baselines, if it has any. */
static void compare_with(span_t baselines, span_t trials, bool same_run)
{
    order_fn *order = same_run ? by_run_and_time : by_time;
    sort(baselines, order);
    for (causal_trial_t *trial = trials.items; trial < trials.items + trials.count; trial++) {
        size_t place = count_before(baselines, trial, order);
        double costs[2 * NEAR_BASELINES];
        size_t count = 0;
        for (size_t i = place - MIN(place, NEAR_BASELINES);
             i < MIN(place + NEAR_BASELINES, baselines.count); i++)
            if (!same_run || baselines.items[i].run == trial->run)
                costs[count++] = baselines.items[i].cost;
        if (count == 0 || !isnan(trial->gain))
            continue;
        qsort(costs, count, sizeof *costs, by_value);
        double gain = 1 - 2 * trial->cost / (costs[(count - 1) / 2] + costs[count / 2]);
        trial->gain = fmax(gain, -10);
    }
}

/* The speed-ups tried, if they are few; else about a quarter and a half of the highest, and it. */
static void choose_columns(causal_section_t *section, span_t trials)
{
    bool tried[101] = {false};
    for (size_t i = 0; i < trials.count; i++)
        tried[trials.items[i].speedup] = true;
    size_t count = 0;
    unsigned highest = 0;
    for (unsigned percent = 1; percent <= 100; percent++) {
        if (!tried[percent])
            continue;
        if (count < CAUSAL_COLUMNS)
            section->columns[count] = percent;
        count++;
        highest = percent;
    }
    if (count > CAUSAL_COLUMNS) {
        unsigned step = highest >= 20 ? 5 : 1;
        section->columns[0] = step * (unsigned)lround(highest / 4.0 / step);
        section->columns[1] = step * (unsigned)lround(highest / 2.0 / step);
        section->columns[2] = highest;
    }
    section->column_count = MIN(count, CAUSAL_COLUMNS);
    section->ranking_column = section->column_count / 2;
}

causal_prediction_t causal_predict(const causal_finding_t *finding, double speedup)
{
    double gain = causal_curve_gain(&finding->curve, speedup);
    double margin = hypot(causal_curve_margin(&finding->curve, speedup), finding->baseline_doubt);
    return (causal_prediction_t){finding->presence * fmin(gain, 1), finding->presence * margin};
}

static bool add_finding(causal_section_t *section, span_t trials, const json_t *presences)
{
    causal_observation_t *observations = calloc(trials.count, sizeof *observations);
    if (!observations)
        return false;
    causal_finding_t *finding = &section->findings[section->count++];
    *finding =
        (causal_finding_t){trials.items->location, observations, trials.count, .presence = 1};
    for (size_t i = 0; i < trials.count; i++) {
        const causal_trial_t *trial = &trials.items[i];
        observations[i] = (causal_observation_t){trial->speedup / 100.0, trial->gain, 1};
        finding->farthest = MAX(finding->farthest, trial->speedup);
    }
    const json_t *presence = json_object_get(presences, finding->location);
    if (presence)
        finding->presence = json_real_value(presence);
    finding->curve = causal_curve_fit(observations, trials.count);
    /* Experiments share their baselines, whose error therefore does not show as scatter. */
    finding->baseline_doubt = 2 * finding->curve.scatter / sqrt((double)section->baselines);

    /* By the least that can be expected, so that a fluke does not come first. */
    causal_prediction_t prediction =
        causal_predict(finding, section->columns[section->ranking_column] / 100.0);
    finding->rank_by = prediction.gain - fmin(prediction.margin, 2);
    return true;
}

static bool fill_section(causal_section_t *section, span_t trials, const json_t *presences)
{
    *section = (causal_section_t){trials.items->point, trials.items->latency, trials.count,
                                  .findings = NULL};
    sort(trials, baselines_first);
    if (trials.items->speedup > 0)
        return true;
    span_t baselines = take_group(&trials, baselines_first);
    section->baselines = baselines.count;
    if (trials.count == 0)
        return true;

    for (size_t i = 0; i < trials.count; i++)
        trials.items[i].gain = (double)NAN;
    compare_with(baselines, trials, true);
    compare_with(baselines, trials, false);
    choose_columns(section, trials);

    section->findings = calloc(trials.count, sizeof *section->findings);
    if (!section->findings)
        return false;
    sort(trials, by_location);
    while (trials.count > 0)
        if (!add_finding(section, take_group(&trials, by_location), presences))
            return false;
    qsort(section->findings, section->count, sizeof *section->findings, by_promise);
    return true;
}

bool causal_analyse(const json_t *records, causal_analysis_t *analysis)
{
    *analysis = (causal_analysis_t){.runs = json_array_size(records)};
    causal_trials_t trials;
    if (!causal_trials_read(records, &trials))
        return false;
    analysis->experiments = trials.experiments;
    analysis->malformed = trials.malformed;
    analysis->sections = calloc(trials.count + 1, sizeof *analysis->sections);
    json_t *presences = causal_presences(records);

    span_t rest = {trials.items, trials.count};
    sort(rest, by_point);
    bool done = analysis->sections != NULL;
    while (done && rest.count > 0)
        done = fill_section(&analysis->sections[analysis->count++], take_group(&rest, by_point),
                            presences);
    json_decref(presences);
    free(trials.items);
    return done;
}

void causal_analysis_free(causal_analysis_t *analysis)
{
    for (size_t i = 0; i < analysis->count; i++) {
        causal_section_t *section = &analysis->sections[i];
        for (size_t j = 0; j < section->count; j++)
            free(section->findings[j].observations);
        free(section->findings);
    }
    free(analysis->sections);
}
