#include "curve.h"

#include <math.h>
#include <stdbool.h>

enum { BEND_STEPS = 40, FEWEST_FOR_A_BEND = 6, REWEIGHTINGS = 6 };

/* Scatter below this is no reason to call an experiment an outlier, or to see a bend. */
static const double resolution = 0.002;

typedef struct sample {
    causal_observation_t *observations;
    size_t count;
} sample_t;

double causal_curve_gain(const causal_curve_t *curve, double speedup)
{
    return curve->slope_before * fmin(speedup, curve->bend) +
           curve->slope_after * fmax(speedup - curve->bend, 0);
}

static double residual(const causal_curve_t *curve, const causal_observation_t *observation)
{
    return observation->gain - causal_curve_gain(curve, observation->speedup);
}

static double squared_error(const causal_curve_t *curve, sample_t sample)
{
    double sum = 0;
    for (size_t i = 0; i < sample.count; i++) {
        double error = residual(curve, &sample.observations[i]);
        sum += sample.observations[i].weight * error * error;
    }
    return sum;
}

/* Weighted least squares for the two slopes. */
static causal_curve_t fit_with_bend(sample_t sample, double bend)
{
    causal_curve_t curve = {.bend = bend};
    double uu = 0, uv = 0, vv = 0, uy = 0, vy = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const causal_observation_t *at = &sample.observations[i];
        double u = fmin(at->speedup, bend);
        double v = at->speedup - u;
        uu += at->weight * u * u;
        uv += at->weight * u * v;
        vv += at->weight * v * v;
        uy += at->weight * u * at->gain;
        vy += at->weight * v * at->gain;
        causal_moments_t *side = v > 0 ? &curve.after : &curve.before;
        side->weight += at->weight;
        side->sum += at->weight * at->speedup;
        side->squares += at->weight * at->speedup * at->speedup;
    }
    double determinant = uu * vv - uv * uv;
    if (determinant > 1e-12) {
        curve.slope_before = (uy * vv - vy * uv) / determinant;
        curve.slope_after = (vy * uu - uy * uv) / determinant;
    } else {
        curve.slope_before = (uy + vy) / (uu + 2 * uv + vv);
        curve.slope_after = curve.slope_before;
    }
    return curve;
}

/* A bend costs two parameters, and has to earn them by the Bayesian information criterion. */
static causal_curve_t best_fit(sample_t sample)
{
    double count = (double)sample.count;
    double noise = count * resolution * resolution;
    causal_curve_t best = fit_with_bend(sample, 1);
    best.freedom = sample.count - 1;
    if (sample.count < FEWEST_FOR_A_BEND)
        return best;

    double to_beat = (squared_error(&best, sample) + noise) / pow(count, 2 / count);
    for (int step = 1; step < BEND_STEPS; step++) {
        causal_curve_t bent = fit_with_bend(sample, (double)step / BEND_STEPS);
        double error = squared_error(&bent, sample) + noise;
        /* More than one trusted experiment on each side, lest the bend chase a stray one. */
        if (bent.before.weight > 1 && bent.after.weight > 1 && error < to_beat) {
            to_beat = error;
            best = bent;
            best.freedom = sample.count - 3;
        }
    }
    return best;
}

/* The standard deviation that the weighted residuals imply. The factor makes up for what the
 * weights take off normally distributed ones. */
static double scatter_of(const causal_curve_t *curve, sample_t sample)
{
    if (curve->freedom == 0)
        return 0;
    double mean_weight = (curve->before.weight + curve->after.weight) / (double)sample.count;
    return 1.15 * sqrt(squared_error(curve, sample) / ((double)curve->freedom * mean_weight));
}

static void discount_outliers(const causal_curve_t *curve, sample_t sample)
{
    double reach = 2.4 * fmax(curve->scatter, resolution);
    for (size_t i = 0; i < sample.count; i++) {
        double distance = residual(curve, &sample.observations[i]) / reach;
        sample.observations[i].weight = exp(-distance * distance) + 1e-6;
    }
}

causal_curve_t causal_curve_fit(causal_observation_t *observations, size_t count)
{
    sample_t sample = {observations, count};
    for (size_t i = 0; i < count; i++)
        observations[i].weight = 1;
    for (int round = 0;; round++) {
        causal_curve_t curve = best_fit(sample);
        curve.scatter = scatter_of(&curve, sample);
        if (round == REWEIGHTINGS)
            return curve;
        discount_outliers(&curve, sample);
    }
}

/* The 97.5th percentile of Student's t, within 1%. */
static double student_t(size_t freedom)
{
    static const double first[] = {12.71, 4.30, 3.18, 2.78, 2.57};
    if (freedom <= sizeof first / sizeof first[0])
        return first[freedom - 1];
    return 1.96 + 2.4 / ((double)freedom - 1.1);
}

/* The sum of the squared distances of the speed-ups from their mean; 0 if they are all one. */
static double spread_of(const causal_moments_t *side)
{
    double spread = side->squares - side->sum * side->sum / side->weight;
    return spread > 1e-9 ? spread : 0;
}

/* The variance of the prediction, in units of one experiment's. The bend's place is itself an
 * estimate, so neither side is given the benefit of the other's experiments. */
static double leverage(const causal_curve_t *curve, double speedup)
{
    if (speedup <= curve->bend)
        return speedup * speedup / curve->before.squares;
    const causal_moments_t *side = &curve->after;
    double mean = side->sum / side->weight;
    double spread = spread_of(side);
    return 1 / side->weight + (spread > 0 ? (speedup - mean) * (speedup - mean) / spread : 0);
}

/* Among few experiments a bend passes for scatter, and that part of it does not average out. */
static bool may_hide_a_bend(const causal_curve_t *curve)
{
    return curve->bend == 1 && curve->freedom + 1 < CAUSAL_FEWEST_TO_TRUST &&
           spread_of(&curve->before) > 0;
}

double causal_curve_margin(const causal_curve_t *curve, double speedup)
{
    if (curve->freedom == 0)
        return HUGE_VAL;
    double variance = leverage(curve, speedup) + (may_hide_a_bend(curve) ? 1 : 0);
    return student_t(curve->freedom) * curve->scatter * sqrt(variance);
}
