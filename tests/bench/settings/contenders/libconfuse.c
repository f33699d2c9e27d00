/* libconfuse, with one option for each sample. */
#include "contender.h"

#include <confuse.h>

static cfg_opt_t options[SAMPLE_MAX_COUNT + 1];
static cfg_t *config;

static cfg_opt_t option_for(const sample_t *sample)
{
    const cfg_bool_t opposite = sample->number == 0 ? cfg_true : cfg_false;
    if (sample->type == SAMPLE_BOOL)
        return (cfg_opt_t)CFG_BOOL(sample->name, opposite, CFGF_NONE);
    if (sample->type == SAMPLE_DOUBLE)
        return (cfg_opt_t)CFG_FLOAT(sample->name, 0, CFGF_NONE);
    if (sample->type < SAMPLE_STRING)
        return (cfg_opt_t)CFG_INT(sample->name, 0, CFGF_NONE);
    return (cfg_opt_t)CFG_STR(sample->name, "", CFGF_NONE);
}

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
    if (sample->type == SAMPLE_BOOL)
        return (double)cfg_getbool(config, sample->name) == sample->number;
    if (sample->type == SAMPLE_DOUBLE)
        return cfg_getfloat(config, sample->name) == sample->number;
    if (sample->type < SAMPLE_STRING)
        return (double)cfg_getint(config, sample->name) == sample->number;
    return sample_is_spelt(sample, cfg_getstr(config, sample->name));
}

const contender_t contender = {.prepare = prepare, .load = load, .holds = holds};
