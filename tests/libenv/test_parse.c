/* What each parser accepts and refuses. */
#include "support/suite.h"

#include <libenv/env.h>

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* What a refusal must leave in the result. */
enum { UNTOUCHED = 77 };

#define SYNTAX UNTOUCHED, ENV_ERROR_SYNTAX
#define RANGE UNTOUCHED, ENV_ERROR_RANGE
#define FRACTION UNTOUCHED, ENV_ERROR_FRACTION
#define AMBIGUOUS UNTOUCHED, ENV_ERROR_AMBIGUOUS

static void expect_int(const char *text, int64_t expected, env_status_t status)
{
    int64_t value = UNTOUCHED;
    const env_status_t got = env_parse_int(text, &value);
    ck_assert_msg(got == status && value == expected, "\"%.80s\": %s, %" PRId64, text,
                  env_status_text(got), value);
}

static void expect_unsigned(env_status_t parse(const char *, uint64_t *), const char *text,
                            uint64_t expected, env_status_t status)
{
    uint64_t value = UNTOUCHED;
    const env_status_t got = parse(text, &value);
    ck_assert_msg(got == status && value == expected, "\"%.80s\": %s, %" PRIu64, text,
                  env_status_text(got), value);
}

static void expect_real(env_status_t parse(const char *, double *), const char *text,
                        double expected, env_status_t status)
{
    double value = UNTOUCHED;
    const env_status_t got = parse(text, &value);
    ck_assert_msg(got == status && value == expected && !signbit(value) == !signbit(expected),
                  "\"%.80s\": %s, %.17g", text, env_status_text(got), value);
}

START_TEST(bools)
{
    const char *const truths[] = {"true",
                                  "TRUE",
                                  "On",
                                  "yes",
                                  "y",
                                  "T",
                                  "1",
                                  "2",
                                  "010",
                                  " true\r\n",
                                  "99999999999999999999999"};
    const char *const lies[] = {"false", "False", "OFF", "no", "N", "f", "0", "00", "\t0 "};
    const char *const neither[] = {"",   " ",   "flase", "tru", "truee",  "o",   "-1",
                                   "+1", "1.0", "0x1",   "1 1", "yes no", "nan", "enabled"};
    for (int i = 0; i < COUNT(truths); i++) {
        bool value = false;
        ck_assert_msg(env_parse_bool(truths[i], &value) == ENV_OK && value, "%s", truths[i]);
    }
    for (int i = 0; i < COUNT(lies); i++) {
        bool value = true;
        ck_assert_msg(env_parse_bool(lies[i], &value) == ENV_OK && !value, "%s", lies[i]);
    }
    for (int i = 0; i < 2 * COUNT(neither); i++) {
        bool value = i % 2;
        ck_assert_msg(env_parse_bool(neither[i / 2], &value) == ENV_ERROR_SYNTAX && value == i % 2,
                      "%s", neither[i / 2]);
    }
}
END_TEST

START_TEST(no_number_takes_these)
{
    const char *const texts[] = {
        "",      " ",    "abc",   "12abc",     "1 2",          "+",    "-",   "--1",
        "+-1",   "- 1",  ".",     "-.",        ".e1",          "e3",   "1e",  "1e+",
        "1e1.5", "1e 3", "1..2",  "1.2.3",     "0x",           "0x-1", "0xg", "0x1.8",
        "0x1p3", "0b11", "1_000", "1'000",     "1,",           ",5",   "inf", "-inf",
        "nan",   "1.0f", "10%",   "1\xc2\xa0", "\xef\xbc\x91",
    };
    for (int i = 0; i < COUNT(texts); i++) {
        expect_int(texts[i], SYNTAX);
        expect_unsigned(env_parse_uint, texts[i], SYNTAX);
        expect_unsigned(env_parse_size, texts[i], SYNTAX);
        expect_real(env_parse_double, texts[i], SYNTAX);
        expect_real(env_parse_duration, texts[i], SYNTAX);
    }
}
END_TEST

