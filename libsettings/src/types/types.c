/* The list of types, and what is done alike for every type. */
#include "types/parsers.h"

#include "common/text.h"
#include "support/report.h"
#include "types/value.h"

#include <inttypes.h>
#include <string.h>

extern const stg_type_t stg_bool_type, stg_int_type, stg_uint_type, stg_double_type, stg_size_type,
    stg_duration_type, stg_octal_type, stg_string_type, stg_path_type, stg_choice_type,
    stg_list_type, stg_ranges_type, stg_array_type, stg_map_type, stg_group_type;

const stg_type_t *const stg_types[] = {
    [SETTINGS_TYPE_BOOL] = &stg_bool_type,         [SETTINGS_TYPE_INT] = &stg_int_type,
    [SETTINGS_TYPE_UINT] = &stg_uint_type,         [SETTINGS_TYPE_DOUBLE] = &stg_double_type,
    [SETTINGS_TYPE_STRING] = &stg_string_type,     [SETTINGS_TYPE_PATH] = &stg_path_type,
    [SETTINGS_TYPE_CHOICE] = &stg_choice_type,     [SETTINGS_TYPE_LIST] = &stg_list_type,
    [SETTINGS_TYPE_RANGES] = &stg_ranges_type,     [SETTINGS_TYPE_SIZE] = &stg_size_type,
    [SETTINGS_TYPE_DURATION] = &stg_duration_type, [SETTINGS_TYPE_OCTAL] = &stg_octal_type,
    [SETTINGS_TYPE_ARRAY] = &stg_array_type,       [SETTINGS_TYPE_MAP] = &stg_map_type,
    [SETTINGS_TYPE_GROUP] = &stg_group_type,
};

const stg_type_t *stg_type(settings_type_t type)
{
    return (size_t)type < sizeof stg_types / sizeof(const stg_type_t *) ? stg_types[type] : NULL;
}

const char *settings_type_name(settings_type_t type)
{
    return stg_type(type) ? stg_type(type)->name : NULL;
}

bool stg_refuse(stg_parse_t *parse, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stg_buffer_cut(parse->why, 0);
    stg_buffer_vprintf(parse->why, format, args);
    va_end(args);
    return false;
}

void stg_put_accepts(stg_buffer_t *out, stg_setting_t setting)
{
    const stg_type_t *const type = stg_type_of(setting);
    if (setting.record->unit)
        stg_buffer_printf(out, "a %s (in %s, or with a unit)", type->name,
                          stg_text(setting.table, setting.record->unit));
    else
        stg_buffer_puts(out, type->accepts);
}

static bool refuse_outside_limits(stg_parse_t *parse, const settings_value_t *value)
{
    const stg_setting_record_t *const record = parse->setting.record;
    const settings_value_t *const constants = parse->setting.table->constants;
    stg_refuse(parse, "is out of range; it must be %s",
               !record->max   ? "at least "
               : !record->min ? "at most "
                              : "from ");
    if (record->min)
        stg_print_value(parse->why, parse->setting, &constants[record->min]);
    stg_buffer_puts(parse->why, record->min && record->max ? " to " : "");
    if (record->max)
        stg_print_value(parse->why, parse->setting, &constants[record->max]);
    if (record->type == SETTINGS_TYPE_SIZE && !stg_is_secret(parse->setting))
        stg_buffer_printf(parse->why, ", and is %" PRIu64 " bytes", value->as_uint);
    return false;
}

bool stg_check_limits(stg_parse_t *parse, const settings_value_t *value)
{
    const stg_setting_record_t *const record = parse->setting.record;
    const settings_value_t *const constants = parse->setting.table->constants;
    if (!record->min && !record->max)
        return true;
    const stg_storage_t storage = stg_storage(parse->setting);
    if ((record->min && stg_value_order(storage, value, &constants[record->min]) < 0) ||
        (record->max && stg_value_order(storage, value, &constants[record->max]) > 0))
        return refuse_outside_limits(parse, value);
    return true;
}

bool stg_parse_value(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    return stg_type_of(parse->setting)->parse(parse, text, value) && stg_check_limits(parse, value);
}

bool stg_parse_item(stg_parse_t *parse, const char *text, settings_value_t *item)
{
    const stg_setting_t whole = parse->setting;
    *item = (settings_value_t){.as_list = {0}};
    parse->setting = stg_items_of(whole);
    const bool parsed = stg_parse_value(parse, text, item);
    parse->setting = whole;
    if (!parsed) {
        parse->bad_part = text;
        parse->bad_part_length = strlen(text);
    }
    return parsed;
}

/* Returns advice if the text holds a character that a word processor or a web page put there, since
 * a reader can hardly see it. */
static const char *typing_hint(const char *text)
{
    static const struct {
        const char *mark;
        const char *hint;
    } hints[] = {
        {"\u201c", "remove the curly quotes"},       {"\u201d", "remove the curly quotes"},
        {"\u2018", "remove the curly quotes"},       {"\u2019", "remove the curly quotes"},
        {"\u2212", "type its dash as a plain -"},    {"\u2013", "type its dash as a plain -"},
        {"\u00a0", "remove the non-breaking space"}, {"\u202f", "remove the non-breaking space"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++)
        if (strstr(text, hints[i].mark))
            return hints[i].hint;
    return NULL;
}

void stg_put_refusal(stg_buffer_t *out, const stg_parse_t *parse, const char *text)
{
    if (stg_is_secret(parse->setting)) {
        stg_buffer_printf(out, "the value %s", stg_buffer_text(parse->why));
        return;
    }
    const stg_excerpt_t refused = parse->bad_part
                                      ? stg_excerpt(parse->bad_part, parse->bad_part_length)
                                      : stg_excerpt_of(text);
    stg_buffer_printf(out, "\"%s\" %s", refused.text, stg_buffer_text(parse->why));
    const char *const hint = typing_hint(refused.text);
    if (hint)
        stg_buffer_printf(out, "; %s", hint);
}

void stg_print_value(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    stg_type_of(setting)->print(out, setting, value);
}
