#include "program/causal/planner.h"
#include "program/causal/points.h"
#include "support/suite.h"

#include <math.h>

static causal_planner_t planner;

static void plan(const char *speedups, uint64_t seed)
{
    profcore_speedups_t pool;
    ck_assert(profcore_speedups_parse((settings_list_t){&speedups, *speedups != 0}, &pool, NULL));
    causal_planner_init(&planner, &pool, seed);
}

static double noise(uint64_t *seed, double deviation)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)(next_random(seed) % 10000) / 10000;
    return sum * deviation;
}

START_TEST(baselines_are_evenly_spaced_and_every_speedup_gets_its_turn)
{
    plan("", (uint64_t)_i);
    int seen[101] = {0}, last_baseline = -1;
    for (int i = 0; i < 50; i++) {
        unsigned percent = causal_planner_speedup(&planner);
        seen[percent]++;
        ck_assert(percent > 0 || last_baseline < 0 || i - last_baseline == 5);
        last_baseline = percent == 0 ? i : last_baseline;
    }
    for (int percent = 0; percent <= 100; percent++)
        ck_assert_int_eq(seen[percent], percent == 0 ? 10 : percent % 5 == 0 ? 2 : 0);
}
END_TEST

START_TEST(a_pool_of_one_gives_only_that)
{
    plan(_i ? "30" : "0", 1);
    for (int i = 0; i < 5; i++)
        ck_assert_uint_eq(causal_planner_speedup(&planner), _i ? 30 : 0);
}
END_TEST

START_TEST(experiments_go_to_large_unknown_or_noisy_locations)
{
    static causal_evidence_t quiet, noisy;
    uint64_t seed = 3;
    for (int i = 1; i <= 20; i++) {
        causal_evidence_add(&quiet, i / 20.0, i / 60.0 + noise(&seed, 0.002));
        causal_evidence_add(&noisy, i / 20.0, i / 60.0 + noise(&seed, 0.2));
    }
    ck_assert_double_gt(causal_planner_interest(0.5, NULL), causal_planner_interest(0.05, NULL));
    ck_assert_double_gt(causal_planner_interest(0.2, NULL), causal_planner_interest(0.5, &noisy));
    ck_assert_double_gt(causal_planner_interest(0.5, &noisy), causal_planner_interest(0.5, &quiet));
}
END_TEST

START_TEST(picks_follow_the_interests)
{
    plan("", 5);
    static const double interests[] = {1, 0, 6, 3};
    int picks[COUNT(interests)] = {0};
    for (int round = 0; round < 10000; round++) {
        double total = 0;
        int picked = 1;
        for (int i = 0; i < COUNT(interests); i++)
            picked = causal_planner_prefers(&planner, interests[i], &total) ? i : picked;
        picks[picked]++;
    }
    for (int i = 0; i < COUNT(interests); i++)
        ck_assert_double_eq_tol(picks[i], 1000 * interests[i], 1 + 100 * sqrt(interests[i]));
}
END_TEST

START_TEST(the_length_follows_the_visits)
{
    ck_assert_uint_eq(causal_planner_rescale(2, (uint64_t[]){3}, 1), 4);
    ck_assert_uint_eq(causal_planner_rescale(2, (uint64_t[]){900, 2, 4}, 3), 4);
    ck_assert_uint_eq(causal_planner_rescale(2, (uint64_t[]){900, 2, 40}, 3), 2);
    ck_assert_uint_eq(causal_planner_rescale(2, (uint64_t[]){9}, 1), 2);
    ck_assert_uint_eq(causal_planner_rescale(2, (uint64_t[]){8, 20}, 2), 1);
    ck_assert_uint_eq(causal_planner_rescale(1, (uint64_t[]){500}, 1), 1);
    ck_assert_uint_eq(causal_planner_rescale(CAUSAL_LARGEST_SCALE, (uint64_t[]){0}, 1),
                      CAUSAL_LARGEST_SCALE);
}
END_TEST

static causal_curve_t fit(double ceiling, double deviation, bool disturbed, uint64_t *seed)
{
    causal_observation_t observations[40];
    for (int i = 0; i < COUNT(observations); i++) {
        double speedup = (i % 20 + 1) / 20.0;
        double gain = fmin(0.8 * speedup, ceiling) + noise(seed, deviation);
        observations[i] = (causal_observation_t){speedup, gain - (disturbed && i % 13 == 4), 0};
    }
    return causal_curve_fit(observations, COUNT(observations));
}

START_TEST(a_curve_finds_its_bend_despite_disturbances)
{
    uint64_t seed = 11;
    causal_curve_t curve = fit(0.4, 0.005, _i == 1, &seed);
    ck_assert_double_eq_tol(curve.bend, 0.5, 0.03);
    ck_assert_double_eq_tol(causal_curve_gain(&curve, 0.25), 0.2, 0.01);
    ck_assert_double_eq_tol(causal_curve_gain(&curve, 1), 0.4, 0.01);
}
END_TEST

