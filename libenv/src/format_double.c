/* Writes the shortest text that reads back as a given double. */
#include "common/text.h"

#include <libenv/env.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Numbers from 0.0001 up to 16 whole digits are written without an exponent. */
enum { MIN_PLAIN_POWER = -4, MAX_PLAIN_POWER = 15 };

/* The value is `digits` times ten to the `exponent`. */
typedef struct rounded {
    uint64_t digits;
    int exponent;
} rounded_t;

static rounded_t round_to(double magnitude, int digit_count)
{
    char text[2 * ENV_DOUBLE_SIZE];
    snprintf(text, sizeof text, "%.*e", digit_count - 1, magnitude);
    const char *const exponent = strrchr(text, 'e');
    rounded_t rounded = {.exponent = (int)strtol(exponent + 1, NULL, 10) - (digit_count - 1)};
    /* Whatever is not a digit is the locale's decimal point. */
    for (const char *at = text; at < exponent; at++) {
        if (stg_is_digit(*at))
            rounded.digits = rounded.digits * 10 + (uint64_t)(*at - '0');
    }
    return rounded;
}

static bool reads_back(rounded_t rounded, double magnitude)
{
    char text[2 * ENV_DOUBLE_SIZE];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", rounded.digits, rounded.exponent);
    double read;
    return env_parse_double(text, &read) == ENV_OK && read == magnitude;
}

/* Returns the fewest digits that read back as `magnitude`, perhaps with zeros after them. */
static rounded_t find_shortest(double magnitude)
{
    /* A normal double preserves DBL_DIG digits, so a shorter text appears among them, with zeros
     * after it. Only a subnormal double needs the smaller counts tried. */
    for (int count = magnitude < DBL_MIN ? 1 : DBL_DIG; count < DBL_DECIMAL_DIG; count++) {
        rounded_t rounded = round_to(magnitude, count);
        if (reads_back(rounded, magnitude))
            return rounded;
        /* Doubles lie twice as far apart above a power of two as below it, so the next higher
         * digits may read back though the nearest do not. */
        rounded.digits++;
        if (reads_back(rounded, magnitude))
            return rounded;
    }
    return round_to(magnitude, DBL_DECIMAL_DIG);
}

static void write_rounded(rounded_t rounded, char *text, size_t size)
{
    for (; rounded.digits % 10 == 0; rounded.digits /= 10)
        rounded.exponent++;
    char digits[sizeof "18446744073709551615"];
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, rounded.digits);
    const int power = count - 1 + rounded.exponent;

    if (power < MIN_PLAIN_POWER || power > MAX_PLAIN_POWER)
        snprintf(text, size, "%c%s%.16se%+03d", *digits, count > 1 ? "." : "", digits + 1, power);
    else if (power < 0)
        snprintf(text, size, "0.%0*" PRIu64, -rounded.exponent, rounded.digits);
    else if (rounded.exponent < 0)
        snprintf(text, size, "%.*s.%s", power + 1, digits, digits + power + 1);
    else
        snprintf(text, size, "%s%.*d", digits, rounded.exponent, 0); /* %.*d writes the zeros. */
}

char *env_format_double(double value, char text[ENV_DOUBLE_SIZE])
{
    if (value == 0 || !isfinite(value)) {
        snprintf(text, ENV_DOUBLE_SIZE, "%g", value);
        return text;
    }
    const bool negative = value < 0;
    text[0] = '-';
    write_rounded(find_shortest(negative ? -value : value), text + negative, ENV_DOUBLE_SIZE - 1);
    return text;
}
