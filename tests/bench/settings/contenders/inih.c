/* The floor for text: inih, with a handler that only copies each key and value. */
#include "contender.h"

#include <ini.h>
#include <string.h>

static struct {
    char *key, *text;
} copies[SAMPLE_MAX_COUNT];
static size_t count;

static int copy(void *data, const char *section, const char *key, const char *text)
{
    (void)data, (void)section;
    if (count == SAMPLE_MAX_COUNT)
        return 0;
    copies[count].key = strdup(key);
    copies[count].text = strdup(text);
    count++;
    return 1;
}

static bool load(const char *path)
{
    return ini_parse(path, copy, NULL) == 0;
}

/* The file is in the samples' order. */
static bool holds(const sample_t *sample)
{
    const size_t index = (size_t)(sample - samples);
    return index < count && strcmp(copies[index].key, sample->name) == 0 &&
           sample_is_spelt(sample, copies[index].text);
}

const contender_t contender = {.load = load, .holds = holds};
