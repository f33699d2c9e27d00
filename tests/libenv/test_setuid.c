/* A privileged process. */
#include "helpers.h"

#include <stdlib.h>
#include <unistd.h>

START_TEST(reads_give_their_fallbacks)
{
    const char *text;
    int64_t number;
    ck_assert(env_get_string("PMI_RANK", NULL, &text) == ENV_OK && !text);
    ck_assert(env_get_int("PMI_RANK", -1, &number) == ENV_OK && number == -1);
}
END_TEST

START_TEST(placeholders_see_no_variable)
{
    env_expander_t *const expander = env_expander_new(NULL);
    expect_expansion(expander, "[%env{PMI_RANK}%$env{PMI_RANK}%q{PMI_RANK}] %rank%", "[] 0");
    expect_expansion(NULL, "[%env{PMI_RANK}%]", "[]");
    env_expander_free(expander);
}
END_TEST

START_TEST(a_child_inherits_only_on_request)
{
    env_child_t *const wary = env_child_new(NULL);
    expect_envp(wary, "");
    env_child_free(wary);
    env_child_t *const trusting = env_child_new(environ);
    ck_assert_pstr_eq(env_child_get(trusting, "PMI_RANK"), "5");
    env_child_free(trusting);
}
END_TEST

void add_tests(TCase *tests)
{
    setenv("PMI_RANK", "5", 1);
    become_privileged();
    tcase_add_test(tests, reads_give_their_fallbacks);
    tcase_add_test(tests, placeholders_see_no_variable);
    tcase_add_test(tests, a_child_inherits_only_on_request);
}
