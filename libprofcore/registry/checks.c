/* The schema's `check` functions. Each runs the parser that a backend will use on the value. */
#define PROFCORE_SETTINGS_IMPLEMENTATION
#include "profcore_settings.h"

#include "counters.h"
#include "patterns.h"
#include "periods.h"
#include "speedups.h"

#include <signal.h>
#include <stdlib.h>

typedef bool text_check_fn(const char *text, profcore_problem_t *problem);

static void check_text(settings_call_t *call, const char *text, text_check_fn *is_good)
{
    profcore_problem_t problem;
    if (!is_good(text, &problem))
        settings_refuse(call, "%s", problem.text);
}

static void check_items(settings_call_t *call, settings_list_t list, text_check_fn *is_good)
{
    profcore_problem_t problem;
    for (size_t i = 0; i < list.count; i++) {
        if (!is_good(list.items[i], &problem)) {
            settings_refuse(call, "%s", problem.text);
            return;
        }
    }
}

static bool is_trace_period(const char *text, profcore_problem_t *problem)
{
    profcore_period_t period;
    return profcore_trace_period_parse(text, &period, problem);
}

static bool is_gpu_period(const char *text, profcore_problem_t *problem)
{
    profcore_period_t period;
    return profcore_gpu_period_parse(text, &period, problem);
}

static bool is_counter_group(const char *text, profcore_problem_t *problem)
{
    profcore_counters_t counters;
    const bool parsed = profcore_counters_parse(text, &counters, problem);
    free(counters.names);
    return parsed;
}

static bool is_att_counter_list(const char *text, profcore_problem_t *problem)
{
    profcore_att_counters_t counters;
    const bool parsed = profcore_att_counters_parse(text, &counters, problem);
    free(counters.items);
    return parsed;
}

static void check_compiles(settings_call_t *call, const settings_value_t *value, bool is_list)
{
#ifdef PROFCORE_HAS_PCRE2
    profcore_problem_t problem;
    profcore_patterns_t *const patterns =
        is_list ? profcore_patterns_new(value->as_list, &problem)
                : profcore_patterns_new_one(value->as_string, &problem);
    if (!patterns)
        settings_refuse(call, "%s", problem.text);
    profcore_patterns_free(patterns);
#else
    (void)call;
    (void)value;
    (void)is_list;
#endif
}

void profcore_check_pattern(settings_call_t *call, const settings_value_t *value)
{
    check_compiles(call, value, false);
}

void profcore_check_patterns(settings_call_t *call, const settings_value_t *value)
{
    check_compiles(call, value, true);
}

void profcore_check_trace_periods(settings_call_t *call, const settings_value_t *value)
{
    check_items(call, value->as_list, is_trace_period);
}

void profcore_check_gpu_periods(settings_call_t *call, const settings_value_t *value)
{
    check_items(call, value->as_list, is_gpu_period);
}

void profcore_check_counters(settings_call_t *call, const settings_value_t *value)
{
    check_text(call, value->as_string, is_counter_group);
}

void profcore_check_counter_groups(settings_call_t *call, const settings_value_t *value)
{
    check_items(call, value->as_list, is_counter_group);
}

void profcore_check_att_counters(settings_call_t *call, const settings_value_t *value)
{
    check_text(call, value->as_string, is_att_counter_list);
}

void profcore_check_speedups(settings_call_t *call, const settings_value_t *value)
{
    profcore_speedups_t speedups;
    profcore_problem_t problem;
    if (!profcore_speedups_parse(value->as_list, &speedups, &problem))
        settings_refuse(call, "%s", problem.text);
}

void profcore_check_counts_from_one(settings_call_t *call, const settings_value_t *value)
{
    const settings_ranges_t ranges = value->as_ranges;
    if (!settings_ranges_is_all(ranges) && settings_ranges_contains(ranges, 0))
        settings_refuse(call, "the count starts at 1, not 0");
}

void profcore_check_signal(settings_call_t *call, const settings_value_t *value)
{
    static const int unusable[] = {SIGKILL, SIGSTOP, SIGILL, SIGABRT, SIGFPE, SIGSEGV, SIGBUS};
    /* sigaddset knows the host's numbers, and those that the C library keeps for itself. */
    sigset_t signals;
    sigemptyset(&signals);
    if (value->as_int < 1 || value->as_int > SIGRTMAX ||
        sigaddset(&signals, (int)value->as_int) != 0) {
        settings_refuse(call, "a program can't use that signal; try one from %d to %d", SIGRTMIN,
                        SIGRTMAX);
        return;
    }
    for (size_t i = 0; i < sizeof unusable / sizeof unusable[0]; i++) {
        if (value->as_int == unusable[i])
            settings_refuse(call,
                            "that signal stops the program or reports a crash; try one from "
                            "%d to %d",
                            SIGRTMIN, SIGRTMAX);
    }
}
