/* Booleans and numbers, which libenv parses. */
#include "types/parsers.h"

#include "common/text.h"
#include "types/table.h"

#include <errno.h>
#include <inttypes.h>
#include <libenv/env.h>
#include <stdlib.h>
#include <string.h>

static bool check_status(stg_parse_t *parse, const char *text, env_status_t status)
{
    const stg_type_t *const type = stg_type_of(parse->setting);
    switch (status) {
    case ENV_OK:
        return true;
    case ENV_ERROR_RANGE:
        return stg_refuse(parse, "is out of range for %s", type->accepts);
    case ENV_ERROR_FRACTION:
        return stg_refuse(parse, "is not %s: it has a fraction", type->accepts);
    case ENV_ERROR_AMBIGUOUS:
        parse->code = SETTINGS_CODE_AMBIGUOUS;
        return stg_refuse(parse, "is ambiguous: its %s; write %s",
                          strchr(text, ',') ? "comma may be a decimal comma or group thousands"
                                            : "point may be a decimal point or group thousands",
                          type->storage == STG_STORAGE_DOUBLE ? "a number such as 1.5 or 1500"
                                                              : "the digits alone");
    default:
        stg_refuse(parse, "is not ");
        stg_put_accepts(parse->why, parse->setting);
        return false;
    }
}

static bool parse_bool(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text,
                        env_parse_bool(text, &value->as_bool) ? ENV_ERROR_SYNTAX : ENV_OK);
}

static bool parse_int(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text, env_parse_int(text, &value->as_int));
}

static bool parse_uint(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text, env_parse_uint(text, &value->as_uint));
}

static bool parse_double(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text, env_parse_double(text, &value->as_double));
}

static bool parse_octal(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    const char *digits = stg_skip_space(text);
    digits += stg_starts_with(digits, "0o") ? strlen("0o") : 0;
    const size_t length = strspn(digits, "01234567");
    if (!length || *stg_skip_space(digits + length))
        return check_status(parse, text, ENV_ERROR_SYNTAX);
    errno = 0;
    value->as_uint = strtoull(digits, NULL, 8);
    return check_status(parse, text, errno == ERANGE ? ENV_ERROR_RANGE : ENV_OK);
}

bool stg_is_bare_number(const char *text)
{
    settings_value_t bare;
    return !env_parse_double(text, &bare.as_double) || !env_parse_uint(text, &bare.as_uint);
}

/* Returns the text, with the setting's unit added if it is a bare number. */
static const char *with_unit(const stg_parse_t *parse, const char *text)
{
    const char *const unit =
        parse->unit ? parse->unit : stg_text(parse->setting.table, parse->setting.record->unit);
    if (!*unit || !stg_is_bare_number(text))
        return text;
    char *const joined = stg_arena_alloc(parse->arena, strlen(text) + sizeof " " + strlen(unit));
    if (joined)
        stpcpy(stpcpy(stpcpy(joined, text), " "), unit);
    return joined ? joined : "";
}

static bool parse_size(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text, env_parse_size(with_unit(parse, text), &value->as_uint));
}

static bool parse_duration(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return check_status(parse, text, env_parse_duration(with_unit(parse, text), &value->as_double));
}

static void print_bool(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    (void)setting;
    stg_buffer_puts(out, value->as_bool ? "true" : "false");
}

static void print_int(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    (void)setting;
    stg_buffer_printf(out, "%" PRId64, value->as_int);
}

static void print_uint(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    stg_buffer_printf(out, "%" PRIu64 "%s", value->as_uint, setting.record->unit ? "B" : "");
}

static void print_octal(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    (void)setting;
    stg_buffer_printf(out, "%#" PRIo64, value->as_uint);
}

static void print_double(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    char text[ENV_DOUBLE_SIZE];
    stg_buffer_puts(out, env_format_double(value->as_double, text));
    stg_buffer_puts(out, setting.record->unit ? "s" : "");
}

const stg_type_t stg_bool_type = {
    .name = "bool",
    .storage = STG_STORAGE_BOOL,
    .accepts = "a boolean (true/false, on/off, yes/no or 1/0)",
    .parse = parse_bool,
    .print = print_bool,
};
const stg_type_t stg_int_type = {
    .name = "int",
    .storage = STG_STORAGE_INT,
    .accepts = "an integer",
    .parse = parse_int,
    .print = print_int,
};
const stg_type_t stg_uint_type = {
    .name = "uint",
    .storage = STG_STORAGE_UINT,
    .accepts = "an integer of 0 or more",
    .parse = parse_uint,
    .print = print_uint,
};
const stg_type_t stg_double_type = {
    .name = "double",
    .storage = STG_STORAGE_DOUBLE,
    .accepts = "a finite number",
    .parse = parse_double,
    .print = print_double,
};
const stg_type_t stg_size_type = {
    .name = "size",
    .storage = STG_STORAGE_UINT,
    .accepts = "a size (bytes, or with k or KiB for 1024, kB for 1000, and so on to T)",
    .parse = parse_size,
    .print = print_uint,
};
const stg_type_t stg_duration_type = {
    .name = "duration",
    .storage = STG_STORAGE_DOUBLE,
    .accepts = "a duration (seconds, or with ns, us, ms, s, min, h, d or w)",
    .parse = parse_duration,
    .print = print_double,
};
const stg_type_t stg_octal_type = {
    .name = "octal",
    .storage = STG_STORAGE_UINT,
    .accepts = "an octal number such as 644",
    .parse = parse_octal,
    .print = print_octal,
};