START_TEST(the_margin_holds_the_truth_nineteen_times_in_twenty)
{
    uint64_t seed = 17;
    double ceiling = _i ? 0.24 : 1;
    int held = 0;
    double widths = 0;
    for (int trial = 0; trial < 300; trial++) {
        causal_curve_t curve = fit(ceiling, 0.03, false, &seed);
        double margin = causal_curve_margin(&curve, 0.75);
        held += fabs(causal_curve_gain(&curve, 0.75) - fmin(0.6, ceiling)) <= margin;
        widths += margin;
    }
    ck_assert_int_ge(held, 270);
    ck_assert_double_lt(widths / 300, 0.025);
}
END_TEST

START_TEST(the_margin_covers_a_bend_that_few_experiments_cannot_show)
{
    causal_observation_t observations[5];
    for (int i = 0; i < COUNT(observations); i++)
        observations[i] = (causal_observation_t){(i + 1) / 5.0, fmin((i + 1) / 5.0, 0.4), 0};
    causal_curve_t curve = causal_curve_fit(observations, COUNT(observations));
    for (int i = 0; i < COUNT(observations); i++)
        ck_assert_double_eq_tol(causal_curve_gain(&curve, observations[i].speedup),
                                observations[i].gain,
                                causal_curve_margin(&curve, observations[i].speedup));
}
END_TEST

START_TEST(one_experiment_has_no_margin)
{
    causal_curve_t curve = causal_curve_fit(&(causal_observation_t){0.5, 0.2, 0}, 1);
    ck_assert_double_eq_tol(causal_curve_gain(&curve, 0.25), 0.1, 1e-9);
    ck_assert(isinf(causal_curve_margin(&curve, 0.25)));
}
END_TEST

START_TEST(points_are_one_by_name_and_kind)
{
    causal_counter_t *unit = causal_points_counter(CAUSAL_THROUGHPUT, "a");
    ck_assert_ptr_eq(causal_points_counter(CAUSAL_THROUGHPUT, "a"), unit);
    ck_assert_ptr_ne(causal_points_counter(CAUSAL_THROUGHPUT, "b"), unit);
    ck_assert_ptr_ne(causal_points_counter(CAUSAL_DEPARTURE, "a"), unit);
    ck_assert_ptr_null(causal_points_counter(4, "a"));
    unit->count = 5;
    causal_points_begin();
    unit->count += 7;
    causal_points_end(1000, 0);
    ck_assert_uint_eq(causal_point_tally(causal_points_first()).visits, 7);
}
END_TEST

/* A request is in flight for half of the time, and a quarter of the time is then cut. */
START_TEST(a_speedup_shortens_only_the_requests_in_flight)
{
    bool inside_request = _i == 1;
    causal_counter_t *arrivals = causal_points_counter(CAUSAL_ARRIVAL, "request");
    causal_counter_t *departures = causal_points_counter(CAUSAL_DEPARTURE, "request");
    ck_assert(causal_points_begin());
    for (int step = 0; step < 20; step++) {
        bool in_flight = step % 2 == 0;
        (in_flight ? arrivals : departures)->count++;
        causal_points_poll();
        if (in_flight == inside_request)
            causal_points_note_hit();
    }
    causal_points_end(1000, 250);
    causal_tally_t tally = causal_point_tally(causal_points_first());
    ck_assert_uint_eq(tally.arrivals, 10);
    ck_assert_double_eq_tol(tally.in_flight * 750 / (double)tally.visits, inside_request ? 25 : 50,
                            1e-9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, baselines_are_evenly_spaced_and_every_speedup_gets_its_turn, 1, 4);
    tcase_add_loop_test(tests, a_pool_of_one_gives_only_that, 0, 2);
    tcase_add_test(tests, experiments_go_to_large_unknown_or_noisy_locations);
    tcase_add_test(tests, picks_follow_the_interests);
    tcase_add_test(tests, the_length_follows_the_visits);
    tcase_add_loop_test(tests, a_curve_finds_its_bend_despite_disturbances, 0, 2);
    tcase_add_loop_test(tests, the_margin_holds_the_truth_nineteen_times_in_twenty, 0, 2);
    tcase_add_test(tests, the_margin_covers_a_bend_that_few_experiments_cannot_show);
    tcase_add_test(tests, one_experiment_has_no_margin);
    tcase_add_test(tests, points_are_one_by_name_and_kind);
    tcase_add_loop_test(tests, a_speedup_shortens_only_the_requests_in_flight, 0, 2);
}
