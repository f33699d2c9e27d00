/* The grammar of each scalar type. */
#include "decimal.h"
#include "syntax.h"

#include <float.h>

/* These tables hold arrays and not pointers, so that loading the library relocates nothing. */
static const struct {
    char word[sizeof "false"];
    bool value;
} bool_words[] = {
    {"true", true}, {"false", false}, {"on", true}, {"off", false}, {"yes", true},
    {"no", false},  {"y", true},      {"n", false}, {"t", true},    {"f", false},
};

static const struct {
    char name[sizeof "kib"];
    uint64_t bytes;
} size_units[] = {
    {"b", 1},
    {"k", UINT64_C(1) << 10},
    {"ki", UINT64_C(1) << 10},
    {"kib", UINT64_C(1) << 10},
    {"kb", UINT64_C(1000)},
    {"m", UINT64_C(1) << 20},
    {"mi", UINT64_C(1) << 20},
    {"mib", UINT64_C(1) << 20},
    {"mb", UINT64_C(1000000)},
    {"g", UINT64_C(1) << 30},
    {"gi", UINT64_C(1) << 30},
    {"gib", UINT64_C(1) << 30},
    {"gb", UINT64_C(1000000000)},
    {"t", UINT64_C(1) << 40},
    {"ti", UINT64_C(1) << 40},
    {"tib", UINT64_C(1) << 40},
    {"tb", UINT64_C(1000000000000)},
};

/* A unit is `factor` times ten to the `exponent` seconds. */
typedef struct duration_unit {
    char name[sizeof "min"];
    unsigned factor;
    int exponent;
} duration_unit_t;

static const duration_unit_t duration_units[] = {
    {"", 1, 0},  {"s", 1, 0},   {"sec", 1, 0}, {"ms", 1, -3}, {"us", 1, -6},  {"ns", 1, -9},
    {"m", 6, 1}, {"min", 6, 1}, {"h", 36, 2},  {"d", 864, 2}, {"w", 6048, 2},
};

/* Skips leading white space. NULL, which getenv may return, reads as "", which no type accepts. */
static const char *skip_to_value(const char *text)
{
    return text ? stg_skip_space(text) : "";
}

env_status_t env_parse_bool(const char *text, bool *value)
{
    text = skip_to_value(text);
    if (stg_is_digit(*text)) {
        bool nonzero = false;
        for (; stg_is_digit(*text); text++)
            nonzero |= *text != '0';
        if (!envp_is_blank(text))
            return ENV_ERROR_SYNTAX;
        *value = nonzero;
        return ENV_OK;
    }
    for (size_t i = 0; i < ENVP_COUNT(bool_words); i++) {
        if (envp_equals_any_case(text, bool_words[i].word)) {
            *value = bool_words[i].value;
            return ENV_OK;
        }
    }
    return ENV_ERROR_SYNTAX;
}

/* Returns what the text after a number multiplies it by, or 0 if that text is not allowed. */
typedef uint64_t unit_fn(const char *rest);

static uint64_t no_unit(const char *rest)
{
    return envp_is_blank(rest) ? 1 : 0;
}

static uint64_t size_unit(const char *rest)
{
    rest = stg_skip_space(rest);
    if (!*rest)
        return 1;
    for (size_t i = 0; i < ENVP_COUNT(size_units); i++) {
        if (envp_equals_any_case(rest, size_units[i].name))
            return size_units[i].bytes;
    }
    return 0;
}

/* Returns the digit's value, or -1 if the character is not a hex digit. */
static int hex_digit_value(char c)
{
    if (stg_is_digit(c))
        return c - '0';
    return stg_lower(c) >= 'a' && stg_lower(c) <= 'f' ? stg_lower(c) - 'a' + 10 : -1;
}

static env_status_t parse_hex(const char *digits, unit_fn *unit, uint64_t *magnitude)
{
    const char *end = digits;
    uint64_t sum = 0;
    bool overflow = false;
    for (; hex_digit_value(*end) >= 0; end++) {
        overflow |= sum > UINT64_MAX / 16;
        sum = sum << 4 | (uint64_t)hex_digit_value(*end);
    }
    const uint64_t factor = unit(end);
    if (end == digits || factor == 0)
        return ENV_ERROR_SYNTAX;
    return overflow || __builtin_mul_overflow(sum, factor, magnitude) ? ENV_ERROR_RANGE : ENV_OK;
}

/* "12.000" is twelve to some readers and twelve thousand to others. */
static bool looks_like_thousands(const char *digits, const char *end)
{
    const ptrdiff_t point = end - digits - (ptrdiff_t)strlen(".000");
    return point >= 1 && point <= 3 && *digits != '0' && memcmp(digits + point, ".000", 4) == 0 &&
           envp_is_blank(end);
}

/* Parses the common case in one pass: nothing but digits, and too few of them to overflow. */
static bool parse_short_digits(const char *text, uint64_t *value)
{
    enum { SAFE_DIGITS = 18 };
    if (!text)
        return false;
    uint64_t sum = 0;
    size_t count = 0;
    for (; count < SAFE_DIGITS && stg_is_digit(text[count]); count++)
        sum = sum * 10 + (uint64_t)(text[count] - '0');
    if (count == 0 || text[count] != '\0')
        return false;
    *value = sum;
    return true;
}

