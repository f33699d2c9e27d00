#include "writers/json_property.h"

#include "common/text.h"
#include "support/c_locale.h"
#include "support/json_number.h"
#include "types/list.h"
#include "types/value.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

/* These pieces of patterns mean the same in JavaScript and in Python. */
#define SPACE "[\t-\r ]*"
#define EXPONENT "[eE][+-]?[0-9]+"
#define DECIMAL "([0-9]+([.][0-9]*)?|[.][0-9]+)"
#define REAL DECIMAL "(" EXPONENT ")?"
#define HEX "0[xX][0-9a-fA-F]+"
#define WHOLE "(" HEX "|[0-9]+([.]0*)?|[.]0+|" DECIMAL EXPONENT ")"
#define MINUS_ZERO "-(0[xX]0+|(0+([.]0*)?|[.]0+)(" EXPONENT ")?)"
#define RANGES                                                                                     \
    "[aA][lL][lL]|[oO]([nN]|[fF][fF])|[nN][oO][nN][eE]|"                                           \
    "([0-9]+(-[0-9]+(:[0-9]+)?)?(?![0-9])|[\t\n\r ,;\\[\\]])*"

void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key)
{
    for (; *text; text++) {
        if (stg_is_letter(*text))
            stg_buffer_printf(&writer->scratch, "[%c%c]", stg_lower(*text), stg_upper(*text));
        else if (is_key && stg_fold(*text) == '_')
            stg_buffer_puts(&writer->scratch, "[-_.]");
        else
            stg_buffer_printf(&writer->scratch, "%s%c",
                              strchr("\\^$.|?*+()[]{}", *text) ? "\\" : "", *text);
    }
    stg_escape_json(writer, stg_take_scratch(writer));
}

static size_t spelling_count(stg_setting_t setting)
{
    return setting.record->choices.count + setting.record->synonyms.count / 2;
}

/* The choices come first, and then their synonyms. */
static const char *spelling_at(stg_setting_t setting, size_t index)
{
    const stg_span_t choices = setting.record->choices;
    return index < choices.count
               ? stg_word(setting.table, choices, index)
               : stg_word(setting.table, setting.record->synonyms, 2 * (index - choices.count));
}

static void put_spellings(stg_writer_t *writer, stg_setting_t setting)
{
    for (size_t i = 0; i < spelling_count(setting); i++) {
        stg_put_raw(writer, i ? "|" : "(");
        stg_json_pattern(writer, spelling_at(setting, i), false);
    }
    stg_put_raw(writer, ")");
}

/* Adds an alternative for each choice that JSON can write without quotes. */
static void put_bare_choices(stg_writer_t *writer, stg_setting_t setting)
{
    for (size_t i = 0; i < spelling_count(setting); i++) {
        const char *const word = spelling_at(setting, i);
        const size_t length = strlen(word);
        if (stg_is_spelt(word, length, "true") || stg_is_spelt(word, length, "false"))
            stg_put(writer, ", {\"const\": %s}", stg_lower(*word) == 't' ? "true" : "false");
        else if (stg_json_number_length(word) == length)
            stg_put(writer, ", {\"const\": %s}", word);
    }
}

/* An item of an array is taken as it is. A whole value may be padded with spaces, or be unset. */
static void put_choices(stg_writer_t *writer, stg_setting_t setting, bool is_item)
{
    stg_put_raw(writer, "\"anyOf\": [{\"enum\": ");
    stg_json_words(writer, setting.record->choices);
    stg_put_raw(writer,
                is_item ? "}, {\"type\": \"string\"" : "}, {\"type\": [\"string\", \"null\"]");
    stg_put(writer, ", \"pattern\": \"^%s", is_item ? "" : SPACE "(");
    put_spellings(writer, setting);
    stg_put(writer, "%s$\"}", is_item ? "" : SPACE ")?");
    put_bare_choices(writer, setting);
    stg_put_raw(writer, "]");
}

/* Writes the JSON types that a value may have: those in `types`, string and null. A string must
 * match `pattern`, or be blank, which leaves the setting unset. */
static void put_forms(stg_writer_t *writer, const char *types, const char *pattern)
{
    stg_buffer_printf(&writer->out, "\"type\": [%s, \"string\", \"null\"]", types);
    if (pattern)
        stg_put(writer, ", \"pattern\": \"%s%s%s\"", "^" SPACE "((", pattern, ")" SPACE ")?$");
}

