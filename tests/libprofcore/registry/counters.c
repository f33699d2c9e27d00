#include "registry/counters.h"
#include "support/suite.h"

#include <stdlib.h>

typedef struct example {
    const char *text, *result;
} example_t;

static profcore_problem_t problem;

static const example_t groups[] = {
    {"pmc: SQ_WAVES,GRBM_COUNT SQ_WAVES # x", "GRBM_COUNT SQ_WAVES "},
    {"pmc: TCC_HIT[0]", "TCC_HIT[0] "},
    {"pmc:B pmc: A pmc:pmc:C", "A B C "},
    {"before pmc: A", "A "},
    {"pmc: A!B@C$D%E&F(G)H*I+J-K.L/M;N<O>P?Q{R}S^T`U~V|W\tX\r\nY",
     "A B C D E F G H I J K L M N O P Q R S T U V W X Y "},
    {"pmc: \" [ ] = A", "A "},
    {"pmc: A#B", "A "},
    {"pmc:", ""},
    {"", ""},
    {"  # pmc: A", ""},
};

START_TEST(a_group_is_a_sorted_set)
{
    profcore_counters_t counters;
    ck_assert_msg(profcore_counters_parse(groups[_i].text, &counters, &problem), "%s",
                  problem.text);
    char names[128] = "";
    int length = 0;
    for (size_t i = 0; i < counters.count; i++)
        length += sprintf(names + length, "%s ", counters.names[i]);
    ck_assert_str_eq(names, groups[_i].result);
    free(counters.names);
}
END_TEST

START_TEST(counters_without_the_marker_are_refused)
{
    profcore_counters_t counters;
    ck_assert(!profcore_counters_parse("SQ_WAVES# pmc: A", &counters, &problem));
    ck_assert_str_eq(problem.text, "\"SQ_WAVES\" lacks \"pmc:\" before the counters");
    ck_assert_ptr_null(counters.names);
}
END_TEST

static const example_t traces[] = {
    {"B:3,A", "B=3 A=f "},   {"A:1 A:0xc A:1", "A=1 A=c "},
    {"A A:f A:0XF", "A=f "}, {"A:10 B:ffffffff C:0", "A=10 B=ffffffff C=0 "},
    {"A:1#B", "A=1 "},       {"", ""},
};

START_TEST(thread_trace_counters_keep_their_order_and_masks)
{
    profcore_att_counters_t counters;
    ck_assert_msg(profcore_att_counters_parse(traces[_i].text, &counters, &problem), "%s",
                  problem.text);
    char names[128] = "";
    int length = 0;
    for (size_t i = 0; i < counters.count; i++)
        length +=
            sprintf(names + length, "%s=%x ", counters.items[i].name, counters.items[i].simd_mask);
    ck_assert_str_eq(names, traces[_i].result);
    free(counters.items);
}
END_TEST

static const char *const bad_traces[] = {"A:zz",  "A:",          ":3",  "A:0x",
                                         "A:1:2", "A:100000000", "A:1g"};

START_TEST(a_bad_mask_is_refused)
{
    profcore_att_counters_t counters;
    ck_assert(!profcore_att_counters_parse(bad_traces[_i], &counters, &problem));
    assert_contains(problem.text, bad_traces[_i]);
    assert_contains(problem.text, "is not NAME or NAME:MASK");
    ck_assert_ptr_null(counters.items);
}
END_TEST

START_TEST(a_list_may_reach_its_limit_but_not_pass_it)
{
    static char text[8 * PROFCORE_COUNTERS_LIMIT] = "pmc:";
    const char *const names = text + strlen(text);
    char *end = text + strlen(text);
    for (int i = 0; i < PROFCORE_COUNTERS_LIMIT; i++)
        end += sprintf(end, " C%d", i);

    profcore_counters_t group;
    profcore_att_counters_t trace;
    ck_assert(profcore_counters_parse(text, &group, &problem));
    ck_assert(profcore_att_counters_parse(names, &trace, &problem));
    ck_assert_uint_eq(group.count, PROFCORE_COUNTERS_LIMIT);
    ck_assert_uint_eq(trace.count, PROFCORE_COUNTERS_LIMIT);
    free(group.names);
    free(trace.items);

    sprintf(end, " MORE");
    ck_assert(!profcore_counters_parse(text, &group, NULL));
    ck_assert(!profcore_att_counters_parse(names, &trace, &problem));
    ck_assert_str_eq(problem.text, "there are more than 4096 counters");
}
END_TEST

/* The names share one block whose size is worked out beforehand, which the sanitizers watch. */
START_TEST(any_text_gives_names_that_it_holds)
{
    static const char *const pieces[] = {"pmc:", "A", "b_1", ":", " ", ",", "0x", "f", "[", "#"};
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[64] = "";
        char *end = text;
        for (uint64_t count = next_random(&seed) % 12; count > 0; count--)
            end = stpcpy(end, pieces[next_random(&seed) % COUNT(pieces)]);

        profcore_counters_t group;
        profcore_counters_parse(text, &group, NULL);
        for (size_t i = 0; i < group.count; i++) {
            assert_contains(text, group.names[i]);
            ck_assert(i == 0 || strcmp(group.names[i - 1], group.names[i]) < 0);
        }
        free(group.names);

        profcore_att_counters_t trace;
        profcore_att_counters_parse(text, &trace, NULL);
        for (size_t i = 0; i < trace.count; i++)
            assert_contains(text, trace.items[i].name);
        free(trace.items);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_group_is_a_sorted_set, 0, COUNT(groups));
    tcase_add_test(tests, counters_without_the_marker_are_refused);
    tcase_add_loop_test(tests, thread_trace_counters_keep_their_order_and_masks, 0, COUNT(traces));
    tcase_add_loop_test(tests, a_bad_mask_is_refused, 0, COUNT(bad_traces));
    tcase_add_test(tests, a_list_may_reach_its_limit_but_not_pass_it);
    tcase_add_test(tests, any_text_gives_names_that_it_holds);
}
