#include "support/suite.h"

#include <libenv/env.h>

#include <stdlib.h>

START_TEST(nothing_depends_on_the_locale)
{
    speak_turkish();

    double number;
    ck_assert(env_parse_double("1.5", &number) == ENV_OK && number == 1.5);
    ck_assert(env_parse_double("1.2345678901234567890123e100", &number) == ENV_OK &&
              number == 1.2345678901234567890123e100);
    ck_assert(env_parse_duration("0.5min", &number) == ENV_OK && number == 30);
    ck_assert_int_eq(env_parse_double("1,5", &number), ENV_ERROR_AMBIGUOUS);

    char text[ENV_DOUBLE_SIZE];
    ck_assert_str_eq(env_format_double(1234567.25, text), "1234567.25");
    ck_assert_str_eq(env_format_double(0.1 + 0.2, text), "0.30000000000000004");
    ck_assert_str_eq(env_format_double(-1.5e-300, text), "-1.5e-300");

    uint64_t bytes;
    ck_assert(env_parse_size("1.5KIB", &bytes) == ENV_OK && bytes == 1536);
    size_t index;
    setenv("MODE", "LINE", 1);
    ck_assert_int_eq(env_get_choice("MODE", (const char *[]){"all", "line", NULL}, 0, &index), 0);
    ck_assert_uint_eq(index, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, nothing_depends_on_the_locale);
}