START_TEST(null_is_no_value)
{
    ck_assert_int_eq(env_parse_bool(NULL, &(bool){0}), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_parse_int(NULL, &(int64_t){0}), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_parse_uint(NULL, &(uint64_t){0}), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_parse_size(NULL, &(uint64_t){0}), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_parse_double(NULL, &(double){0}), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_parse_duration(NULL, &(double){0}), ENV_ERROR_SYNTAX);
}
END_TEST

static const struct {
    const char *text;
    int64_t value;
    env_status_t status;
} int_cases[] = {
    {"0", 0, ENV_OK},
    {"-0", 0, ENV_OK},
    {"42", 42, ENV_OK},
    {"+42", 42, ENV_OK},
    {" -42\r\n", -42, ENV_OK},
    {"010", 10, ENV_OK},
    {"0000000000000000000000009", 9, ENV_OK},
    {"0x1F", 31, ENV_OK},
    {"0X1e3", 0x1e3, ENV_OK},
    {"-0x10", -16, ENV_OK},
    {"4.0", 4, ENV_OK},
    {"4.", 4, ENV_OK},
    {"1.000000", 1, ENV_OK},
    {"0.000", 0, ENV_OK},
    {"1234.000", 1234, ENV_OK},
    {"1.000e3", 1000, ENV_OK},
    {"1e3", 1000, ENV_OK},
    {"1.5E+3", 1500, ENV_OK},
    {"1500e-2", 15, ENV_OK},
    {".5e1", 5, ENV_OK},
    {"0e99999999999999999999", 0, ENV_OK},
    {"9007199254740993.0", 9007199254740993, ENV_OK},
    {"999999999999999999", 999999999999999999, ENV_OK},
    {"9223372036854775807", INT64_MAX, ENV_OK},
    {"9.223372036854775807e18", INT64_MAX, ENV_OK},
    {"-9223372036854775808", INT64_MIN, ENV_OK},
    {"-0x8000000000000000", INT64_MIN, ENV_OK},
    {"9223372036854775808", RANGE},
    {"-9223372036854775809", RANGE},
    {"0x8000000000000000", RANGE},
    {"1e19", RANGE},
    {"1e99999999999999999999", RANGE},
    {"1.5", FRACTION},
    {"1e-1", FRACTION},
    {"1.0000000000000000000001", FRACTION},
    {"1e-99999999999999999999", FRACTION},
    {"1,5", AMBIGUOUS},
    {"1,000", AMBIGUOUS},
    {"1.000", AMBIGUOUS},
    {"-250.000", AMBIGUOUS},
    {"4k", SYNTAX},
};

START_TEST(ints)
{
    for (int i = 0; i < COUNT(int_cases); i++)
        expect_int(int_cases[i].text, int_cases[i].value, int_cases[i].status);
}
END_TEST

