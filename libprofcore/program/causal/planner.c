#include "planner.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* Near seeds would give near first numbers, so the bits are mixed (by SplitMix64's finisher). */
static void seed_generator(unsigned short state[3], uint64_t seed)
{
    seed = (seed ^ seed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    seed = (seed ^ seed >> 27) * UINT64_C(0x94d049bb133111eb);
    for (int i = 0; i < 3; i++)
        state[i] = (unsigned short)(seed >> (48 - 16 * i));
}

static size_t random_below(unsigned short state[3], size_t limit)
{
    return (size_t)(erand48(state) * (double)limit);
}

void causal_planner_init(causal_planner_t *planner, const profcore_speedups_t *pool, uint64_t seed)
{
    *planner = (causal_planner_t){0};
    seed_generator(planner->speedup_random, seed);
    seed_generator(planner->location_random, ~seed);
    for (size_t i = 0; i < pool->count; i++) {
        if (pool->percent[i] == 0)
            planner->zeros++;
        else
            planner->deck.percent[planner->deck.count++] = pool->percent[i];
    }
    /* Runs with time for one experiment must not all begin with the same kind. */
    planner->baseline_due = random_below(planner->speedup_random, pool->count);
}

unsigned causal_planner_speedup(causal_planner_t *planner)
{
    size_t pool_size = planner->zeros + planner->deck.count;
    planner->baseline_due += planner->zeros;
    if (planner->baseline_due >= pool_size) {
        planner->baseline_due -= pool_size;
        return 0;
    }
    if (planner->dealt == planner->deck.count)
        planner->dealt = 0;
    uint8_t *rest = &planner->deck.percent[planner->dealt];
    size_t drawn = random_below(planner->speedup_random, planner->deck.count - planner->dealt);
    uint8_t percent = rest[drawn];
    rest[drawn] = rest[0];
    rest[0] = percent;
    planner->dealt++;
    return percent;
}

/* Code can't gain more than its share of the time, so that is the doubt to begin with. It gives
 * way to the scatter seen, and the variance of the mean is what is left to win. */
double causal_planner_interest(double share, const causal_evidence_t *evidence)
{
    const double prior_experiments = 2;
    double count = evidence ? (double)evidence->count : 0;
    double doubt = fmin(share, 1);
    double scatter = evidence ? fmin(evidence->scatter, doubt) : 0;
    double variance = (prior_experiments * doubt * doubt + count * scatter * scatter) /
                      (prior_experiments + count);
    return variance / (count + 1);
}

void causal_evidence_add(causal_evidence_t *evidence, double speedup, double gain)
{
    evidence->latest[evidence->count++ % CAUSAL_REMEMBERED] =
        (causal_observation_t){.speedup = speedup, .gain = gain};
    evidence->scatter =
        causal_curve_fit(evidence->latest, MIN(evidence->count, CAUSAL_REMEMBERED)).scatter;
}

bool causal_planner_prefers(causal_planner_t *planner, double interest, double *total)
{
    *total += interest;
    return erand48(planner->location_random) * *total < interest;
}

static int compare_visits(const void *left, const void *right)
{
    return PC_COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

unsigned causal_planner_rescale(unsigned scale, uint64_t *visits, size_t count)
{
    if (count == 0)
        return scale;
    qsort(visits, count, sizeof *visits, compare_visits);
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += (double)visits[i] / (double)count;
    if (visits[0] <= 3 && (mean < 5 || visits[count / 2] < 5))
        return MIN(scale * 2, CAUSAL_LARGEST_SCALE);
    if (visits[0] >= 8 && mean > 10)
        return MAX(scale / 2, 1);
    return scale;
}