static double as_real(stg_setting_t setting, const settings_value_t *value)
{
    return stg_storage(setting) == STG_STORAGE_UINT ? (double)value->as_uint : value->as_double;
}

static bool parse_value(stg_writer_t *writer, stg_setting_t setting, const char *text,
                        settings_value_t *value)
{
    stg_buffer_t why = {0};
    stg_parse_t parse = {.setting = setting, .arena = &writer->arena, .why = &why};
    const bool parsed = stg_type_of(setting)->parse(&parse, text, value);
    writer->arena.failed |= why.failed;
    stg_buffer_free(&why);
    return parsed;
}

/* Writes a limit as a count of the setting's unit. If no short number gives it exactly, the limit
 * moves a little in the direction `outward`, so that rounding refuses nothing that would load. */
static void put_in_unit(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *limit,
                        double outward)
{
    settings_value_t value;
    if (!parse_value(writer, setting, "1", &value))
        return;
    const double count = as_real(setting, limit) / as_real(setting, &value);
    const locale_t own = stg_enter_c_locale();
    const char *const rounded = stg_format(writer, "%.*g", DBL_DIG, count);
    stg_leave_c_locale(own);
    const double moved = count + outward * 4 * DBL_EPSILON * (count < 0 ? -count : count);
    char text[ENV_DOUBLE_SIZE];
    if (parse_value(writer, setting, rounded, &value) && stg_value_equal(setting, &value, limit))
        stg_put_raw(writer, rounded);
    else if (moved >= -DBL_MAX && moved <= DBL_MAX)
        stg_put_raw(writer, env_format_double(moved, text));
    else
        stg_put_raw(writer, env_format_double(count < 0 ? -DBL_MAX : DBL_MAX, text));
}

static void put_limit(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *limit,
                      bool is_maximum)
{
    stg_put(writer, ", \"%s\": ", is_maximum ? "maximum" : "minimum");
    if (setting.record->unit)
        put_in_unit(writer, setting, limit, is_maximum ? 1 : -1);
    else if (setting.record->type == SETTINGS_TYPE_OCTAL) /* the number 644 means 0644 */
        stg_buffer_printf(&writer->out, "%" PRIo64, limit->as_uint);
    else
        stg_print_value(&writer->out, setting, limit);
}

/* An integer that the schema does not limit is still limited by its type. */
static void put_limits(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    const stg_storage_t storage = stg_storage(setting);
    const bool is_signed = storage == STG_STORAGE_INT;
    const bool is_integer = is_signed || storage == STG_STORAGE_UINT;
    const settings_value_t least = {.as_int = is_signed ? INT64_MIN : 0};
    const settings_value_t most = {.as_uint = is_signed ? INT64_MAX : UINT64_MAX};
    if (record->min || is_integer)
        put_limit(writer, setting, record->min ? &setting.table->constants[record->min] : &least,
                  false);
    if (record->max || is_integer)
        put_limit(writer, setting, record->max ? &setting.table->constants[record->max] : &most,
                  true);
}

/* Adds a pattern for one character that may stand between the items of a list. */
static void put_gap(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put(writer, "%s", "[\t-\r ");
    for (const char *at = stg_separators(setting); *at; at++)
        if (!stg_is_space(*at))
            stg_buffer_printf(&writer->out, "\\\\x%02x", (unsigned)*at);
    stg_put_raw(writer, "]");
}

/* Between double quotes, a choice with one of these characters has a second spelling. */
static bool has_escapes(stg_setting_t setting)
{
    for (size_t i = 0; i < spelling_count(setting); i++)
        if (strpbrk(spelling_at(setting, i), "\n\t\"\\$"))
            return true;
    return false;
}

static void put_list_of_choices(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put_raw(writer, "\"anyOf\": [{\"type\": [\"array\", \"string\", \"null\"], \"items\": {");
    put_choices(writer, setting, true);
    stg_put_raw(writer, "}");
    if (!has_escapes(setting)) {
        stg_put(writer, ", \"pattern\": \"%s", "^(\"\"|''|");
        put_gap(writer, setting);
        stg_put(writer, "%s", "*([\"']?");
        put_spellings(writer, setting);
        stg_put(writer, "%s", "[\"']?(");
        put_gap(writer, setting);
        stg_put_raw(writer, "+|$))*)$\"");
    }
    stg_put_raw(writer, "}");
    put_bare_choices(writer, setting);
    stg_put_raw(writer, "]");
}

