#include "profcore_settings.h"
#include "program/causal/image.h"
#include "program/causal/scope.h"
#include "support/suite.h"

static const struct {
    settings_pair_t settings[2];
    pc_place_t place;
    causal_verdict_t verdict;
} cases[] = {
    {{{0}}, {"work", "/src/a.c", 7}, CAUSAL_IN_SCOPE},
    {{{0}}, {"work", NULL, 0}, CAUSAL_IN_SCOPE},
    {{{0}}, {NULL, NULL, 0}, CAUSAL_NO_SYMBOL},
    {{{0}}, {"main", "/src/a.c", 7}, CAUSAL_NEVER_PICKED},
    {{{0}}, {"_helper", "/src/a.c", 7}, CAUSAL_NEVER_PICKED},
    {{{0}}, {"std::vector::_M_grow()", "/src/a.c", 7}, CAUSAL_NEVER_PICKED},
    {{{"causal_function_exclude_defaults", "no"}}, {"_helper", NULL, 0}, CAUSAL_IN_SCOPE},
    {{{"causal_function_exclude_defaults", "no"}}, {"main", NULL, 0}, CAUSAL_NEVER_PICKED},

    {{{"causal_mode", "line"}}, {"main", "/src/a.c", 7}, CAUSAL_IN_SCOPE},
    {{{"causal_mode", "line"}}, {"std::vector::_M_grow()", "/src/a.c", 7}, CAUSAL_IN_SCOPE},
    {{{"causal_mode", "line"}}, {"_helper", "/src/a.c", 7}, CAUSAL_NEVER_PICKED},
    {{{"causal_mode", "line"}}, {"work", NULL, 0}, CAUSAL_NO_DEBUG_INFORMATION},
    {{{"causal_mode", "line"}}, {"work", "/src/a.c", 0}, CAUSAL_OUTSIDE_SOURCES},

    {{{"causal_function_scope", "or"}}, {"work", NULL, 0}, CAUSAL_IN_SCOPE},
    {{{"causal_function_scope", "Work"}}, {"work", NULL, 0}, CAUSAL_OUTSIDE_FUNCTIONS},
    {{{"causal_function_scope", "^a$;f\\(int, int"}}, {"f(int, int)", NULL, 0}, CAUSAL_IN_SCOPE},
    {{{"causal_function_scope", "work"}, {"causal_function_exclude", "\\d$"}},
     {"work2", NULL, 0},
     CAUSAL_OUTSIDE_FUNCTIONS},
    {{{"causal_mode", "line"}, {"causal_function_scope", "rest"}},
     {"work", "/src/a.c", 7},
     CAUSAL_OUTSIDE_FUNCTIONS},

    {{{"causal_source_scope", "a\\.c"}}, {"work", "/src/a.c", 7}, CAUSAL_IN_SCOPE},
    {{{"causal_source_scope", "a\\.c"}}, {"work", "/src/a.cpp", 7}, CAUSAL_OUTSIDE_SOURCES},
    {{{"causal_source_scope", "a.c:(7|9)"}}, {"work", "/src/a.c", 7}, CAUSAL_IN_SCOPE},
    {{{"causal_source_scope", "a.c:(7|9)"}}, {"work", "/src/a.c", 70}, CAUSAL_OUTSIDE_SOURCES},
    {{{"causal_source_scope", "a.c"}}, {"work", NULL, 0}, CAUSAL_NO_DEBUG_INFORMATION},
    {{{"causal_source_exclude", "a.c"}}, {"work", "/src/a.c", 7}, CAUSAL_OUTSIDE_SOURCES},
    {{{"causal_source_exclude", "a.c:7"}}, {"work", "/src/a.c", 7}, CAUSAL_OUTSIDE_SOURCES},
    {{{"causal_source_exclude", "a.c:7"}}, {"work", "/src/a.c", 8}, CAUSAL_IN_SCOPE},
    {{{"causal_source_exclude", "a.c"}}, {"work", NULL, 0}, CAUSAL_IN_SCOPE},
};

static causal_scope_t *scope_with(const settings_pair_t settings[2])
{
    for (int i = 0; i < 2 && settings[i].key; i++)
        ck_assert_int_eq(settings_set(profcore_settings(), settings[i].key, settings[i].text), 0);
    causal_scope_t *scope = causal_scope_new("/opt/c++/app");
    ck_assert_ptr_nonnull(scope);
    return scope;
}

START_TEST(places_are_judged_by_the_settings)
{
    causal_scope_t *scope = scope_with(cases[_i].settings);
    ck_assert_int_eq(causal_scope_judge(scope, &cases[_i].place), cases[_i].verdict);
    causal_scope_free(scope);
}
END_TEST

static const struct {
    settings_pair_t settings[2];
    bool has_program, has_library;
} binary_cases[] = {
    {{{0}}, true, false},
    {{{"causal_binary_scope", ""}}, true, true},
    {{{"causal_binary_scope", "libapp"}}, false, true},
    {{{"causal_binary_scope", "%MAIN%;\\.so"}}, true, true},
    {{{"causal_binary_scope", ""}, {"causal_binary_exclude", "MAIN"}}, false, true},
};

START_TEST(binaries_are_judged_by_the_settings)
{
    causal_scope_t *scope = scope_with(binary_cases[_i].settings);
    ck_assert_int_eq(causal_scope_has_binary(scope, "/opt/c++/app"), binary_cases[_i].has_program);
    ck_assert_int_eq(causal_scope_has_binary(scope, "/lib/libapp.so"),
                     binary_cases[_i].has_library);
    causal_scope_free(scope);
}
END_TEST

START_TEST(clones_count_as_their_function)
{
    ck_assert_uint_eq(causal_plain_length("f.part.0"), 1);
    ck_assert_uint_eq(causal_plain_length("f(int) [clone .cold]"), 6);
    ck_assert_uint_eq(causal_plain_length("f(int, ...)"), 11);
    ck_assert_uint_eq(causal_plain_length(".omp_outlined."), 14);
    ck_assert_uint_eq(causal_plain_length("main._omp_fn.1"), 14);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, places_are_judged_by_the_settings, 0, COUNT(cases));
    tcase_add_loop_test(tests, binaries_are_judged_by_the_settings, 0, COUNT(binary_cases));
    tcase_add_test(tests, clones_count_as_their_function);
}
