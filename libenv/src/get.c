/* A typed read gets a variable, parses it, explains a failure, and records the resulting value. */
#include "error.h"
#include "record.h"
#include "syntax.h"

#include <inttypes.h>
#include <stdlib.h>

/* Returns NULL if the variable is unset or blank, which are the same to every type but string. */
static const char *getenv_unless_blank(const char *name)
{
    const char *const text = envp_is_variable_name(name) ? secure_getenv(name) : NULL;
    return text && !envp_is_blank(text) ? text : NULL;
}

/* Records `result`, the caller's value as text, and reports `status`, which came from parsing
 * `text`. An unset variable is no error. */
static env_status_t finish_read(const char *name, const char *text, env_status_t status,
                                const char *result, const char *expected)
{
    if (!envp_is_variable_name(name))
        return envp_report_bad_name(name);
    envp_record_add(name, result);
    return text && status != ENV_OK ? envp_report_bad_value(status, name, text, expected) : ENV_OK;
}

env_status_t env_get_string(const char *name, const char *fallback, const char **value)
{
    *value = fallback;
    if (!envp_is_variable_name(name))
        return envp_report_bad_name(name);
    const char *const text = secure_getenv(name);
    if (text)
        *value = text;
    envp_record_add(name, *value);
    return ENV_OK;
}

env_status_t env_get_bool(const char *name, bool fallback, bool *value)
{
    const char *const text = getenv_unless_blank(name);
    *value = fallback;
    const env_status_t status = env_parse_bool(text, value);
    return finish_read(name, text, status, *value ? "true" : "false",
                       "true/false, on/off, yes/no or 1/0");
}

env_status_t env_get_int(const char *name, int64_t fallback, int64_t *value)
{
    const char *const text = getenv_unless_blank(name);
    *value = fallback;
    const env_status_t status = env_parse_int(text, value);
    char result[sizeof "-9223372036854775808"];
    snprintf(result, sizeof result, "%" PRId64, *value);
    return finish_read(name, text, status, result, "a 64-bit integer");
}

static env_status_t get_unsigned(const char *name, env_status_t parse(const char *, uint64_t *),
                                 const char *expected, uint64_t *value)
{
    const char *const text = getenv_unless_blank(name);
    const env_status_t status = parse(text, value);
    char result[sizeof "18446744073709551615"];
    snprintf(result, sizeof result, "%" PRIu64, *value);
    return finish_read(name, text, status, result, expected);
}

env_status_t env_get_uint(const char *name, uint64_t fallback, uint64_t *value)
{
    *value = fallback;
    return get_unsigned(name, env_parse_uint, "a 64-bit integer of 0 or more", value);
}

env_status_t env_get_size(const char *name, uint64_t fallback, uint64_t *bytes)
{
    *bytes = fallback;
    return get_unsigned(name, env_parse_size, "a count of bytes such as 4096, 4KiB or 2MB", bytes);
}

static env_status_t get_floating(const char *name, env_status_t parse(const char *, double *),
                                 const char *expected, double *value)
{
    const char *const text = getenv_unless_blank(name);
    const env_status_t status = parse(text, value);
    char result[ENV_DOUBLE_SIZE];
    return finish_read(name, text, status, env_format_double(*value, result), expected);
}

env_status_t env_get_double(const char *name, double fallback, double *value)
{
    *value = fallback;
    return get_floating(name, env_parse_double, "a finite number such as 0.5 or 1e-3", value);
}

env_status_t env_get_duration(const char *name, double fallback, double *seconds)
{
    *seconds = fallback;
    return get_floating(name, env_parse_duration,
                        "seconds, or a number with ns, us, ms, s, min, h, d or w", seconds);
}

/* The exact spelling wins, for choices that differ only in case. Returns `count` for no match. */
static size_t find_choice(const char *text, const char *const *choices, size_t count)
{
    text = stg_skip_space(text);
    size_t found = count;
    for (size_t i = 0; i < count; i++) {
        if (envp_equals(text, choices[i]))
            return i;
        if (found == count && envp_equals_any_case(text, choices[i]))
            found = i;
    }
    return found;
}

env_status_t env_get_choice(const char *name, const char *const *choices, size_t fallback,
                            size_t *index)
{
    *index = fallback;
    if (!envp_is_variable_name(name))
        return envp_report_bad_name(name);
    size_t count = 0;
    while (choices[count])
        count++;
    const char *const text = getenv_unless_blank(name);
    const size_t found = text ? find_choice(text, choices, count) : count;
    if (found < count)
        *index = found;
    /* A fallback past the choices is the caller's way to say "none". */
    envp_record_add(name, *index < count ? choices[*index] : NULL);
    return text && found == count ? envp_report_bad_choice(name, text, choices) : ENV_OK;
}