static void put_list(stg_writer_t *writer, stg_setting_t setting)
{
    if (setting.record->choices.count && !setting.record->keeps_unknown_items) {
        put_list_of_choices(writer, setting);
        return;
    }
    put_forms(writer, "\"array\", \"number\", \"boolean\"", NULL);
    stg_put_raw(writer, ", \"items\": {\"type\": [\"string\", \"number\", \"boolean\"]}");
}

static void put_ranges(stg_writer_t *writer)
{
    static const char limits[] = ", \"minimum\": 0, \"maximum\": 18446744073709551615";
    put_forms(writer, "\"integer\", \"array\"", RANGES);
    stg_put_raw(writer, limits);
    stg_put(writer, ", \"items\": {\"type\": [\"integer\", \"string\"], \"pattern\": \"%s\"",
            "^" SPACE "(" RANGES ")" SPACE "$");
    stg_put_raw(writer, limits);
    stg_put_raw(writer, "}");
}

static void put_accepted(stg_writer_t *writer, stg_setting_t setting)
{
    switch ((settings_type_t)setting.record->type) {
    case SETTINGS_TYPE_BOOL:
        put_forms(writer, "\"boolean\", \"integer\"",
                  "[0-9]+|[tT]([rR][uU][eE])?|[fF]([aA][lL][sS][eE])?|[yY]([eE][sS])?|[nN][oO]?|"
                  "[oO]([nN]|[fF][fF])");
        stg_put_raw(writer, ", \"minimum\": 0");
        break;
    case SETTINGS_TYPE_INT:
        put_forms(writer, "\"integer\"", "[+-]?" WHOLE);
        break;
    case SETTINGS_TYPE_UINT:
        put_forms(writer, "\"integer\"", "[+]?" WHOLE "|" MINUS_ZERO);
        break;
    case SETTINGS_TYPE_DOUBLE:
        put_forms(writer, "\"number\"", "[+-]?" REAL);
        break;
    case SETTINGS_TYPE_SIZE:
        put_forms(writer, setting.record->unit ? "\"number\"" : "\"integer\"",
                  "([+]?(" HEX "|" REAL ")|" MINUS_ZERO ")(" SPACE
                  "([kKmMgGtT]([iI]?[bB])?|[bB]))?");
        break;
    case SETTINGS_TYPE_DURATION:
        put_forms(writer, "\"number\"", "[+-]?" REAL "(" SPACE "([num]?s|m(in)?|h))?");
        break;
    case SETTINGS_TYPE_OCTAL:
        put_forms(writer, "\"integer\"", "(0o)?[0-7]+");
        break;
    case SETTINGS_TYPE_RANGES:
        put_ranges(writer);
        break;
    case SETTINGS_TYPE_CHOICE:
        put_choices(writer, setting, false);
        break;
    case SETTINGS_TYPE_LIST:
        put_list(writer, setting);
        break;
    default:
        put_forms(writer, "\"number\", \"boolean\"", NULL);
    }
    put_limits(writer, setting);
}

/* A readonly setting takes only what leaves it unset. */
static void put_readonly(stg_writer_t *writer, stg_setting_t setting)
{
    if (stg_storage_can_be_empty(stg_storage(setting)))
        stg_put_raw(writer, "\"type\": \"null\"");
    else
        stg_put(writer, "\"type\": [\"null\", \"string\"], \"pattern\": \"%s\"", "^" SPACE "$");
}

void stg_json_property(stg_writer_t *writer, stg_setting_t setting)
{
    const settings_value_t initial = stg_default_of(setting);
    const bool is_readonly = stg_has_flag(setting, SETTINGS_FLAG_READONLY);
    stg_json_next(writer, 2);
    stg_put(writer, "\"%s\": {\n      \"description\": \"%s\"", stg_name(setting),
            stg_help_of(setting));
    if (!stg_is_secret(setting)) {
        stg_put_raw(writer, ",\n      \"default\": ");
        stg_json_value(writer, setting, &initial);
    }
    if (is_readonly)
        stg_put_raw(writer, ",\n      \"readOnly\": true");
    stg_put_raw(writer, ",\n      \"anyOf\": [{");
    if (is_readonly)
        put_readonly(writer, setting);
    else
        put_accepted(writer, setting);
    stg_put_raw(writer, "}, {\"type\": \"object\"}]");
    stg_json_close(writer, 2, "}");
}