static env_status_t parse_whole(const char *text, unit_fn *unit, bool *negative,
                                uint64_t *magnitude)
{
    text = skip_to_value(text);
    *negative = *text == '-';
    const char *const digits = text + (*negative || *text == '+');
    if (digits[0] == '0' && stg_lower(digits[1]) == 'x')
        return parse_hex(digits + 2, unit, magnitude);

    envp_decimal_t number;
    const env_status_t status = envp_decimal_scan(&text, &number);
    if (status != ENV_OK)
        return status;
    const uint64_t factor = unit(text);
    if (factor == 0)
        return ENV_ERROR_SYNTAX;
    if (looks_like_thousands(digits, text))
        return ENV_ERROR_AMBIGUOUS;
    if (factor == 1)
        return envp_decimal_to_whole(&number, magnitude);
    /* A size below zero must not be rounded up to one that is allowed. */
    return *negative && number.count ? ENV_ERROR_RANGE
                                     : envp_decimal_to_nearest(&number, factor, magnitude);
}

env_status_t env_parse_int(const char *text, int64_t *value)
{
    bool negative = false;
    uint64_t magnitude;
    const env_status_t status = parse_short_digits(text, &magnitude)
                                    ? ENV_OK
                                    : parse_whole(text, no_unit, &negative, &magnitude);
    if (status != ENV_OK)
        return status;
    if (magnitude > (uint64_t)INT64_MAX + negative)
        return ENV_ERROR_RANGE;
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return ENV_OK;
}

static env_status_t parse_unsigned(const char *text, unit_fn *unit, uint64_t *value)
{
    bool negative;
    uint64_t magnitude;
    const env_status_t status = parse_whole(text, unit, &negative, &magnitude);
    if (status != ENV_OK)
        return status;
    if (negative && magnitude > 0)
        return ENV_ERROR_RANGE;
    *value = magnitude;
    return ENV_OK;
}

env_status_t env_parse_uint(const char *text, uint64_t *value)
{
    return parse_short_digits(text, value) ? ENV_OK : parse_unsigned(text, no_unit, value);
}

env_status_t env_parse_size(const char *text, uint64_t *bytes)
{
    return parse_short_digits(text, bytes) ? ENV_OK : parse_unsigned(text, size_unit, bytes);
}

env_status_t env_parse_double(const char *text, double *value)
{
    text = skip_to_value(text);
    envp_decimal_t number;
    const env_status_t status = envp_decimal_scan(&text, &number);
    if (status != ENV_OK)
        return status;
    return envp_is_blank(text) ? envp_decimal_to_double(&number, 1, value) : ENV_ERROR_SYNTAX;
}

/* Reads a number and its unit, and moves `*text` past them and the white space that follows. */
static env_status_t scan_term(const char **text, envp_decimal_t *number,
                              const duration_unit_t **unit)
{
    const env_status_t status = envp_decimal_scan(text, number);
    if (status != ENV_OK)
        return status;
    const char *const name = stg_skip_space(*text);
    size_t length = 0;
    while (stg_is_letter(name[length]))
        length++;
    *text = stg_skip_space(name + length);
    for (*unit = duration_units; *unit < duration_units + ENVP_COUNT(duration_units); ++*unit) {
        /* Case counts: "1M" could be a month. */
        if (strncmp((*unit)->name, name, length) == 0 && !(*unit)->name[length]) {
            number->exponent += (*unit)->exponent;
            return ENV_OK;
        }
    }
    return ENV_ERROR_SYNTAX;
}

/* The terms are added as nanoseconds, which are whole numbers as a rule, so that 1s100ms is rounded
 * once, just as 1.1s is. A sign stands only before the first term, and is that of the sum. */
static env_status_t parse_sum(const char *text, double *seconds)
{
    enum { NANO_DIGITS = 9 };
    const bool negative = *text == '-';
    double sum = 0;
    for (text += negative || *text == '+'; *text;) {
        envp_decimal_t number;
        const duration_unit_t *unit;
        double term;
        if (*text == '-' || *text == '+')
            return ENV_ERROR_SYNTAX;
        env_status_t status = scan_term(&text, &number, &unit);
        if (status != ENV_OK || !*unit->name)
            return status != ENV_OK ? status : ENV_ERROR_SYNTAX;
        number.exponent += NANO_DIGITS;
        status = envp_decimal_to_double(&number, unit->factor, &term);
        if (status != ENV_OK)
            return status;
        sum += term;
    }
    if (sum > DBL_MAX)
        return ENV_ERROR_RANGE;
    *seconds = (negative ? -sum : sum) / 1e9;
    return ENV_OK;
}

env_status_t env_parse_duration(const char *text, double *seconds)
{
    text = skip_to_value(text);
    const char *rest = text;
    envp_decimal_t number;
    const duration_unit_t *unit;
    const env_status_t status = scan_term(&rest, &number, &unit);
    if (status != ENV_OK)
        return status;
    return *rest ? parse_sum(text, seconds)
                 : envp_decimal_to_double(&number, unit->factor, seconds);
}
