/* Typed reads: values, fallbacks, and what a failure says. */
#include "helpers.h"

#include <stdlib.h>

static const char *const modes[] = {"fast", "safe", NULL};

START_TEST(each_type_is_read_and_recorded)
{
    const char *text;
    bool flag;
    int64_t integer;
    uint64_t natural;
    double real;
    size_t index;
    setenv("A", " a b ", 1);
    ck_assert(env_get_string("A", "other", &text) == ENV_OK && text == getenv("A"));
    setenv("B", "On", 1);
    ck_assert(env_get_bool("B", false, &flag) == ENV_OK && flag);
    setenv("C", "-0x8000000000000000", 1);
    ck_assert(env_get_int("C", 0, &integer) == ENV_OK && integer == INT64_MIN);
    setenv("D", "0xffffffffffffffff", 1);
    ck_assert(env_get_uint("D", 0, &natural) == ENV_OK && natural == UINT64_MAX);
    setenv("E", "1e-1", 1);
    ck_assert(env_get_double("E", 0, &real) == ENV_OK && real == 0.1);
    setenv("F", "4k", 1);
    ck_assert(env_get_size("F", 0, &natural) == ENV_OK && natural == 4096);
    setenv("G", "250ms", 1);
    ck_assert(env_get_duration("G", 0, &real) == ENV_OK && real == 0.25);
    setenv("H", " SAFE\r", 1);
    ck_assert(env_get_choice("H", modes, 0, &index) == ENV_OK && index == 1);

    expect_record("A= a b  B=true C=-9223372036854775808 D=18446744073709551615 E=0.1 F=4096 "
                  "G=0.25 H=safe ");
    ck_assert_str_eq(env_last_error(), "");
}
END_TEST

static void expect_fallbacks(const char *name, env_status_t status, env_status_t choice_status)
{
    bool flag = false;
    int64_t integer = 0;
    uint64_t natural = 0;
    double real = 0;
    size_t index = 0;
    ck_assert(env_get_bool(name, true, &flag) == status && flag);
    ck_assert(env_get_int(name, -1, &integer) == status && integer == -1);
    ck_assert(env_get_uint(name, 2, &natural) == status && natural == 2);
    ck_assert(env_get_size(name, 3, &natural) == status && natural == 3);
    ck_assert(env_get_double(name, 4, &real) == status && real == 4);
    ck_assert(env_get_duration(name, 5, &real) == status && real == 5);
    ck_assert(env_get_choice(name, modes, 1, &index) == choice_status && index == 1);
}

START_TEST(an_unset_or_blank_variable_gives_the_fallback)
{
    const char *text;
    unsetenv("X");
    expect_fallbacks("X", ENV_OK, ENV_OK);
    expect_recorded("X", "safe");
    ck_assert(env_get_string("X", "other", &text) == ENV_OK && strcmp(text, "other") == 0);
    ck_assert(env_get_string("X", NULL, &text) == ENV_OK && !text);
    setenv("X", " \t", 1);
    expect_fallbacks("X", ENV_OK, ENV_OK);
    setenv("X", "", 1);
    expect_fallbacks("X", ENV_OK, ENV_OK);
    ck_assert(env_get_string("X", "other", &text) == ENV_OK && strcmp(text, "") == 0);
}
END_TEST

START_TEST(a_bad_value_gives_the_fallback_and_an_error)
{
    setenv("X", "12abc", 1);
    expect_fallbacks("X", ENV_ERROR_SYNTAX, ENV_ERROR_CHOICE);
    ck_assert_str_eq(env_last_error(), "X: \"12abc\" is not one of the choices: fast, safe");
    expect_record("X=safe ");
}
END_TEST

START_TEST(a_bad_name_gives_the_fallback_and_an_error)
{
    const char *const names[] = {NULL, "", "A=B"};
    setenv("A", "B=1", 1);
    for (int i = 0; i < COUNT(names); i++) {
        expect_fallbacks(names[i], ENV_ERROR_NAME, ENV_ERROR_NAME);
        const char *text;
        ck_assert_int_eq(env_get_string(names[i], "other", &text), ENV_ERROR_NAME);
        ck_assert_str_eq(text, "other");
    }
    ck_assert_str_eq(env_last_error(), "\"A=B\" is not a valid name for a variable");
    expect_record("");
}
END_TEST

