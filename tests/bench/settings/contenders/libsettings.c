#include "libsettings.h"

#include <stdlib.h>
#include <string.h>

static settings_registry_t *loaded;

bool load_registry(settings_registry_t *registry, const char *path)
{
    char program[] = "bench", option[] = "--config";
    char *argv[] = {program, option, strdupa(path ? path : ""), NULL};
    int argc = path ? 3 : 1;
    loaded = registry;
    return settings_load(registry, &argc, argv) == SETTINGS_OK;
}

static bool prints_as(const sample_t *sample)
{
    char *const text =
        settings_value_text(settings_current(loaded), settings_find(loaded, sample->name));
    const bool right = sample_is_spelt(sample, text);
    free(text);
    return right;
}

bool registry_holds(const sample_t *sample)
{
    const char *const name = sample->name;
    settings_value_t value;
    switch (sample->type) {
    case SAMPLE_BOOL:
        return !settings_get_bool(loaded, name, &value.as_bool) && value.as_bool == sample->number;
    case SAMPLE_INT:
        return !settings_get_int(loaded, name, &value.as_int) &&
               (double)value.as_int == sample->number;
    case SAMPLE_UINT:
    case SAMPLE_SIZE:
        return !settings_get_uint(loaded, name, &value.as_uint) &&
               (double)value.as_uint == sample->number;
    case SAMPLE_DOUBLE:
    case SAMPLE_DURATION:
        return !settings_get_double(loaded, name, &value.as_double) &&
               value.as_double == sample->number;
    case SAMPLE_LIST:
    case SAMPLE_RANGES:
        return prints_as(sample);
    default:
        return !settings_get_string(loaded, name, &value.as_string) &&
               strcmp(value.as_string, sample->text) == 0;
    }
}
