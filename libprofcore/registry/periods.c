#include "periods.h"

#include "profcore_settings.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

enum { DELAY, DURATION, REPEAT, CLOCK, TRACE_FIELDS };
enum { GPU_FIELDS = CLOCK, MOST_SECONDS = 1000000000 };

/* Indexed by the choices of trace_period_clock_id. */
static const struct {
    clockid_t id;
    const char *name;
    const char *synonym;
} clocks[] = {
    {CLOCK_REALTIME, "realtime", NULL},
    {CLOCK_MONOTONIC, "monotonic", NULL},
    {CLOCK_PROCESS_CPUTIME_ID, "process_cputime_id", "cputime"},
    {CLOCK_MONOTONIC_RAW, "monotonic_raw", NULL},
    {CLOCK_REALTIME_COARSE, "realtime_coarse", NULL},
    {CLOCK_MONOTONIC_COARSE, "monotonic_coarse", NULL},
    {CLOCK_BOOTTIME, "boottime", NULL},
};
enum { CLOCK_COUNT = sizeof clocks / sizeof clocks[0] };
_Static_assert(CLOCK_COUNT == PROFCORE_TRACE_PERIOD_CLOCK_ID_CLOCK_BOOTTIME + 1,
               "each choice of trace_period_clock_id has a clock");

static bool names_clock(profcore_word_t word, const char *name)
{
    static const char prefix[] = "clock_";
    const size_t prefix_length = sizeof prefix - 1;
    if (word.length > prefix_length && strncasecmp(word.start, prefix, prefix_length) == 0)
        word = (profcore_word_t){word.start + prefix_length, word.length - prefix_length};
    return name && word.length == strlen(name) && strncasecmp(word.start, name, word.length) == 0;
}

static bool read_clock(profcore_word_t word, clockid_t *clock, profcore_problem_t *problem)
{
    uint64_t number = 0;
    const bool numbered = profcore_word_to_uint(word, &number);
    for (size_t i = 0; i < CLOCK_COUNT; i++) {
        if (numbered ? number == (uint64_t)clocks[i].id
                     : names_clock(word, clocks[i].name) || names_clock(word, clocks[i].synonym)) {
            *clock = clocks[i].id;
            return true;
        }
    }
    return profcore_problem(problem,
                            "the clock \"%.*s%s\" is none of realtime, monotonic, cputime, "
                            "monotonic_raw, realtime_coarse, monotonic_coarse and boottime",
                            PROFCORE_QUOTE(word));
}

/* The shortest time is 1 ns, since a duration of 0 would mean no limit. */
static uint64_t to_nanoseconds(double seconds)
{
    if (seconds <= 0)
        return 0;
    const uint64_t rounded = (uint64_t)(seconds * 1e9 + 0.5);
    return rounded > 0 ? rounded : 1;
}

static bool read_time(profcore_word_t word, const char *field, uint64_t *nanoseconds,
                      profcore_problem_t *problem)
{
    double seconds = 0;
    if (!profcore_word_to_seconds(word, &seconds) || seconds < 0 || seconds > MOST_SECONDS)
        return profcore_problem(problem,
                                "the %s \"%.*s%s\" is not a number of seconds from 0 to %d", field,
                                PROFCORE_QUOTE(word), MOST_SECONDS);
    *nanoseconds = to_nanoseconds(seconds);
    return true;
}

static bool read_count(profcore_word_t word, const char *field, uint64_t *count,
                       profcore_problem_t *problem)
{
    return profcore_word_to_uint(word, count) ||
           profcore_problem(problem, "the %s \"%.*s%s\" is not a whole number from 0 to %" PRIu64,
                            field, PROFCORE_QUOTE(word), UINT64_MAX);
}

