/* The floor for JSON: jansson's parse, and nothing else. */
#include "contender.h"

#include <jansson.h>
#include <string.h>

static json_t *document;

static bool load(const char *path)
{
    document = json_load_file(path, 0, NULL);
    return document != NULL;
}

static bool is_list(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *const item = json_array_get(array, i);
        const size_t length = strcspn(text, ",");
        if (json_string_length(item) != length ||
            strncmp(json_string_value(item), text, length) != 0)
            return false;
        text += length + (text[length] == ',');
    }
    return *text == '\0';
}

static bool holds(const sample_t *sample)
{
    const json_t *const value = json_object_get(document, sample->name);
    if (sample->type == SAMPLE_BOOL)
        return json_is_boolean(value) && json_is_true(value) == sample->number;
    if (sample->type < SAMPLE_STRING)
        return json_number_value(value) == sample->number;
    if (sample->type == SAMPLE_LIST)
        return is_list(value, sample->text);
    return sample_is_spelt(sample, json_string_value(value));
}

const contender_t contender = {.load = load, .holds = holds};
