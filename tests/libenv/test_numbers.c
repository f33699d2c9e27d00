/* Seeded properties of the number parsers and of env_format_double. The loops call Check only to
 * fail, since a passing assertion costs a write. */
#include "support/suite.h"

#include <libenv/env.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 30000, TEXT_SIZE = 128, MANTISSA_BITS = DBL_MANT_DIG - 1 };

static double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int random_below(uint64_t *seed, int limit)
{
    return (int)(next_random(seed) % (uint64_t)limit);
}

/* As likely to be short as long. */
static uint64_t random_magnitude(uint64_t *seed)
{
    const int shift = random_below(seed, 64);
    return next_random(seed) >> shift;
}

START_TEST(doubles_print_as_people_write_them)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {0.1, "0.1"},
        {300, "300"},
        {-2.5, "-2.5"},
        {7, "7"},
        {0.1 + 0.2, "0.30000000000000004"},
        {0.0001, "0.0001"},
        {0.00001, "1e-05"},
        {1e15, "1000000000000000"},
        {1e16, "1e+16"},
        {1e23, "1e+23"},
        {1e300, "1e+300"},
        {DBL_MAX, "1.7976931348623157e+308"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {DBL_TRUE_MIN, "5e-324"},
        {0x1p-44, "5.684341886080802e-14"},
        {(double)INFINITY, "inf"},
        {-(double)INFINITY, "-inf"},
        {(double)NAN, "nan"},
    };
    char text[ENV_DOUBLE_SIZE];
    for (int i = 0; i < COUNT(cases); i++)
        ck_assert_str_eq(env_format_double(cases[i].value, text), cases[i].text);
}
END_TEST

static int significant_digits(const char *text)
{
    int seen = 0;
    int significant = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        seen += *text != '.';
        if (*text != '.' && *text != '0')
            significant = seen;
    }
    return significant;
}

static void expect_shortest_round_trip(double value)
{
    char text[ENV_DOUBLE_SIZE];
    double read = 0;
    if (env_parse_double(env_format_double(value, text), &read) != ENV_OK || read != value ||
        strtod(text, NULL) != value)
        ck_abort_msg("%a doesn't come back from %s", value, text);
    const int digits = significant_digits(text);
    char shorter[TEXT_SIZE];
    snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
    if (digits > 1 && strtod(shorter, NULL) == value)
        ck_abort_msg("%s is longer than %s", text, shorter);
}

START_TEST(any_double_prints_shortest_and_reads_back)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const double value = double_of(next_random(&seed));
        if (isfinite(value))
            expect_shortest_round_trip(value);
        expect_shortest_round_trip((double)random_magnitude(&seed) / 1000);
        if (round % 10 == 0)
            expect_shortest_round_trip(double_of(random_magnitude(&seed) >> 12)); /* subnormal */
    }
    for (uint64_t exponent = 1; exponent < 2047; exponent++) {
        for (uint64_t step = 0; step < 3; step++) /* a power of two and its neighbours */
            expect_shortest_round_trip(double_of((exponent << MANTISSA_BITS) + step - 1));
    }
}
END_TEST

static void write_random_decimal(uint64_t *seed, char *text)
{
    if (random_below(seed, 2))
        *text++ = '-';
    const int count = 1 + random_below(seed, random_below(seed, 2) ? 19 : 60);
    const int point = random_below(seed, count + 1);
    for (int i = 0; i < count; i++) {
        if (i == point)
            *text++ = '.';
        *text++ = (char)('0' + (random_below(seed, 4) ? random_below(seed, 10) : 0));
    }
    *text = '\0';
    const int reach = random_below(seed, 2) ? 25 : 350;
    if (random_below(seed, 3))
        snprintf(text, sizeof "e-2147483648", "e%d", random_below(seed, 2 * reach) - reach);
}

START_TEST(doubles_agree_with_strtod)
{
    uint64_t seed = 2;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        char text[TEXT_SIZE];
        write_random_decimal(&seed, text);
        const double expected = strtod(text, NULL);
        const bool held = isfinite(expected) && (expected != 0 || significant_digits(text) == 0);
        double value = 0;
        const env_status_t status = env_parse_double(text, &value);
        if (held ? status != ENV_OK || value != expected : status != ENV_ERROR_RANGE)
            ck_abort_msg("%s: %s, %a and not %a", text, env_status_text(status), value, expected);
    }
}
END_TEST

