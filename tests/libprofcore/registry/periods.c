#include "registry/periods.h"
#include "profcore_settings.h"
#include "support/suite.h"

#include <stdlib.h>
#include <time.h>

#define SECONDS(count) ((count)*UINT64_C(1000000000))

typedef struct refusal {
    const char *text, *reason;
} refusal_t;

static profcore_problem_t problem;

static void assert_period(profcore_period_t got, profcore_period_t wanted)
{
    ck_assert_uint_eq(got.delay_ns, wanted.delay_ns);
    ck_assert_uint_eq(got.duration_ns, wanted.duration_ns);
    ck_assert_uint_eq(got.repeat, wanted.repeat);
    ck_assert_int_eq(got.clock, wanted.clock);
}

static void set(const char *name, const char *text)
{
    ck_assert_int_eq(settings_set(profcore_settings(), name, text), SETTINGS_OK);
}

static const struct {
    const char *text;
    profcore_period_t period;
} trace_periods[] = {
    {"1", {SECONDS(1), 8, 9, CLOCK_BOOTTIME}},
    {"0.25:2", {250000000, SECONDS(2), 9, CLOCK_BOOTTIME}},
    {"1:2:0", {SECONDS(1), SECONDS(2), 0, CLOCK_BOOTTIME}},
    {"5ms:1min:3:monotonic", {5000000, SECONDS(60), 3, CLOCK_MONOTONIC}},
    {":2::0", {7, SECONDS(2), 9, CLOCK_REALTIME}},
    {"0:1e-12", {0, 1, 9, CLOCK_BOOTTIME}},
};

START_TEST(a_trace_period_keeps_the_fields_that_it_leaves_out)
{
    profcore_period_t period = {7, 8, 9, CLOCK_BOOTTIME};
    ck_assert_msg(profcore_trace_period_parse(trace_periods[_i].text, &period, &problem), "%s",
                  problem.text);
    assert_period(period, trace_periods[_i].period);
}
END_TEST

static const refusal_t bad_trace_periods[] = {
    {"soon", "the delay \"soon\" is not a number of seconds"},
    {"-1:2", "the delay \"-1\""},
    {"1:1e10", "the duration \"1e10\" is not a number of seconds from 0 to 1000000000"},
    {"1:2:1.5", "the repeat \"1.5\" is not a whole number"},
    {"1:2:-1", "the repeat \"-1\""},
    {"1:2:3:sundial", "the clock \"sundial\" is none of realtime, monotonic"},
    {"1:2:3:3", "the clock \"3\""},
    {"1:2:3:clock_", "the clock \"clock_\""},
    {"1:2:3:0:5", "\"1:2:3:0:5\" is not DELAY[:DURATION[:REPEAT[:CLOCK]]]"},
};

START_TEST(a_bad_trace_period_is_refused_by_field)
{
    profcore_period_t period = {0};
    ck_assert(!profcore_trace_period_parse(bad_trace_periods[_i].text, &period, &problem));
    assert_contains(problem.text, bad_trace_periods[_i].reason);
}
END_TEST

static const struct {
    clockid_t id;
    const char *spellings[6];
} clocks[] = {
    {CLOCK_REALTIME, {"0", "realtime", "CLOCK_REALTIME"}},
    {CLOCK_MONOTONIC, {"1", "Monotonic", "clock_monotonic"}},
    {CLOCK_PROCESS_CPUTIME_ID,
     {"2", "cputime", "CLOCK_CPUTIME", "process_cputime_id", "CLOCK_PROCESS_CPUTIME_ID"}},
    {CLOCK_MONOTONIC_RAW, {"4", "monotonic_raw", "CLOCK_MONOTONIC_RAW"}},
    {CLOCK_REALTIME_COARSE, {"5", "realtime_coarse", "CLOCK_REALTIME_COARSE"}},
    {CLOCK_MONOTONIC_COARSE, {"6", "monotonic_coarse", "CLOCK_MONOTONIC_COARSE"}},
    {CLOCK_BOOTTIME, {"7", "boottime", "CLOCK_BOOTTIME"}},
};

START_TEST(the_setting_and_a_period_spell_a_clock_alike)
{
    for (const char *const *spelling = clocks[_i].spellings; *spelling; spelling++) {
        char texts[64];
        snprintf(texts, sizeof texts, "1 1:1:1:%s", *spelling);
        set("trace_periods", texts);
        set("trace_period_clock_id", *spelling);
        profcore_periods_t periods;
        ck_assert(profcore_trace_periods(&periods));
        ck_assert_uint_eq(periods.count, 2);
        ck_assert_int_eq(periods.items[0].clock, clocks[_i].id);
        ck_assert_int_eq(periods.items[1].clock, clocks[_i].id);
        free(periods.items);
    }
}
END_TEST

