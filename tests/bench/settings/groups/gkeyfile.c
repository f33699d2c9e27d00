/* GKeyFile, with one of its groups for each instance. It keeps every value as text. */
#include "instances.h"

#include <glib.h>

static GKeyFile *file;

static bool load(const char *path)
{
    file = g_key_file_new();
    return g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
}

static bool holds(const sample_t *sample)
{
    const size_t count = g_key_file_get_uint64(file, "pools", "instances", NULL);
    bool right = count > 0;
    for (size_t i = 0; right && i < count; i++) {
        char *const group = g_strconcat("pool ", instance_name(i).text, NULL);
        char *const text = g_key_file_get_string(file, group, sample->name, NULL);
        right = sample_is_spelt(sample, text);
        g_free(text);
        g_free(group);
    }
    return right;
}

const contender_t contender = {.load = load, .holds = holds};
