#include "writers/json_property.h"

#include "common/text.h"
#include "support/c_locale.h"
#include "support/json_number.h"
#include "types/command_line.h"
#include "types/list.h"
#include "types/value.h"
#include "writers/describe.h"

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
#define TIME_UNIT "([num]?s|sec|m(in)?|[hdw])"
#define MINUS_ZERO "-(0[xX]0+|(0+([.]0*)?|[.]0+)(" EXPONENT ")?)"
#define RANGES                                                                                     \
    "[aA][lL][lL]|[oO]([nN]|[fF][fF])|[nN][oO][nN][eE]|"                                           \
    "([0-9]+(-[0-9]+(:[0-9]+)?)?(?![0-9])|[\t\n\r ,;\\[\\]])*"

/* How JSON may write a value, apart from null. */
typedef struct forms {
    const char *types;   /* those other than string, as the items of a JSON array */
    const char *pattern; /* what a string must match, or NULL */
} forms_t;

/* `joiner` is the pattern for a _ and the signs that fold to it. With NULL, each is itself. */
static void put_pattern(stg_writer_t *writer, const char *text, const char *joiner)
{
    for (; *text; text++) {
        if (stg_is_letter(*text))
            stg_buffer_printf(&writer->scratch, "[%c%c]", stg_lower(*text), stg_upper(*text));
        else if (joiner && stg_fold(*text) == '_')
            stg_buffer_puts(&writer->scratch, joiner);
        else
            stg_buffer_printf(&writer->scratch, "%s%c",
                              strchr("\\^$.|?*+()[]{}", *text) ? "\\" : "", *text);
    }
    stg_escape_json(writer, stg_take_scratch(writer));
}

void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key)
{
    put_pattern(writer, text, is_key ? "[-_.]" : NULL);
}

