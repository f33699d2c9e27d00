/* Lists whose items are bools, numbers or choices. They are stored as arrays of C. */
#include "types/parsers.h"

#include "support/quotes.h"
#include "types/list.h"
#include "types/value.h"

#include <string.h>

static bool parse_array(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    const stg_setting_t setting = parse->setting;
    const char **texts;
    size_t count;
    const char *error;
    if (stg_is_quote(*text) && text[1] == *text && !text[2])
        text = "";
    if (!stg_split(text, stg_separators(setting), parse->arena, &texts, &count, &error))
        return error && stg_refuse(parse, "%s", error);
    /* One spare item lets an array be appended to as a list is, with its final NULL. */
    const size_t size = stg_storage_size(stg_storage(stg_items_of(setting)));
    char *const items = stg_arena_zeroed(parse->arena, count + 1, size);
    for (size_t i = 0; items && i < count; i++) {
        settings_value_t item;
        if (!stg_parse_item(parse, texts[i], &item))
            return false;
        memcpy(items + i * size, &item, size);
    }
    value->as_array = (settings_array_t){.bools = (const bool *)items, .count = count};
    return items != NULL;
}

static void print_array(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    const char *const separators = stg_separators(setting);
    const char *const joiner = stg_find_joiner(separators);
    stg_buffer_t text = {0};
    for (size_t i = 0; i < value->as_array.count; i++) {
        const settings_value_t item = stg_array_item(setting, value->as_array, i);
        stg_buffer_cut(&text, 0);
        stg_print_value(&text, stg_items_of(setting), &item);
        if (i)
            stg_buffer_add(out, joiner ? joiner : " ", 1);
        if (!joiner || stg_item_needs_quotes(stg_buffer_text(&text), separators))
            stg_put_quoted(out, stg_buffer_text(&text));
        else
            stg_buffer_puts(out, stg_buffer_text(&text));
    }
    out->failed |= text.failed;
    stg_buffer_free(&text);
}

const stg_type_t stg_array_type = {
    .name = "list",
    .storage = STG_STORAGE_ARRAY,
    .accepts = "a list",
    .parse = parse_array,
    .print = print_array,
};
