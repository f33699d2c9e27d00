#include <libprofcore/gpu.h>

#include "support/failing_alloc.h"
#include "support/suite.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static profcore_gpu_selection_t *selection;

static void set(const char *name, const char *text)
{
    ck_assert_int_eq(settings_set(profcore_settings(), name, text), SETTINGS_OK);
}

static void renew(void)
{
    profcore_gpu_selection_free(selection);
    selection = profcore_gpu_selection_new();
    ck_assert_ptr_nonnull(selection);
}

/* Dispatches a kernel for each letter. Gives '-' for a skipped one, else its group or '+'. */
static const char *verdicts(const char *kernels, uint32_t device)
{
    static char text[64];
    size_t length = 0;
    for (; kernels[length]; length++) {
        const char symbol[] = {kernels[length], '\0'};
        const profcore_gpu_verdict_t *const verdict =
            profcore_gpu_select(selection, symbol, device);
        ck_assert_str_eq(verdict->name, symbol);
        ck_assert(verdict->collected || !verdict->counters);
        text[length] = verdict->collected ? '+' : '-';
        if (verdict->counters)
            text[length] = (char)('0' + verdict->counters->index);
    }
    text[length] = '\0';
    return text;
}

static const struct {
    const char *symbol, *demangle, *truncate, *name;
} names[] = {
    {"_ZN2ns3addIfEEvPT_.kd", "on", "off", "void ns::add<float>(float*)"},
    {"_ZN2ns3addIfEEvPT_.kd", "on", "on", "add"},
    {"_ZN2ns3addIfEEvPT_.kd", "off", "on", "add"},
    {"_ZN2ns3addIfEEvPT_.kd", "off", "off", "_ZN2ns3addIfEEvPT_.kd"},
    {"plain.kd", "on", "off", "plain"},
    {"plain.kd.kd", "on", "off", "plain.kd"},
    {".kd", "on", "off", ".kd"},
    {"i", "on", "off", "i"}, /* not "int" */
    {"_Znot_mangled.kd", "on", "off", "_Znot_mangled"},
    {"_ZN12_GLOBAL__N_14fillEPi", "on", "on", "fill"},
    {"void a::b<c<d>, e>(f (*)(g)) [clone .x] ", "on", "on", "b"},
    {"open)", "on", "on", "open)"},
    {"(all)", "on", "on", "(all)"},
    {"", "on", "on", ""},
};

START_TEST(a_symbol_is_shown_as_the_settings_say)
{
    set("gpu_demangle_kernels", names[_i].demangle);
    set("gpu_truncate_kernels", names[_i].truncate);
    renew();
    ck_assert_str_eq(profcore_gpu_select(selection, names[_i].symbol, 0)->name, names[_i].name);
}
END_TEST

static const struct {
    const char *include, *exclude, *symbol;
    bool collected;
} patterns[] = {
    {"gemm", "_f16$", "sgemm_f32", true},
    {"gemm", "_f16$", "sgemm_f16", false},
    {"gemm", "_f16$", "sgemm_f16.kd", false},
    {"gemm", "_f16$", "copy", false},
    {"GEMM", "", "sgemm", false},
    {"", "", "copy", true},
    {"^(?:a|b)\\d{1,2}$", "", "b12", true},
    {"ns::add<float>", "", "_ZN2ns3addIfEEvPT_", true},
    {"^_ZN", "", "_ZN2ns3addIfEEvPT_", false},
};

START_TEST(patterns_judge_the_name_that_is_shown)
{
    set("gpu_kernel_filter_include_regex", patterns[_i].include);
    set("gpu_kernel_filter_exclude_regex", patterns[_i].exclude);
    renew();
    const profcore_gpu_verdict_t *const verdict =
        profcore_gpu_select(selection, patterns[_i].symbol, 0);
    ck_assert_int_eq(verdict->collected, patterns[_i].collected);
    ck_assert_int_eq(profcore_gpu_kernel_included(verdict->kernel), patterns[_i].collected);
}
END_TEST

static const struct {
    const char *range, *thread_trace, *kernels, *verdicts;
} ranges[] = {
    {"[1,3,[5-6]]", "off", "aaaaaaaa", "+-+-++--"},
    {"[1], [3], [5-6]", "off", "aaaaaaaa", "+-+-++--"},
    {"2", "off", "abbaab", "--++--"},
    {"", "off", "aab", "+++"},
    {"none", "off", "aab", "---"},
    {"", "on", "aabb", "+-+-"},
    {"all", "on", "aabb", "++++"},
    {"2", "on", "aabb", "-+-+"},
};

START_TEST(a_range_counts_each_kernel_from_one)
{
    set("gpu_kernel_filter_range", ranges[_i].range);
    set("gpu_advanced_thread_trace", ranges[_i].thread_trace);
    renew();
    ck_assert_str_eq(verdicts(ranges[_i].kernels, 0), ranges[_i].verdicts);
}
END_TEST