START_TEST(a_duration_is_rounded_once)
{
    static const struct {
        const char *name;
        uint64_t factor;
        int exponent;
    } units[] = {{"ns", 1, -9}, {"us", 1, -6}, {"ms", 1, -3}, {"min", 60, 0}, {"h", 3600, 0}};
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        const int unit = round % COUNT(units);
        const uint64_t digits = random_magnitude(&seed) / units[unit].factor;
        const int exponent = random_below(&seed, 60) - 30;
        char text[TEXT_SIZE];
        char in_seconds[TEXT_SIZE];
        snprintf(text, sizeof text, "%" PRIu64 "e%d%s", digits, exponent, units[unit].name);
        snprintf(in_seconds, sizeof in_seconds, "%" PRIu64 "e%d", digits * units[unit].factor,
                 exponent + units[unit].exponent);
        double seconds = -1;
        if (env_parse_duration(text, &seconds) != ENV_OK || seconds != strtod(in_seconds, NULL))
            ck_abort_msg("%s gave %.17g", text, seconds);
    }
}
END_TEST

/* `text` starts with a minus sign, and is tried with and without it. */
static void expect_whole(const char *text, uint64_t magnitude)
{
    uint64_t natural = 0;
    if (env_parse_uint(text + 1, &natural) != ENV_OK || natural != magnitude)
        ck_abort_msg("%s as a uint is %" PRIu64, text + 1, natural);
    for (uint64_t negative = 0; negative < 2; negative++) {
        int64_t value = 0;
        const env_status_t status = env_parse_int(text + !negative, &value);
        if (magnitude > (uint64_t)INT64_MAX + negative
                ? status != ENV_ERROR_RANGE
                : status != ENV_OK || (uint64_t)value != (negative ? 0 - magnitude : magnitude))
            ck_abort_msg("%s as an int is %" PRId64, text + !negative, value);
    }
}

START_TEST(integers_are_exact_in_every_notation)
{
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t magnitude = random_magnitude(&seed);
        char digits[sizeof "18446744073709551615"];
        const int count = snprintf(digits, sizeof digits, "%" PRIu64, magnitude);
        const int point = random_below(&seed, count);
        char texts[5][TEXT_SIZE];
        snprintf(texts[0], TEXT_SIZE, "-%s", digits);
        snprintf(texts[1], TEXT_SIZE, "-0x%" PRIx64, magnitude);
        snprintf(texts[2], TEXT_SIZE, "-00%s.00", digits);
        snprintf(texts[3], TEXT_SIZE, "-%s000e-3", digits);
        snprintf(texts[4], TEXT_SIZE, "-%.*s.%se%d", point, digits, digits + point, count - point);
        for (int i = 0; i < COUNT(texts); i++)
            expect_whole(texts[i], magnitude);
    }
}
END_TEST

START_TEST(any_size_can_be_written_in_a_unit)
{
    uint64_t seed = 5;
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t bytes = random_magnitude(&seed);
        char texts[2][TEXT_SIZE];
        snprintf(texts[0], TEXT_SIZE, "%" PRIu64 ".%06" PRIu64 "MB", bytes / 1000000,
                 bytes % 1000000);
        snprintf(texts[1], TEXT_SIZE, "%" PRIu64 ".%010" PRIu64 "KiB", bytes / 1024,
                 bytes % 1024 * (10000000000 / 1024));
        for (int i = 0; i < COUNT(texts); i++) {
            uint64_t value = 0;
            if (env_parse_size(texts[i], &value) != ENV_OK || value != bytes)
                ck_abort_msg("%s gave %" PRIu64, texts[i], value);
        }
    }
}
END_TEST

START_TEST(the_grammar_is_that_of_strtod_without_hex)
{
    static const char alphabet[] = "0012..eE+-";
    uint64_t seed = 6;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        char text[8] = "";
        for (int i = random_below(&seed, COUNT(text) - 1); i >= 0; i--)
            text[i] = alphabet[random_below(&seed, COUNT(alphabet) - 1)];
        char *end;
        strtod(text, &end);
        if ((env_parse_double(text, &(double){0}) == ENV_ERROR_SYNTAX) != (*end != '\0') ||
            (env_parse_int(text, &(int64_t){0}) == ENV_ERROR_SYNTAX) != (*end != '\0'))
            ck_abort_msg("\"%s\" is judged differently", text);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, doubles_print_as_people_write_them);
    tcase_add_test(tests, any_double_prints_shortest_and_reads_back);
    tcase_add_test(tests, doubles_agree_with_strtod);
    tcase_add_test(tests, a_duration_is_rounded_once);
    tcase_add_test(tests, integers_are_exact_in_every_notation);
    tcase_add_test(tests, any_size_can_be_written_in_a_unit);
    tcase_add_test(tests, the_grammar_is_that_of_strtod_without_hex);
}