static const char *error_for_int(const char *text)
{
    setenv("N", text, 1);
    ck_assert_int_lt(env_get_int("N", 0, &(int64_t){0}), 0);
    return env_last_error();
}

START_TEST(an_error_names_the_variable_the_text_and_the_cause)
{
    ck_assert_str_eq(error_for_int("many"), "N: \"many\" is malformed; expected a 64-bit integer");
    ck_assert_str_eq(error_for_int("1e30"),
                     "N: \"1e30\" is out of range; expected a 64-bit integer");
    ck_assert_str_eq(error_for_int("1.5"),
                     "N: \"1.5\" is not a whole number; expected a 64-bit integer");
    ck_assert_str_eq(error_for_int("1,5"), "N: \"1,5\" is ambiguous; expected a 64-bit integer, "
                                           "with no decimal comma or thousands separator");
}
END_TEST

START_TEST(an_error_escapes_control_characters)
{
    ck_assert_str_eq(
        error_for_int("\x1b[2J\t\n\xc2\x9b\xc2\xb5"),
        "N: \"\\x1b[2J\\t\\n\\u009b\xc2\xb5\" is malformed; expected a 64-bit integer");
}
END_TEST

START_TEST(an_error_shows_invisible_characters_and_bytes_that_are_not_utf8)
{
    ck_assert_str_eq(error_for_int("1\xc2\xa0k\xff\xe2\x80\r"),
                     "N: \"1\\u00a0k\\xff\\xe2\\x80\\r\" is malformed; expected a 64-bit integer");
}
END_TEST

START_TEST(long_text_is_cut_between_characters)
{
    char text[4002] = "x";
    for (int i = 1; i < COUNT(text) - 1; i++)
        text[i] = i % 2 ? '\xc3' : '\xa9';
    const char *const message = error_for_int(text);
    ck_assert_uint_lt(strlen(message), 200);
    assert_contains(message, "\xc3\xa9...\" is malformed; expected a 64-bit integer");

    const char *choices[1000] = {0};
    for (int i = 0; i < COUNT(choices) - 1; i++)
        choices[i] = "choice";
    ck_assert_int_eq(env_get_choice("N", choices, 0, &(size_t){0}), ENV_ERROR_CHOICE);
    ck_assert_str_eq(strchr(env_last_error(), '\0') - strlen("..."), "...");
}
END_TEST

static void *fail_on_this_thread(void *unused)
{
    ck_assert_str_eq(env_last_error(), "");
    assert_contains(error_for_int("theirs"), "theirs");
    return unused;
}

START_TEST(an_error_outlasts_successes_and_other_threads)
{
    error_for_int("mine");
    record_read("A", "1");
    run_thread(fail_on_this_thread, NULL);
    assert_contains(env_last_error(), "mine");
}
END_TEST

START_TEST(the_exact_spelling_of_a_choice_wins)
{
    const char *const choices[] = {"mb", "Mb", "MB", NULL};
    const char *const texts[] = {"mB", "Mb", " MB "};
    for (int i = 0; i < COUNT(texts); i++) {
        size_t index;
        setenv("UNIT", texts[i], 1);
        ck_assert_int_eq(env_get_choice("UNIT", choices, 3, &index), ENV_OK);
        ck_assert_uint_eq(index, (size_t)i);
    }
}
END_TEST

START_TEST(a_fallback_past_the_choices_means_none)
{
    size_t index;
    unsetenv("MODE");
    ck_assert(env_get_choice("MODE", modes, SIZE_MAX, &index) == ENV_OK && index == SIZE_MAX);
    expect_recorded("MODE", NULL);
    expect_record("MODE= ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_type_is_read_and_recorded);
    tcase_add_test(tests, an_unset_or_blank_variable_gives_the_fallback);
    tcase_add_test(tests, a_bad_value_gives_the_fallback_and_an_error);
    tcase_add_test(tests, a_bad_name_gives_the_fallback_and_an_error);
    tcase_add_test(tests, an_error_names_the_variable_the_text_and_the_cause);
    tcase_add_test(tests, an_error_escapes_control_characters);
    tcase_add_test(tests, an_error_shows_invisible_characters_and_bytes_that_are_not_utf8);
    tcase_add_test(tests, long_text_is_cut_between_characters);
    tcase_add_test(tests, an_error_outlasts_successes_and_other_threads);
    tcase_add_test(tests, the_exact_spelling_of_a_choice_wins);
    tcase_add_test(tests, a_fallback_past_the_choices_means_none);
}
