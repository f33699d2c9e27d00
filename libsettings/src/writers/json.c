#include "writers/json.h"

#include "common/text.h"
#include "types/value.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

void stg_escape_json(stg_writer_t *writer, const char *text)
{
    stg_buffer_t *const out = &writer->out;
    for (const char *const end = strchr(text, '\0'); text < end;) {
        uint32_t c = REPLACEMENT_CHARACTER;
        const size_t size = stg_utf8_decode(text, (size_t)(end - text), &c);
        if (c == '"' || c == '\\' || c == '\n' || c == '\t')
            stg_buffer_printf(out, "\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : *text);
        else if (!size || stg_is_invisible(c))
            stg_buffer_printf(out, "\\u%04x", (unsigned)c);
        else
            stg_buffer_add(out, text, size);
        writer->has_lost_bytes |= !size;
        text += size ? size : 1;
    }
}

static bool has_just_opened(const stg_writer_t *writer)
{
    const stg_buffer_t *const out = &writer->out;
    return out->length && strchr("{[", out->data[out->length - 1]);
}

void stg_json_next(stg_writer_t *writer, size_t depth)
{
    stg_put_raw(writer, has_just_opened(writer) ? "\n" : ",\n");
    stg_buffer_repeat(&writer->out, ' ', 2 * depth);
}

void stg_json_close(stg_writer_t *writer, size_t depth, const char *bracket)
{
    if (!has_just_opened(writer)) {
        stg_put_raw(writer, "\n");
        stg_buffer_repeat(&writer->out, ' ', 2 * depth);
    }
    stg_put_raw(writer, bracket);
}

static void put_list(stg_writer_t *writer, settings_list_t list)
{
    stg_put_raw(writer, "[");
    for (size_t i = 0; i < list.count; i++)
        stg_put(writer, "%s\"%s\"", i ? ", " : "", list.items[i]);
    stg_put_raw(writer, "]");
}

void stg_json_words(stg_writer_t *writer, stg_span_t words)
{
    put_list(writer, stg_words(writer, words));
}

void stg_json_source(stg_writer_t *writer, stg_place_t origin)
{
    stg_put(writer, "{\"layer\": \"%s\", ", settings_layer_name(origin.layer));
    if (origin.layer == SETTINGS_LAYER_FILE)
        stg_put(writer, "\"file\": \"%s\", \"line\": %u}", origin.name, origin.line);
    else
        stg_put_raw(writer, "\"file\": null, \"line\": null}");
}

static void put_array(stg_writer_t *writer, stg_setting_t setting, settings_array_t array)
{
    stg_put_raw(writer, "[");
    for (size_t i = 0; i < array.count; i++) {
        const settings_value_t item = stg_array_item(setting, array, i);
        stg_put_raw(writer, i ? ", " : "");
        stg_json_value(writer, stg_items_of(setting), &item);
    }
    stg_put_raw(writer, "]");
}

static void put_map(stg_writer_t *writer, stg_setting_t setting, settings_map_t map)
{
    stg_put_raw(writer, "{");
    for (size_t i = 0; i < map.count; i++) {
        stg_put(writer, "%s\"%s\": ", i ? ", " : "", map.entries[i].key);
        stg_json_value(writer, stg_items_of(setting), &map.entries[i].value);
    }
    stg_put_raw(writer, "}");
}

void stg_json_value(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *value)
{
    const stg_storage_t storage =
        stg_prints_plainly(setting) ? stg_storage(setting) : STG_STORAGE_STRING;
    if (stg_is_secret(setting)) {
        stg_put_raw(writer, "null");
    } else if (storage == STG_STORAGE_ARRAY) {
        put_array(writer, setting, value->as_array);
    } else if (storage == STG_STORAGE_MAP) {
        put_map(writer, setting, value->as_map);
    } else if (storage == STG_STORAGE_LIST) {
        put_list(writer, stg_expanded_value(writer, setting, *value).as_list);
    } else if (storage == STG_STORAGE_BOOL || storage == STG_STORAGE_INT ||
               (storage == STG_STORAGE_UINT && value->as_uint <= INT64_MAX)) {
        stg_print_value(&writer->out, setting, value);
    } else if (storage == STG_STORAGE_DOUBLE) {
        /* Readers take bare digits for an integer, which has only 64 bits. */
        const char *const text = stg_value_text(writer, setting, value);
        const bool is_huge = value->as_double >= 0x1p63 || value->as_double <= -0x1p63;
        stg_put(writer, "%s%s", text, is_huge && !strpbrk(text, ".e") ? ".0" : "");
    } else {
        stg_put(writer, "\"%s\"", stg_value_text(writer, setting, value));
    }
}

void stg_json_saved_value(stg_writer_t *writer, stg_setting_t setting,
                          const settings_value_t *value)
{
    if (stg_storage(setting) == STG_STORAGE_RANGES && value->as_ranges.blank)
        stg_put_raw(writer, "\"\"");
    else
        stg_json_value(writer, setting, value);
}
