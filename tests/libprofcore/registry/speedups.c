#include "registry/speedups.h"
#include "profcore_settings.h"
#include "support/suite.h"

#include <stdlib.h>

static profcore_speedups_t pool;
static profcore_problem_t problem;

static bool parse(const char *text)
{
    const char *const items[] = {text, NULL};
    return profcore_speedups_parse((settings_list_t){items, 1}, &pool, &problem);
}

static const char *pool_text(void)
{
    static char text[256];
    int length = 0;
    for (size_t i = 0; i < pool.count; i++)
        length += sprintf(text + length, i ? " %d" : "%d", pool.percent[i]);
    return text;
}

#define USUAL_POOL "0 0 0 0 0 5 10 15 20 25 30 35 40 45 50 55 60 65 70 75 80 85 90 95 100"

static const struct {
    const char *text, *pool;
} good[] = {
    {"0", "0"},
    {"100", "100"},
    {"0,0,10-20", "0 0 10 15 20"},
    {"0-40:20", "0 20 40"},
    {"3-14", "3 8 13"},
    {"7-7", "7"},
    {"50;10\t50\n 20", "50 10 50 20"},
    {"1-100:18446744073709551615", "1"},
    {"", USUAL_POOL},
    {" , ", USUAL_POOL},
};

START_TEST(a_text_gives_its_pool_in_order)
{
    ck_assert_msg(parse(good[_i].text), "%s", problem.text);
    ck_assert_str_eq(pool_text(), good[_i].pool);
}
END_TEST

static const struct {
    const char *text, *reason;
} bad[] = {
    {"101", "\"101\" goes past 100 percent"},
    {"0,90-105", "\"90-105\" goes past 100 percent"},
    {"256", "\"256\" goes past 100 percent"},
    {"20-10", "\"20-10\" ends before it starts"},
    {"0-10:0", "\"0-10:0\" has a step of 0"},
    {"fast", "\"fast\" is not N, A-B or A-B:STEP"},
    {"10%", "\"10%\" is not"},
    {"2.5", "\"2.5\" is not"},
    {"-5", "\"-5\" is not"},
    {"5-", "\"5-\" is not"},
    {"5:1", "\"5:1\" is not"},
    {"1-2-3", "\"1-2-3\" is not"},
    {"0-10:", "\"0-10:\" is not"},
    {"0-10:2:2", "\"0-10:2:2\" is not"},
};

START_TEST(a_bad_text_is_refused_with_its_reason)
{
    ck_assert(!parse(bad[_i].text));
    assert_contains(problem.text, bad[_i].reason);
}
END_TEST

START_TEST(an_empty_text_gives_the_steps_of_causal_speedup_divisions)
{
    ck_assert_int_eq(settings_set(profcore_settings(), "causal_speedup_divisions", "15"), 0);
    ck_assert(parse(""));
    ck_assert_str_eq(pool_text(), "0 0 15 30 45 60 75 90");
    ck_assert_int_eq(settings_unset(profcore_settings(), "causal_speedup_divisions"), 0);
}
END_TEST

START_TEST(the_items_of_a_list_add_up)
{
    const char *const items[] = {"0", "10-20:10", "0", NULL};
    ck_assert(profcore_speedups_parse((settings_list_t){items, 3}, &pool, NULL));
    ck_assert_str_eq(pool_text(), "0 10 20 0");
}
END_TEST

START_TEST(the_pool_may_reach_its_limit_but_not_pass_it)
{
    enum { SERIES = PROFCORE_SPEEDUPS_LIMIT / 64 };
    const char *items[SERIES + 2] = {[SERIES] = "0"};
    for (size_t i = 0; i < SERIES; i++)
        items[i] = "1-64:1";
    ck_assert(profcore_speedups_parse((settings_list_t){items, SERIES}, &pool, &problem));
    ck_assert_uint_eq(pool.count, PROFCORE_SPEEDUPS_LIMIT);
    ck_assert(!profcore_speedups_parse((settings_list_t){items, SERIES + 1}, &pool, &problem));
    ck_assert_str_eq(problem.text, "there are more than 4096 speed-ups");
}
END_TEST

START_TEST(a_long_word_is_cut_between_characters_and_the_reason_survives)
{
    char word[1002] = "x";
    for (size_t i = 1; i + 2 < sizeof word; i += 2)
        strncpy(word + i, "é", sizeof word - i);
    ck_assert(!parse(word));
    assert_contains(problem.text, "é...\" is not N, A-B or A-B:STEP in whole percent");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_text_gives_its_pool_in_order, 0, COUNT(good));
    tcase_add_loop_test(tests, a_bad_text_is_refused_with_its_reason, 0, COUNT(bad));
    tcase_add_test(tests, an_empty_text_gives_the_steps_of_causal_speedup_divisions);
    tcase_add_test(tests, the_items_of_a_list_add_up);
    tcase_add_test(tests, the_pool_may_reach_its_limit_but_not_pass_it);
    tcase_add_test(tests, a_long_word_is_cut_between_characters_and_the_reason_survives);
}