bool profcore_trace_period_parse(const char *text, profcore_period_t *period,
                                 profcore_problem_t *problem)
{
    const profcore_word_t whole = profcore_word(text);
    profcore_word_t fields[TRACE_FIELDS] = {0};
    if (profcore_split_fields(whole, ':', fields, TRACE_FIELDS) > TRACE_FIELDS)
        return profcore_problem(problem, "\"%.*s%s\" is not DELAY[:DURATION[:REPEAT[:CLOCK]]]",
                                PROFCORE_QUOTE(whole));
    if (fields[DELAY].length && !read_time(fields[DELAY], "delay", &period->delay_ns, problem))
        return false;
    if (fields[DURATION].length &&
        !read_time(fields[DURATION], "duration", &period->duration_ns, problem))
        return false;
    if (fields[REPEAT].length && !read_count(fields[REPEAT], "repeat", &period->repeat, problem))
        return false;
    return !fields[CLOCK].length || read_clock(fields[CLOCK], &period->clock, problem);
}

bool profcore_gpu_period_parse(const char *text, profcore_period_t *period,
                               profcore_problem_t *problem)
{
    const profcore_word_t whole = profcore_word(text);
    profcore_word_t fields[GPU_FIELDS];
    if (profcore_split_fields(whole, ':', fields, GPU_FIELDS) != GPU_FIELDS)
        return profcore_problem(problem, "\"%.*s%s\" is not DELAY:DURATION:REPEAT in nanoseconds",
                                PROFCORE_QUOTE(whole));
    period->clock = CLOCK_MONOTONIC;
    return read_count(fields[DELAY], "delay", &period->delay_ns, problem) &&
           read_count(fields[DURATION], "duration", &period->duration_ns, problem) &&
           read_count(fields[REPEAT], "repeat", &period->repeat, problem);
}

bool profcore_trace_periods(profcore_periods_t *periods)
{
    const settings_list_t texts = profcore_get_trace_periods();
    const profcore_period_t usual = {
        .delay_ns = to_nanoseconds(profcore_get_trace_delay()),
        .duration_ns = to_nanoseconds(profcore_get_trace_duration()),
        .repeat = 1,
        .clock = clocks[profcore_get_trace_period_clock_id()].id,
    };
    *periods = (profcore_periods_t){.items = calloc(texts.count + 1, sizeof *periods->items)};
    if (!periods->items)
        return false;
    if (usual.delay_ns > 0 || usual.duration_ns > 0)
        periods->items[periods->count++] = usual;
    for (size_t i = 0; i < texts.count; i++) {
        profcore_period_t period = usual;
        if (profcore_trace_period_parse(texts.items[i], &period, NULL))
            periods->items[periods->count++] = period;
    }
    return true;
}

bool profcore_gpu_periods(profcore_periods_t *periods)
{
    const settings_list_t texts = profcore_get_gpu_collection_period();
    *periods = (profcore_periods_t){.items = calloc(texts.count + 1, sizeof *periods->items)};
    if (!periods->items)
        return false;
    for (size_t i = 0; i < texts.count; i++) {
        if (profcore_gpu_period_parse(texts.items[i], &periods->items[periods->count], NULL))
            periods->count++;
    }
    return true;
}

static uint64_t add_or_saturate(uint64_t left, uint64_t right)
{
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

bool profcore_periods_cover_until(profcore_periods_t periods, uint64_t elapsed_ns,
                                  uint64_t *until_ns)
{
    uint64_t in_period_ns = elapsed_ns;
    for (size_t i = 0; i < periods.count; i++) {
        const profcore_period_t *const period = &periods.items[i];
        const uint64_t cycle_ns = period->duration_ns
                                      ? add_or_saturate(period->delay_ns, period->duration_ns)
                                      : UINT64_MAX;
        const bool endless = cycle_ns == UINT64_MAX;
        if (endless || period->repeat == 0 || in_period_ns / cycle_ns < period->repeat) {
            const uint64_t in_cycle_ns = endless ? in_period_ns : in_period_ns % cycle_ns;
            const bool covered = in_cycle_ns >= period->delay_ns;
            *until_ns =
                add_or_saturate(elapsed_ns - in_cycle_ns, covered ? cycle_ns : period->delay_ns);
            return covered;
        }
        in_period_ns -= cycle_ns * period->repeat;
    }
    *until_ns = UINT64_MAX;
    return periods.count == 0;
}

bool profcore_periods_cover(profcore_periods_t periods, uint64_t elapsed_ns)
{
    uint64_t until_ns = 0;
    return profcore_periods_cover_until(periods, elapsed_ns, &until_ns);
}