void stg_json_path_pattern(stg_writer_t *writer, const char *name)
{
    put_pattern(writer, name, "[-_]");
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

/* Writes the JSON types that a value may have. A string may also be blank, which like null leaves
 * the setting unset. */
static void put_forms(stg_writer_t *writer, forms_t forms)
{
    stg_buffer_printf(&writer->out, "\"type\": [%s, \"string\", \"null\"]", forms.types);
    if (forms.pattern)
        stg_put(writer, ", \"pattern\": \"%s%s%s\"", "^" SPACE "((", forms.pattern,
                ")" SPACE ")?$");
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
    /* All names share one definition, so it can't judge a number whose unit depends on the name. */
    if (record->alias_units.count)
        return;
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
    put_forms(writer, (forms_t){.types = "\"array\", \"number\", \"boolean\""});
    stg_put_raw(writer, ", \"items\": {\"type\": [\"string\", \"number\", \"boolean\"]}");
}

static void put_ranges(stg_writer_t *writer)
{
    static const char limits[] = ", \"minimum\": 0, \"maximum\": 18446744073709551615";
    put_forms(writer, (forms_t){.types = "\"integer\", \"array\"", .pattern = RANGES});
    stg_put_raw(writer, limits);
    stg_put(writer, ", \"items\": {\"type\": [\"integer\", \"string\"], \"pattern\": \"%s\"",
            "^" SPACE "(" RANGES ")" SPACE "$");
    stg_put_raw(writer, limits);
    stg_put_raw(writer, "}");
}

/* Returns the forms of a bool or a number. Every other type has no pattern here. */
static forms_t forms_of(stg_setting_t setting)
{
    switch ((settings_type_t)setting.record->type) {
    case SETTINGS_TYPE_BOOL:
        return (forms_t){.types = "\"boolean\", \"integer\"",
                         .pattern = "[0-9]+|[tT]([rR][uU][eE])?|[fF]([aA][lL][sS][eE])?|"
                                    "[yY]([eE][sS])?|[nN][oO]?|[oO]([nN]|[fF][fF])"};
    case SETTINGS_TYPE_INT:
        return (forms_t){.types = "\"integer\"", .pattern = "[+-]?" WHOLE};
    case SETTINGS_TYPE_UINT:
        return (forms_t){.types = "\"integer\"", .pattern = "[+]?" WHOLE "|" MINUS_ZERO};
    case SETTINGS_TYPE_DOUBLE:
        return (forms_t){.types = "\"number\"", .pattern = "[+-]?" REAL};
    case SETTINGS_TYPE_SIZE:
        return (forms_t){.types = setting.record->unit || setting.record->alias_units.count
                                      ? "\"number\""
                                      : "\"integer\"",
                         .pattern = "([+]?(" HEX "|" REAL ")|" MINUS_ZERO ")(" SPACE
                                    "([kKmMgGtT][iI]?[bB]?|[bB]))?"};
    case SETTINGS_TYPE_DURATION:
        return (forms_t){.types = "\"number\"",
                         .pattern = "[+-]?" REAL "(" SPACE TIME_UNIT "(" SPACE REAL SPACE TIME_UNIT
                                    ")*)?"};
    case SETTINGS_TYPE_OCTAL:
        return (forms_t){.types = "\"integer\"", .pattern = "(0o)?[0-7]+"};
    default:
        return (forms_t){.types = "\"number\", \"boolean\""};
    }
}

static void put_accepted(stg_writer_t *writer, stg_setting_t setting);

/* A null or a blank leaves a setting unset, but is no item. */
static void put_item(stg_writer_t *writer, stg_setting_t items)
{
    stg_put_raw(writer, "{");
    put_accepted(writer, items);
    stg_put(writer, ", \"not\": {\"type\": [\"null\", \"string\"], \"pattern\": \"%s\"}}",
            "^" SPACE "$");
}

/* An array may also be given as one string, which is split, or as its only item. A string with
 * quotes is not judged, and neither is a number that a separator could split. */
static void put_array(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_t items = stg_items_of(setting);
    stg_put_raw(writer, "\"type\": [\"array\", \"number\", \"boolean\", \"string\", \"null\"], "
                        "\"items\": ");
    put_item(writer, items);
    stg_put(writer, ", \"pattern\": \"%s", "[\"']|^");
    put_gap(writer, setting);
    stg_put_raw(writer, "*(");
    if (items.record->choices.count)
        put_spellings(writer, items);
    else
        stg_put(writer, "(%s)", forms_of(items).pattern);
    stg_put_raw(writer, "(");
    put_gap(writer, setting);
    stg_put_raw(writer, "+|$))*$\"");
    if (strpbrk(stg_separators(setting), ".+-"))
        return;
    stg_put_raw(writer, ", \"if\": {\"type\": [\"number\", \"boolean\"]}, \"then\": ");
    put_item(writer, items);
}

/* A map may also be given as one string of entries, of which only the = is asked for. */
static void put_map(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put(writer, "\"type\": [\"object\", \"string\", \"null\"], \"pattern\": \"%s", "[=\"']|^");
    put_gap(writer, setting);
    stg_put_raw(writer, "*$\", \"additionalProperties\": {");
    put_accepted(writer, stg_items_of(setting));
    stg_put_raw(writer, "}");
}

static void put_accepted(stg_writer_t *writer, stg_setting_t setting)
{
    switch (stg_storage(setting)) {
    case STG_STORAGE_RANGES:
        put_ranges(writer);
        break;
    case STG_STORAGE_CHOICE:
        put_choices(writer, setting, false);
        break;
    case STG_STORAGE_LIST:
        put_list(writer, setting);
        break;
    case STG_STORAGE_ARRAY:
        put_array(writer, setting);
        break;
    case STG_STORAGE_MAP:
        put_map(writer, setting);
        break;
    case STG_STORAGE_BOOL:
        put_forms(writer, forms_of(setting));
        stg_put_raw(writer, ", \"minimum\": 0");
        break;
    default:
        put_forms(writer, forms_of(setting));
    }
    put_limits(writer, setting);
}

/* A setting that no file may set takes only what leaves it unset. */
static void put_readonly(stg_writer_t *writer, stg_setting_t setting)
{
    if (stg_storage(setting) == STG_STORAGE_MAP) {
        stg_put_raw(writer, "\"type\": [\"null\", \"object\"], \"additionalProperties\": {");
        put_readonly(writer, stg_items_of(setting));
        stg_put_raw(writer, "}");
    } else if (stg_storage_can_be_empty(stg_storage(setting))) {
        stg_put_raw(writer, "\"type\": \"null\"");
    } else {
        stg_put(writer, "\"type\": [\"null\", \"string\"], \"pattern\": \"%s\"", "^" SPACE "$");
    }
}

/* The keyword "required" would refuse a good file, since another source may give the value. So
 * only the description says it. */
static void put_description(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put(writer, "\"description\": \"%s", stg_help_of(setting));
    if (setting.record->inherits)
        stg_put(writer, " It inherits %s.", stg_name(stg_inherited_by(setting)));
    if (stg_has_flag(setting, SETTINGS_FLAG_REQUIRED))
        stg_put_raw(writer, setting.record->refused_layers
                                ? " It is required."
                                : " It is required, from a file, a variable or an option.");
    if (setting.record->refused_layers) {
        stg_put_sources(&writer->scratch, setting, (stg_slice_t){0});
        stg_put(writer, " It can be set only %s.", stg_take_scratch(writer));
    }
    stg_put_raw(writer, "\"");
}

void stg_json_property(stg_writer_t *writer, stg_setting_t setting, size_t depth)
{
    const settings_value_t initial = stg_default_of(setting);
    const bool is_readonly = stg_has_flag(setting, SETTINGS_FLAG_READONLY);
    stg_json_next(writer, depth);
    stg_put(writer, "\"%s\": {", stg_member_name(setting));
    stg_json_next(writer, depth + 1);
    put_description(writer, setting);
    if (!stg_is_secret(setting) && stg_has_default(setting)) {
        stg_json_next(writer, depth + 1);
        stg_put_raw(writer, "\"default\": ");
        stg_json_value(writer, setting, &initial);
    }
    if (is_readonly) {
        stg_json_next(writer, depth + 1);
        stg_put_raw(writer, "\"readOnly\": true");
    }
    stg_json_next(writer, depth + 1);
    stg_put_raw(writer, "\"anyOf\": [{");
    if (!stg_is_settable_in(setting, SETTINGS_LAYER_FILE))
        put_readonly(writer, setting);
    else
        put_accepted(writer, setting);
    stg_put_raw(writer, "}, {\"type\": \"object\"}]");
    stg_json_close(writer, depth, "}");
}

static void put_reference(stg_writer_t *writer, stg_setting_t setting, const char *ending)
{
    const stg_group_t *const group = stg_group_of(setting);
    stg_put_raw(writer, "{\"$ref\": \"#");
    if (group)
        stg_put(writer, "/definitions/" STG_INSTANCE_OF "%s", stg_group_name(writer, group));
    stg_put(writer, "/properties/%s/anyOf/0%s\"}", stg_member_name(setting), ending);
}

void stg_json_reference(stg_writer_t *writer, stg_setting_t setting)
{
    put_reference(writer, setting, "");
}

void stg_json_entry_reference(stg_writer_t *writer, stg_setting_t map)
{
    put_reference(writer, map, "/additionalProperties");
}
