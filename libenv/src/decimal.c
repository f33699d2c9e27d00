#include "decimal.h"

#include "syntax.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>

/* An exponent this large is out of range for every type, however many zeros the digits have. */
#define EXPONENT_CAP (INT64_C(1) << 56)

enum {
    UINT64_SAFE_DIGITS = 19, /* So many digits fit in 64 bits. */
    /* No halfway point between two doubles has more than 768 digits, so of the later digits it
     * only matters whether all are zero. */
    DECIDING_DIGITS = 768,
    CARRY_DIGITS = 4,
    EXPONENT_DIGITS = 18,
};

static const double exact_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MAX_EXACT_POWER = sizeof exact_powers_of_ten / sizeof *exact_powers_of_ten - 1 };

static const char *skip_digits(const char *text)
{
    while (stg_is_digit(*text))
        text++;
    return text;
}

/* Reads an exponent such as "e-3" and moves `*text` past it. Returns 0 if there is none. */
static int64_t scan_exponent(const char **text)
{
    const char *at = *text;
    if (stg_lower(*at++) != 'e')
        return 0;
    const bool negative = *at == '-';
    at += negative || *at == '+';
    int64_t exponent = 0;
    for (; stg_is_digit(*at); *text = ++at) {
        if (exponent < EXPONENT_CAP)
            exponent = exponent * 10 + (*at - '0');
    }
    return negative ? -exponent : exponent;
}

env_status_t envp_decimal_scan(const char **text, envp_decimal_t *number)
{
    const bool negative = **text == '-';
    const char *first = *text + (negative || **text == '+');
    const char *const point = skip_digits(first);
    const char *end = *point == '.' ? skip_digits(point + 1) : point;
    if (point == first && end <= point + 1)
        return ENV_ERROR_SYNTAX;
    if (*end == ',' && stg_is_digit(end[-1]) && stg_is_digit(end[1]))
        return ENV_ERROR_AMBIGUOUS;
    *text = end;
    const int64_t exponent = scan_exponent(text);

    while (first < end && (*first == '0' || *first == '.'))
        first++;
    while (first < end && (end[-1] == '0' || end[-1] == '.'))
        end--;
    const bool has_point = first < point && point < end;
    number->negative = negative;
    number->digits = first;
    number->count = (size_t)(end - first) - has_point;
    number->before_point = has_point ? (size_t)(point - first) : number->count;
    number->exponent = exponent + (point - end) + (point < end);
    return ENV_OK;
}

static unsigned digit_at(const envp_decimal_t *number, size_t index)
{
    return (unsigned)(number->digits[index + (index >= number->before_point)] - '0');
}

/* Returns the digit that stands `index` places after the first, with zeros on both sides. */
static unsigned padded_digit_at(const envp_decimal_t *number, int64_t index)
{
    return index >= 0 && index < (int64_t)number->count ? digit_at(number, (size_t)index) : 0;
}

env_status_t envp_decimal_to_whole(const envp_decimal_t *number, uint64_t *value)
{
    return number->count && number->exponent < 0 ? ENV_ERROR_FRACTION
                                                 : envp_decimal_to_nearest(number, 1, value);
}

/* A huge exponent takes little time, since each loop ends within 20 zeros. */
env_status_t envp_decimal_to_nearest(const envp_decimal_t *number, uint64_t factor, uint64_t *value)
{
    const int64_t whole_digits = number->count ? (int64_t)number->count + number->exponent : 0;

    /* The fraction is multiplied digit by digit, and the first digit after the point rounds it. */
    uint64_t carry = 0;
    for (int64_t i = (int64_t)number->count - 1; i >= whole_digits && (i >= 0 || carry); i--)
        carry = (carry + padded_digit_at(number, i) * factor + (i == whole_digits ? 5 : 0)) / 10;

    uint64_t whole = 0;
    for (int64_t i = 0; i < whole_digits; i++) {
        if (__builtin_mul_overflow(whole, 10, &whole) ||
            __builtin_add_overflow(whole, padded_digit_at(number, i), &whole))
            return ENV_ERROR_RANGE;
    }
    if (__builtin_mul_overflow(whole, factor, &whole) ||
        __builtin_add_overflow(whole, carry, &whole))
        return ENV_ERROR_RANGE;
    *value = whole;
    return ENV_OK;
}

/* One operation on two exact doubles rounds once, and so correctly (Clinger's fast path). */
static bool convert_exactly(const envp_decimal_t *number, unsigned factor, double *magnitude)
{
    if (FLT_EVAL_METHOD != 0 || number->count > UINT64_SAFE_DIGITS ||
        number->exponent < -MAX_EXACT_POWER || number->exponent > MAX_EXACT_POWER)
        return false;
    uint64_t mantissa = 0;
    for (size_t i = 0; i < number->count; i++)
        mantissa = mantissa * 10 + digit_at(number, i);
    if (__builtin_mul_overflow(mantissa, factor, &mantissa) || mantissa > UINT64_C(1)
                                                                              << DBL_MANT_DIG)
        return false;
    *magnitude = number->exponent < 0 ? (double)mantissa / exact_powers_of_ten[-number->exponent]
                                      : (double)mantissa * exact_powers_of_ten[number->exponent];
    return true;
}

/* Writes `value` as exactly `width` digits. */
static void write_digits(char *text, size_t width, uint64_t value)
{
    for (; width > 0; value /= 10)
        text[--width] = (char)('0' + value % 10);
}

/* Hands strtod the product as DIGITSeEXPONENT: without a point, every locale reads it alike. */
static double convert_with_strtod(const envp_decimal_t *number, unsigned factor)
{
    char text[CARRY_DIGITS + DECIDING_DIGITS + sizeof "1e+" + EXPONENT_DIGITS];
    const size_t kept = number->count < DECIDING_DIGITS ? number->count : DECIDING_DIGITS;
    bool dropped_nonzero = false;
    unsigned carry = 0;
    for (size_t i = number->count; i-- > 0; carry /= 10) {
        carry += digit_at(number, i) * factor;
        if (i < kept)
            text[CARRY_DIGITS + i] = (char)('0' + carry % 10);
        else
            dropped_nonzero |= carry % 10 != 0;
    }
    write_digits(text, CARRY_DIGITS, carry);

    const int64_t exponent = number->exponent + (int64_t)(number->count - kept) - 1;
    char *end = text + CARRY_DIGITS + kept;
    *end++ = dropped_nonzero ? '1' : '0';
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    write_digits(end, EXPONENT_DIGITS, (uint64_t)(exponent < 0 ? -exponent : exponent));
    end[EXPONENT_DIGITS] = '\0';

    const int saved_errno = errno;
    const double magnitude = strtod(text, NULL);
    errno = saved_errno;
    return magnitude;
}

env_status_t envp_decimal_to_double(const envp_decimal_t *number, unsigned factor, double *value)
{
    double magnitude = 0;
    if (number->count > 0 && !convert_exactly(number, factor, &magnitude)) {
        magnitude = convert_with_strtod(number, factor);
        if (magnitude == 0 || magnitude > DBL_MAX)
            return ENV_ERROR_RANGE;
    }
    *value = number->negative ? -magnitude : magnitude;
    return ENV_OK;
}
