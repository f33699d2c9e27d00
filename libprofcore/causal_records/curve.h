/*
 * The curve through one location's experiments: the program's gain against the location's
 * speed-up, both as fractions.
 *
 * A gain grows in proportion until something else becomes the bottleneck. So the curve is a line
 * from the origin, with one bend if the experiments show one. Experiments far from the rest, as
 * when the machine was disturbed, count for less.
 */
#ifndef PROFCORE_CAUSAL_CURVE_H
#define PROFCORE_CAUSAL_CURVE_H

#include <stddef.h>

/* Fewer experiments than this don't tell a curve's shape. */
enum { CAUSAL_FEWEST_TO_TRUST = 10 };

typedef struct causal_observation {
    double speedup; /* above 0 */
    double gain;
    double weight; /* set by the fit: near 1, or near 0 for an outlier */
} causal_observation_t;

/* The weighted sums of the speed-ups on one side of the bend. */
typedef struct causal_moments {
    double weight;
    double sum;
    double squares;
} causal_moments_t;

typedef struct causal_curve {
    double bend; /* the speed-up at which the slope changes; 1 if it never does */
    double slope_before;
    double slope_after;
    double scatter; /* the standard deviation of one experiment around the curve */
    size_t freedom; /* observations less parameters */
    causal_moments_t before;
    causal_moments_t after;
} causal_curve_t;

/* `count` is at least 1. */
causal_curve_t causal_curve_fit(causal_observation_t *observations, size_t count);
double causal_curve_gain(const causal_curve_t *curve, double speedup);
/* Half the width of the gain's 95% confidence interval; infinite after a single experiment. */
double causal_curve_margin(const causal_curve_t *curve, double speedup);

#endif