START_TEST(symbols_of_one_name_are_one_kernel)
{
    set("gpu_truncate_kernels", "on");
    set("gpu_kernel_filter_range", "2");
    renew();
    profcore_gpu_kernel_t *const kernel = profcore_gpu_kernel_of(selection, "_ZN2ns3addIfEEvPT_");
    ck_assert_ptr_eq(profcore_gpu_kernel_of(selection, "_ZN2ns3addIdEEvPT_.kd"), kernel);
    ck_assert_str_eq(profcore_gpu_kernel_name(kernel), "add");
    ck_assert_uint_eq(profcore_gpu_kernel_id(kernel), 1);
    ck_assert_uint_eq(profcore_gpu_kernel_id(profcore_gpu_kernel_of(selection, "other")), 2);
    ck_assert(!profcore_gpu_select_kernel(kernel, 0)->collected);
    ck_assert(profcore_gpu_select(selection, "add", 1)->collected);
}
END_TEST

START_TEST(groups_take_turns_among_the_collected_dispatches_of_each_device)
{
    set("gpu_counter_groups", "pmc: B A\n# none here\npmc: C");
    set("gpu_counter_groups_interval", "2");
    set("gpu_kernel_filter_exclude_regex", "x");
    renew();
    ck_assert_str_eq(verdicts("abxaba", 0), "00-110");
    ck_assert_str_eq(verdicts("aaa", PROFCORE_GPU_DEVICE_LIMIT - 1), "001");
    ck_assert_str_eq(verdicts("aa", 0), "01");

    const settings_list_t first = profcore_gpu_counter_group_at(selection, 0)->names;
    ck_assert_uint_eq(first.count, 2);
    ck_assert_str_eq(first.items[0], "A");
    ck_assert_str_eq(first.items[1], "B");
    ck_assert_ptr_null(first.items[2]);
    ck_assert_ptr_null(profcore_gpu_counter_group_at(selection, 2));
}
END_TEST

START_TEST(a_list_of_counters_beats_the_groups)
{
    set("gpu_counter_groups", "pmc: A\npmc: B");
    set("gpu_counters", "pmc: SQ_WAVES,GRBM_COUNT SQ_WAVES # x");
    renew();
    ck_assert_str_eq(verdicts("aaa", 0), "000");
    ck_assert_uint_eq(profcore_gpu_counter_group_at(selection, 0)->names.count, 2);
    ck_assert_str_eq(profcore_gpu_counter_group_at(selection, 0)->names.items[0], "GRBM_COUNT");
    ck_assert_ptr_null(profcore_gpu_counter_group_at(selection, 1));
}
END_TEST

START_TEST(att_counters_and_pc_sampling_are_served)
{
    renew();
    ck_assert_ptr_null(profcore_gpu_att_counter_at(selection, 0));
    ck_assert_ptr_null(profcore_gpu_pc_sampling_of(selection));

    const settings_pair_t pairs[] = {{"gpu_att_param_perfcounters", "B:3,A A:f"},
                                     {"gpu_pc_sampling_method", "host_trap"},
                                     {"gpu_pc_sampling_unit", "time"},
                                     {"gpu_pc_sampling_interval", "1000"}};
    ck_assert_int_eq(settings_set_many(profcore_settings(), pairs, COUNT(pairs)), SETTINGS_OK);
    renew();
    ck_assert_str_eq(profcore_gpu_att_counter_at(selection, 0)->name, "B");
    ck_assert_uint_eq(profcore_gpu_att_counter_at(selection, 0)->simd_mask, 0x3);
    ck_assert_str_eq(profcore_gpu_att_counter_at(selection, 1)->name, "A");
    ck_assert_uint_eq(profcore_gpu_att_counter_at(selection, 1)->simd_mask, 0xf);
    ck_assert_ptr_null(profcore_gpu_att_counter_at(selection, 2));
    const profcore_gpu_pc_sampling_t *const sampling = profcore_gpu_pc_sampling_of(selection);
    ck_assert_int_eq(sampling->method, PROFCORE_GPU_PC_SAMPLING_METHOD_HOST_TRAP);
    ck_assert_int_eq(sampling->unit, PROFCORE_GPU_PC_SAMPLING_UNIT_TIME);
    ck_assert_uint_eq(sampling->interval, 1000);
}
END_TEST

START_TEST(periods_say_when_to_ask_again)
{
    set("gpu_collection_period", "10:20:2;5:5:1");
    renew();
    static const uint64_t changes[] = {10, 30, 40, 60, 65, 70, UINT64_MAX};
    uint64_t time = 0;
    for (int i = 0; i < COUNT(changes); i++) {
        ck_assert_int_eq(profcore_gpu_in_period(selection, time, &time), i % 2);
        ck_assert_uint_eq(time, changes[i]);
        ck_assert_int_eq(profcore_gpu_in_period(selection, time - 1, NULL), i % 2);
    }
}
END_TEST

START_TEST(a_dispatch_outside_the_periods_is_skipped)
{
    set("gpu_collection_period", "3600000000000:1:1");
    renew();
    ck_assert_str_eq(verdicts("ab", 0), "--");
    set("gpu_collection_period", "0:3600000000000:1");
    renew();
    ck_assert_str_eq(verdicts("ab", 0), "++");
    ck_assert_uint_lt(profcore_gpu_elapsed_ns(selection), 3600000000000);
}
END_TEST

