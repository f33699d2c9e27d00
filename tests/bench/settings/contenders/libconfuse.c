/* libconfuse, with one option for each sample. */
#include "libconfuse.h"

static cfg_opt_t options[SAMPLE_MAX_COUNT + 1];
static cfg_t *config;

static void prepare(void)
{
    for (size_t i = 0; i < sample_count; i++)
        options[i] = option_for(&samples[i]);
}

static bool load(const char *path)
{
    config = cfg_init(options, CFGF_NONE);
    return config && (!path || cfg_parse(config, path) == CFG_SUCCESS);
}

static bool holds(const sample_t *sample)
{
    return section_holds(config, sample);
}

const contender_t contender = {.prepare = prepare, .load = load, .holds = holds};