START_TEST(delay_and_duration_come_first_and_fill_the_gaps)
{
    set("trace_delay", "0.5");
    set("trace_duration", "3");
    set("trace_periods", "1:2:2,4;5:6:0:boottime");
    profcore_periods_t periods;
    ck_assert(profcore_trace_periods(&periods));
    ck_assert_uint_eq(periods.count, 4);
    const profcore_period_t wanted[] = {
        {500000000, SECONDS(3), 1, CLOCK_REALTIME},
        {SECONDS(1), SECONDS(2), 2, CLOCK_REALTIME},
        {SECONDS(4), SECONDS(3), 1, CLOCK_REALTIME},
        {SECONDS(5), SECONDS(6), 0, CLOCK_BOOTTIME},
    };
    for (int i = 0; i < COUNT(wanted); i++)
        assert_period(periods.items[i], wanted[i]);
    free(periods.items);
}
END_TEST

START_TEST(a_negative_duration_makes_no_period)
{
    set("trace_duration", "-1");
    profcore_periods_t periods;
    ck_assert(profcore_trace_periods(&periods));
    ck_assert_uint_eq(periods.count, 0);
    free(periods.items);
}
END_TEST

static const refusal_t bad_gpu_periods[] = {
    {"10:20", "\"10:20\" is not DELAY:DURATION:REPEAT in nanoseconds"},
    {"1:2:3:4", "\"1:2:3:4\" is not DELAY:DURATION:REPEAT"},
    {"0.5:2:3", "the delay \"0.5\" is not a whole number"},
    {"1::3", "the duration \"\""},
    {"1:2:18446744073709551616", "the repeat \"18446744073709551616\""},
};

START_TEST(a_bad_gpu_period_is_refused_by_field)
{
    profcore_period_t period = {0};
    ck_assert(!profcore_gpu_period_parse(bad_gpu_periods[_i].text, &period, &problem));
    assert_contains(problem.text, bad_gpu_periods[_i].reason);
}
END_TEST

/* One character a nanosecond: # while data is collected. */
static const struct {
    const char *text, *picture;
} windows[] = {
    {"", "################"},
    {"1:2:2", ".##.##.........."},
    {"2:4:2;1:1:1", "..####..####.#.."},
    {"1:2:0;0:9:1", ".##.##.##.##.##."},
    {"1:1:1;3:0:1;1:1:1", ".#...###########"},
    {"2:18446744073709551615:1", "..##############"},
    {"1:1:18446744073709551615;0:0:1", ".#.#.#.#.#.#.#.#"},
};

START_TEST(periods_run_in_turn)
{
    set("gpu_collection_period", windows[_i].text);
    profcore_periods_t periods;
    ck_assert(profcore_gpu_periods(&periods));
    char picture[17] = "";
    for (size_t now = 0; now + 1 < sizeof picture; now++)
        picture[now] = profcore_periods_cover(periods, now) ? '#' : '.';
    ck_assert_str_eq(picture, windows[_i].picture);
    free(periods.items);
}
END_TEST

static const struct {
    const char *text;
    uint64_t now, until;
} horizons[] = {
    {"", 5, UINT64_MAX},
    {"10:20:2;5:5:1", 0, 10},
    {"10:20:2;5:5:1", 10, 30},
    {"10:20:2;5:5:1", 39, 40},
    {"10:20:2;5:5:1", 60, 65},
    {"10:20:2;5:5:1", 69, 70},
    {"10:20:2;5:5:1", 70, UINT64_MAX},
    {"1:1:1;3:0:1", 2, 5},
    {"1:1:1;3:0:1", 5, UINT64_MAX},
    {"1:1:1;18446744073709551614:1:1", 2, UINT64_MAX},
};

START_TEST(an_answer_holds_until_its_delay_or_window_ends)
{
    set("gpu_collection_period", horizons[_i].text);
    profcore_periods_t periods;
    ck_assert(profcore_gpu_periods(&periods));
    uint64_t until = 0;
    profcore_periods_cover_until(periods, horizons[_i].now, &until);
    ck_assert_uint_eq(until, horizons[_i].until);
    free(periods.items);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_trace_period_keeps_the_fields_that_it_leaves_out, 0,
                        COUNT(trace_periods));
    tcase_add_loop_test(tests, a_bad_trace_period_is_refused_by_field, 0, COUNT(bad_trace_periods));
    tcase_add_loop_test(tests, the_setting_and_a_period_spell_a_clock_alike, 0, COUNT(clocks));
    tcase_add_test(tests, delay_and_duration_come_first_and_fill_the_gaps);
    tcase_add_test(tests, a_negative_duration_makes_no_period);
    tcase_add_loop_test(tests, a_bad_gpu_period_is_refused_by_field, 0, COUNT(bad_gpu_periods));
    tcase_add_loop_test(tests, periods_run_in_turn, 0, COUNT(windows));
    tcase_add_loop_test(tests, an_answer_holds_until_its_delay_or_window_ends, 0, COUNT(horizons));
}
