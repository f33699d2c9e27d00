/* Strings and paths. The resolver expands a path's ~/, since that depends on the host. */
#include "types/parsers.h"

#include "common/text.h"
#include "types/names.h"

#include <string.h>

bool stg_holds_paths(stg_setting_t setting)
{
    return (setting.record->items ? stg_items_of(setting) : setting).record->type ==
               SETTINGS_TYPE_PATH ||
           (setting.record->type == SETTINGS_TYPE_LIST &&
            strcmp(stg_name(setting), STG_CONFIG_FILE) == 0);
}

bool stg_require_utf8(stg_parse_t *parse, const char *text, size_t length)
{
    if (stg_utf8_valid_length(text, length) == length)
        return true;
    parse->code = SETTINGS_CODE_ENCODING;
    return stg_refuse(parse, "is not UTF-8; it may be in Latin-1 or Windows-1252");
}

static bool parse_string(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    const size_t length = strlen(text);
    if (!stg_holds_paths(parse->setting) && !stg_require_utf8(parse, text, length))
        return false;
    value->as_string = stg_arena_text(parse->arena, text, length);
    return value->as_string != NULL;
}

static void print_string(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    (void)setting;
    stg_buffer_puts(out, value->as_string);
}

const stg_type_t stg_string_type = {
    .name = "string",
    .storage = STG_STORAGE_STRING,
    .accepts = "any text",
    .parse = parse_string,
    .print = print_string,
};
const stg_type_t stg_path_type = {
    .name = "path",
    .storage = STG_STORAGE_STRING,
    .accepts = "a path",
    .parse = parse_string,
    .print = print_string,
};
/* The value of a group's own record is the name of an instance. */
const stg_type_t stg_group_type = {
    .name = "group",
    .storage = STG_STORAGE_STRING,
    .accepts = "a name",
    .parse = parse_string,
    .print = print_string,
};
