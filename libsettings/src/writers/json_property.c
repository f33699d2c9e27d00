#include "writers/json_property.h"

#include "common/text.h"
#include "types/value.h"

#include <string.h>

void stg_json_pattern(stg_writer_t *writer, const char *text, bool is_key)
{
    for (; *text; text++) {
        if (stg_is_letter(*text))
            stg_buffer_printf(&writer->scratch, "[%c%c]", stg_lower(*text), stg_upper(*text));
        else if (is_key && stg_fold(*text) == '_')
            stg_buffer_puts(&writer->scratch, "[-_.]");
        else if (is_key && *text == '*')
            stg_buffer_puts(&writer->scratch, ".*");
        else
            stg_buffer_printf(&writer->scratch, "%s%c",
                              strchr("\\^$.|?*+()[]{}", *text) ? "\\" : "", *text);
    }
    stg_escape_json(writer, stg_take_scratch(writer));
}

void stg_json_alternatives(stg_writer_t *writer, stg_span_t words, size_t step, bool is_key)
{
    for (size_t i = 0; i < words.count; i += step) {
        stg_put_raw(writer, "|");
        stg_json_pattern(writer, stg_word(writer->table, words, i), is_key);
    }
}

static void put_spellings(stg_writer_t *writer, const stg_setting_record_t *record)
{
    stg_json_alternatives(writer, record->choices, 1, false);
    stg_json_alternatives(writer, record->synonyms, 2, false);
}

static void put_choices(stg_writer_t *writer, const stg_setting_record_t *record)
{
    stg_put_raw(writer, "\"anyOf\": [{\"enum\": ");
    stg_json_words(writer, record->choices);
    stg_put_raw(writer, "}, {\"type\": [\"string\", \"null\"], \"pattern\": \"^ *(");
    put_spellings(writer, record);
    stg_put_raw(writer, ") *$\"}]");
}

/* Writes the JSON types that a value may have: those in `types`, string and null. A string must
 * match `pattern`, or be empty, which leaves the setting unset. */
static void put_forms(stg_writer_t *writer, const char *types, const char *pattern)
{
    stg_buffer_printf(&writer->out, "\"type\": [%s, \"string\", \"null\"]", types);
    if (pattern)
        stg_put(writer, ", \"pattern\": \"^ *(%s)? *$\"", pattern);
}

/* Writes the forms of a number. `sign` and `unit` are patterns. A whole number may be in hex. */
static void put_number(stg_writer_t *writer, stg_setting_t setting, const char *sign,
                       const char *unit)
{
    const bool is_whole = stg_storage(setting) != STG_STORAGE_DOUBLE;
    put_forms(writer, is_whole && !setting.record->unit ? "\"integer\"" : "\"number\"",
              stg_format(writer, "%s(%s([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?)%s", sign,
                         is_whole ? "0[xX][0-9a-fA-F]+|" : "", unit));
}

static void put_limit(stg_writer_t *writer, stg_setting_t setting, const char *keyword,
                      stg_index_t constant)
{
    if (constant && stg_prints_plainly(setting)) {
        stg_put(writer, ", \"%s\": ", keyword);
        stg_print_value(&writer->out, setting, &setting.table->constants[constant]);
    }
}

static void put_list(stg_writer_t *writer, const stg_setting_record_t *record)
{
    put_forms(writer, "\"array\", \"number\", \"boolean\"", NULL);
    if (record->choices.count && !record->keeps_unknown_items) {
        stg_put_raw(writer, ", \"pattern\": \"^\\\\W*(((?!)");
        put_spellings(writer, record);
        stg_put_raw(writer, ")(\\\\W+|$))*$\", \"items\": {");
        put_choices(writer, record);
    } else {
        stg_put_raw(writer, ", \"items\": {\"type\": [\"string\", \"number\", \"boolean\"]");
    }
    stg_put_raw(writer, "}");
}

static void put_ranges(stg_writer_t *writer)
{
    static const char pattern[] = "[aA][lL][lL]|[oO]([nN]|[fF][fF])|[nN][oO][nN][eE]|"
                                  "([0-9]+(-[0-9]+(:[0-9]+)?)?(?![0-9])|[\\s,;\\[\\]])*";
    put_forms(writer, "\"integer\", \"array\"", pattern);
    stg_put(writer,
            ", \"items\": {\"type\": [\"integer\", \"string\"], \"minimum\": 0, \"pattern\": "
            "\"^(%s)$\"}",
            pattern);
}

static void put_accepted(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    switch ((settings_type_t)record->type) {
    case SETTINGS_TYPE_BOOL:
        put_forms(writer, "\"boolean\", \"integer\"",
                  "[0-9]+|[tT]([rR][uU][eE])?|[fF]([aA][lL][sS][eE])?|[yY]([eE][sS])?|[nN][oO]?|"
                  "[oO]([nN]|[fF][fF])");
        break;
    case SETTINGS_TYPE_INT:
    case SETTINGS_TYPE_DOUBLE:
        put_number(writer, setting, "[+-]?", "");
        break;
    case SETTINGS_TYPE_UINT:
        put_number(writer, setting, "[+]?", "");
        break;
    case SETTINGS_TYPE_SIZE:
        put_number(writer, setting, "[+]?", " *([kKmMgGtT]([iI]?[bB])?|[bB])?");
        break;
    case SETTINGS_TYPE_DURATION:
        put_number(writer, setting, "[+-]?", " *([nNuUmM]?[sS]|[mM]([iI][nN])?|[hH])?");
        break;
    case SETTINGS_TYPE_OCTAL:
        put_forms(writer, "\"integer\"", "(0o)?[0-7]+");
        break;
    case SETTINGS_TYPE_RANGES:
        put_ranges(writer);
        break;
    case SETTINGS_TYPE_CHOICE:
        put_choices(writer, record);
        break;
    case SETTINGS_TYPE_LIST:
        put_list(writer, record);
        break;
    default:
        put_forms(writer, "\"number\", \"boolean\"", NULL);
    }
    const stg_storage_t storage = stg_storage(setting);
    if (!record->min && (storage == STG_STORAGE_UINT || storage == STG_STORAGE_BOOL ||
                         storage == STG_STORAGE_RANGES))
        stg_put_raw(writer, ", \"minimum\": 0");
    put_limit(writer, setting, "minimum", record->min);
    put_limit(writer, setting, "maximum", record->max);
}

void stg_json_property(stg_writer_t *writer, stg_setting_t setting, bool nests)
{
    const settings_value_t initial = stg_default_of(setting);
    stg_json_next(writer, 2);
    stg_put(writer, "\"%s\": {\n      \"description\": \"%s\"", stg_name(setting),
            stg_help_of(setting));
    if (!stg_is_secret(setting)) {
        stg_put_raw(writer, ",\n      \"default\": ");
        stg_json_value(writer, setting, &initial);
    }
    stg_json_next(writer, 3);
    if (nests)
        stg_put_raw(writer, "\"anyOf\": [{");
    if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
        stg_put_raw(writer, "\"readOnly\": true, \"type\": \"null\"");
    else
        put_accepted(writer, setting);
    if (nests)
        stg_put_raw(writer, "}, {\"type\": \"object\"}]");
    stg_json_close(writer, 2, "}");
}