START_TEST(a_selection_outlives_the_settings_that_made_it)
{
    set("gpu_kernel_filter_range", "2");
    set("gpu_counters", "pmc: A");
    renew();
    set("gpu_kernel_filter_range", "1");
    set("gpu_counters", "pmc: B");
    ck_assert_uint_gt(settings_collect(profcore_settings()), 0);
    ck_assert_str_eq(verdicts("aa", 0), "-0");
    ck_assert_str_eq(profcore_gpu_counter_group_at(selection, 0)->names.items[0], "A");
}
END_TEST

#define assert_invalid(call) (errno = 0, ck_assert(!(call) && errno == EINVAL))

START_TEST(a_bad_argument_is_refused_and_counts_nothing)
{
    set("gpu_kernel_filter_range", "1");
    renew();
    assert_invalid(profcore_gpu_select(NULL, "a", 0));
    assert_invalid(profcore_gpu_select(selection, NULL, 0));
    assert_invalid(profcore_gpu_select(selection, "a", PROFCORE_GPU_DEVICE_LIMIT));
    assert_invalid(profcore_gpu_select_kernel(NULL, 0));
    ck_assert_str_eq(verdicts("aa", 0), "+-");
}
END_TEST

enum { THREADS = 4, KERNELS = 500, ROUNDS = 20 };

static void *dispatch_all(void *data)
{
    size_t *const in_group = data;
    for (int i = 0; i < KERNELS * ROUNDS; i++) {
        char symbol[128];
        snprintf(symbol, sizeof symbol, "%0*d", 3 + i % KERNELS % 100, i % KERNELS);
        const profcore_gpu_verdict_t *const verdict = profcore_gpu_select(selection, symbol, 0);
        if (verdict->collected && strcmp(verdict->name, symbol) == 0)
            in_group[verdict->counters->index]++;
    }
    return NULL;
}

START_TEST(threads_that_race_count_exactly)
{
    set("gpu_kernel_filter_range", "11-40");
    set("gpu_counter_groups", "pmc: A\npmc: B");
    renew();
    pthread_t threads[THREADS];
    size_t in_group[THREADS][2] = {{0}};
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, dispatch_all, in_group[i]), 0);
    size_t totals[2] = {0};
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        totals[0] += in_group[i][0];
        totals[1] += in_group[i][1];
    }
    ck_assert_uint_eq(totals[0], KERNELS * 30 / 2);
    ck_assert_uint_eq(totals[1], KERNELS * 30 / 2);
    ck_assert_uint_eq(profcore_gpu_kernel_id(profcore_gpu_kernel_of(selection, "new")),
                      KERNELS + 1);
}
END_TEST

START_TEST(a_known_kernel_allocates_nothing)
{
    renew();
    ck_assert_str_eq(verdicts("a", 0), "+");
    const size_t before = attempted_allocations();
    const bool collected = profcore_gpu_select(selection, "a", 0)->collected;
    ck_assert(attempted_allocations() == before && collected);
}
END_TEST

START_TEST(a_lack_of_memory_is_reported_and_leaks_nothing)
{
    set("gpu_counter_groups", "pmc: A\npmc: B");
    set("gpu_att_param_perfcounters", "A");
    set("gpu_collection_period", "0:0:0");
    const size_t live = live_allocations();
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        fail_allocation(nth);
        profcore_gpu_selection_t *const made = profcore_gpu_selection_new();
        const bool judged = made && profcore_gpu_select(made, "a.kd", 0);
        const int error = errno;
        failed = stop_failing_allocations();
        ck_assert(failed ? !judged && error == ENOMEM : judged);
        ck_assert(!made || profcore_gpu_select(made, "a.kd", 0)->collected);
        profcore_gpu_selection_free(made);
        ck_assert_uint_eq(live_allocations(), live);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_symbol_is_shown_as_the_settings_say, 0, COUNT(names));
    tcase_add_loop_test(tests, patterns_judge_the_name_that_is_shown, 0, COUNT(patterns));
    tcase_add_loop_test(tests, a_range_counts_each_kernel_from_one, 0, COUNT(ranges));
    tcase_add_test(tests, symbols_of_one_name_are_one_kernel);
    tcase_add_test(tests, groups_take_turns_among_the_collected_dispatches_of_each_device);
    tcase_add_test(tests, a_list_of_counters_beats_the_groups);
    tcase_add_test(tests, att_counters_and_pc_sampling_are_served);
    tcase_add_test(tests, periods_say_when_to_ask_again);
    tcase_add_test(tests, a_dispatch_outside_the_periods_is_skipped);
    tcase_add_test(tests, a_selection_outlives_the_settings_that_made_it);
    tcase_add_test(tests, a_bad_argument_is_refused_and_counts_nothing);
    tcase_add_test(tests, threads_that_race_count_exactly);
    tcase_add_test(tests, a_known_kernel_allocates_nothing);
    tcase_add_test(tests, a_lack_of_memory_is_reported_and_leaks_nothing);
}