static const struct {
    const char *text;
    uint64_t value;
    env_status_t status;
} uint_cases[] =
    {
        {"7", 7, ENV_OK},
        {"-0", 0, ENV_OK},
        {"1e19", 10000000000000000000U, ENV_OK},
        {"18446744073709551615", UINT64_MAX, ENV_OK},
        {"0x00ffffffffffffffff", UINT64_MAX, ENV_OK},
        {"-1", RANGE},
        {"-0x1", RANGE},
        {"18446744073709551616", RANGE},
        {"36893488147419103232", RANGE},
        {"0x10000000000000000", RANGE},
        {"0.5", FRACTION},
        {"1.000", AMBIGUOUS},
},
  size_cases[] = {
      {"4B", 4, ENV_OK},
      {"4k", 4096, ENV_OK},
      {"4KiB", 4096, ENV_OK},
      {" 4 kib ", 4096, ENV_OK},
      {"4kB", 4000, ENV_OK},
      {"4KB", 4000, ENV_OK},
      {"3M", 3 << 20, ENV_OK},
      {"3MiB", 3 << 20, ENV_OK},
      {"3MB", 3000000, ENV_OK},
      {"1g", 1 << 30, ENV_OK},
      {"1GiB", 1 << 30, ENV_OK},
      {"1GB", 1000000000, ENV_OK},
      {"1T", 1099511627776, ENV_OK},
      {"1TiB", 1099511627776, ENV_OK},
      {"1TB", 1000000000000, ENV_OK},
      {"1.5k", 1536, ENV_OK},
      {"0.001kB", 1, ENV_OK},
      {"1.000k", 1024, ENV_OK},
      {"0.0009765625k", 1, ENV_OK},
      {"1e3k", 1024000, ENV_OK},
      {"0x10k", 16384, ENV_OK},
      {"0x1B", 27, ENV_OK},
      {"16777215T", UINT64_MAX - 1099511627775, ENV_OK},
      {"16777216T", RANGE},
      {"0x1000000T", RANGE},
      {"18446744.073709551616TB", RANGE},
      {"-1k", RANGE},
      {"1.1k", 1126, ENV_OK},
      {"1.7Gi", 1825361101, ENV_OK},
      {"0.0005kB", 1, ENV_OK},
      {"0.00049999kB", 0, ENV_OK},
      {"1e-99999999999999999999T", 0, ENV_OK},
      {"18446744.0737095516155TB", RANGE},
      {"-0.0001k", RANGE},
      {"1.5B", FRACTION},
      {"1.500", FRACTION},
      {"1,5k", AMBIGUOUS},
      {"k", SYNTAX},
      {"1P", SYNTAX},
      {"1Ki", 1024, ENV_OK},
      {"2 mi", 2097152, ENV_OK},
      {"1Ti", 1099511627776, ENV_OK},
      {"1i", SYNTAX},
      {"1kk", SYNTAX},
      {"1k B", SYNTAX},
};

START_TEST(uints_and_sizes)
{
    for (int i = 0; i < COUNT(uint_cases); i++) {
        const char *const text = uint_cases[i].text;
        expect_unsigned(env_parse_uint, text, uint_cases[i].value, uint_cases[i].status);
        expect_unsigned(env_parse_size, text, uint_cases[i].value, uint_cases[i].status);
    }
    for (int i = 0; i < COUNT(size_cases); i++)
        expect_unsigned(env_parse_size, size_cases[i].text, size_cases[i].value,
                        size_cases[i].status);
    expect_unsigned(env_parse_uint, "4k", SYNTAX);
}
END_TEST

static const struct {
    const char *text;
    double value;
    env_status_t status;
} double_cases[] =
    {
        {"0", 0, ENV_OK},
        {"-0.0", -0.0, ENV_OK},
        {"0.1", 0.1, ENV_OK},
        {" +.5\n", 0.5, ENV_OK},
        {"5.", 5, ENV_OK},
        {"1.000", 1, ENV_OK},
        {"-1.5E-3", -1.5e-3, ENV_OK},
        {"1e23", 1e23, ENV_OK},
        {"0e999", 0, ENV_OK},
        {"9007199254740993", 9007199254740992.0, ENV_OK},
        {"9007199254740993.0000001", 9007199254740994.0, ENV_OK},
        {"1.7976931348623157e308", DBL_MAX, ENV_OK},
        {"2.2250738585072014e-308", DBL_MIN, ENV_OK},
        {"5e-324", DBL_TRUE_MIN, ENV_OK},
        {"1.7976931348623159e308", RANGE},
        {"-1e999", RANGE},
        {"2e-324", RANGE},
        {"1e99999999999999999999", RANGE},
        {"1e-99999999999999999999", RANGE},
        {"1,5", AMBIGUOUS},
        {"1,000.5", AMBIGUOUS},
        {"0x10", SYNTAX},
},
  duration_cases[] = {
      {"2s", 2, ENV_OK},
      {"250ms", 0.25, ENV_OK},
      {" 3 us ", 3e-6, ENV_OK},
      {"7ns", 7e-9, ENV_OK},
      {"2m", 120, ENV_OK},
      {"1.5min", 90, ENV_OK},
      {"1h", 3600, ENV_OK},
      {"-1ms", -0.001, ENV_OK},
      {"1e3ms", 1, ENV_OK},
      /* Scaling a rounded number would miss each of these by a bit. */
      {"1.1h", 3960, ENV_OK},
      {"4.1m", 246, ENV_OK},
      {"2.1ms", 0.0021, ENV_OK},
      {"1e308h", RANGE},
      {"1e-320ns", RANGE},
      {"1,5s", AMBIGUOUS},
      {"s", SYNTAX},
      {"1M", SYNTAX},
      {"1MS", SYNTAX},
      {"1d", 86400, ENV_OK},
      {"2w", 1209600, ENV_OK},
      {"1.1w", 665280, ENV_OK},
      {"1.10000000000000000000001d", 95040, ENV_OK},
      {"1sec", 1, ENV_OK},
      {"1h30m", 5400, ENV_OK},
      {" 1w 1d 1 h 1min 1sec ", 694861, ENV_OK},
      {"-1m30s", -90, ENV_OK},
      {"100ms200ms", 0.3, ENV_OK},
      {"1e299s1e299s", RANGE},
      {"1h1,5m", AMBIGUOUS},
      {"1h30", SYNTAX},
      {"1 30m", SYNTAX},
      {"1h-30m", SYNTAX},
      {"1h+30m", SYNTAX},
      {"1second", SYNTAX},
      {"1D", SYNTAX},
      {"1m s", SYNTAX},
};

