/* getenv and strtol, as a program without a library does it. It reads no file. */
#include "contender.h"

#include <stdlib.h>

static bool load(const char *path)
{
    (void)path;
    for (size_t i = 0; i < sample_count; i++)
        if (setenv(samples[i].variable, samples[i].text, 1) != 0)
            return false;
    return true;
}

static bool holds(const sample_t *sample)
{
    return sample_is_spelt(sample, getenv(sample->variable));
}

const contender_t contender = {.load = load, .holds = holds};
