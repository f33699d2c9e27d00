/* GLib's GKeyFile. It keeps text, and converts it at every get. */
#include "contender.h"

#include <glib.h>

static const char group[] = "bench";
static GKeyFile *file;

static bool load(const char *path)
{
    file = g_key_file_new();
    return !path || g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
}

static bool holds_text(const sample_t *sample)
{
    char *const text = g_key_file_get_string(file, group, sample->name, NULL);
    const bool right = sample_is_spelt(sample, text);
    g_free(text);
    return right;
}

static bool holds(const sample_t *sample)
{
    if (sample->type >= SAMPLE_STRING)
        return holds_text(sample);
    GError *error = NULL;
    double number;
    if (sample->type == SAMPLE_BOOL)
        number = g_key_file_get_boolean(file, group, sample->name, &error);
    else if (sample->type == SAMPLE_DOUBLE)
        number = g_key_file_get_double(file, group, sample->name, &error);
    else
        number = g_key_file_get_integer(file, group, sample->name, &error);
    return !error && number == sample->number;
}

const contender_t contender = {.load = load, .holds = holds};