START_TEST(doubles_and_durations)
{
    for (int i = 0; i < COUNT(double_cases); i++) {
        const char *const text = double_cases[i].text;
        expect_real(env_parse_double, text, double_cases[i].value, double_cases[i].status);
        expect_real(env_parse_duration, text, double_cases[i].value, double_cases[i].status);
    }
    for (int i = 0; i < COUNT(duration_cases); i++)
        expect_real(env_parse_duration, duration_cases[i].text, duration_cases[i].value,
                    duration_cases[i].status);
    expect_real(env_parse_double, "2s", SYNTAX);
}
END_TEST

START_TEST(a_digit_a_million_places_on_counts)
{
    enum { ZEROS = 1000000, ROOM = ZEROS + 64 };
    char *const text = malloc(ROOM);
    snprintf(text, ROOM, "9007199254740993.%0*d", ZEROS, 0);
    expect_real(env_parse_double, text, 9007199254740992.0, ENV_OK);
    expect_int(text, 9007199254740993, ENV_OK);
    snprintf(text, ROOM, "9007199254740993.%0*d", ZEROS, 1);
    expect_real(env_parse_double, text, 9007199254740994.0, ENV_OK);
    expect_int(text, FRACTION);
    snprintf(text, ROOM, "0.%0*de%d", ZEROS, 7, ZEROS);
    expect_real(env_parse_double, text, 7, ENV_OK);
    expect_int(text, 7, ENV_OK);
    free(text);
}
END_TEST

START_TEST(errno_is_left_alone)
{
    errno = EINTR;
    const env_status_t status = env_parse_double("1e999", &(double){0});
    ck_assert(errno == EINTR && status == ENV_ERROR_RANGE);
}
END_TEST

START_TEST(each_status_has_its_own_text)
{
    for (int status = ENV_OK; status >= ENV_ERROR_IO; status--) {
        for (int other = status - 1; other >= ENV_ERROR_IO - 1; other--)
            ck_assert_str_ne(env_status_text(status), env_status_text(other));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bools);
    tcase_add_test(tests, no_number_takes_these);
    tcase_add_test(tests, null_is_no_value);
    tcase_add_test(tests, ints);
    tcase_add_test(tests, uints_and_sizes);
    tcase_add_test(tests, doubles_and_durations);
    tcase_add_test(tests, a_digit_a_million_places_on_counts);
    tcase_add_test(tests, errno_is_left_alone);
    tcase_add_test(tests, each_status_has_its_own_text);
}
