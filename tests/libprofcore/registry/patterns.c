#include "registry/patterns.h"
#include "support/suite.h"

#include <stdlib.h>

#define PROGRAM "/opt/my app/sim.v2+"

typedef struct example {
    const char *pattern, *subject;
    bool found;
} example_t;

static profcore_problem_t problem;

static settings_list_t list_of(const char *text)
{
    static const char *items[2];
    items[0] = text;
    return (settings_list_t){items, 1};
}

static void judge(profcore_patterns_t *patterns, const example_t *example)
{
    ck_assert_msg(patterns != NULL, "%s", problem.text);
    ck_assert_msg(profcore_patterns_match(patterns, example->subject) == example->found, "%s on %s",
                  example->pattern, example->subject);
    profcore_patterns_free(patterns);
}

static const example_t plain[] = {
    {"gemm", "sgemm_f32", true},
    {"gemm", "SGEMM", false},
    {"_f16$", "sgemm_f16x", false},
    {"^(?:cpu|gpu)_\\d+$", "gpu_12", true},
    {"f\\(int, int\\)", "ns::f(int, int)", true},
    {"^(?!std::)", "std::sort", false},
    {"^(a;b)$", "a;b", true},
    {"caf.", "caf\xe9", true},
    /* Where ECMAScript and Perl differ. */
    {"\\u0041", "A", true},
    {"a[]", "a]", false},
    {"a[^]b", "a\nb", true},
    {"a$", "a\n", false},
    {"^(x)?\\1y", "y", true},
};

START_TEST(patterns_are_ecmascript_and_unanchored)
{
    judge(profcore_patterns_new_one(plain[_i].pattern, &problem), &plain[_i]);
}
END_TEST

static const example_t sources[] = {
    {"solver\\.c", "src/solver.c", true},
    {"solver\\.c", "src/solver.cpp", false},
    {"solver\\.c", "src/solver.c:10", false},
    {"solver\\.c:(10|20)", "src/solver.c:20", true},
    {"solver\\.c:(10|20)", "src/solver.c:200", false},
    {"solver\\.c$", "solver.c", true},
};

START_TEST(source_patterns_reach_the_end)
{
    judge(profcore_patterns_new_source(list_of(sources[_i].pattern), &problem), &sources[_i]);
}
END_TEST

static const example_t binaries[] = {
    {"%MAIN%", PROGRAM, true},
    {"%MAIN%", "sim.v2+", true},
    {"MAIN", PROGRAM, true},
    {"%MAIN%", "/opt/simXv22", false},
    {"%MAIN%", "/lib/libsim.v2+.so", false},
    {"%MAIN%", "/opt/my app/sim.v2+/libm.so", false},
    {"lib%MAIN%\\.so", "/lib/libsim.v2+.so", true},
    {"MAIN|libm\\.so", PROGRAM, true},
    {"MAIN|libm\\.so", "/lib/libm.so.6", true},
    {"DOMAIN", "/lib/libDOMAIN.so", true},
    {"MAINLY", PROGRAM "LY", false},
    {"lib%tag%", "/lib/libsim.v2+.so", true},
    {"lib%tag%", "/lib/libsimXv2.so", false},
    {"%env{MAIN_LIBRARIES}%", "/lib/libblas.so", true},
    {"%env{MAIN_LIBRARIES}%", "/lib/libc.so", false},
    {"x{2}", "/lib/libxx.so", true},
};

START_TEST(binary_patterns_take_the_program_literally)
{
    char program[] = PROGRAM;
    char *const command[] = {program, NULL};
    env_expander_t *const expander = env_expander_new(command);
    setenv("MAIN_LIBRARIES", "lib(blas|fft)", 1);
    judge(profcore_patterns_new_binary(list_of(binaries[_i].pattern), PROGRAM, expander, &problem),
          &binaries[_i]);
    env_expander_free(expander);
}
END_TEST

START_TEST(a_set_matches_if_any_pattern_does)
{
    const char *const items[] = {"^a", "", "b$", NULL};
    profcore_patterns_t *const patterns = profcore_patterns_new((settings_list_t){items, 3}, NULL);
    ck_assert(!profcore_patterns_empty(patterns));
    ck_assert(profcore_patterns_match(patterns, "ax"));
    ck_assert(profcore_patterns_match(patterns, "xb"));
    ck_assert(!profcore_patterns_match(patterns, "ba"));
    profcore_patterns_free(patterns);
}
END_TEST

static const example_t joined[] = {
    {"^a$;^b$", "b", true}, {"^a$\t^b$", "a", true},  {"^a$'^b$\"^c$", "b", true},
    {"^a$;;", "b", false},  {"^a, b$", "a, b", true},
};

START_TEST(an_item_of_a_list_may_hold_several)
{
    judge(profcore_patterns_new(list_of(joined[_i].pattern), &problem), &joined[_i]);
}
END_TEST

START_TEST(an_empty_text_is_no_pattern)
{
    profcore_patterns_t *const patterns = profcore_patterns_new_one("", NULL);
    ck_assert(profcore_patterns_empty(patterns));
    ck_assert(!profcore_patterns_match(patterns, ""));
    profcore_patterns_free(patterns);
}
END_TEST

START_TEST(a_bad_pattern_is_named_with_its_fault)
{
    const char *const items[] = {"good", "f(int", NULL};
    ck_assert_ptr_null(profcore_patterns_new((settings_list_t){items, 2}, &problem));
    ck_assert_str_eq(problem.text, "\"f(int\" is not a regular expression: missing closing "
                                   "parenthesis, at offset 5");
}
END_TEST

START_TEST(endless_backtracking_is_given_up)
{
    const example_t example = {"^(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", false};
    judge(profcore_patterns_new_one(example.pattern, &problem), &example);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, patterns_are_ecmascript_and_unanchored, 0, COUNT(plain));
    tcase_add_loop_test(tests, source_patterns_reach_the_end, 0, COUNT(sources));
    tcase_add_loop_test(tests, binary_patterns_take_the_program_literally, 0, COUNT(binaries));
    tcase_add_test(tests, a_set_matches_if_any_pattern_does);
    tcase_add_loop_test(tests, an_item_of_a_list_may_hold_several, 0, COUNT(joined));
    tcase_add_test(tests, an_empty_text_is_no_pattern);
    tcase_add_test(tests, a_bad_pattern_is_named_with_its_fault);
    tcase_add_test(tests, endless_backtracking_is_given_up);
}
